/** Fills `target` with 0, 1, 2, … */
export function ascending(target: Int32Array): Int32Array {
  for (let i = 0; i < target.length; i++) target[i] = i;
  return target;
}

export function indicesWhere(count: number, test: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(count);
  let found = 0;
  for (let i = 0; i < count; i++) if (test(i)) indices[found++] = i;
  return indices.subarray(0, found);
}

/** Room for the keys of short sorts, which would otherwise spend most of their time on making it. */
const FEW_KEYS = keysFor(1024);

function keysFor(count: number): { keys: BigUint64Array; words: Int32Array; floats: Float32Array } {
  const keys = new BigUint64Array(count);
  return { keys, words: new Int32Array(keys.buffer), floats: new Float32Array(keys.buffer) };
}

/** Sorts `indices` in place by descending 32-bit score, then by index. `score` must not call this function. */
export function sortByDescendingScore(indices: Int32Array, score: (index: number) => number): Int32Array {
  // A sort without a comparator is many times faster, so score and index are packed into one 64-bit key.
  const { length } = indices, { keys, words, floats } = length <= FEW_KEYS.keys.length ? FEW_KEYS : keysFor(length);
  for (let i = 0; i < length; i++) {
    words[2 * i] = indices[i];
    floats[2 * i + 1] = score(indices[i]) + 0;
    if (words[2 * i + 1] >= 0) words[2 * i + 1] ^= 0x7fffffff;
  }
  keys.subarray(0, length).sort();
  for (let i = 0; i < length; i++) indices[i] = words[2 * i];
  return indices;
}

/** The indices of `keys`, stably sorted by key: those of key k are `order[offsets[k]]` to `order[offsets[k + 1]]`. */
export function groupByKey(keys: Int32Array, keyCount: number): { offsets: Int32Array; order: Int32Array } {
  const offsets = new Int32Array(keyCount + 1);
  for (let i = 0; i < keys.length; i++) offsets[keys[i] + 1]++;
  for (let key = 0; key < keyCount; key++) offsets[key + 1] += offsets[key];
  const cursors = offsets.slice(), order = new Int32Array(keys.length);
  for (let i = 0; i < keys.length; i++) order[cursors[keys[i]]++] = i;
  return { offsets, order };
}

/** The permutation that undoes `order`. */
export function inverse(order: Int32Array): Int32Array {
  const places = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) places[order[i]] = i;
  return places;
}

/** `table[keys[i]]` for each i. */
export function lookUp<T extends Int32Array | Float32Array | Float64Array>(table: T, keys: Int32Array): T {
  const found = new (table.constructor as new (length: number) => T)(keys.length);
  for (let i = 0; i < keys.length; i++) found[i] = table[keys[i]];
  return found;
}

/** The sum of many numbers, several times as quickly as by `reduce`. */
export function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}

/** Σ a b, over the length of `a`. */
export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Of compressed rows, these alone: their new offsets, and the places that their entries had. */
export function pickRows(all: Int32Array, rows: Int32Array): { offsets: Int32Array; places: Int32Array } {
  const offsets = new Int32Array(rows.length + 1);
  for (let i = 0; i < rows.length; i++) offsets[i + 1] = offsets[i] + all[rows[i] + 1] - all[rows[i]];
  const places = new Int32Array(offsets[rows.length]);
  for (let i = 0, to = 0; i < rows.length; i++) {
    for (let at = all[rows[i]]; at < all[rows[i] + 1]; at++) places[to++] = at;
  }
  return { offsets, places };
}

/** For compressed rows, where row i has the entries `offsets[i]` to `offsets[i + 1]`: the row of each entry. */
export function ownerOfEachEntry(offsets: Int32Array): Int32Array {
  const owners = new Int32Array(offsets[offsets.length - 1]);
  for (let owner = 0; owner + 1 < offsets.length; owner++) owners.fill(owner, offsets[owner], offsets[owner + 1]);
  return owners;
}

/** Calls `work` on runs of the indices below `count`. V8 optimises a small function sooner than a long loop. */
export function inRuns(count: number, work: (first: number, last: number) => void): void {
  for (let first = 0; first < count; first += 4096) work(first, Math.min(first + 4096, count));
}

/** Those of the items that an earlier one equals. */
export function repeated<Item>(items: readonly Item[]): Item[] {
  const seen = new Set<Item>();
  return items.filter((item) => seen.has(item) || !seen.add(item));
}

/** The last place of a number among the first `count` sorted ones, by binary search. */
export function lastPlaceOf(sorted: ArrayLike<number>, count: number, number: number): number {
  let low = 0;
  for (let left = count; left > 1; left -= left >> 1) low += sorted[low + (left >> 1)] <= number ? left >> 1 : 0;
  return low;
}
