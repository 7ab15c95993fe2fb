// A sum over all rows is taken in a fixed number of parts, which are then added in order, so that it does not depend
// on the threads.
import { Dense, partStart, placeOfMax } from "./dense";
import { Stream } from "./random";
import { Scratch } from "./scratch";
import { accumulate, accumulated, addProduct } from "./simd";
import { multiplyTiles } from "./tiles";
import { Doubles, Floats, Ints } from "./vector";

/** Rows that are summed in 32 bits, and stay in the cache meanwhile. */
const BLOCK: i32 = 96;

/** These rows of A B, written or added to `out`. */
export function multiplyDense(lo: i32, hi: i32, scratch: Scratch, a: Dense, b: Dense, out: Dense, adds: bool): void {
  multiplyTiles(a.row(lo), hi - lo, a.stride, b.rows, 1, b.values, b.stride, out.row(lo), adds);
}

/** These rows of the sum of the matrices that stand one below the other in `sums`. */
export function addParts(lo: i32, hi: i32, scratch: Scratch, sums: Dense, out: Dense): void {
  const size = out.rows * out.stride, parts = sums.rows / out.rows, values = sums.values, target = out.values;
  for (let at = lo * out.stride, end = hi * out.stride; at < end; at += 4) {
    let sum = values.lanes(at);
    for (let part = 1; part < parts; part++) sum = f32x4.add(sum, values.lanes(part * size + at));
    target.setLanes(at, sum);
  }
}

/** Writes these parts of A'B to `sums`, which has a matrix of A's columns by B's stride for each part. */
export function crossParts(
  lo: i32, hi: i32, scratch: Scratch, a: Dense, b: Dense, parts: i32, isSymmetric: bool, sums: Doubles,
): void {
  const size = a.columns * b.stride, block = scratch.take<f32>(size);
  block.clear(size);
  for (let part = lo; part < hi; part++) {
    const sum = sums.from(part * size);
    sum.clear(size);
    for (let row = partStart(part, parts, b.rows), end = partStart(part + 1, parts, b.rows); row < end; row += BLOCK) {
      const depth = min(BLOCK, end - row);
      multiplyTiles(a.row(row), a.columns, 1, depth, a.stride, b.row(row), b.stride, block, false, isSymmetric);
      for (let at = 0; at < size; at += 2) {
        sum.setLanes(at, f64x2.add(sum.lanes(at), f64x2.promote_low_f32x4(block.lanes(at))));
      }
    }
  }
}

/** These parts of the sum of the products of two matrices' entries. */
export function dotParts(lo: i32, hi: i32, scratch: Scratch, a: Dense, b: Dense, parts: i32, sums: Doubles): void {
  const x = a.values, y = b.values;
  for (let part = lo; part < hi; part++) {
    const end = partStart(part + 1, parts, a.rows) * a.stride;
    let sum = f64x2.splat(0);
    for (let at = partStart(part, parts, a.rows) * a.stride; at < end; at += 4) {
      sum = accumulate(sum, f32x4.mul(x.lanes(at), y.lanes(at)));
    }
    sums[part] = accumulated(sum);
  }
}

/** out_i = scales_i · a_i + weight · b_i. Without `scales`, each is 1. */
export function blendRows(
  lo: i32, hi: i32, scratch: Scratch, scales: Floats, a: Dense, weight: f32, b: Dense, out: Dense,
): void {
  const stride = out.stride, share = f32x4.splat(weight);
  for (let row = lo; row < hi; row++) {
    const scale = f32x4.splat(scales.present ? scales[row] : 1), x = a.row(row), y = b.row(row), target = out.row(row);
    for (let at = 0; at < stride; at += 4) {
      target.setLanes(at, addProduct(f32x4.mul(scale, x.lanes(at)), share, y.lanes(at)));
    }
  }
}

/** The column of each row's largest number, and that number's share of the row. No number is negative. */
export function findLargest(lo: i32, hi: i32, scratch: Scratch, a: Dense, columns: Ints, shares: Floats): void {
  for (let row = lo; row < hi; row++) {
    const values = a.row(row), column = placeOfMax(values, a.stride);
    let sum: f32 = 0;
    for (let at = 0; at < a.columns; at++) sum += values[at];
    columns[row] = column;
    shares[row] = values[column] / sum;
  }
}

/** Fills these rows with numbers drawn evenly between `least` and 1. */
export function drawUniform(lo: i32, hi: i32, scratch: Scratch, out: Dense, least: f32, seed: u32): void {
  const random = Stream.in(scratch);
  for (let row = lo; row < hi; row++) {
    random.begin(seed, row);
    for (let at = 0; at < out.columns; at++) out.row(row)[at] = <f32>(1 - random.next() * (1 - least));
  }
}
