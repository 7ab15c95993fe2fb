// Gradients are taken at every entry, those of strength 0 too. They are summed as whole numbers, whose sum does not
// depend on the order in which threads add them.
import { Affiliations, LARGEST_MOTIF, Overlap, strengthAt } from "../affiliations";
import { isClique } from "../cliques/sampling";
import { Scratch } from "../scratch";
import { find } from "../search";
import { accumulated, elasticity, elasticity2, linkChance } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Doubles, Floats, Ints, Longs } from "../vector";
import { EXPLORATION } from "./steps";
import { NONE, VIRTUAL } from "./walk_state";
import { Samples } from "./walks";

/** The whole number that stands for 1. */
export const UNIT: f64 = 4294967296;
/** Above this rate D is 1 to 32-bit precision. A reward, and the pull of a generated set on D, go no higher. */
const MOST_REWARD: f64 = 16;
/** A smaller strength counts as none. */
const LEAST_AFFILIATION: f32 = 1e-6;
const MOST_AFFILIATION: f32 = 1e4;

/** The generator or the discriminator. Both arrays go by entry. */
@unmanaged @final
export class Player {
  strengths: Floats;
  /** The gradient so far, in units of 1 / `UNIT`. */
  pulls: Longs;
  /** No single term of it counts for more. Terms have no bound of their own, since log w is steep near 0. */
  mostPull: f64;
}

@inline
function addTo(sums: Longs, at: i32, amount: f64): void {
  atomic.add<i64>(sums.address(at), <i64>(amount * UNIT));
}

@inline
function pull(player: Player, entry: i32, amount: f64): void {
  const most = player.mostPull;
  if (amount != 0) addTo(player.pulls, entry, abs(amount) < most ? amount : copysign(most, amount));
}

/** Passes a pull on the members' product in one community to each member, times the strengths of the others. */
@inline
function pullMembers(player: Player, overlap: Overlap, slot: i32, size: i32, amount: f64): void {
  const entries = overlap.entries.from(LARGEST_MOTIF * slot), strengths = player.strengths;
  for (let i = 0; i < size && amount != 0; i++) {
    let share = amount;
    for (let later = i + 1; later < size; later++) share *= strengths[entries[later]];
    pull(player, entries[i], share);
    amount *= strengths[entries[i]];
  }
}

/** d log(1 − exp(−x)) / dx. */
@inline
export function slopeOfLogChance(x: f64): f64 {
  return elasticity(x) / x;
}

/**
 * Adds the gradient of Σ log D(real) + Σ log(1 − D(generated)) over the samples of these roots. `background` is added
 * to each rate, since a real clique that shares no community would have no finite gradient.
 */
export function pullDiscriminator(
  lo: i32, hi: i32, scratch: Scratch, affiliations: Affiliations, discriminator: Player, background: f64, real: Samples,
  generated: Samples,
): void {
  const overlap = Overlap.in(scratch, affiliations), rows = affiliations.rows, size = real.size;
  for (let root = lo; root < hi; root++) {
    for (let sample = 0; sample < 2 * real.perRoot; sample++) {
      const isReal = sample < real.perRoot;
      const set = isReal ? real.setOf(root, sample) : generated.setOf(root, sample - real.perRoot);
      if (set[1] < 0) continue;
      const x = background + overlap.of(rows, discriminator.strengths, set, size);
      const slope = isReal ? slopeOfLogChance(x) : -min(1, MOST_REWARD / x);
      for (let slot = 0; slot < overlap.count; slot++) pullMembers(discriminator, overlap, slot, size, slope);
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
  const room = affiliations.longestRow, count = samples.perRoot, walk = scratch.make<WalkGradient>();
  walk.rows = affiliations.rows;
  walk.z = Overlap.in(scratch, affiliations);
  walk.generator = generator;
  walk.samples = samples;
  walk.onVirtual = scratch.take<f64>(room);
  walk.entries = scratch.take<i32>(4 * room);
  walk.strengths = scratch.take<f64>(4 * room);
  for (let root = lo; root < hi; root++) {
    const own = rewards.from((root - samples.first) * count);
    // All of a root's first walks start from the same z.
    walk.begin(samples.setOf(root, 0), 1);
    for (let sample = 0; sample < count; sample++) {
      if (counts(own[sample])) walk.add(samples.firstStep(root, sample, 1), own[sample]);
    }
    walk.passToMembers(1);
    for (let sample = 0; sample < count; sample++) {
      for (let length = 2; length < samples.size && counts(own[sample]); length++) {
        walk.begin(samples.setOf(root, sample), length);
        walk.add(samples.firstStep(root, sample, length), own[sample]);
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
 * Likewise the probe's y stands in for the mean y, which the floor in both weights follows.
 */
@unmanaged @final
class WalkGradient {
  rows: SparseRows;
  generator: Player;
  samples: Samples;
  z: Overlap;
  /** The pull on z's strengths. */
  onVirtual: Doubles;
  /** For each community of z, those of the walk's node, the step, the rival and the probe. */
  entries: Ints;
  strengths: Doubles;

  /** Makes z stand for the first `size` nodes of `set`. */
  @inline begin(set: Ints, size: i32): void {
    this.z.of(this.rows, this.generator.strengths, set, size);
    for (let slot = 0; slot < this.z.count; slot++) this.onVirtual[slot] = 0;
  }

  add(first: i32, advantage: f64): void {
    const z = this.z, trails = this.samples.trails, end = first + this.samples.walkLength;
    for (let step = first, node = VIRTUAL; step < end && trails[3 * step] != NONE; node = trails[3 * step++]) {
      const next = trails[3 * step], rival = trails[3 * step + 1], probe = trails[3 * step + 2];
      if (next == rival) continue;
      let y = f64x2.splat(0);
      for (let slot = 0; slot < z.count; slot++) {
        const factor = z.products[slot] * this.look(node, slot, 0);
        y = f64x2.add(y, f64x2.mul(f64x2(this.look(next, slot, 1), this.look(rival, slot, 2)), f64x2.splat(factor)));
      }
      // With e = y / (exp(y) − 1), 1 / w = (y + e) / divisor, and d log w / dy = e / divisor.
      const e = elasticity2(y), sums = f64x2.add(y, e), floor = max<f64>(this.samples.floors[step], 1e-100);
      const shares = f64x2.div(f64x2(advantage, -advantage), f64x2.add(y, f64x2.mul(sums, f64x2.splat(floor))));
      const slopes = f64x2.mul(shares, e), forNext = f64x2.extract_lane(slopes, 0);
      const forRival = f64x2.extract_lane(slopes, 1), forProbe = EXPLORATION * accumulated(f64x2.mul(shares, sums));
      for (let slot = 0; slot < z.count; slot++) {
        const own = this.strengths.from(4 * slot), virtual = z.products[slot], factor = virtual * own[0];
        let onward = forNext * own[1] + forRival * own[2];
        if (probe != NONE) {
          onward += forProbe * this.look(probe, slot, 3);
          this.pull(probe, slot, 3, forProbe * factor);
        }
        this.onVirtual[slot] += onward * own[0];
        this.pull(node, slot, 0, onward * virtual);
        this.pull(next, slot, 1, forNext * factor);
        this.pull(rival, slot, 2, forRival * factor);
      }
    }
  }

  @inline passToMembers(size: i32): void {
    for (let slot = 0; slot < this.z.count; slot++) {
      pullMembers(this.generator, this.z, slot, size, this.onVirtual[slot]);
    }
  }

  /** Notes a node's entry and strength in one of z's communities, and returns the strength. */
  @inline private look(node: i32, slot: i32, role: i32): f64 {
    const at = 4 * slot + role;
    if (node == VIRTUAL) return this.strengths[at] = this.z.products[slot];
    const entry = this.entries[at] = find(this.rows, node, this.z.communities[slot]);
    return this.strengths[at] = strengthAt(this.generator.strengths, entry);
  }

  @inline private pull(node: i32, slot: i32, role: i32, amount: f64): void {
    const entry = this.entries[4 * slot + role];
    if (node == VIRTUAL) this.onVirtual[slot] += amount;
    else if (entry >= 0) pull(this.generator, entry, amount);
  }
}

/** How a gradient becomes a change of strength. */
@unmanaged @final
export class StepRule {
  rate: f32;
  /** Whether the step is made in log(f + offset), and so suits any scale and can leave 0. */
  relative: bool;
  /** The largest change, in f or in that logarithm. In the logarithm it is never above 1. */
  clip: f32;
  /** By entry. */
  offsets: Floats;
}

/** Ascends the gradient, and clears it, for these groups of four entries. No strength falls below 0. */
export function applyPulls(lo: i32, hi: i32, scratch: Scratch, player: Player, rule: StepRule): void {
  const pulls = player.pulls, strengths = player.strengths, zero = f32x4.splat(0), one = f32x4.splat(1);
  const rate = f32x4.splat(rule.rate / <f32>UNIT);
  const clip = f32x4.splat(rule.relative ? min<f32>(rule.clip, 1) : rule.clip);
  for (let at = 4 * lo; at < 4 * hi; at += 4) {
    if (!v128.any_true(v128.or(pulls.lanes(at), pulls.lanes(at + 2)))) continue;
    const f = strengths.lanes(at), scale = rule.relative ? f32x4.add(f, rule.offsets.lanes(at)) : one;
    const sums = f32x4(<f32>pulls[at], <f32>pulls[at + 1], <f32>pulls[at + 2], <f32>pulls[at + 3]);
    let change = f32x4.pmin(f32x4.pmax(f32x4.mul(f32x4.mul(sums, rate), scale), f32x4.neg(clip)), clip);
    // The factor is (1 + c/2) / (1 − c/2), close to exp(c), so that steps up and down cancel.
    if (rule.relative) change = f32x4.div(change, f32x4.sub(one, f32x4.mul(change, f32x4.splat(0.5))));
    const moved = f32x4.pmin(f32x4.add(f, f32x4.mul(change, scale)), f32x4.splat(MOST_AFFILIATION));
    strengths.setLanes(at, v128.and(moved, f32x4.ge(moved, f32x4.splat(LEAST_AFFILIATION))));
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
