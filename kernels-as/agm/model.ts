import { Network } from "../network";
import { Scratch } from "../scratch";
import { spreadSum } from "../simd";
import { SparseRows, valueAt } from "../sparse_rows";
import { Doubles, Floats, Ints } from "../vector";

/** A smaller strength counts as none. */
export const LEAST_STRENGTH: f32 = 1e-9;

/**
 * A lane is set where an edge is weak: lighter than both a typical edge and d_u d_v / W, what chance gives it.
 * Where nearly all pairs are linked, as in a table of similarities, weak edges are what missing ones are elsewhere.
 */
@inline
export function areWeak(weights: v128, background: v128, backgroundShare: f32): v128 {
  const belowChance = f32x4.lt(f32x4.mul(weights, f32x4.splat(backgroundShare)), background);
  return v128.and(f32x4.lt(weights, f32x4.splat(1)), belowChance);
}

/** The graph as the fit holds it. An edge's rate is its background plus what communities explain. */
@unmanaged @final
export class Model {
  network: Network;
  /** Each edge once, at its end with fewer neighbours, so that a hub's row is short. An edge's id is its place here. */
  owned: SparseRows;
  /** The id of each entry of `network.links`. */
  edgeIds: Ints;
  /** d √(backgroundShare / W), so that an edge's background b is the product of its ends' scales. */
  scales: Floats;
  /** Σ_c f_uc f_vc by edge id. It is kept apart from b, which can be smaller than its rounding error. */
  explained: Floats;

  backgroundShare: f32;

  // `MODEL` and `SWEEP` of algorithms/agm/constants.ts.
  cliqueBonus: f64;
  leastMembers: i32;
  fitSteps: i32;
  leastNeighbours: i32;
  mostMemberships: i32;
  strengthSteps: i32;

  @inline isWeak(weight: f32, background: f32): bool {
    return v128.any_true(areWeak(f32x4.splat(weight), f32x4.splat(background), this.backgroundShare));
  }
}

/** Who is in which community, by node. */
@unmanaged @final
export class Memberships {
  /** Each node's communities and its strengths f in them. */
  rows: SparseRows;
  communityCount: i32;
  /** S = Σf of each community. */
  totals: Doubles;
  /** z of each community. */
  sizes: Ints;
}

/** Sets the `scales` of these nodes. */
export function scaleBackground(lo: i32, hi: i32, scratch: Scratch, model: Model): void {
  const scale = sqrt<f64>(model.backgroundShare / model.network.volume);
  for (let node = lo; node < hi; node++) model.scales[node] = <f32>(scale * model.network.degrees[node]);
}

/** Writes Σ w b / rate over the edges that these nodes own, which are one chunk of `grain`, to its place in `sums`. */
export function sumBackground(lo: i32, hi: i32, scratch: Scratch, model: Model, grain: i32, sums: Doubles): void {
  const owned = model.owned, targets = owned.indices, weights = owned.values;
  const scales = model.scales, explained = model.explained;
  let sum: f64 = 0;
  for (let node = lo; node < hi; node++) {
    for (let edge = owned.starts[node], end = owned.ends[node]; edge < end; edge++) {
      const background = scales[node] * scales[targets[edge]];
      sum += valueAt(weights, edge) * background / (background + explained[edge]);
    }
  }
  sums[lo / grain] = sum;
}

/** Recomputes `explained` for those edges of these nodes whose ends share a bit in `stale`. */
export function explainEdges(
  lo: i32, hi: i32, scratch: Scratch, model: Model, memberships: Memberships, stale: Ints,
): void {
  const owned = model.owned, targets = owned.indices, explained = model.explained, rows = memberships.rows;
  const starts = rows.starts, ends = rows.ends, communities = rows.indices, strengths = rows.values;
  const own = scratch.marks<f32>(memberships.communityCount);
  for (let node = lo; node < hi; node++) {
    const bits = stale[node];
    if (!bits) continue;
    const first = starts[node], last = ends[node];
    for (let at = first; at < last; at++) own[communities[at]] = strengths[at];
    for (let edge = owned.starts[node], end = owned.ends[node]; edge < end; edge++) {
      const other = targets[edge];
      if (bits != -1 && !(bits & stale[other])) continue;
      const stop = ends[other];
      let sum = f32x4.splat(0), at = starts[other];
      // Four entries at a time, with those past the row masked: most rows are shorter, so the loop seldom repeats.
      do {
        const inRow = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(stop - at));
        const mine = own.gatherLanes(v128.and(communities.lanes(at), inRow));
        sum = f32x4.add(sum, f32x4.mul(mine, v128.and(strengths.lanes(at), inRow)));
        at += 4;
      } while (at < stop);
      explained[edge] = f32x4.extract_lane(spreadSum(sum), 0);
    }
    for (let at = first; at < last; at++) own[communities[at]] = 0;
  }
}

/**
 * Sums the unexplained weight w b / rate of these nodes' edges: all of them, and those inside the node's group. Where
 * there are no communities, `explained` may be absent.
 */
export function sumUnexplained(
  lo: i32, hi: i32, scratch: Scratch, model: Model, groups: Ints, all: Floats, inner: Floats,
): void {
  const links = model.network.links, scales = model.scales;
  for (let node = lo; node < hi; node++) {
    let allSum: f64 = 0, innerSum: f64 = 0;
    for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
      const other = links.indices[at];
      let weight = valueAt(links.values, at);
      if (model.explained.present) {
        const background = scales[node] * scales[other];
        weight *= background / (background + model.explained[model.edgeIds[at]]);
      }
      allSum += weight;
      innerSum += select<f32>(weight, 0, groups[other] == groups[node]);
    }
    all[node] = <f32>allSum;
    inner[node] = <f32>innerSum;
  }
}
