// With constant `lanes` and `weighted`, the compiler drops the tests on them, and keeps each group of four columns in a
// register of its own.
import { Dense, partStart } from "./dense";
import { Scratch } from "./scratch";
import { SparseRows } from "./sparse_rows";
import { Floats } from "./vector";

/** The most columns of one pass. */
export const WIDEST: i32 = 24;

/** These rows of A B, written or added to `out`. */
export function multiplySparse(
  lo: i32, hi: i32, scratch: Scratch, a: SparseRows, b: Dense, out: Dense, adds: bool,
): void {
  for (let column = 0; column < b.stride; column += WIDEST) {
    if (a.values.present) inLanes(false, true, a, lo, hi, b, out.values, column, adds);
    else inLanes(false, false, a, lo, hi, b, out.values, column, adds);
  }
}

/** These parts of A'B, each from a run of A's rows. `sums` has the rows of one part after those of another. */
export function multiplyTransposed(
  lo: i32, hi: i32, scratch: Scratch, a: SparseRows, b: Dense, parts: i32, sums: Dense,
): void {
  const height = sums.rows / parts;
  for (let part = lo; part < hi; part++) {
    const sum = sums.row(part * height);
    const first = partStart(part, parts, a.count), last = partStart(part + 1, parts, a.count);
    sum.clear(height * b.stride);
    for (let column = 0; column < b.stride; column += WIDEST) {
      if (a.values.present) inLanes(true, true, a, first, last, b, sum, column, true);
      else inLanes(true, false, a, first, last, b, sum, column, true);
    }
  }
}

@inline
function inLanes(
  transposed: bool, weighted: bool, a: SparseRows, lo: i32, hi: i32, b: Dense, out: Floats, column: i32, adds: bool,
): void {
  const source = b.values.address(column), target = out.address(column), rowBytes = <usize>b.stride << 2;
  switch ((b.stride - column) >> 2) {
    case 1: pass(1, transposed, weighted, a, lo, hi, source, target, rowBytes, adds); break;
    case 2: pass(2, transposed, weighted, a, lo, hi, source, target, rowBytes, adds); break;
    case 3: pass(3, transposed, weighted, a, lo, hi, source, target, rowBytes, adds); break;
    case 4: pass(4, transposed, weighted, a, lo, hi, source, target, rowBytes, adds); break;
    case 5: pass(5, transposed, weighted, a, lo, hi, source, target, rowBytes, adds); break;
    default: pass(6, transposed, weighted, a, lo, hi, source, target, rowBytes, adds);
  }
}

/** Each row of `target` gathers the rows of `source` that its entries name. Transposed, `source`'s rows scatter. */
@inline
function pass(
  lanes: i32, transposed: bool, weighted: bool, matrix: SparseRows, lo: i32, hi: i32, source: usize, target: usize,
  rowBytes: usize, adds: bool,
): void {
  const starts = matrix.starts, ends = matrix.ends, indices = matrix.indices;
  const toValues = matrix.values.address(0) - indices.address(0), others = transposed ? target : source;
  for (let row = lo; row < hi; row++) {
    const own = (transposed ? source : target) + <usize>row * rowBytes;
    let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a;
    if (adds) {
      a = v128.load(own);
      if (lanes > 1) b = v128.load(own, 16);
      if (lanes > 2) c = v128.load(own, 32);
      if (lanes > 3) d = v128.load(own, 48);
      if (lanes > 4) e = v128.load(own, 64);
      if (lanes > 5) f = v128.load(own, 80);
    }
    let at = indices.address(starts[row]);
    const end = indices.address(ends[row]);
    // A narrow row would wait on its one or two sums, so its entries are first added in pairs.
    for (; !transposed && !weighted && lanes <= 2 && end - at >= 8; at += 8) {
      const first = others + load<u32>(at) * rowBytes, second = others + load<u32>(at, 4) * rowBytes;
      a = f32x4.add(a, f32x4.add(v128.load(first), v128.load(second)));
      if (lanes > 1) b = f32x4.add(b, f32x4.add(v128.load(first, 16), v128.load(second, 16)));
    }
    for (; at != end; at += 4) {
      const other = others + load<u32>(at) * rowBytes, weight = weighted ? v128.load32_splat(at + toValues) : a;
      if (transposed) {
        v128.store(other, addTimes(weighted, v128.load(other), a, weight));
        if (lanes > 1) v128.store(other, addTimes(weighted, v128.load(other, 16), b, weight), 16);
        if (lanes > 2) v128.store(other, addTimes(weighted, v128.load(other, 32), c, weight), 32);
        if (lanes > 3) v128.store(other, addTimes(weighted, v128.load(other, 48), d, weight), 48);
        if (lanes > 4) v128.store(other, addTimes(weighted, v128.load(other, 64), e, weight), 64);
        if (lanes > 5) v128.store(other, addTimes(weighted, v128.load(other, 80), f, weight), 80);
      } else {
        a = addTimes(weighted, a, v128.load(other), weight);
        if (lanes > 1) b = addTimes(weighted, b, v128.load(other, 16), weight);
        if (lanes > 2) c = addTimes(weighted, c, v128.load(other, 32), weight);
        if (lanes > 3) d = addTimes(weighted, d, v128.load(other, 48), weight);
        if (lanes > 4) e = addTimes(weighted, e, v128.load(other, 64), weight);
        if (lanes > 5) f = addTimes(weighted, f, v128.load(other, 80), weight);
      }
    }
    if (transposed) continue;
    v128.store(own, a);
    if (lanes > 1) v128.store(own, b, 16);
    if (lanes > 2) v128.store(own, c, 32);
    if (lanes > 3) v128.store(own, d, 48);
    if (lanes > 4) v128.store(own, e, 64);
    if (lanes > 5) v128.store(own, f, 80);
  }
}

@inline
export function addTimes(weighted: bool, sum: v128, x: v128, weight: v128): v128 {
  return f32x4.add(sum, weighted ? f32x4.mul(x, weight) : x);
}
