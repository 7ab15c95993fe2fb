// Look-ups in ascending lists: halving down to four numbers, which are compared at once.
import { SparseRows } from "./sparse_rows";
import { Ints } from "./vector";

/** Above this ratio of lengths, searching the longer list beats stepping through it. */
const SKEW = 16;

/**
 * The first place from `start` to `end` that holds `key` or more. Floats that are not negative sort as their bits do.
 */
@inline
export function lowerBound(list: Ints, start: i32, end: i32, key: i32): i32 {
  let count = end - start;
  for (; count > 4; count -= count >> 1) start += (count >> 1) & -<i32>(list[start + (count >> 1) - 1] < key);
  return start + popcnt(i32x4.bitmask(i32x4.lt_s(list.lanes(start), i32x4.splat(key))) & ((1 << count) - 1));
}

/** The entry of a row, whose indices ascend, that has the index `key`; or −1. */
@inline
export function find(rows: SparseRows, row: i32, key: i32): i32 {
  const list = rows.indices;
  let start = rows.starts[row], count = rows.ends[row] - start;
  for (; count > 4; count -= count >> 1) start += (count >> 1) & -<i32>(list[start + (count >> 1) - 1] < key);
  const lane = ctz(i32x4.bitmask(i32x4.eq(list.lanes(start), i32x4.splat(key))));
  return (start + lane) | -<i32>(lane >= count);
}

/** Whether two nodes are neighbours. It searches the shorter of their rows. */
@inline
export function areLinked(links: SparseRows, a: i32, b: i32): bool {
  const isShorter = links.length(a) <= links.length(b);
  return find(links, select(a, b, isShorter), select(b, a, isShorter)) >= 0;
}

/** Writes the numbers that two ascending lists share to `shared`, which may be neither, and returns how many. */
export function intersect(a: Ints, aCount: i32, b: Ints, bCount: i32, shared: Ints): i32 {
  if (aCount > bCount) return intersect(b, bCount, a, aCount, shared);
  let count = 0, at = 0;
  const searches = bCount > SKEW * aCount;
  for (let i = 0; i < aCount; i++) {
    const key = a[i];
    if (searches) at = lowerBound(b, at, bCount, key);
    else while (at + 4 < bCount && b[at + 3] < key) at += 4;
    const inList = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(bCount - at));
    shared[count] = key;
    count += <i32>v128.any_true(v128.and(i32x4.eq(b.lanes(at), i32x4.splat(key)), inList));
  }
  return count;
}

/** The i-th of `taken` evenly spaced places among `count`. */
@inline
export function spaced(i: i32, taken: i32, count: i32): i32 {
  return taken == count ? i : <i32>(<i64>i * count / taken);
}
