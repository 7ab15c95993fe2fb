import { Dense, rowMax } from "../dense";
import { Scratch } from "../scratch";
import { addProduct, exp4, spreadSum } from "../simd";
import { Floats } from "../vector";

/** Sets `odds` to exp(sharpness · evidence + priors) over its largest, and returns their sum in every lane. */
@inline
function softOdds(evidence: Floats, sharpness: f32, priors: Floats, stride: i32, odds: Floats): v128 {
  for (let at = 0; at < stride; at += 4) {
    odds.setLanes(at, f32x4.add(f32x4.mul(evidence.lanes(at), f32x4.splat(sharpness)), priors.lanes(at)));
  }
  const most = rowMax(odds, stride);
  let sum = f32x4.splat(0);
  for (let at = 0; at < stride; at += 4) {
    const odd = exp4(f32x4.sub(odds.lanes(at), most));
    odds.setLanes(at, odd);
    sum = f32x4.add(sum, odd);
  }
  return spreadSum(sum);
}

/** Adds to `sum` the largest entry of softmax(sharpness · evidence + priors), for each `step`th node. In order. */
export function sumConfidences(
  lo: i32, hi: i32, scratch: Scratch, evidence: Dense, step: i32, sharpness: f32, priors: Floats, sum: Floats,
): void {
  const odds = scratch.take<f32>(evidence.stride);
  let total = sum[0];
  for (let item = lo; item < hi; item++) {
    total += 1 / f32x4.extract_lane(softOdds(evidence.row(item * step), sharpness, priors, evidence.stride, odds), 0);
  }
  sum[0] = total;
}

/**
 * Moves these nodes' memberships half-way to softmax(sharpness · evidence + priors), and sets `changes` to the sum of
 * each node's moves. `priors` is padded with −∞.
 */
export function moveMemberships(
  lo: i32, hi: i32, scratch: Scratch, evidence: Dense, sharpness: f32, priors: Floats, memberships: Dense,
  changes: Floats,
): void {
  const stride = evidence.stride, odds = scratch.take<f32>(stride), half = f32x4.splat(0.5);
  for (let node = lo; node < hi; node++) {
    const scale = f32x4.div(half, softOdds(evidence.row(node), sharpness, priors, stride, odds));
    const row = memberships.row(node);
    let change = f32x4.splat(0);
    for (let at = 0; at < stride; at += 4) {
      const old = row.lanes(at), next = addProduct(f32x4.mul(old, half), odds.lanes(at), scale);
      change = f32x4.add(change, f32x4.abs(f32x4.sub(next, old)));
      row.setLanes(at, v128.and(next, f32x4.gt(next, f32x4.splat(1e-9))));
    }
    changes[node] = f32x4.extract_lane(spreadSum(change), 0);
  }
}
