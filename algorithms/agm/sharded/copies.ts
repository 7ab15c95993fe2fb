// Of a community that several shards have found, only the best copy is kept.
import { groupByKey, indicesWhere, lookUp } from "../../../core/collections/indices.ts";
import { asExpectedEdges } from "../../shared/affiliations.ts";
import { SWEEP } from "../constants.ts";
import { allMemberships } from "./cover.ts";
import { keepRows, tellMembers } from "./fitting.ts";
import { joined } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import type { Shard } from "./shard.ts";
import { Votes } from "./votes.ts";

/** A community is a copy if over this share of it lies in a better one of another shard. */
const MOST_SHARED = 0.6;

/**
 * Sends each community's shard a pair for each member that it shares with a better community of another shard. A pair
 * with itself counts each member. Nodes in very many communities are left out, as their pairs would be too many.
 */
export function compareClaims(shard: Shard): void {
  const claims = allMemberships(shard.bodies("claims")), nodes = shard.placesOf(claims.nodes);
  const { offsets, order } = groupByKey(nodes, nodes.reduce((most, node) => Math.max(most, node + 1), 0));
  const communities = lookUp(claims.communities, order), merits = lookUp(claims.strengths, order);
  const clashes: number[][] = [];
  for (let node = 0; node + 1 < offsets.length; node++) {
    const first = offsets[node], last = offsets[node + 1];
    for (let a = first; a < last && last - first <= SWEEP.mostMemberships; a++) {
      const finder = communities[a] % shard.count, pairs = clashes[finder] ??= [];
      pairs.push(communities[a], communities[a]);
      for (let b = first; b < last; b++) {
        if (communities[b] % shard.count === finder || (merits[a] < 0) !== (merits[b] < 0)) continue;
        if ((merits[b] - merits[a] || communities[a] - communities[b]) > 0) pairs.push(communities[a], communities[b]);
      }
    }
  }
  clashes.forEach((pairs, to) => shard.send(to, "clashes", { pairs: new Int32Array(pairs) }));
}

/** Drops a shard's copies, numbers the rest anew, and tells their members. */
export function dropCopies(shard: Shard, isLast: boolean): void {
  const [found] = shard.bodies("found");
  if (!found) return;
  const pairs = joined(shard.bodies("clashes").map(({ pairs }) => pairs), Int32Array), index = new NumberIndex();
  const places = new Int32Array(pairs.length / 2).map((_, pair) => shard.placeOf(pairs[2 * pair]));
  const { offsets, order } = groupByKey(places, found.merits.length);
  const rivals = order.map((pair) => index.add(pairs[2 * pair + 1]));
  const votes = new Votes(index.numbers.length);
  const isBest = (community: number) => {
    votes.clear();
    for (let at = offsets[community]; at < offsets[community + 1]; at++) votes.add(rivals[at], 1);
    const own = index.find(shard.numberAt(community));
    return votes.met.every((rival) => rival === own || votes.sums[rival] <= MOST_SHARED * votes.sums[own]);
  };
  const kept = keepRows(found, indicesWhere(found.merits.length, isBest));

  if (isLast && !shard.settings.tightOnly) {
    const gainOf = (merit: number, at: number) => Math.max(merit, 0) * (kept.offsets[at + 1] - kept.offsets[at]);
    shard.send(0, "totals", { gain: kept.merits.reduce((sum, merit, at) => sum + gainOf(merit, at), 0) });
  }
  tellMembers(shard, "members", kept, asExpectedEdges(kept).strengths);
}
