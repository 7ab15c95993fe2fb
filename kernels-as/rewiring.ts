import { Scratch } from "./scratch";
import { Ints, Longs } from "./vector";

/** Edges being rewired: edge i joins `ends[2i]` and `ends[2i + 1]`. */
@unmanaged @final
export class Rewiring {
  ends: Ints;
  /** An open hash set of the pairs that exist or have existed in this round. */
  table: Longs;
  tableSize: i32;
  /** One number: the swaps made so far. */
  swaps: Ints;
}

@inline
function pairKey(a: i32, b: i32): i64 {
  return <i64>max(a, b) << 32 | <i64>min(a, b);
}

/** The slot that holds `key`, or the empty one where it belongs. */
function slotOf(state: Rewiring, key: i64): i32 {
  const table = state.table, size = state.tableSize;
  let slot = <i32>((((<u64>key * 0x9e3779b97f4a7c15) >> 32) * <u64>size) >> 32);
  while (table[slot] != 0 && table[slot] != key) slot = slot + 1 < size ? slot + 1 : 0;
  return slot;
}

@inline
function remember(state: Rewiring, key: i64): void {
  state.table[slotOf(state, key)] = key;
}

/** Enters these edges in the table. In order. */
export function rememberEdges(lo: i32, hi: i32, scratch: Scratch, state: Rewiring): void {
  for (let edge = lo; edge < hi; edge++) remember(state, pairKey(state.ends[2 * edge], state.ends[2 * edge + 1]));
}

/**
 * Pair i is the places `places[2i]` and `places[2i + 1]` of `ends`, in two different edges. Exchanges the nodes there,
 * unless that makes a self-loop or a pair in the table. Degrees stay as they are. In order.
 */
export function swapEnds(lo: i32, hi: i32, scratch: Scratch, state: Rewiring, places: Ints): void {
  const ends = state.ends;
  for (let pair = lo; pair < hi; pair++) {
    const here = places[2 * pair], there = places[2 * pair + 1];
    const a = ends[here], b = ends[here ^ 1], c = ends[there], d = ends[there ^ 1];
    if (c == b || a == d) continue;
    const first = pairKey(c, b), second = pairKey(a, d);
    if (state.table[slotOf(state, first)] != 0 || state.table[slotOf(state, second)] != 0) continue;
    remember(state, first);
    remember(state, second);
    ends[here] = c;
    ends[there] = a;
    state.swaps[0] += 1;
  }
}
