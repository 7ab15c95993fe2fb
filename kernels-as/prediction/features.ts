import { Affiliations, MOST_SCANNED, pairRate } from "../affiliations";
import { bitOf, HubRows, neighboursAmong } from "../cliques/hub_rows";
import { Scratch } from "../scratch";
import { find } from "../search";
import { SparseRows } from "../sparse_rows";
import { Floats, Ints } from "../vector";

/** The numbers that describe a pair. */
export const EVIDENCE = 8;
/** A sum over a longer list of neighbours is estimated from this many, evenly spaced. */
const MOST_SAMPLED = 16;

/** The place of the i-th that is sampled among `count`. The divisor is a constant, and so costs a shift. */
@inline
function sampled(i: i32, count: i32): i32 {
  return select(i, <i32>(<u64>i * <u64>count / <u64>MOST_SAMPLED), count <= MOST_SAMPLED);
}

/** The mean rate x between `node` and the neighbours of `other`. `own` is by community, and is left all zero. */
function smoothedRate(links: SparseRows, rows: SparseRows, node: i32, other: i32, own: Floats): f64 {
  const count = links.length(other), taken = min(count, MOST_SAMPLED);
  const communities = rows.indices, strengths = rows.values;
  // Where rows are short, a look-up by community replaces the search.
  const isShort = rows.length(node) <= MOST_SCANNED, start = rows.starts[node], end = isShort ? rows.ends[node] : start;
  for (let at = start; at < end; at++) own[communities[at]] = strengths[at];
  let sum: f64 = 0;
  for (let i = 0; i < taken; i++) {
    const neighbour = links.indicesOf(other)[sampled(i, count)];
    if (!isShort || rows.length(neighbour) > MOST_SCANNED) sum += pairRate(rows, strengths, node, neighbour);
    else {
      for (let at = rows.starts[neighbour], last = rows.ends[neighbour]; at < last; at++) {
        sum += <f64>strengths[at] * own[communities[at]];
      }
    }
  }
  for (let at = start; at < end; at++) own[communities[at]] = 0;
  return sum / max(taken, 1);
}

/** Σ 1 / (d_a d_b) over the paths u, a, b, v. `shares` has each node's 1 / d. */
function pathsOfThree(links: SparseRows, hubs: HubRows, shares: Floats, u: i32, v: i32): f64 {
  const count = links.length(u), taken = min(count, MOST_SAMPLED);
  let sum: f64 = 0;
  for (let i = 0; i < taken; i++) {
    const a = links.indicesOf(u)[sampled(i, count)], isShorter = links.length(a) <= links.length(v);
    const short = select(a, v, isShorter), long = select(v, a, isShorter), neighbours = links.indicesOf(short);
    const length = links.length(short), tried = min(length, MOST_SAMPLED);
    let onward: f32 = 0;
    if (hubs.has(long)) {
      const row = hubs.rowOf(long);
      for (let j = 0; j < tried; j++) {
        const b = neighbours[sampled(j, length)];
        onward += reinterpret<f32>(reinterpret<i32>(shares[b]) & -bitOf(row, b));
      }
    } else {
      for (let j = 0; j < tried; j++) {
        const b = neighbours[sampled(j, length)];
        if (find(links, long, b) >= 0) onward += shares[b];
      }
    }
    sum += <f64>onward * length / (<f64>max(tried, 1) * links.length(a));
  }
  return sum * count / max(taken, 1);
}

/**
 * Describes each of these pairs by: the lesser and the greater degree; the common neighbours, counted as 1, as
 * `rarities` (1 / log d) and as `shares` (1 / d);
 * the paths of three steps; the rate x; and x smoothed over each end's neighbours.
 */
export function describePairs(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, hubs: HubRows, rarities: Floats, shares: Floats,
  affiliations: Affiliations, communities: i32, pairs: Ints, evidence: Floats,
): void {
  const rows = affiliations.rows, own = scratch.marks<f32>(communities), mark = scratch.top;
  for (let index = lo; index < hi; index++) {
    scratch.rewind(mark);
    const first = min(pairs[2 * index], pairs[2 * index + 1]), second = max(pairs[2 * index], pairs[2 * index + 1]);
    const isLesser = links.length(first) <= links.length(second);
    const u = select(first, second, isLesser), v = select(second, first, isLesser);
    const common = scratch.take<i32>(links.length(u) + 1), out = evidence.from(index * EVIDENCE);
    const count = neighboursAmong(links, hubs, v, links.indicesOf(u), links.length(u), common);
    let adamicAdar: f64 = 0, allocation: f64 = 0;
    for (let i = 0; i < count; i++) {
      adamicAdar += rarities[common[i]];
      allocation += shares[common[i]];
    }
    out.setLanes(0, f32x4(<f32>links.length(u), <f32>links.length(v), <f32>count, <f32>adamicAdar));
    out[4] = <f32>allocation;
    out[5] = <f32>pathsOfThree(links, hubs, shares, u, v);
    out[6] = <f32>pairRate(rows, rows.values, u, v);
    out[7] = <f32>(smoothedRate(links, rows, u, v, own) + smoothedRate(links, rows, v, u, own));
  }
}
