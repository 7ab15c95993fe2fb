import { Dense } from "../dense";
import { Scratch } from "../scratch";
import { addProduct, exp4, log4, logGamma4, spreadSum } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Floats } from "../vector";

/** How often each community shows each attribute. */
@unmanaged @final
export class Profiles {
  /** First the counts C = X'U. Then the lifts (C_jr / g_j + μ) / (T_r + μ), with C shrunk toward g_j T_r. */
  table: Dense;
  /** g: each attribute's share of all counts. */
  frequencies: Floats;
  /** What one count of each attribute has added to its lifts, before the division by T_r + μ. */
  imprints: Floats;
  /** T: each community's sum of counts, padded with zeros. */
  totals: Floats;
  /** μ. */
  smoothing: f32;
}

/**
 * Turns these attributes' counts into lifts. Counts are shrunk by the chance that the attribute does not differ between
 * communities. The odds that it does are its Bayes factor to the power `caution`: a Dirichlet of k counts in all,
 * against a spread in proportion to T.
 */
export function shrinkProfiles(lo: i32, hi: i32, scratch: Scratch, profiles: Profiles, caution: f32): void {
  const table = profiles.table, stride = table.stride, totals = profiles.totals, k = <f32>table.columns;
  const priors = scratch.take<f32>(stride), logShares = scratch.take<f32>(stride), scales = scratch.take<f32>(stride);
  const smoothing = f32x4.splat(profiles.smoothing), one = f32x4.splat(1);
  let all = f32x4.splat(0);
  for (let at = 0; at < stride; at += 4) all = f32x4.add(all, totals.lanes(at));
  all = spreadSum(all);
  let base = f32x4.splat(0);
  for (let at = 0; at < stride; at += 4) {
    const share = f32x4.pmax(f32x4.div(totals.lanes(at), all), f32x4.splat(1e-9));
    priors.setLanes(at, f32x4.mul(share, f32x4.splat(k)));
    logShares.setLanes(at, log4(share));
    scales.setLanes(at, f32x4.div(one, f32x4.add(totals.lanes(at), smoothing)));
    base = f32x4.add(base, logGamma4(priors.lanes(at)));
  }
  base = f32x4.sub(logGamma4(f32x4.splat(k)), spreadSum(base));

  for (let attribute = lo; attribute < hi; attribute++) {
    const counts = table.row(attribute), frequency = f32x4.splat(profiles.frequencies[attribute]);
    let terms = f32x4.splat(0);
    for (let at = 0; at < stride; at += 4) {
      const count = counts.lanes(at), chance = f32x4.mul(count, logShares.lanes(at));
      terms = f32x4.add(terms, f32x4.sub(logGamma4(f32x4.add(count, priors.lanes(at))), chance));
    }
    const whole = logGamma4(f32x4.add(f32x4.mul(frequency, all), f32x4.splat(k)));
    const logOdds = f32x4.mul(f32x4.add(f32x4.sub(spreadSum(terms), whole), base), f32x4.splat(caution));
    const odds = exp4(f32x4.neg(f32x4.abs(logOdds)));
    const belief = f32x4.div(v128.bitselect(one, odds, f32x4.gt(logOdds, f32x4.splat(0))), f32x4.add(one, odds));
    const imprint = f32x4.div(belief, frequency), doubt = f32x4.sub(one, belief);
    profiles.imprints[attribute] = f32x4.extract_lane(imprint, 0);
    for (let at = 0; at < stride; at += 4) {
      const shrunk = addProduct(f32x4.mul(imprint, counts.lanes(at)), doubt, totals.lanes(at));
      counts.setLanes(at, f32x4.mul(f32x4.add(shrunk, smoothing), scales.lanes(at)));
    }
  }
}

/**
 * Adds weight · Σ_j X_ij log lift_jr to these nodes' evidence for each community r. The node's own counts are first
 * taken out of the lifts, so that it cannot vote for itself. `lengths` are the sums of X's rows.
 */
export function addAttributeEvidence(
  lo: i32, hi: i32, scratch: Scratch, x: SparseRows, lengths: Floats, profiles: Profiles, memberships: Dense,
  weight: f32, evidence: Dense,
): void {
  const stride = memberships.stride, imprints = profiles.imprints, smoothing = f32x4.splat(profiles.smoothing);
  for (let node = lo; node < hi; node++) {
    const picks = x.indicesOf(node), count = x.length(node), length = f32x4.splat(lengths[node]);
    for (let column = 0; count > 0 && column < stride; column += 4) {
      const scale = f32x4.div(f32x4.splat(1), f32x4.add(profiles.totals.lanes(column), smoothing));
      const own = f32x4.mul(memberships.row(node).lanes(column), scale), least = f32x4.mul(smoothing, scale);
      const lifts = profiles.table.values.from(column);
      let sum = f32x4.splat(0);
      if (x.values.present) {
        const values = x.valuesOf(node);
        for (let at = 0; at < count; at++) {
          const value = v128.load32_splat(values.address(at));
          const lift = liftOfOthers(lifts, stride, imprints, picks[at], f32x4.mul(own, value), least);
          sum = addProduct(sum, value, log4(lift));
        }
      } else {
        // One logarithm does for a product of all lifts, whose exponent is taken off before it can overflow.
        let product = f32x4.splat(1), exponents = i32x4.splat(0), at = 0;
        for (; at + 4 <= count; at += 4) {
          const a = liftOfOthers(lifts, stride, imprints, picks[at], own, least);
          const b = liftOfOthers(lifts, stride, imprints, picks[at + 1], own, least);
          const c = liftOfOthers(lifts, stride, imprints, picks[at + 2], own, least);
          const d = liftOfOthers(lifts, stride, imprints, picks[at + 3], own, least);
          product = f32x4.mul(product, f32x4.mul(f32x4.mul(a, b), f32x4.mul(c, d)));
          const exponent = i32x4.shr_s(i32x4.sub(product, f32x4.splat(1)), 23);
          exponents = i32x4.add(exponents, exponent);
          product = i32x4.sub(product, i32x4.shl(exponent, 23));
        }
        for (; at < count; at++) {
          product = f32x4.mul(product, liftOfOthers(lifts, stride, imprints, picks[at], own, least));
        }
        sum = addProduct(log4(product), f32x4.convert_i32x4_s(exponents), f32x4.splat(Mathf.LN2));
      }
      const rest = f32x4.pmax(f32x4.sub(f32x4.splat(1), f32x4.mul(own, length)), least), row = evidence.row(node);
      sum = f32x4.sub(sum, f32x4.mul(length, log4(rest)));
      row.setLanes(column, addProduct(row.lanes(column), sum, f32x4.splat(weight)));
    }
  }
}

@inline
function liftOfOthers(lifts: Floats, stride: i32, imprints: Floats, attribute: i32, own: v128, least: v128): v128 {
  const imprint = v128.load32_splat(imprints.address(attribute));
  return f32x4.pmax(f32x4.sub(lifts.lanes(attribute * stride), f32x4.mul(own, imprint)), least);
}
