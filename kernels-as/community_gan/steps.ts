// One step of a walk, drawn exactly and without a pass over the neighbours. A step weighs 1 − exp(−y) plus a floor. The
// first part is split among the communities in proportion to their terms t in y, and no piece exceeds min(t, 1). So a
// community is drawn, then one of its members among the neighbours, by t or evenly, and the draw is accepted with the
// ratio to that bound. The floors grow with those bounds, so the tries do not grow with the degree.
import { Affiliations, LARGEST_MOTIF, strengthAt } from "../affiliations";
import { Stream } from "../random";
import { Scratch } from "../scratch";
import { areLinked, lowerBound } from "../search";
import { elasticity, linkChance } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Ints } from "../vector";
import { NONE, VIRTUAL, WalkState } from "./walk_state";

/** The floor of a step's weight, as a share of the mean y from there, or of 1 if that mean is 0 or above 1. */
export const EXPLORATION: f64 = 0.2;
/** A longer row of running sums gets a guide table, by which a draw takes constant time. */
const LONGEST_UNGUIDED = 64;

/** What the generator walks on. */
@unmanaged @final
export class WalkGraph {
  /** Each node's neighbours, ascending. */
  links: SparseRows;
  /** With the strengths that the walks follow. */
  affiliations: Affiliations;
  /** For each membership, those of the node's neighbours in that community, with running sums of their strengths. */
  inner: SparseRows;
  /** Beside the i-th of the n sums of a long row: the first place whose sum is above i / n of the last. */
  guides: Ints;
  /** The node of each membership. */
  owners: Ints;
}

/** Brings the running sums of these memberships, and their guides, up to date. */
export function sumInnerStrengths(lo: i32, hi: i32, scratch: Scratch, graph: WalkGraph): void {
  const inner = graph.inner, entries = inner.indices, sums = inner.values, strengths = graph.affiliations.rows.values;
  for (let row = lo; row < hi; row++) {
    let sum: f64 = 0;
    const start = inner.starts[row], end = inner.ends[row];
    for (let at = start; at < end; at++) sums[at] = <f32>(sum += strengths[entries[at]]);
    if (end - start <= LONGEST_UNGUIDED) continue;
    for (let at = start, place = start; at < end; at++) {
      while (place + 1 < end && sums[place] <= sum * (at - start) / (end - start)) place++;
      graph.guides[at] = place;
    }
  }
}

/** The first place from `start` to `last` whose running sum is above `point`, or else `last`. */
@inline
function placeOfSum(graph: WalkGraph, start: i32, last: i32, point: f64): i32 {
  const sums = graph.inner.values;
  if (last - start >= LONGEST_UNGUIDED) {
    const part = min(start + <i32>(point / sums[last] * (last + 1 - start)), last);
    start = graph.guides[part];
    if (part < last) last = graph.guides[part + 1];
  }
  return lowerBound(changetype<Ints>(sums), start, last, reinterpret<i32>(<f32>point) + 1);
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
  /** The links that leave the walk's place, with the step back to z where that is open. */
  places: i32;
  /** What each step weighs beyond 1 − exp(−y). */
  floor: f64;
  /** Whether that follows the mean y. */
  isFloorTied: bool;
  /** The sum of all bounds. First come the floors, which end at `even`, then the step back to z, ending at `back`. */
  total: f64;
  even: f64;
  back: f64;
  offers: usize;
  offerCount: i32;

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

  /** Whether the set is a whole component, so that no walk can leave it. */
  isEnclosed(): bool {
    const links = this.graph.links;
    for (let i = 0; i < this.size; i++) {
      if (links.length(this.set[i]) >= this.size) return false;
      for (let at = links.starts[this.set[i]], end = links.ends[this.set[i]]; at < end; at++) {
        if (this.isOutside(links.indices[at])) return false;
      }
    }
    return true;
  }

  @inline moveTo(node: i32, mayReturn: bool): void {
    const state = this.state, z = state.z, inner = this.graph.inner, rowsEach = node == VIRTUAL ? this.size : 1;
    const towardsZ = state.moveTo(this.node = node), links = this.graph.links;
    let rates = mayReturn ? towardsZ : 0, total: f64 = 0, count = 0, places = <i32>mayReturn;
    for (let i = 0; i < rowsEach; i++) places += links.length(node == VIRTUAL ? this.set[i] : node);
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
        rates += terms;
        count += <i32>(terms > 0);
      } while (++member < rowsEach);
    }
    this.offerCount = count;
    this.places = places;
    this.isFloorTied = rates > 0 && rates < places;
    this.even = EXPLORATION * (this.isFloorTied ? rates : places);
    this.floor = this.even / places;
    this.back = this.even + (mayReturn ? linkChance(towardsZ) : 0);
    this.total = this.back + total;
  }

  /** The next node, or `VIRTUAL` for the step back to z. The set must not be enclosed. */
  @inline draw(): i32 {
    const graph = this.graph, state = this.state, count = this.offerCount;
    let next = NONE;
    while (next == NONE) {
      // Of a try's 64 random bits, 40 pick the point and 24 decide on it.
      const bits = this.stream.bits(), point = <f64><i64>(bits >> 24) * (1.0 / 1099511627776.0) * this.total;
      if (point < this.back) {
        next = point < this.even ? this.follow(min(<i32>(point / this.floor), this.places - 1), true) : VIRTUAL;
        continue;
      }
      let choice = 0;
      for (let i = 1; i < count; i++) choice += <i32>(this.offer(i).from <= point - this.back);
      const offer = this.offer(choice), within = (point - this.back - offer.from) * offer.scale, last = offer.end - 1;
      const place = offer.evenly ? min(offer.start + <i32>within, last) : placeOfSum(graph, offer.start, last, within);
      const entry = graph.inner.indices[place], node = graph.owners[entry];
      const term = offer.factor * state.strengths[entry], y = state.count == 1 ? term : state.rate(node);
      const bar = <f64>(<i32>bits & 0xffffff) * (1.0 / 16777216.0) * (offer.evenly ? 1 : term);
      // The weight's piece is t / q, with q = y / (1 − exp(−y)). Two partial sums of q's series settle most tries.
      const square = y * y, above = 1 + 0.5 * y + square * (1.0 / 12), below = above - square * square * (1.0 / 720);
      let passes = <i32>(bar * above < term);
      if (passes != <i32>(bar * below < term)) passes = <i32>(bar * (y + elasticity(y)) < term);
      if ((passes & <i32>this.isOutside(node)) != 0 && this.isFirstBeside(offer.member, node)) next = node;
    }
    return next;
  }

  /** The end of a random link, whose y is on average the mean y. It is `NONE` if the floor does not follow that. */
  @inline drawProbe(): i32 {
    return this.isFloorTied ? this.follow(this.stream.below(this.places), false) : NONE;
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
    while (earlier < member && !areLinked(this.graph.links, this.set[earlier], node)) earlier++;
    return earlier == member;
  }

  /** Where one of the `places` leads. For a step, that is `NONE` if the walk cannot go there by that link. */
  private follow(place: i32, isStep: bool): i32 {
    const links = this.graph.links, atVirtual = this.node == VIRTUAL;
    let member = 0;
    while (atVirtual && place >= links.length(this.set[member])) place -= links.length(this.set[member++]);
    const from = atVirtual ? this.set[member] : this.node;
    if (place == links.length(from)) return VIRTUAL;
    const next = links.indicesOf(from)[place];
    return !isStep || (this.isOutside(next) && this.isFirstBeside(member, next)) ? next : NONE;
  }
}
