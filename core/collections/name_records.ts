// A name's record in a pool of 16-bit units: its index and its length, in two halves each, then its code units.

export function halves(pool: Uint16Array, at: number): number {
  return pool[at] | pool[at + 1] << 16;
}

export function setHalves(pool: Uint16Array, at: number, number: number): void {
  pool[at] = number;
  pool[at + 1] = number >>> 16;
}

/** A three-way quicksort on three code units at a time, which looks at each name once for each three that it needs. */
export function sortRecords(pool: Uint16Array, records: Int32Array): void {
  const keys = new Float64Array(records.length), pending = [0, records.length, 0, 1];
  while (pending.length > 0) divide(pool, records, keys, pending);
}

/** Splits the last pending range in three. A range is its start, its end, its depth and whether it needs keys. */
function divide(pool: Uint16Array, records: Int32Array, keys: Float64Array, pending: number[]): void {
  const isNew = pending.pop(), depth = pending.pop()!, end = pending.pop()!, start = pending.pop()!;
  if (isNew) setKeys(pool, records, keys, start, end, depth);
  const pivot = keys[start + (Math.random() * (end - start) | 0)];
  const below = gather(records, keys, start, end, pivot), above = gather(records, keys, below, end, pivot + 1);
  if (below - start > 1) pending.push(start, below, depth, 0);
  if (end - above > 1) pending.push(above, end, depth, 0);
  if (above - below > 1) pending.push(below, above, depth + 3, 1);
}

function setKeys(
  pool: Uint16Array,
  records: Int32Array,
  keys: Float64Array,
  start: number,
  end: number,
  depth: number,
): void {
  for (let at = start; at < end; at++) {
    const first = records[at] + 4 + depth, left = halves(pool, records[at] + 2) - depth;
    let key = 0;
    for (let unit = 0; unit < 3; unit++) key = key * 65_537 + (unit < left ? pool[first + unit] + 1 : 0);
    keys[at] = key;
  }
}

/** Moves the records with keys under `bound` to the front, without a branch, and returns where they end. */
function gather(records: Int32Array, keys: Float64Array, start: number, end: number, bound: number): number {
  for (let at = start; at < end; at++) {
    const key = keys[at], record = records[at];
    keys[at] = keys[start];
    keys[start] = key;
    records[at] = records[start];
    records[start] = record;
    start += Number(key < bound);
  }
  return start;
}
