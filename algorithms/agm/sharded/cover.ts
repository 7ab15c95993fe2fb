import { groupByKey, lookUp } from "../../../core/collections/indices.ts";
import { countOverlaps, inThousandths } from "../../../core/result/cover.ts";
import { SWEEP } from "../constants.ts";
import { type Bodies, type Counts, joined, type MembershipList } from "./messages.ts";
import { type Neighbourhood, publish } from "./neighbourhood.ts";
import { coarseLevels, type ShardLevel } from "./placing.ts";
import type { Shard } from "./shard.ts";
import { Votes } from "./votes.ts";

/** A row of the result. A node in no community has one with nothing else. */
type ResultRow = [node: string, community?: number, strength?: number, level?: number];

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
  publish(shard, { offsets, entries: lookUp(cover.communities, order) }, isFinal ? groupsOf(shard, cover) : undefined);
  if (isFinal) shard.keep("cover", cover);
}

/** Each node's strongest community. A node in none is a group of its own, with a number after the communities'. */
function groupsOf(shard: Shard, { nodes, communities, strengths, counts }: Bodies["cover"]): Int32Array {
  const { degrees } = shard.bodies("piece")[0], strongest = new Float32Array(degrees.length);
  const groups = degrees.map((_, node) => shard.numberAt(counts[shard.number] + node));
  shard.placesOf(nodes).forEach((node, at) => {
    if (strengths[at] > strongest[node]) [groups[node], strongest[node]] = [communities[at], strengths[at]];
  });
  return groups;
}

/** Each node in no community joins the one that holds most of its neighbours, with their number as its strength. */
export function attachLooseNodes(shard: Shard, near: Neighbourhood, isLast: boolean): void {
  const { piece, communities: { offsets } } = near, before = coverOf(shard);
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

/**
 * The rows of a shard's nodes, with the communities of all shards and levels numbered from 1. Returns its part of the
 * summary.
 */
export function listRows(shard: Shard, write: (row: ResultRow) => void): Counts[] {
  const ids = shard.bodies("roster")[0]?.ids ?? [], isListed = new Uint8Array(ids.length);
  if (ids.length === 0) return shard.bodies("counts");
  let first = 1, rows = 0;
  const found = [...coarseLevels(shard), fineLevel(shard)].filter(({ count }) => count > 0);
  const levels = found.map(({ nodes, communities, strengths, count }, level) => {
    const held = new Int32Array(ids.length), overlappingNodes = countOverlaps([nodes], held);
    nodes.forEach((node, at) => {
      write([ids[node], first + communities[at], inThousandths(strengths[at]) / 1000, level + 1]);
      isListed[node] = 1;
    });
    first += count;
    rows += nodes.length;
    return { communities: count, overlappingNodes, unassigned: held.filter((count) => count === 0).length };
  });
  const unassigned = ids.filter((_, node) => !isListed[node]);
  for (const id of unassigned) write([id]);
  return [{ nodes: ids.length, rows: rows + unassigned.length, levels }, ...shard.bodies("counts")];
}

function fineLevel(shard: Shard): ShardLevel {
  const { nodes, communities, strengths, counts } = coverOf(shard), firsts = [0];
  for (const count of counts) firsts.push(firsts.at(-1)! + count);
  const numbers = communities.map((community) => firsts[community % shard.count] + shard.placeOf(community));
  return { nodes: shard.placesOf(nodes), communities: numbers, strengths, count: firsts.at(-1)! };
}
