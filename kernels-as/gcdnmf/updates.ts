import { Dense, rowMax } from "../dense";
import { Scratch } from "../scratch";
import { addProduct } from "../simd";
import { Floats } from "../vector";

/** A row that fades is held at this size, so that it still shows its community. No loss can tell it from zero. */
const FAINTEST_ROW: f32 = 1e-10;
/** A zero would never move again, and smaller numbers make subnormal products, which are slow. */
export const FAINTEST: f32 = 1e-16;
/** The new rows that are held at once, since each is made from all of the old one. */
const BATCH: i32 = 128;

/** The ratio (weight · given + left · right) / (F · losing + 1e-12) by which a factor F is updated. */
@unmanaged @final
export class Ratio {
  weight: f32;
  given: Dense;
  left: Dense;
  right: Dense;
  losing: Dense;
  /** Whether the fourth root is taken, as for the factors with a row a node. Only those have left · right. */
  isDamped: bool;
}

/** Multiplies these rows of a factor, which are positive, by the ratio. */
export function updateFactor(lo: i32, hi: i32, scratch: Scratch, factor: Dense, ratio: Ratio): void {
  const stride = factor.stride, k = factor.columns, constants = scratch.take<f32>(4);
  const spare = scratch.take<f32>(BATCH * stride), squares = scratch.take<f32>(16 * k);
  // V8 builds a constant vector anew in each turn of a loop, and keeps one that was loaded in a register.
  constants.setLanes(0, f32x4(1e-12, FAINTEST, FAINTEST_ROW, ratio.weight));
  for (let first = lo; first < hi; first += BATCH) {
    const count = min(BATCH, hi - first), values = factor.row(first), next = stride > 8 ? spare : values;
    for (let column = 0; column < stride; column += 8) {
      const isWide = column + 4 < stride;
      // These columns of `losing` are laid beside those of `right`, so that one pointer does for both.
      for (let row = 0; row < k; row++) {
        const losing = ratio.losing.row(row).from(column), right = ratio.right.row(row).from(column);
        squares.setLanes(16 * row, losing.lanes(0)), squares.setLanes(16 * row + 4, losing.lanes(4));
        squares.setLanes(16 * row + 8, right.lanes(0)), squares.setLanes(16 * row + 12, right.lanes(4));
      }
      if (ratio.isDamped) {
        if (isWide) updateColumns(true, true, factor, ratio, squares, first, count, column, constants, next);
        else updateColumns(true, false, factor, ratio, squares, first, count, column, constants, next);
      } else if (isWide) updateColumns(false, true, factor, ratio, squares, first, count, column, constants, next);
      else updateColumns(false, false, factor, ratio, squares, first, count, column, constants, next);
    }
    if (ratio.isDamped) keepVisible(next, count, stride, v128.load32_splat(constants.address(2)));
    for (let at = 0, end = stride > 8 ? count * stride : 0; at < end; at += 4) values.setLanes(at, next.lanes(at));
  }
}

/** Four columns or, if it `isWide`, eight. The products are made here, to overlap with the last row's square roots. */
@inline
function updateColumns(
  isDamped: bool, isWide: bool, factor: Dense, ratio: Ratio, squares: Floats, first: i32, count: i32, column: i32,
  constants: Floats, next: Floats,
): void {
  const tiny = v128.load32_splat(constants.address(0)), faintest = v128.load32_splat(constants.address(1));
  const weight = v128.load32_splat(constants.address(3));
  const rowBytes = <usize>factor.stride << 2, depthBytes = <usize>factor.columns << 2, offset = <usize>column << 2;
  const start = factor.row(first).address(0);
  const toGiven = ratio.given.row(first).address(column) - start, toNext = next.address(column) - start;
  const toLeft = ratio.left.row(first).address(0) - start;
  for (let row = start, end = start + count * rowBytes; row != end; row += rowBytes) {
    let gain = f32x4.mul(weight, v128.load(row + toGiven)), loss = tiny;
    let highGain = isWide ? f32x4.mul(weight, v128.load(row + toGiven, 16)) : gain, highLoss = tiny;
    for (let at = row, stop = row + depthBytes, other = squares.address(0); at != stop; at += 4, other += 64) {
      const own = v128.load32_splat(at);
      loss = addProduct(loss, own, v128.load(other));
      if (isWide) highLoss = addProduct(highLoss, own, v128.load(other, 16));
      if (!isDamped) continue;
      const left = v128.load32_splat(at + toLeft);
      gain = addProduct(gain, left, v128.load(other, 32));
      if (isWide) highGain = addProduct(highGain, left, v128.load(other, 48));
    }
    v128.store(row + toNext, multiplied(isDamped, v128.load(row + offset), gain, loss, faintest));
    if (!isWide) continue;
    v128.store(row + toNext, multiplied(isDamped, v128.load(row + offset, 16), highGain, highLoss, faintest), 16);
  }
}

@inline
function multiplied(isDamped: bool, old: v128, gain: v128, loss: v128, faintest: v128): v128 {
  const whole = f32x4.div(gain, loss), next = f32x4.mul(old, isDamped ? f32x4.sqrt(f32x4.sqrt(whole)) : whole);
  // The padding alone is below the floor, and stays so.
  return f32x4.pmax(next, f32x4.pmin(old, faintest));
}

@inline
function keepVisible(rows: Floats, count: i32, stride: i32, least: v128): void {
  for (let start = 0, end = count * stride; start < end; start += stride) {
    const row = rows.from(start);
    if (v128.any_true(f32x4.ge(f32x4.pmax(row.lanes(0), row.lanes(stride - 4)), least))) continue;
    const most = rowMax(row, stride), lift = f32x4.div(f32x4.pmax(least, most), most);
    for (let at = 0; at < stride; at += 4) row.setLanes(at, f32x4.mul(row.lanes(at), lift));
  }
}
