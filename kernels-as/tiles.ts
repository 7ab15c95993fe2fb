import { addProduct } from "./simd";
import { Floats } from "./vector";

/**
 * Writes or adds A B to `out`, for an A of `rows` by `depth` whose entry (i, l) is `a[i · rowStep + l · depthStep]`.
 * The rows of B and of `out` have `stride` numbers. Four rows go at once, since one alone waits on its own sums.
 * Of a product that `isSymmetric`, only the diagonal and what is above it can be relied on.
 */
export function multiplyTiles(
  a: Floats, rows: i32, rowStep: i32, depth: i32, depthStep: i32, b: Floats, stride: i32, out: Floats, adds: bool,
  isSymmetric: bool = false,
): void {
  for (let row = 0; row < rows; row += 4) {
    // Past the end, the last row is simply done again.
    const second = min(1, rows - row - 1), third = min(2, rows - row - 1), fourth = min(3, rows - row - 1);
    const left = a.from(row * rowStep), to = out.from(row * stride);
    let at = isSymmetric ? row : 0;
    for (; at + 8 <= stride; at += 8) {
      tile(true, left, second, third, fourth, rowStep, depth, depthStep, b.from(at), stride, to.from(at), adds);
    }
    if (at < stride) {
      tile(false, left, second, third, fourth, rowStep, depth, depthStep, b.from(at), stride, to.from(at), adds);
    }
  }
}

/** Four rows by four columns or, if it `isWide`, eight. */
@inline
function tile(
  isWide: bool, a: Floats, second: i32, third: i32, fourth: i32, rowStep: i32, depth: i32, depthStep: i32, b: Floats,
  stride: i32, out: Floats, adds: bool,
): void {
  const out1 = out.from(second * stride), out2 = out.from(third * stride), out3 = out.from(fourth * stride);
  let low0 = f32x4.splat(0), low1 = low0, low2 = low0, low3 = low0;
  let high0 = low0, high1 = low0, high2 = low0, high3 = low0;
  if (adds) {
    low0 = out.lanes(0), low1 = out1.lanes(0), low2 = out2.lanes(0), low3 = out3.lanes(0);
    if (isWide) high0 = out.lanes(4), high1 = out1.lanes(4), high2 = out2.lanes(4), high3 = out3.lanes(4);
  }
  const to1 = <usize>(second * rowStep) << 2, to2 = <usize>(third * rowStep) << 2;
  const to3 = <usize>(fourth * rowStep) << 2, step = <usize>depthStep << 2, rowBytes = <usize>stride << 2;
  const end = b.address(depth * stride);
  for (let left = a.address(0), right = b.address(0); right != end; right += rowBytes) {
    const low = v128.load(right), high = isWide ? v128.load(right, 16) : low;
    let weight = v128.load32_splat(left);
    low0 = addProduct(low0, weight, low);
    if (isWide) high0 = addProduct(high0, weight, high);
    weight = v128.load32_splat(left + to1);
    low1 = addProduct(low1, weight, low);
    if (isWide) high1 = addProduct(high1, weight, high);
    weight = v128.load32_splat(left + to2);
    low2 = addProduct(low2, weight, low);
    if (isWide) high2 = addProduct(high2, weight, high);
    weight = v128.load32_splat(left + to3);
    low3 = addProduct(low3, weight, low);
    if (isWide) high3 = addProduct(high3, weight, high);
    left += step;
  }
  out.setLanes(0, low0), out1.setLanes(0, low1), out2.setLanes(0, low2), out3.setLanes(0, low3);
  if (isWide) out.setLanes(4, high0), out1.setLanes(4, high1), out2.setLanes(4, high2), out3.setLanes(4, high3);
}
