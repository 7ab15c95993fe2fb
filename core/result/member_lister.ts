import type { Community } from "./result.ts";

/** Up to this many members are sorted by insertion, and more by their keys' bytes. */
const FEW = 48;

/** A strength as results give it: in whole thousandths, and at least one. */
export function inThousandths(strength: number): number {
  return Math.max(1, Math.round(strength * 1000));
}

/** Lists a community's ids and rounded strengths: the strongest first, then by `tieBreakers`, then by node. */
export class MemberLister {
  readonly #nodes: Int32Array;
  readonly #thousandths: Float32Array;
  /** The same as bits, which for positive floats are in the same order. */
  readonly #keys: Int32Array;
  readonly #spareNodes: Int32Array;
  readonly #spareKeys: Int32Array;
  readonly #counts = new Int32Array(256);

  /** `largest` is the most members that a community has. */
  constructor(readonly ids: readonly string[], largest: number, readonly tieBreakers?: Float32Array) {
    const room = () => new Int32Array(largest);
    [this.#nodes, this.#keys, this.#spareNodes, this.#spareKeys] = [room(), room(), room(), room()];
    this.#thousandths = new Float32Array(this.#keys.buffer);
  }

  /** Of the entries `start` to `end`. */
  list(
    given: Int32Array,
    strengths: Float32Array,
    start: number,
    end: number,
  ): Pick<Community, "members" | "strengths"> {
    const size = end - start, nodes = this.#nodes, keys = this.#keys;
    load(given, strengths, start, size, nodes, this.#thousandths);
    if (size <= FEW) sortByInsertion(keys, nodes, size);
    else {
      if (!isAscending(nodes, size)) this.#sortByBytes(nodes, keys, size, 0);
      this.#sortByBytes(keys, nodes, size, 255);
    }
    if (this.tieBreakers) breakTies(keys, nodes, size, this.tieBreakers);
    const listed = { members: new Array<string>(size), strengths: new Array<number>(size) };
    fillIds(listed.members, nodes, this.ids);
    fillStrengths(listed.strengths, this.#thousandths);
    return listed;
  }

  /** A stable radix sort of `keys`, which `others` follow. With a `flip` of 255 it descends. */
  #sortByBytes(keys: Int32Array, others: Int32Array, size: number, flip: number): void {
    const counts = this.#counts;
    for (let shift = 0; shift < 32; shift += 8) {
      countBytes(keys, size, shift, flip, counts.fill(0));
      if (counts[keys[0] >> shift & 255 ^ flip] === size) continue;
      startsOf(counts);
      distribute(keys, others, size, shift, flip, counts, this.#spareKeys, this.#spareNodes);
      keys.set(this.#spareKeys.subarray(0, size));
      others.set(this.#spareNodes.subarray(0, size));
    }
  }
}

// Each loop is a function with nothing after it. V8 optimises a long loop while it runs, and would throw that code away
// on reaching a statement that it has not seen run.

function load(
  given: Int32Array,
  strengths: Float32Array,
  start: number,
  size: number,
  nodes: Int32Array,
  thousandths: Float32Array,
): void {
  for (let at = 0; at < size; at++) {
    nodes[at] = given[start + at];
    thousandths[at] = inThousandths(strengths[start + at]);
  }
}

function isAscending(nodes: Int32Array, size: number): boolean {
  let at = 1;
  while (at < size && nodes[at - 1] < nodes[at]) at++;
  return at === size;
}

function sortByInsertion(keys: Int32Array, nodes: Int32Array, size: number): void {
  for (let at = 1; at < size; at++) {
    const key = keys[at], node = nodes[at];
    let to = at;
    for (; to > 0 && (key - keys[to - 1] || nodes[to - 1] - node) > 0; to--) {
      keys[to] = keys[to - 1];
      nodes[to] = nodes[to - 1];
    }
    keys[to] = key;
    nodes[to] = node;
  }
}

function countBytes(keys: Int32Array, size: number, shift: number, flip: number, counts: Int32Array): void {
  for (let at = 0; at < size; at++) counts[keys[at] >> shift & 255 ^ flip]++;
}

/** Replaces each count by the sum of those before it. */
function startsOf(counts: Int32Array): void {
  for (let at = 0, sum = 0; at < counts.length; at++) {
    sum += counts[at];
    counts[at] = sum - counts[at];
  }
}

function distribute(
  keys: Int32Array,
  others: Int32Array,
  size: number,
  shift: number,
  flip: number,
  cursors: Int32Array,
  toKeys: Int32Array,
  toOthers: Int32Array,
): void {
  for (let at = 0; at < size; at++) {
    const to = cursors[keys[at] >> shift & 255 ^ flip]++;
    toKeys[to] = keys[at];
    toOthers[to] = others[at];
  }
}

function breakTies(keys: Int32Array, nodes: Int32Array, size: number, tieBreakers: Float32Array): void {
  for (let start = 0, end = 1; start < size; start = end++) {
    while (end < size && keys[end] === keys[start]) end++;
    if (end - start > 1) nodes.subarray(start, end).sort((a, b) => tieBreakers[b] - tieBreakers[a]);
  }
}

function fillIds(members: string[], nodes: Int32Array, ids: readonly string[]): void {
  for (let at = 0; at < members.length; at++) members[at] = ids[nodes[at]];
}

function fillStrengths(strengths: number[], thousandths: Float32Array): void {
  for (let at = 0; at < strengths.length; at++) strengths[at] = thousandths[at] / 1000;
}
