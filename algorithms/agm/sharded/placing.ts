// Single nodes move between the communities of the coarser levels, which they could not as part of their groups.
import { indicesWhere, lookUp } from "../../../core/collections/indices.ts";
import type { Bodies, MembershipList } from "./messages.ts";
import { Neighbourhood, publish } from "./neighbourhood.ts";
import { NumberIndex } from "./number_index.ts";
import { answered } from "./questions.ts";
import type { Shard } from "./shard.ts";
import { Votes } from "./votes.ts";

/** One level's memberships of a shard's nodes, which are known by their places. It has `count` communities in all. */
export interface ShardLevel extends MembershipList {
  count: number;
}

type UnnumberedLevel = MembershipList & { index: NumberIndex; byOwner: Int32Array[] };

/** Tells the neighbours of a shard's nodes where their groups have put them. */
export function sharePlaces(shard: Shard): void {
  const [levels] = shard.bodies("scales");
  if (!levels) return;
  const [{ groups }] = shard.bodies("nodeGroups"), { length } = levels.scales;
  const places = new Int32Array(length * groups.length);
  for (let level = 0; level < length; level++) {
    answered(shard, groups, level).forEach((community, node) => places[length * node + level] = community);
  }
  share(shard, places);
}

/**
 * In each level, each node takes the neighbouring community of the highest link − chance. All move at once, so at a
 * higher resolution they would flock to the small communities. A node's strength is its edge weight there; one without
 * links has the strength 0, and is in no community.
 */
export function moveNodes(shard: Shard, isLast: boolean): void {
  const [levels] = shard.bodies("scales");
  if (!levels) return;
  const near = new Neighbourhood(shard), { piece: { offsets, entries }, communityNumbers } = near;
  const { scales } = levels, held = near.communities.entries, weights = near.temperedWeights();
  const places = new Int32Array(scales.length * near.size), strengths = new Float32Array(places.length);
  const votes = new Votes(communityNumbers.length);
  scales.forEach(({ communities, shares }, level) => {
    const large = NumberIndex.of(Int32Array.from(communities));
    const rates = Float64Array.from(communityNumbers, (number) => shares[large.find(number)] ?? 0);
    for (let node = 0; node < near.size; node++) {
      const at = scales.length * node + level, own = held[at];
      let degree = 0, best = own, most = -Infinity;
      for (let link = offsets[node]; link < offsets[node + 1]; link++) {
        votes.add(held[scales.length * entries[link] + level], weights[link]);
        degree += weights[link];
      }
      for (const community of votes.met) {
        const gain = votes.sums[community] - degree * rates[community];
        if (gain > most || (gain === most && community === own)) [best, most] = [community, gain];
      }
      places[at] = communityNumbers[best];
      strengths[at] = votes.sums[best];
      votes.clear();
    }
  });
  if (!isLast) return share(shard, places);
  const kept = { levels: scales.length, communities: places, strengths }, used = levelsOf(shard, kept);
  shard.keep("places", kept);
  for (let to = 0; to < shard.count; to++) {
    shard.send(to, "inUse", {
      levels: used.map(({ index, byOwner }) => Array.from(lookUp(index.numbers, byOwner[to]))),
    });
  }
}

/** Numbers those of a shard's communities that still have members, level by level, and tells all shards. */
export function numberCommunities(shard: Shard): void {
  const asked = shard.received("inUse"), levels = asked[0].body.levels.map(() => new NumberIndex());
  const ranks = asked.map(({ body }) => body.levels.map((used, level) => used.map((name) => levels[level].add(name))));
  const counts = levels.map(({ numbers }) => numbers.length);
  asked.forEach(({ from }, at) => shard.send(from, "ranks", { ranks: ranks[at], counts }));
}

/** The coarser levels, coarsest first, with the memberships of a shard's nodes. Each counts its communities from 0. */
export function coarseLevels(shard: Shard): ShardLevel[] {
  const [places] = shard.bodies("places"), answers = shard.bodies("ranks");
  return (places ? levelsOf(shard, places) : []).map(({ index, byOwner, communities, ...members }, level) => {
    const numbers = new Int32Array(index.numbers.length);
    let count = 0;
    answers.forEach(({ ranks, counts }, owner) => {
      byOwner[owner].forEach((place, at) => numbers[place] = count + ranks[level][at]);
      count += counts[level];
    });
    return { ...members, count, communities: lookUp(numbers, communities) };
  });
}

/** Each level's memberships, with the communities as places in an index, and those places by the shard they belong to. */
function levelsOf(shard: Shard, { levels, communities, strengths }: Bodies["places"]): UnnumberedLevel[] {
  return Array.from({ length: levels }, (_, level) => {
    const nodes = indicesWhere(strengths.length / levels, (node) => strengths[levels * node + level] > 0);
    const entries = nodes.map((node) => levels * node + level), index = new NumberIndex();
    const places = entries.map((at) => index.add(communities[at]));
    const byOwner = Array.from(shard.split(index.numbers, true), ([, own]) => own);
    return { nodes, communities: places, strengths: lookUp(strengths, entries), index, byOwner };
  });
}

function share(shard: Shard, places: Int32Array): void {
  const [levels] = shard.bodies("scales"), { length } = levels.scales;
  const offsets = new Int32Array(places.length / length + 1).map((_, node) => length * node);
  publish(shard, { offsets, entries: places });
  shard.keep("scales", levels);
}
