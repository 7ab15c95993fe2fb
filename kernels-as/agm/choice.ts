import { isWithin } from "../network";
import { Scratch } from "../scratch";
import { logRatio4, spreadSum } from "../simd";
import { valueAt } from "../sparse_rows";
import { Floats, Ints, Longs } from "../vector";
import { Card, Cards } from "./cards";
import { LEAST_STRENGTH, Model } from "./model";

/** A community that a node may join. Its neighbours there are the entries `start` to `end` of the node's `Choice`. */
@unmanaged @final
class Candidate {
  community: i32;
  start: i32;
  end: i32;
  /** s: the community's S without the node. */
  rest: f32;
  cost: f32;
  /** Σw over those neighbours. */
  weight: f32;
  /** x and net, as last weighed. */
  strength: f32;
  net: f32;
}

/** Chooses one node's communities at a time, given those of its neighbours. */
@unmanaged @final
export class Choice {
  scratch: Scratch;
  model: Model;
  cards: Cards;
  /** The nodes `blockStart` to `blockEnd` are known by their drafted cards. */
  blockStart: i32;
  blockEnd: i32;
  /** By community, zero at first: what to add to its S and z, and a counter. */
  totalShifts: Floats;
  sizeShifts: Ints;
  counters: Ints;
  /** The communities that the last node chose, and its strengths in them. */
  chosen: Ints;
  chosenStrengths: Floats;

  private node: i32;
  /** r_v by neighbour, and the background's part of it. */
  private rates: Floats;
  private backgrounds: Floats;
  /** Every membership of every neighbour. */
  private seenCount: i32;
  private seenCommunities: Ints;
  private seenNeighbours: Ints;
  private seenStrengths: Floats;
  /** The same, by candidate and padded to whole lanes with a strength of zero. */
  private neighbours: Ints;
  private strengths: Floats;
  private weights: Floats;
  private entryRates: Floats;
  private candidates: usize;

  static of(model: Model, cards: Cards, scratch: Scratch): Choice {
    const choice = scratch.make<Choice>(), count = cards.communityCount, marks = scratch.marks<i32>(3 * count);
    choice.scratch = scratch;
    choice.model = model;
    choice.cards = cards;
    choice.chosen = scratch.take<i32>(model.mostMemberships);
    choice.chosenStrengths = scratch.take<f32>(model.mostMemberships);
    choice.blockStart = choice.blockEnd = 0;
    choice.counters = marks;
    choice.sizeShifts = marks.from(count);
    choice.totalShifts = changetype<Floats>(marks.from(2 * count));
    return choice;
  }

  /**
   * Chooses the communities that pay for a node that is in none, and returns their number. If none
   * does, a forced choice takes the best of all that hold a neighbour.
   */
  choose(node: i32, forced: bool): i32 {
    if (!forced && this.model.network.links.length(node) < this.model.leastNeighbours) return 0;
    const mark = this.scratch.top;
    this.node = node;
    this.readNeighbours();
    let count = this.joinPaying(this.listCandidates(this.model.leastNeighbours));
    if (count == 0 && forced) count = this.joinBest(this.listCandidates(1));
    this.scratch.rewind(mark);
    return count;
  }

  /** Lists the neighbours' memberships, and sets each r_v to the background. */
  private readNeighbours(): void {
    const scratch = this.scratch, links = this.model.network.links, cards = this.cards, pool = cards.pool.indices;
    const degree = links.length(this.node), others = links.indicesOf(this.node), scale = this.model.scales[this.node];
    const rates = scratch.take<f32>(degree), backgrounds = scratch.take<f32>(degree), places = scratch.take<i32>(degree);
    const blockStart = this.blockStart, blockEnd = this.blockEnd, most = this.model.mostMemberships;
    const drafted = cards.drafts, committed = cards.places;
    let count = 0;
    for (let j = 0; j < degree; j++) {
      const other = others[j], place = select<Ints>(drafted, committed, isWithin(other, blockStart, blockEnd))[other];
      const card = changetype<Card>(pool.from(place)), background = scale * card.scale;
      rates[j] = background;
      backgrounds[j] = background;
      places[j] = place;
      // Births can put a hub in thousands of communities, and each of its neighbours would read them all.
      count += min(card.length, most);
    }
    const communities = scratch.take<i32>(count), neighbours = scratch.take<i32>(count);
    const strengths = scratch.take<f32>(count);
    // Cards are copied four entries at a time; the next card overwrites the excess.
    for (let j = 0, to = 0; j < degree; j++) {
      const card = changetype<Card>(pool.from(places[j])), length = min(card.length, most);
      const ownCommunities = card.communities, ownStrengths = card.strengths;
      let i = 0;
      do {
        communities.setLanes(to + i, ownCommunities.lanes(i));
        strengths.setLanes(to + i, ownStrengths.lanes(i));
        neighbours.setLanes(to + i, i32x4.splat(j));
        i += 4;
      } while (i < length);
      to += length;
    }
    this.backgrounds = backgrounds;
    this.rates = rates;
    this.seenCount = count;
    this.seenCommunities = communities;
    this.seenNeighbours = neighbours;
    this.seenStrengths = strengths;
  }

  @inline private candidate(index: i32): Candidate {
    return changetype<Candidate>(this.candidates + <usize>index * offsetof<Candidate>());
  }

  /** Lists and weighs the communities that hold at least `least` neighbours (1 or 2), and returns their number. */
  private listCandidates(least: i32): i32 {
    const scratch = this.scratch, counters = this.counters, seenCount = this.seenCount, seen = this.seenCommunities;
    const listed = scratch.take<i32>(seenCount);
    let count = 0;
    for (let i = 0; i < seenCount; i++) {
      const community = seen[i], held = counters[community] + 1;
      counters[community] = held;
      listed[count] = community;
      count += <i32>(held == least);
    }
    if (count > 0) this.groupEntries(listed, count);
    for (let i = 0; i < seenCount; i++) counters[seen[i]] = 0;
    for (let i = 0; i < count; i++) this.price(this.candidate(i));
    for (let i = 0; i < count; i++) this.weigh(this.candidate(i));
    return count;
  }

  private groupEntries(listed: Ints, count: i32): void {
    const scratch = this.scratch, counters = this.counters, seenCount = this.seenCount;
    const room = 4 + seenCount + 3 * count;
    const neighbours = scratch.take<i32>(room), strengths = scratch.take<f32>(room), weights = scratch.take<f32>(room);
    this.candidates = changetype<usize>(scratch.take<u8>(count * <i32>offsetof<Candidate>()));
    // A candidate's counter becomes its cursor. Any other still reads 1, so its entry lands in the four unused places.
    for (let i = 0, start = 4; i < count; i++) {
      const candidate = this.candidate(i), community = listed[i], end = start + counters[community];
      candidate.community = community;
      candidate.start = counters[community] = start;
      candidate.end = end;
      start = (end + 3) & ~3;
      neighbours.setLanes(start - 4, i32x4.splat(0));
      strengths.setLanes(start - 4, f32x4.splat(0));
      weights.setLanes(start - 4, f32x4.splat(0));
    }
    const links = this.model.network.links, given = links.values, first = links.starts[this.node];
    const seen = this.seenCommunities, seenNeighbours = this.seenNeighbours, seenStrengths = this.seenStrengths;
    for (let i = 0; i < seenCount; i++) {
      const community = seen[i], at = counters[community], neighbour = seenNeighbours[i];
      counters[community] = at + 1;
      neighbours[at] = neighbour;
      strengths[at] = seenStrengths[i];
      weights[at] = valueAt(given, first + neighbour);
    }
    this.neighbours = neighbours;
    this.strengths = strengths;
    this.weights = weights;
    this.entryRates = scratch.take<f32>(room);
  }

  /** Sets what does not depend on the rates: s, Σw and cost(u, z) = log(1 + W / (d_u z)). */
  @inline private price(candidate: Candidate): void {
    const community = candidate.community, cards = this.cards, network = this.model.network;
    let weight = f32x4.splat(0), near = weight;
    for (let at = candidate.start, end = candidate.end; at < end; at += 4) {
      weight = f32x4.add(weight, this.weights.lanes(at));
      near = f32x4.add(near, this.strengths.lanes(at));
    }
    const rest = <f32>cards.totals[community] + this.totalShifts[community];
    const size = cards.sizes[community] + this.sizeShifts[community] + 1;
    const volume = f32x4.splat(<f32>network.degrees[this.node] * <f32>size);
    // s is at least the neighbours' part of it, whatever rounding has done to S.
    candidate.rest = f32x4.extract_lane(f32x4.pmax(spreadSum(near), f32x4.splat(rest)), 0);
    candidate.weight = f32x4.extract_lane(spreadSum(weight), 0);
    candidate.cost = f32x4.extract_lane(logRatio4(f32x4.splat(<f32>network.volume), volume), 0);
  }

  /** x = Σw / s; then repeatedly x ← Σ [w x f / (r + x f)] / s; net = Σ w log(1 + x f / r) − x s − cost. */
  private weigh(candidate: Candidate): void {
    const start = candidate.start, end = candidate.end, strengths = this.strengths, weights = this.weights;
    const rates = this.entryRates, scale = f32x4.splat(1 / candidate.rest), least = f32x4.splat(LEAST_STRENGTH);
    for (let at = start; at < end; at += 4) rates.setLanes(at, this.rates.gather(this.neighbours, at));
    let x = f32x4.mul(f32x4.splat(candidate.weight), scale);
    for (let steps = this.model.strengthSteps; steps > 0; steps--) {
      let sum = f32x4.splat(0);
      for (let at = start; at < end; at += 4) {
        const p = f32x4.mul(x, strengths.lanes(at));
        sum = f32x4.add(sum, f32x4.div(f32x4.mul(weights.lanes(at), p), f32x4.add(rates.lanes(at), p)));
      }
      x = f32x4.pmax(f32x4.mul(spreadSum(sum), scale), least);
    }
    let gain = f32x4.splat(0);
    for (let at = start; at < end; at += 4) {
      const p = f32x4.mul(x, strengths.lanes(at));
      gain = f32x4.add(gain, f32x4.mul(weights.lanes(at), logRatio4(p, rates.lanes(at))));
    }
    const strength = f32x4.extract_lane(x, 0);
    candidate.strength = strength;
    candidate.net = f32x4.extract_lane(spreadSum(gain), 0) - strength * candidate.rest - candidate.cost;
  }

  /** Adds x f_v to each r_v, or with a sign of −1 takes it out again, down to the background. */
  private shiftRates(candidate: Candidate, sign: f32): void {
    const rates = this.rates, x = sign * candidate.strength;
    for (let at = candidate.start, end = candidate.end; at < end; at++) {
      const neighbour = this.neighbours[at], before = rates[neighbour];
      let rate = before + x * this.strengths[at];
      if (sign < 0) {
        const background = this.backgrounds[neighbour];
        rate = select<f32>(rate, background, rate - background > before * 1e-6);
      }
      rates[neighbour] = rate;
    }
  }

  /** Joins candidates from the best down while they still pay, then reconsiders each given the others. */
  private joinPaying(count: i32): i32 {
    const most = this.model.mostMemberships, ranking = this.scratch.take<i64>(count);
    const joined = this.scratch.take<i32>(most);
    let paying = 0;
    for (let i = 0; i < count; i++) {
      const net = this.candidate(i).net;
      ranking[paying] = -<i64>reinterpret<i32>(net) << 32 | <i64>i;
      paying += <i32>(net > 0);
    }
    sort(ranking, paying);
    let joinedCount = 0;
    for (let i = 0; i < paying && joinedCount < most; i++) {
      const candidate = this.candidate(<i32>ranking[i]);
      if (i > 0) this.weigh(candidate);
      if (candidate.net <= 0) continue;
      if (paying > 1) this.shiftRates(candidate, 1);
      joined[joinedCount] = <i32>ranking[i];
      joinedCount++;
    }
    let kept = 0;
    for (let i = 0; i < joinedCount; i++) {
      const candidate = this.candidate(joined[i]);
      if (joinedCount > 1) {
        this.shiftRates(candidate, -1);
        this.weigh(candidate);
        if (candidate.net <= 0) continue;
        this.shiftRates(candidate, 1);
      }
      this.chosen[kept] = candidate.community;
      this.chosenStrengths[kept] = candidate.strength;
      kept++;
    }
    return kept;
  }

  private joinBest(count: i32): i32 {
    if (count == 0) return 0;
    let best = this.candidate(0);
    for (let i = 1; i < count; i++) if (this.candidate(i).net > best.net) best = this.candidate(i);
    this.chosen[0] = best.community;
    this.chosenStrengths[0] = best.strength;
    return 1;
  }
}

/** Shell sort, ascending: as quick as insertion sort on the usual handful, and not quadratic at a hub. */
function sort(keys: Longs, count: i32): void {
  let gap = 1;
  while (gap * 9 < count) gap = gap * 3 + 1;
  for (; gap > 0; gap /= 3) {
    for (let i = gap; i < count; i++) {
      const key = keys[i];
      let at = i;
      for (; at >= gap && keys[at - gap] > key; at -= gap) keys[at] = keys[at - gap];
      keys[at] = key;
    }
  }
}
