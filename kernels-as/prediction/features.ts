import { Affiliations, pairRate } from "../affiliations";
import { Scratch } from "../scratch";
import { find, intersect, spaced } from "../search";
import { SparseRows } from "../sparse_rows";
import { Floats, Ints } from "../vector";

/** The numbers that describe a pair. */
export const EVIDENCE = 8;
/** A sum over a longer list of neighbours is estimated from this many, evenly spaced. */
const MOST_SAMPLED = 16;

/** The mean rate x between `node` and the neighbours of `other`. */
function smoothedRate(links: SparseRows, rows: SparseRows, node: i32, other: i32): f64 {
  const count = links.length(other), taken = min(count, MOST_SAMPLED);
  let sum: f64 = 0;
  for (let i = 0; i < taken; i++) {
    sum += pairRate(rows, rows.values, node, links.indicesOf(other)[spaced(i, taken, count)]);
  }
  return sum / max(taken, 1);
}

/** Σ 1 / (d_a d_b) over the paths u, a, b, v. */
function pathsOfThree(links: SparseRows, u: i32, v: i32): f64 {
  const count = links.length(u), taken = min(count, MOST_SAMPLED);
  let sum: f64 = 0;
  for (let i = 0; i < taken; i++) {
    const a = links.indicesOf(u)[spaced(i, taken, count)], isShorter = links.length(a) <= links.length(v);
    const short = select(a, v, isShorter), long = select(v, a, isShorter);
    const length = links.length(short), tried = min(length, MOST_SAMPLED);
    let onward: f32 = 0;
    for (let j = 0; j < tried; j++) {
      const b = links.indicesOf(short)[spaced(j, tried, length)];
      if (find(links, long, b) >= 0) onward += 1 / <f32>links.length(b);
    }
    sum += <f64>onward * length / (<f64>max(tried, 1) * links.length(a));
  }
  return sum * count / max(taken, 1);
}

/**
 * Describes each of these pairs by: the lesser and the greater degree; the common neighbours, counted as 1, as
 * `rarities` (1 / log d) and as 1 / d; the paths of three steps; the rate x; and x smoothed over each end's neighbours.
 */
export function describePairs(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, rarities: Floats, affiliations: Affiliations, pairs: Ints,
  evidence: Floats,
): void {
  const rows = affiliations.rows, mark = scratch.top;
  for (let index = lo; index < hi; index++) {
    scratch.rewind(mark);
    const first = min(pairs[2 * index], pairs[2 * index + 1]), second = max(pairs[2 * index], pairs[2 * index + 1]);
    const isLesser = links.length(first) <= links.length(second);
    const u = select(first, second, isLesser), v = select(second, first, isLesser);
    const common = scratch.take<i32>(links.length(u) + 1), out = evidence.from(index * EVIDENCE);
    const count = intersect(links.indicesOf(u), links.length(u), links.indicesOf(v), links.length(v), common);
    let adamicAdar: f64 = 0, allocation: f64 = 0;
    for (let i = 0; i < count; i++) {
      adamicAdar += rarities[common[i]];
      allocation += <f32>1 / <f32>links.length(common[i]);
    }
    out.setLanes(0, f32x4(<f32>links.length(u), <f32>links.length(v), <f32>count, <f32>adamicAdar));
    out[4] = <f32>allocation;
    out[5] = <f32>pathsOfThree(links, u, v);
    out[6] = <f32>pairRate(rows, rows.values, u, v);
    out[7] = <f32>(smoothedRate(links, rows, u, v) + smoothedRate(links, rows, v, u));
  }
}
