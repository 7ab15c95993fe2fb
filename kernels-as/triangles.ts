import { Scratch } from "./scratch";
import { SparseRows } from "./sparse_rows";
import { Longs } from "./vector";

/** Adds to `total[0]` the triangles of which these nodes own two edges. `owned` holds each edge once, without cycles. */
export function countTriangles(lo: i32, hi: i32, scratch: Scratch, owned: SparseRows, total: Longs): void {
  const starts = owned.starts, ends = owned.ends, targets = owned.indices, isTarget = scratch.marks<u8>(owned.count);
  let count: i64 = 0;
  for (let node = lo; node < hi; node++) {
    const first = starts[node], last = ends[node];
    for (let edge = first; edge < last; edge++) isTarget[targets[edge]] = 1;
    for (let edge = first; edge < last; edge++) {
      for (let at = starts[targets[edge]], end = ends[targets[edge]]; at < end; at++) count += isTarget[targets[at]];
    }
    for (let edge = first; edge < last; edge++) isTarget[targets[edge]] = 0;
  }
  atomic.add<i64>(total.address(0), count);
}
