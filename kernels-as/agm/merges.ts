import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";
import { Floats, Ints } from "../vector";
import { Memberships, Model } from "./model";
import { Subgraph } from "./subgraph";

/** Writes each of these nodes' home, the community where f (S − f) is largest, or −1 for a node in none. */
export function findHomes(lo: i32, hi: i32, scratch: Scratch, memberships: Memberships, homes: Ints): void {
  const rows = memberships.rows;
  for (let node = lo; node < hi; node++) {
    let home = -1, most: f64 = -1;
    for (let at = rows.starts[node], end = rows.ends[node]; at < end; at++) {
      const community = rows.indices[at], f = <f64>rows.values[at], expected = f * (memberships.totals[community] - f);
      if (expected > most) {
        home = community;
        most = expected;
      }
    }
    homes[node] = home;
  }
}

/** The communities that seek a partner to merge with, and what they find. */
@unmanaged @final
export class PartnerSearch {
  homes: Ints;
  seekers: Ints;
  /** By community. */
  partners: Ints;
  scores: Floats;
  // `MERGES` of algorithms/agm/constants.ts.
  edgeTie: f32;
  leastTie: f32;
}

/**
 * For each of these `seekers` a, writes the community b of highest T / √(z_a z_b) and that score, or −1. T counts
 * shared members, plus `edgeTie` w / √(d_u d_v) for each edge from a node at home in a to one at home in b. It must
 * exceed
 * `leastTie` × the score that a's inner edges give a with itself.
 */
export function findPartners(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, memberships: Memberships,
  search: PartnerSearch,
): void {
  const homes = search.homes, edgeTie = search.edgeTie;
  const links = model.network.links, degrees = model.network.degrees, rows = memberships.rows;
  const neighbours = links.indices, weights = links.values, held = rows.indices;
  // Shifted by one, so that edges to a node with no home have a place too.
  const ties = scratch.marks<f32>(communities.count + 1).from(1), met = scratch.take<i32>(communities.count + 1);
  for (let i = lo; i < hi; i++) {
    const seeker = search.seekers[i], members = communities.indicesOf(seeker), size = communities.length(seeker);
    let metCount = 0;
    for (let member = 0; member < size; member++) {
      const node = members[member];
      for (let at = rows.starts[node], end = rows.ends[node]; at < end; at++) {
        const other = held[at], tie = ties[other];
        met[metCount] = other;
        metCount += <i32>(tie == 0);
        ties[other] = tie + 1;
      }
      if (homes[node] != seeker) continue;
      const degree = degrees[node];
      for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
        const neighbour = neighbours[at], other = homes[neighbour], tie = ties[other];
        met[metCount] = other;
        metCount += <i32>(tie == 0);
        ties[other] = tie + edgeTie * valueAt(weights, at) / sqrt<f32>(<f32>(degree * degrees[neighbour]));
      }
    }
    let partner = -1, best: f32 = search.leastTie * (ties[seeker] / <f32>size - 1);
    for (let j = 0; j < metCount; j++) {
      const other = met[j], tie = ties[other];
      ties[other] = 0;
      if (other == seeker || other < 0) continue;
      const score = tie / sqrt<f32>(<f32>size * <f32>memberships.sizes[other]);
      if (score > best) {
        partner = other;
        best = score;
      }
    }
    search.partners[seeker] = partner;
    search.scores[seeker] = best;
  }
}

/**
 * Pair i is the communities `pairs[2i]` and `pairs[2i + 1]`, with members in node order. Writes what their fitted union
 * gains over the two, plus `bonus`, and, if that is positive, the union.
 */
export function tryMerges(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, pairs: Ints, gains: Floats,
  unions: SparseRows, bonus: f64,
): void {
  const nodes = communities.indices, strengths = communities.values, mark = scratch.top;
  for (let pair = lo; pair < hi; pair++) {
    scratch.rewind(mark);
    let atA = communities.starts[pairs[2 * pair]], atB = communities.starts[pairs[2 * pair + 1]], size = 0;
    const endA = communities.ends[pairs[2 * pair]], endB = communities.ends[pairs[2 * pair + 1]];
    const most = endA - atA + endB - atB;
    const members = scratch.take<i32>(most), a = scratch.take<f32>(most), b = scratch.take<f32>(most);
    for (; atA < endA || atB < endB; size++) {
      const nextA = select<i32>(nodes[atA], i32.MAX_VALUE, atA < endA);
      const nextB = select<i32>(nodes[atB], i32.MAX_VALUE, atB < endB);
      members[size] = min(nextA, nextB);
      a[size] = reinterpret<f32>(reinterpret<i32>(strengths[atA]) & -<i32>(nextA <= nextB));
      b[size] = reinterpret<f32>(reinterpret<i32>(strengths[atB]) & -<i32>(nextB <= nextA));
      atA += <i32>(nextA <= nextB);
      atB += <i32>(nextB <= nextA);
    }
    a.setLanes(size, f32x4.splat(0));
    b.setLanes(size, f32x4.splat(0));
    const graph = Subgraph.of(model, members, size, scratch), union = graph.filled(0);
    for (let i = 0; i < size; i++) union[i] = sqrt<f32>(a[i] * a[i] + b[i] * b[i]);
    graph.remove(a);
    const gainA = graph.gain(a, graph.rates());
    graph.remove(b);
    const rates = graph.rates();
    graph.fit(union, rates);
    const gain = <f32>(graph.gain(union, rates) - gainA - graph.gain(b, rates) + bonus);
    gains[pair] = gain;
    if (gain > 0) unions.write(pair, members, union, size);
  }
}
