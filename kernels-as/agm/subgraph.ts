import { Scratch } from "../scratch";
import { accumulate, accumulated, logRatio4, spreadSum } from "../simd";
import { countEntries, listEntries, OVERRUN } from "../sparse_rows";
import { Floats, Ints } from "../vector";
import { areWeak, LEAST_STRENGTH, Model } from "./model";

/** The vectors by edge that any step holds at once. */
const MOST_VECTORS = 10;
/** A difference this small beside its terms is rounding error. */
const ROUNDING: f32 = 1e-6;

/**
 * The edges among a set of nodes, copied into scratch space, on which communities are fitted and priced. A community
 * is a vector of strengths by member, zero where a member is absent. Every vector is padded to whole SIMD lanes with
 * numbers that add nothing.
 */
@unmanaged @final
export class Subgraph {
  scratch: Scratch;
  model: Model;
  size: i32;
  members: Ints;
  degrees: Floats;
  edgeCount: i32;
  edges: Ints;
  /** Each edge's ends, as places in `members`. */
  heads: Ints;
  tails: Ints;
  weights: Floats;
  background: Floats;
  explained: Floats;

  static of(model: Model, members: Ints, size: i32, scratch: Scratch): Subgraph {
    const graph = scratch.make<Subgraph>();
    graph.scratch = scratch;
    graph.model = model;
    graph.size = size;
    graph.members = members;
    graph.listEdges();
    graph.readEdges();
    return graph;
  }

  private listEdges(): void {
    const owned = this.model.owned, targets = owned.indices, scratch = this.scratch;
    const members = this.members, size = this.size, places = scratch.marks<i32>(owned.count);
    const most = countEntries(owned, members, size);
    for (let i = 0; i < size; i++) places[members[i]] = i + 1;
    scratch.reserve(<u64>(most + size) * 4 * MOST_VECTORS);
    const edges = scratch.take<i32>(most + OVERRUN), heads = scratch.take<i32>(most + OVERRUN);
    const tails = scratch.take<i32>(most);
    listEntries(owned, members, size, edges, heads);
    let count = 0;
    for (let at = 0; at < most; at++) {
      const edge = edges[at], tail = places[targets[edge]] - 1;
      edges[count] = edge;
      heads[count] = heads[at];
      tails[count] = tail;
      count += <i32>(tail >= 0);
    }
    for (let i = 0; i < size; i++) places[members[i]] = 0;
    edges.setLanes(count, i32x4.splat(0));
    // Padding edges join the first padding member, whose strength is always zero.
    heads.setLanes(count, i32x4.splat(size));
    tails.setLanes(count, i32x4.splat(size));
    this.edgeCount = count;
    this.edges = edges;
    this.heads = heads;
    this.tails = tails;
  }

  private readEdges(): void {
    const model = this.model, count = this.edgeCount, edges = this.edges, heads = this.heads, tails = this.tails;
    const size = this.size, members = this.members, given = model.owned.values;
    const scales = this.scratch.take<f32>(size), degrees = this.degrees = this.scratch.take<f32>(size);
    for (let i = 0; i < size; i++) {
      scales[i] = model.scales[members[i]];
      degrees[i] = <f32>model.network.degrees[members[i]];
    }
    scales[size] = 1;
    degrees.setLanes(size, f32x4.splat(1));
    const weights = this.byEdge(), background = this.byEdge(), explained = this.byEdge();
    for (let e = 0; e < count; e += 4) {
      weights.setLanes(e, given.present ? given.gather(edges, e) : f32x4.splat(1));
      background.setLanes(e, this.products(scales, e));
      explained.setLanes(e, model.explained.gather(edges, e));
    }
    this.weights = weights;
    this.background = background;
    this.explained = explained;
  }

  @inline private byEdge(): Floats {
    return this.scratch.take<f32>(this.edgeCount);
  }

  /** p = f_u f_v of four edges. */
  @inline private products(f: Floats, edge: i32): v128 {
    return f32x4.mul(f.gather(this.heads, edge), f.gather(this.tails, edge));
  }

  @inline isWeak(edge: i32): bool {
    return this.model.isWeak(this.weights[edge], this.background[edge]);
  }

  /** A community in which every member has the same strength. */
  filled(strength: f32): Floats {
    const size = this.size, f = this.scratch.take<f32>(size);
    for (let i = 0; i < size; i += 4) f.setLanes(i, f32x4.splat(strength));
    f.setLanes(size, f32x4.splat(0));
    return f;
  }

  /** A community with these strengths. */
  copied(strengths: Floats): Floats {
    const size = this.size, f = this.scratch.take<f32>(size);
    for (let i = 0; i < size; i += 4) f.setLanes(i, strengths.lanes(i));
    f.setLanes(size, f32x4.splat(0));
    return f;
  }

  /** Takes a community out of this copy of the rates. */
  remove(f: Floats): void {
    const explained = this.explained;
    for (let e = 0, count = this.edgeCount; e < count; e += 4) {
      const before = explained.lanes(e), after = f32x4.sub(before, this.products(f, e));
      explained.setLanes(e, v128.and(after, f32x4.gt(after, f32x4.mul(before, f32x4.splat(ROUNDING)))));
    }
  }

  /** Makes this copy of the rates the model's. */
  commit(): void {
    for (let e = 0; e < this.edgeCount; e++) this.model.explained[this.edges[e]] = this.explained[e];
  }

  /** Each edge's rate r as this copy stands. */
  rates(): Floats {
    const rates = this.byEdge(), background = this.background, explained = this.explained;
    for (let e = 0, count = this.edgeCount; e < count; e += 4) {
      rates.setLanes(e, f32x4.add(background.lanes(e), explained.lanes(e)));
    }
    return rates;
  }

  /** The given rates with one more community. */
  ratesWith(rates: Floats, f: Floats): Floats {
    const sums = this.byEdge();
    for (let e = 0, count = this.edgeCount; e < count; e += 4) {
      sums.setLanes(e, f32x4.add(rates.lanes(e), this.products(f, e)));
    }
    return sums;
  }

  /** S = Σf. */
  @inline total(f: Floats): f64 {
    let sum = f64x2.splat(0);
    for (let i = 0, size = this.size; i < size; i += 4) sum = accumulate(sum, f.lanes(i));
    return accumulated(sum);
  }

  /** Adds each edge's term to both its ends' sums. Edges in a row share a head, so four distant ones go in turn. */
  @inline private addToEnds(terms: Floats, sums: Floats): void {
    const heads = this.heads, tails = this.tails, quarter = (this.edgeCount + 3) >> 2;
    for (let e = 0; e < quarter; e++) {
      addToBoth(sums, heads[e], tails[e], terms[e]);
      addToBoth(sums, heads[e + quarter], tails[e + quarter], terms[e + quarter]);
      addToBoth(sums, heads[e + 2 * quarter], tails[e + 2 * quarter], terms[e + 2 * quarter]);
      addToBoth(sums, heads[e + 3 * quarter], tails[e + 3 * quarter], terms[e + 3 * quarter]);
    }
  }

  /** Moves f towards the greatest likelihood: a_u = Σ_v w p / (r + p), then f_u ← √(f_u a_u / (S − f_u)). */
  fit(f: Floats, rates: Floats): void {
    const mark = this.scratch.top, weights = this.weights, shares = this.byEdge(), pulls = this.filled(0);
    for (let step = 0; step < this.model.fitSteps; step++) {
      for (let e = 0, count = this.edgeCount; e < count; e += 4) {
        const p = this.products(f, e);
        shares.setLanes(e, f32x4.div(f32x4.mul(weights.lanes(e), p), f32x4.add(rates.lanes(e), p)));
      }
      this.addToEnds(shares, pulls);
      const total = <f32>this.total(f), least = f32x4.splat(total * ROUNDING + LEAST_STRENGTH);
      for (let i = 0, size = this.size; i < size; i += 4) {
        const old = f.lanes(i), rest = f32x4.pmax(f32x4.sub(f32x4.splat(total), old), least);
        const next = f32x4.sqrt(f32x4.div(f32x4.mul(old, pulls.lanes(i)), rest));
        f.setLanes(i, v128.and(next, f32x4.ge(next, f32x4.splat(LEAST_STRENGTH))));
        pulls.setLanes(i, f32x4.splat(0));
      }
    }
    this.scratch.rewind(mark);
  }

  /** Removes, all at once, the members whose edges gain no more than f_u (S − f_u), what they are expected to have. */
  prune(f: Floats, rates: Floats): void {
    const terms = this.byEdge(), gains = this.filled(0), total = <f32>this.total(f);
    for (let e = 0, count = this.edgeCount; e < count; e += 4) {
      terms.setLanes(e, f32x4.mul(this.weights.lanes(e), logRatio4(this.products(f, e), rates.lanes(e))));
    }
    this.addToEnds(terms, gains);
    for (let i = 0; i < this.size; i++) if (gains[i] <= f[i] * (total - f[i])) f[i] = 0;
  }

  /**
   * The description-length gain: Σ w log(1 + p/r) − (S² − Σf²)/2 − Σ cost(u, z). A clique also gets
   * cliqueBonus × Σ b/r, so nothing for edges that other communities explain.
   */
  gain(f: Floats, rates: Floats): f64 {
    const model = this.model, size = this.size, weights = this.weights, zero = f32x4.splat(0);
    let gain = f64x2.splat(0), fresh = zero, inner = 0;
    for (let e = 0, count = this.edgeCount; e < count; e += 4) {
      const p = this.products(f, e);
      gain = accumulate(gain, f32x4.mul(weights.lanes(e), logRatio4(p, rates.lanes(e))));
      const background = this.background.lanes(e);
      const strong = v128.andnot(f32x4.gt(p, zero), areWeak(weights.lanes(e), background, model.backgroundShare));
      inner += popcnt(i32x4.bitmask(strong));
      fresh = f32x4.add(fresh, v128.and(f32x4.div(background, rates.lanes(e)), strong));
    }
    let present = 0, squares = f64x2.splat(0), cost = squares;
    for (let i = 0; i < size; i += 4) {
      const strengths = f.lanes(i);
      present += popcnt(i32x4.bitmask(f32x4.gt(strengths, zero)));
      squares = accumulate(squares, f32x4.mul(strengths, strengths));
    }
    const share = f32x4.splat(<f32>(model.network.volume / max(present, 1)));
    for (let i = 0; i < size; i += 4) {
      cost = accumulate(cost, v128.and(logRatio4(share, this.degrees.lanes(i)), f32x4.gt(f.lanes(i), zero)));
    }
    const total = this.total(f), expected = (total * total - accumulated(squares)) / 2;
    const isClique = 2 * <i64>inner == <i64>present * (present - 1);
    const bonus = isClique ? model.cliqueBonus * f32x4.extract_lane(spreadSum(fresh), 0) : 0;
    return accumulated(gain) - expected - accumulated(cost) + bonus;
  }
}

@inline
function addToBoth(sums: Floats, head: i32, tail: i32, term: f32): void {
  sums[head] += term;
  sums[tail] += term;
}
