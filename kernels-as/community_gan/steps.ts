// One step of a walk, drawn exactly and without a pass over the neighbours. The weight 1 − exp(−y) of a step is split
// among the communities in proportion to their terms t in y, and no part exceeds min(t, 1). So a community is drawn,
// then one of its members among the neighbours, by t or evenly, and the draw is accepted with the ratio to that bound.
import { Affiliations, LARGEST_MOTIF, strengthAt } from "../affiliations";
import { Stream } from "../random";
import { Scratch } from "../scratch";
import { find, lowerBound } from "../search";
import { elasticity, linkChance } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Ints } from "../vector";
import { NONE, VIRTUAL, WalkState } from "./walk_state";

/**
 * Tries fail where the set's own members hold most of the weight. All choices are listed after this many, and one more
 * for each choice, so that the list never costs much more than the tries have.
 */
const LEAST_TRIES = 4;

/** What the generator walks on. */
@unmanaged @final
export class WalkGraph {
  /** Each node's neighbours, ascending. */
  links: SparseRows;
  /** With the strengths that the walks follow. */
  affiliations: Affiliations;
  /** For each membership, those of the node's neighbours in that community, with running sums of their strengths. */
  inner: SparseRows;
  /** The node of each membership. */
  owners: Ints;
}

/** Brings the running sums of these memberships up to date. */
export function sumInnerStrengths(lo: i32, hi: i32, scratch: Scratch, graph: WalkGraph): void {
  const inner = graph.inner, entries = inner.indices, sums = inner.values, strengths = graph.affiliations.rows.values;
  for (let row = lo; row < hi; row++) {
    let sum: f64 = 0;
    for (let at = inner.starts[row], end = inner.ends[row]; at < end; at++) {
      sums[at] = <f32>(sum += strengths[entries[at]]);
    }
  }
}

/** A row of `inner` that a step can be drawn from. */
@unmanaged @final
class Offer {
  /** Where its share of all bounds begins. */
  from: f64;
  /** From a point in that share to one in the row. */
  scale: f64;
  /** g_zc g_ac. */
  factor: f64;
  start: i32;
  end: i32;
  /** At z, which member's row it is. */
  member: i32;
  evenly: i32;
}

@unmanaged @final
export class Stepper {
  graph: WalkGraph;
  state: WalkState;
  stream: Stream;
  /** The set so far, filled up to 8 with `NONE`. */
  set: Ints;
  size: i32;
  node: i32;
  mayReturn: bool;
  /** The weight of the step back to z, where that is open. It comes first in `total`. */
  back: f64;
  /** The sum of all bounds. */
  total: f64;
  offers: usize;
  offerCount: i32;
  /** In all offers. */
  choices: i32;

  static in(scratch: Scratch, graph: WalkGraph): Stepper {
    const stepper = scratch.make<Stepper>(), affiliations = graph.affiliations;
    stepper.graph = graph;
    stepper.state = WalkState.in(scratch, affiliations, affiliations.rows.values);
    stepper.stream = Stream.in(scratch);
    stepper.set = scratch.take<i32>(8);
    stepper.offers = scratch.take<u8>(LARGEST_MOTIF * affiliations.longestRow * <i32>offsetof<Offer>()).address(0);
    return stepper;
  }

  /** Makes z state for the first `size` nodes of `set`. */
  @inline merge(set: Ints, size: i32): void {
    const sizes = i32x4.splat(this.size = size), none = i32x4.splat(NONE);
    this.set.setLanes(0, v128.bitselect(set.lanes(0), none, i32x4.lt_s(i32x4(0, 1, 2, 3), sizes)));
    this.set.setLanes(4, i32x4.replace_lane(none, 0, size > 4 ? set[4] : NONE));
    this.state.z.of(this.state.rows, this.state.strengths, set, size);
  }

  @inline moveTo(node: i32, mayReturn: bool): void {
    const state = this.state, z = state.z, inner = this.graph.inner, rowsEach = node == VIRTUAL ? this.size : 1;
    const towardsZ = state.moveTo(this.node = node);
    this.mayReturn = mayReturn;
    let total = this.back = mayReturn ? linkChance(towardsZ) : 0, count = 0, choices = 0;
    for (let i = 0; i < state.count; i++) {
      const factor = state.factors[i];
      const lists = node == VIRTUAL ? z.entries.from(LARGEST_MOTIF * state.slots[i]) : state.entries.from(i);
      let member = 0;
      do {
        const offer = this.offer(count), list = lists[member];
        const start = offer.start = inner.starts[list], end = offer.end = inner.ends[list];
        const length = <f64>(end - start), terms = factor * strengthAt(inner.values, select(end - 1, -1, end > start));
        const evenly = offer.evenly = <i32>(terms > length);
        offer.from = total;
        offer.scale = evenly ? 1 : 1 / factor;
        offer.factor = factor;
        offer.member = member;
        total += evenly ? length : terms;
        count += <i32>(terms > 0);
        choices += end - start;
      } while (++member < rowsEach);
    }
    this.offerCount = count;
    this.choices = choices;
    this.total = total;
  }

  /** Draws the next node `wanted` times: `VIRTUAL` for the step back to z, `NONE` if the set is a whole component. */
  @inline draw(drawn: Ints, wanted: i32): void {
    const graph = this.graph, state = this.state;
    const entries = graph.inner.indices, sums = changetype<Ints>(graph.inner.values);
    const owners = graph.owners, strengths = state.strengths, count = this.offerCount, back = this.back;
    // Of a try's 64 random bits, 40 pick the point and 24 decide on it.
    const span = this.total * (1.0 / 1099511627776.0), isMerged = this.node == VIRTUAL && this.size > 1;
    let made = 0;
    // Whether a try succeeds cannot be foreseen, so the loop has no branch on it.
    for (let tries = count > 0 ? (LEAST_TRIES + this.choices) * wanted : 0; tries > 0 && made < wanted; tries--) {
      const bits = this.stream.bits(), point = <f64><i64>(bits >> 24) * span;
      let choice = 0;
      for (let i = 1; i < count; i++) choice += <i32>(this.offer(i).from <= point);
      const offer = this.offer(choice), within = abs(point - offer.from) * offer.scale, last = offer.end - 1;
      const place = offer.evenly
        ? min(offer.start + <i32>within, last)
        : lowerBound(sums, offer.start, last, reinterpret<i32>(<f32>within) + 1);
      const entry = entries[place];
      const next = owners[entry], term = offer.factor * strengths[entry];
      const y = state.count == 1 ? term : state.rate(next);
      const bar = <f64>(<i32>bits & 0xffffff) * (1.0 / 16777216.0) * (offer.evenly ? 1 : term);
      // The weight's part is t / q, with q = y / (1 − exp(−y)). Two partial sums of q's series settle most tries.
      const square = y * y, above = 1 + 0.5 * y + square * (1.0 / 12);
      let passes = <i32>(bar * above < term);
      const below = above - square * square * (1.0 / 720);
      if (passes != <i32>(bar * below < term)) passes = <i32>(bar * (y + elasticity(y)) < term);
      if (isMerged) passes &= <i32>this.isFirstBeside(offer.member, next);
      const returns = <i32>(point < back);
      drawn[made] = select(VIRTUAL, next, returns);
      made += returns | (passes & <i32>this.isOutside(next));
    }
    while (made < wanted) drawn[made++] = this.drawFromAll();
  }

  @inline private offer(index: i32): Offer {
    return changetype<Offer>(this.offers + index * offsetof<Offer>());
  }

  @inline private isOutside(node: i32): bool {
    const nodes = i32x4.splat(node);
    return !v128.any_true(v128.or(i32x4.eq(this.set.lanes(0), nodes), i32x4.eq(this.set.lanes(4), nodes)));
  }

  /** A neighbour of several members is one neighbour of z, so it counts for the first of them alone. */
  @inline private isFirstBeside(member: i32, node: i32): bool {
    let earlier = 0;
    for (let i = 0; i + 1 < this.size; i++) {
      earlier |= <i32>(i < member) & <i32>(find(this.graph.links, this.set[i], node) >= 0);
    }
    return earlier == 0;
  }

  private drawFromAll(): i32 {
    const graph = this.graph, state = this.state;
    let chosen = VIRTUAL, total = this.back;
    for (let choice = 0; choice < this.offerCount; choice++) {
      const offer = this.offer(choice);
      for (let at = offer.start; at < offer.end; at++) {
        const entry = graph.inner.indices[at], next = graph.owners[entry], term = offer.factor * state.strengths[entry];
        if (term == 0 || !this.isOutside(next)) continue;
        if (offer.member > 0 && !this.isFirstBeside(offer.member, next)) continue;
        const y = state.rate(next), weight = term / (y + elasticity(y));
        if (this.stream.next() * (total += weight) < weight) chosen = next;
      }
    }
    return total > 0 ? chosen : this.drawEvenly();
  }

  /** Where every weight is 0. This is the limit of a floor on the weights, as that goes to 0. */
  private drawEvenly(): i32 {
    const links = this.graph.links, atVirtual = this.node == VIRTUAL;
    if (atVirtual && this.isEnclosed()) return NONE;
    let places = atVirtual ? 0 : links.length(this.node) + <i32>this.mayReturn;
    for (let i = 0; atVirtual && i < this.size; i++) places += links.length(this.set[i]);
    while (true) {
      let place = this.stream.below(places), member = 0;
      while (atVirtual && place >= links.length(this.set[member])) place -= links.length(this.set[member++]);
      const from = atVirtual ? this.set[member] : this.node;
      if (place == links.length(from)) return VIRTUAL;
      const next = links.indicesOf(from)[place];
      if (this.isOutside(next) && (member == 0 || this.isFirstBeside(member, next))) return next;
    }
  }

  private isEnclosed(): bool {
    const links = this.graph.links;
    for (let i = 0; i < this.size; i++) {
      for (let at = links.starts[this.set[i]], end = links.ends[this.set[i]]; at < end; at++) {
        if (this.isOutside(links.indices[at])) return false;
      }
    }
    return true;
  }
}
