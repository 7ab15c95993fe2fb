import { groupByKey, lookUp } from "../../../core/collections/indices.ts";
import { inThousandths } from "../../../core/result/cover.ts";
import { SWEEP } from "../constants.ts";
import { type Bodies, type Counts, joined, type MembershipList } from "./messages.ts";
import { Neighbourhood, publish } from "./neighbourhood.ts";
import type { Shard } from "./shard.ts";
import { Votes } from "./votes.ts";

/** A row of the result. A node in no community has one with nothing else. */
type ResultRow = [node: string, community?: number, strength?: number];

/** What a shard's nodes are in: what it has kept, or else what the finders have just told it. */
function coverOf(shard: Shard): Bodies["cover"] {
  const counts = new Int32Array(shard.count), told = shard.received("members");
  for (const { from, body } of told) counts[from] = body.count;
  return shard.bodies("cover")[0] ?? { ...allMemberships(told.map(({ body }) => body)), counts };
}

export function allMemberships(parts: Record<keyof MembershipList, ArrayLike<number>>[]): MembershipList {
  return {
    nodes: joined(parts.map(({ nodes }) => nodes), Int32Array),
    communities: joined(parts.map(({ communities }) => communities), Int32Array),
    strengths: joined(parts.map(({ strengths }) => strengths), Float32Array),
  };
}

/** Tells the neighbours of a shard's nodes of their communities, and keeps those if they are to be the result. */
export function shareCover(shard: Shard, isFinal: boolean, cover: Bodies["cover"] = coverOf(shard)): void {
  const { degrees } = shard.bodies("piece")[0], counts = new Int32Array(degrees.length);
  // As in a sweep, neighbours hear of only so many. Those past the limit are given to a node after the last.
  const told = shard.placesOf(cover.nodes).map((node) =>
    ++counts[node] > SWEEP.mostMemberships ? degrees.length : node
  );
  const { offsets, order } = groupByKey(told, degrees.length + 1);
  publish(shard, { offsets, entries: lookUp(cover.communities, order) });
  if (isFinal) shard.keep("cover", cover);
}

/** Each node in no community joins the one that holds most of its neighbours, with their number as its strength. */
export function attachLooseNodes(shard: Shard, isLast: boolean): void {
  const near = new Neighbourhood(shard), { piece, communities: { offsets } } = near, before = coverOf(shard);
  const votes = new Votes(near.communityNumbers.length);
  const nodes: number[] = [], communities: number[] = [], strengths: number[] = [];
  for (let node = 0; node < near.size; node++) {
    if (offsets[node] < offsets[node + 1]) continue;
    for (let link = piece.offsets[node]; link < piece.offsets[node + 1]; link++) near.vote(votes, piece.entries[link]);
    if (votes.met.length === 0) continue;
    const best = votes.met.reduce((best, community) => votes.sums[community] > votes.sums[best] ? community : best);
    nodes.push(shard.numberAt(node));
    communities.push(near.communityNumbers[best]);
    strengths.push(votes.sums[best]);
    votes.clear();
  }
  const cover = { ...allMemberships([before, { nodes, communities, strengths }]), counts: before.counts };
  if (isLast) shard.keep("cover", cover);
  else shareCover(shard, true, cover);
}

/** The rows of a shard's nodes, with the communities of all shards numbered from 1. Returns its part of the summary. */
export function listRows(shard: Shard, write: (row: ResultRow) => void): Counts[] {
  const { nodes, communities, strengths, counts } = coverOf(shard), ids = shard.bodies("roster")[0]?.ids ?? [];
  const { offsets, order } = groupByKey(shard.placesOf(nodes), ids.length), firsts = [1];
  for (const count of counts) firsts.push(firsts.at(-1)! + count);
  const own = { nodes: ids.length, overlappingNodes: 0, unassigned: 0 };
  ids.forEach((id, node) => {
    const held = order.subarray(offsets[node], offsets[node + 1]);
    if (held.length > 1) own.overlappingNodes++;
    if (held.length === 0) {
      own.unassigned++;
      write([id]);
    }
    for (const at of held) {
      const number = firsts[communities[at] % shard.count] + shard.placeOf(communities[at]);
      write([id, number, inThousandths(strengths[at]) / 1000]);
    }
  });
  return [own, ...shard.bodies("counts")];
}
