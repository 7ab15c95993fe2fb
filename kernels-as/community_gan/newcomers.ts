import { Affiliations, MOST_SCANNED, Overlap, pairRate, strengthAt } from "../affiliations";
import { Scratch } from "../scratch";
import { find, spaced } from "../search";
import { SparseRows, valueAt } from "../sparse_rows";
import { Floats, Ints } from "../vector";
import { slopeOfLogChance } from "./gradients";
import { WalkGraph } from "./steps";
import { Samples } from "./walks";

/** What a community asks of a newcomer's links. Only the members and strengths of the start count. */
@unmanaged @final
export class Admission {
  /** With the weights of the links, if they have any. */
  links: SparseRows;
  rows: SparseRows;
  /** By entry: the strength at the start. */
  starting: Floats;
  /** By community: the mean of those. */
  typical: Floats;
  /** By community: how much of a newcomer's links it must explain. */
  leastLinks: Floats;
  /** Any two nodes link at this rate, times their degrees. */
  chance: f64;

  /**
   * How much of a link a community explains, if `node` is a typical member. The link is shared with chance and with the
   * two nodes' other communities, in proportion to their rates. `own` and `theirs` are their strengths in this one.
   */
  explains(node: i32, link: i32, community: i32, own: f64, theirs: f64): f64 {
    const links = this.links, other = links.indices[link], rate = this.typical[community] * theirs;
    const elsewhere = max(0, pairRate(this.rows, this.starting, node, other) - own * theirs);
    const byChance = this.chance * links.length(node) * links.length(other);
    return valueAt(links.values, link) * rate / (rate + elsewhere + byChance);
  }

  admits(node: i32, community: i32): bool {
    const links = this.links;
    let lacking: f64 = this.leastLinks[community];
    for (let link = links.starts[node], end = links.ends[node]; link < end && lacking > 0; link++) {
      const theirs = strengthAt(this.starting, find(this.rows, links.indices[link], community));
      if (theirs > 0) lacking -= this.explains(node, link, community, 0, theirs);
    }
    return lacking <= 0;
  }
}

/** For each of these entries of the start: how much of the member's links its community explains. */
export function explainMembers(
  lo: i32, hi: i32, scratch: Scratch, graph: WalkGraph, admission: Admission, explained: Floats,
): void {
  const inner = graph.inner, starting = admission.starting;
  for (let entry = lo; entry < hi; entry++) {
    const node = graph.owners[entry], community = admission.rows.indices[entry];
    let sum: f64 = 0;
    for (let at = inner.starts[entry], end = inner.ends[entry]; at < end; at++) {
      const other = inner.indices[at], link = find(graph.links, node, graph.owners[other]);
      sum += admission.explains(node, link, community, starting[entry], starting[other]);
    }
    explained[entry] = <f32>sum;
  }
}

/**
 * Names for each of these roots the community in which its real cliques pull its strength up hardest from 0, of those
 * that admit it and that it has no entry for. The pull, ∂ Σ log D / ∂d, is positive where all the other members of a
 * clique are in the community. A root with no such community gets −1.
 */
export function nominateCommunities(
  lo: i32, hi: i32, scratch: Scratch, affiliations: Affiliations, judge: Floats, background: f64, real: Samples,
  admission: Admission, communityCount: i32, nominees: Ints,
): void {
  const overlap = Overlap.in(scratch, affiliations), rows = affiliations.rows, size = real.size;
  const pulls = scratch.marks<f64>(communityCount), met = scratch.take<i32>(real.perRoot * MOST_SCANNED);
  for (let root = lo; root < hi; root++) {
    let count = 0;
    for (let sample = 0; sample < real.perRoot && real.setOf(root, sample)[1] >= 0; sample++) {
      const set = real.setOf(root, sample);
      let narrowest = set[1], slope: f64 = 0;
      for (let i = 2; i < size; i++) if (rows.length(set[i]) < rows.length(narrowest)) narrowest = set[i];
      const length = rows.length(narrowest), taken = min(length, MOST_SCANNED);
      for (let place = 0; place < taken; place++) {
        const community = rows.indicesOf(narrowest)[spaced(place, taken, length)];
        let product: f64 = find(rows, root, community) < 0 ? 1 : 0;
        for (let i = 1; i < size && product > 0; i++) product *= strengthAt(judge, find(rows, set[i], community));
        if (product == 0) continue;
        if (slope == 0) slope = slopeOfLogChance(background + overlap.of(rows, judge, set, size));
        pulls[met[count++] = community] += slope * product;
      }
    }
    let best = -1, hardest: f64 = 0;
    for (let i = 0; i < count; i++) {
      if (pulls[met[i]] > hardest && admission.admits(root, met[i])) hardest = pulls[best = met[i]];
      pulls[met[i]] = 0;
    }
    nominees[root] = best;
  }
}
