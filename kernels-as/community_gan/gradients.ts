// Gradients are taken with respect to the logarithms of strengths, where no term exceeds 1 and none needs a floor. They
// are summed as whole numbers, whose sum does not depend on the order in which threads add them.
import { Affiliations, LARGEST_MOTIF, Overlap } from "../affiliations";
import { isClique } from "../cliques/sampling";
import { Scratch } from "../scratch";
import { elasticity, elasticity2, linkChance } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Doubles, Floats, Ints, Longs } from "../vector";
import { NONE, VIRTUAL, WalkState } from "./walk_state";
import { Samples } from "./walks";

/** The whole number that stands for 1. */
export const UNIT: f64 = 4294967296;
/** Above this rate D is 1 to 32-bit precision. A reward, and the pull of a generated set on D, go no higher. */
const MOST_REWARD: f64 = 16;
/** A smaller strength counts as none. */
const LEAST_AFFILIATION: f32 = 1e-6;
const MOST_AFFILIATION: f32 = 1e4;

/** The generator or the discriminator. Both arrays go by membership. */
@unmanaged @final
export class Player {
  strengths: Floats;
  /** The gradient so far, in units of 1 / `UNIT`. */
  pulls: Longs;
}

@inline
function addTo(sums: Longs, at: i32, amount: f64): void {
  atomic.add<i64>(sums.address(at), <i64>(amount * UNIT));
}

/** Adds to the pull on every member's strength in one community of their overlap. */
@inline
function pullMembers(pulls: Longs, overlap: Overlap, slot: i32, size: i32, amount: f64): void {
  for (let i = 0; i < size; i++) addTo(pulls, overlap.entries[LARGEST_MOTIF * slot + i], amount);
}

/** Adds the gradient of Σ log D(real) + Σ log(1 − D(generated)) over the samples of these roots. */
export function pullDiscriminator(
  lo: i32, hi: i32, scratch: Scratch, affiliations: Affiliations, discriminator: Player, real: Samples,
  generated: Samples,
): void {
  const overlap = Overlap.in(scratch, affiliations), rows = affiliations.rows, size = real.size;
  for (let root = lo; root < hi; root++) {
    for (let sample = 0; sample < 2 * real.perRoot; sample++) {
      const isReal = sample < real.perRoot;
      const set = isReal ? real.setOf(root, sample) : generated.setOf(root, sample - real.perRoot);
      const x = set[1] < 0 ? 0 : overlap.of(rows, discriminator.strengths, set, size);
      if (x == 0) continue;
      const slope = isReal ? elasticity(x) : -min(x, MOST_REWARD);
      for (let slot = 0; slot < overlap.count; slot++) {
        pullMembers(discriminator.pulls, overlap, slot, size, slope / x * overlap.products[slot]);
      }
    }
  }
}

/** Writes each sample's reward, −log(1 − D). With `baseline`, the mean of its root's other samples is taken off. */
export function rewardSamples(
  lo: i32, hi: i32, scratch: Scratch, affiliations: Affiliations, judge: Floats, samples: Samples, baseline: bool,
  rewards: Doubles,
): void {
  const overlap = Overlap.in(scratch, affiliations), count = samples.perRoot;
  for (let root = lo; root < hi; root++) {
    const own = rewards.from((root - samples.first) * count);
    let total: f64 = 0;
    for (let sample = 0; sample < count; sample++) {
      const set = samples.setOf(root, sample);
      total += own[sample] = set[1] < 0 ? 0 : min(overlap.of(affiliations.rows, judge, set, samples.size), MOST_REWARD);
    }
    if (!baseline || count < 2) continue;
    for (let sample = 0; sample < count; sample++) own[sample] -= (total - own[sample]) / (count - 1);
  }
}

/** Adds the gradient of Σ reward × log G(s) over the samples of these roots. */
export function pullGenerator(
  lo: i32, hi: i32, scratch: Scratch, affiliations: Affiliations, generator: Player, samples: Samples, rewards: Doubles,
): void {
  const state = WalkState.in(scratch, affiliations, generator.strengths), rows = affiliations.rows;
  const count = samples.perRoot;
  const room = affiliations.longestRow, walk = scratch.make<WalkGradient>();
  walk.state = state;
  walk.pulls = generator.pulls;
  walk.onVirtual = scratch.take<f64>(room);
  walk.entries = scratch.take<i32>(2 * room);
  walk.terms = scratch.take<f64>(2 * room);
  for (let root = lo; root < hi; root++) {
    const own = rewards.from((root - samples.first) * count);
    // All of a root's first walks start from the same z.
    state.z.of(rows, generator.strengths, samples.setOf(root, 0), 1);
    for (let slot = 0; slot < state.z.count; slot++) walk.onVirtual[slot] = 0;
    for (let sample = 0; sample < count; sample++) {
      if (counts(own[sample])) walk.add(samples.trailOf(root, sample, 1), samples.walkLength, own[sample]);
    }
    walk.passToMembers(1);
    for (let sample = 0; sample < count; sample++) {
      for (let length = 2; length < samples.size && counts(own[sample]); length++) {
        if (state.z.of(rows, generator.strengths, samples.setOf(root, sample), length) == 0) break;
        walk.add(samples.trailOf(root, sample, length), samples.walkLength, own[sample]);
        walk.passToMembers(length);
      }
    }
  }
}

@inline
function counts(reward: f64): bool {
  return abs(reward) * UNIT >= 1;
}

/**
 * For a step to b, ∇ log p = ∇ log w_b − Σ_j p_j ∇ log w_j. The sum is the mean of ∇ log w over a second draw from the
 * same place, so that draw stands in for it, with no bias and no pass over the neighbours.
 */
@unmanaged @final
class WalkGradient {
  state: WalkState;
  pulls: Longs;
  /** The pull on z's strengths, which is that on each member's. */
  onVirtual: Doubles;
  /** For each community of the state, the step's and then the rival's entry and term of y. */
  entries: Ints;
  terms: Doubles;

  add(trail: Ints, walkLength: i32, advantage: f64): void {
    const state = this.state, entries = this.entries, terms = this.terms;
    for (let step = 0, node = VIRTUAL; step < walkLength && trail[2 * step] != NONE; node = trail[2 * step++]) {
      const next = trail[2 * step], rival = trail[2 * step + 1];
      if (next == rival) continue;
      state.moveTo(node);
      const count = state.count;
      let y = f64x2.splat(0);
      for (let i = 0; i < count; i++) {
        const slot = state.slots[i];
        const nextEntry = entries[2 * i] = state.entryOf(next, slot);
        const rivalEntry = entries[2 * i + 1] = state.entryOf(rival, slot);
        const strengths = f64x2(state.strengthOf(next, slot, nextEntry), state.strengthOf(rival, slot, rivalEntry));
        const both = f64x2.mul(strengths, f64x2.splat(state.factors[i]));
        terms.setLanes(2 * i, both);
        y = f64x2.add(y, both);
      }
      const perRate = f64x2.div(f64x2(advantage, -advantage), f64x2.pmax(y, f64x2.splat(1e-200)));
      const scales = f64x2.mul(elasticity2(y), perRate);
      for (let i = 0; i < count; i++) {
        const slot = state.slots[i], amounts = f64x2.mul(terms.lanes(2 * i), scales);
        const forNext = f64x2.extract_lane(amounts, 0), forRival = f64x2.extract_lane(amounts, 1);
        this.pull(entries[2 * i], slot, forNext);
        this.pull(entries[2 * i + 1], slot, forRival);
        this.pull(state.entries[i], slot, forNext + forRival);
        this.onVirtual[slot] += forNext + forRival;
      }
    }
  }

  @inline passToMembers(size: i32): void {
    const z = this.state.z;
    for (let slot = 0; slot < z.count; slot++) {
      pullMembers(this.pulls, z, slot, size, this.onVirtual[slot]);
      this.onVirtual[slot] = 0;
    }
  }

  /** An entry of −1 is z's, or that of a node outside the community, whose amount is 0. */
  @inline private pull(entry: i32, slot: i32, amount: f64): void {
    if (entry < 0) this.onVirtual[slot] += amount;
    else addTo(this.pulls, entry, amount);
  }
}

/** How a gradient becomes a change of strength. */
@unmanaged @final
export class StepRule {
  rate: f32;
  /** Whether the step is made in log f, and so in proportion to f. */
  relative: bool;
  /** The largest change, in f or in log f. In log f it is never above 1. */
  clip: f32;
}

/** Ascends the gradient, and clears it, for these groups of four memberships. A strength that reaches 0 stays there. */
export function applyPulls(lo: i32, hi: i32, scratch: Scratch, player: Player, rule: StepRule): void {
  const pulls = player.pulls, strengths = player.strengths, zero = f32x4.splat(0);
  const least = f32x4.splat(LEAST_AFFILIATION);
  const rate = f32x4.splat(rule.rate / <f32>UNIT);
  const clip = f32x4.splat(rule.relative ? min<f32>(rule.clip, 1) : rule.clip);
  for (let at = 4 * lo; at < 4 * hi; at += 4) {
    if (!v128.any_true(v128.or(pulls.lanes(at), pulls.lanes(at + 2)))) continue;
    const f = strengths.lanes(at);
    const sums = f32x4(<f32>pulls[at], <f32>pulls[at + 1], <f32>pulls[at + 2], <f32>pulls[at + 3]);
    let change = f32x4.mul(sums, rate);
    if (!rule.relative) change = f32x4.div(change, f32x4.pmax(f, least));
    change = f32x4.pmin(f32x4.pmax(change, f32x4.neg(clip)), clip);
    // The factor is (1 + c/2) / (1 − c/2), close to exp(c), so that steps up and down cancel.
    const divisor = f32x4.sub(f32x4.splat(1), f32x4.mul(change, f32x4.splat(0.5)));
    if (rule.relative) change = f32x4.mul(f, f32x4.div(change, divisor));
    const moved = f32x4.pmin(f32x4.add(f, change), f32x4.splat(MOST_AFFILIATION));
    strengths.setLanes(at, v128.and(moved, f32x4.ge(moved, least)));
    pulls.setLanes(at, zero);
    pulls.setLanes(at + 2, zero);
  }
}

/** Adds to `totals`, in units of 1 / `UNIT`: how many samples these roots have, how many are cliques, and their ΣD. */
export function tallySamples(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, affiliations: Affiliations, judge: Floats, samples: Samples,
  totals: Longs,
): void {
  const overlap = Overlap.in(scratch, affiliations);
  let count = 0, cliques = 0, scores: i64 = 0;
  for (let root = lo; root < hi; root++) {
    for (let sample = 0; sample < samples.perRoot; sample++) {
      const set = samples.setOf(root, sample);
      if (set[1] < 0) continue;
      count++;
      cliques += <i32>(isClique(links, set, samples.size));
      scores += <i64>(linkChance(overlap.of(affiliations.rows, judge, set, samples.size)) * UNIT);
    }
  }
  addTo(totals, 0, count);
  addTo(totals, 1, cliques);
  atomic.add<i64>(totals.address(2), scores);
}
