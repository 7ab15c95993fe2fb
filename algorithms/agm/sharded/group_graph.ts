// The graph whose nodes are groups of nodes. It is spread over the shards, and shrinks until one of them can hold it.
import { indicesWhere, lookUp, ownerOfEachEntry } from "../../../core/collections/indices.ts";
import { mix } from "../../../core/collections/random.ts";
import { interleaved } from "../../shared/network.ts";
import { linksOf, openRows, rowsOf, sampled } from "./group_rows.ts";
import { linksPerSender } from "./intake.ts";
import { type GroupRows, pickEdges } from "./messages.ts";
import type { Neighbourhood } from "./neighbourhood.ts";
import { NumberIndex } from "./number_index.ts";
import { answer, answered, ask } from "./questions.ts";
import type { Settings, Shard } from "./shard.ts";

/** One shard gathers this many links between groups for each row of its size, and at least so many in all. */
const ROOM = { perRow: 2, least: 2_000_000 };
/** A sample with fewer links for each group says too little, so groups are merged instead. */
const LINKS_EACH = 16;
/** A group joins no neighbour to which it has less than this share of its heaviest link. */
const LEAST_TIE = 0.5;

function roomFor({ shardSize, groupLinks }: Settings): number {
  return groupLinks ?? Math.max(ROOM.least, ROOM.perRow * shardSize);
}

/** A round about halves the groups. None is needed where the graph itself would fit. */
export function mergingRounds(settings: Settings): number {
  const excess = 2 * settings.shards * settings.shardSize / roomFor(settings);
  return excess > 1 ? 1 + Math.ceil(Math.log2(excess)) : 0;
}

/** Sends each group's shard its size and its links. The nodes' labels are their groups. */
export function linkGroups(shard: Shard, near: Neighbourhood): void {
  const { piece, communities } = near, groups = lookUp(near.labelNumbers, near.labels);
  const owned = near.ownedLinks(), weights = near.temperedWeights(), ownedWeights = lookUp(weights, owned.links);
  const sources = lookUp(groups, ownerOfEachEntry(owned.offsets));
  const targets = lookUp(groups, lookUp(piece.entries, owned.links));
  const bothWays = [interleaved(sources, targets), interleaved(targets, sources)];
  const all = rowsOf(bothWays.map((ends) => ({ ends, weights: ownedWeights })));
  const { rows, variance } = sampled(all, linksPerSender(shard), mix(shard.settings.seed) + shard.number);
  sendLinks(shard, rows);

  const linked = indicesWhere(near.size, (node) => piece.degrees[node] > 0);
  sendSizes(shard, lookUp(groups, linked), new Float64Array(linked.length).fill(1));
  shard.keep("nodeGroups", { groups: groups.subarray(0, near.size) });
  const totals = { linkedNodes: linked.length, volume: 0, squares: 0, covered: 0, variance };
  ownerOfEachEntry(piece.offsets).forEach((node, link) => {
    totals.volume += weights[link];
    totals.squares += weights[link] ** 2;
    if (communities.offsets[node] < communities.offsets[node + 1]) totals.covered += weights[link];
  });
  shard.send(0, "totals", totals);
}

/**
 * Tells the first shard which tight communities touch, by a shared node or by an edge, while that may be few enough
 * for a chain.
 */
export function listContacts(shard: Shard, near: Neighbourhood): void {
  const count = shard.bodies("cover")[0].counts.reduce((sum, own) => sum + own);
  const { piece, communities: { offsets, entries }, communityNumbers } = near, open = near.openLinks();
  const most = Math.min(count, roomFor(shard.settings) / shard.count), contacts = new Set<string>();
  const touch = (at: number, other: number) =>
    contacts.add(`${[at, other].map((place) => communityNumbers[entries[place]]).sort()}`);
  for (let node = 0; node < near.size && contacts.size <= most; node++) {
    if (offsets[node] === offsets[node + 1]) continue;
    for (let at = offsets[node] + 1; at < offsets[node + 1]; at++) touch(offsets[node], at);
    for (let link = piece.offsets[node]; link < piece.offsets[node + 1]; link++) {
      const other = piece.entries[link];
      if (open[link] && offsets[other] < offsets[other + 1]) touch(offsets[node], offsets[other]);
    }
  }
  shard.send(0, "contacts", { count, pairs: contacts.size <= most ? [...contacts] : undefined });
}

/**
 * Where there are too many groups, half of them are drawn as hosts, and each other one joins the host to which it is
 * best linked. `tellHosts` and `renameGroups` complete the round.
 */
export function chooseHosts(shard: Shard, round: number): void {
  const rows = rowsOf(shard.bodies("groupLinks")), { groups, offsets, entries, weights } = rows;
  const salt = mix(shard.settings.seed) + round, isHost = (group: number) => mix(mix(group) + salt) < 0;
  const isCrowded = linksEach(shard, rows) < LINKS_EACH;
  const hosts = groups.map((group, row) => {
    if (!isCrowded || isHost(group)) return group;
    let host = group, best = 0, heaviest = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      heaviest = Math.max(heaviest, weights[at]);
      if (weights[at] > best && isHost(entries[at])) [host, best] = [entries[at], weights[at]];
    }
    return best >= LEAST_TIE * heaviest ? host : group;
  });
  shard.keep("hosts", { groups, hosts });
  shard.keep("groupRows", { ...rows, groups: hosts });
  sendSizes(shard, hosts, sizesOf(shard, groups));
  ask(shard, entries, ...keepNodeGroups(shard));
}

export function tellHosts(shard: Shard): void {
  const [{ groups, hosts }] = shard.bodies("hosts");
  answer(shard, groups, [hosts]);
}

export function renameGroups(shard: Shard): void {
  const [rows] = shard.bodies("groupRows");
  sendLinks(shard, rowsOf([linksOf({ ...rows, entries: answered(shard, rows.entries) })]));
  for (const { groups } of shard.bodies("nodeGroups")) shard.keep("nodeGroups", { groups: answered(shard, groups) });
}

/** Sends the first shard the groups that have links, with a sample of those if they are too many. */
export function gatherGroups(shard: Shard): void {
  const all = rowsOf(shard.bodies("groupLinks")), open = openRows(all), { groups, offsets, inner } = all;
  const { rows, variance } = sampled(all, Math.max(2, linksEach(shard, all)), shard.settings.seed);
  shard.send(0, "groupGraph", {
    groups: lookUp(groups, open),
    sizes: lookUp(sizesOf(shard, groups), open),
    inner: lookUp(inner, open),
    ends: interleaved(lookUp(groups, ownerOfEachEntry(rows.offsets)), rows.entries),
    weights: rows.weights,
  });
  const closedSquares = inner.reduce((sum, own, row) => offsets[row] < offsets[row + 1] ? sum : sum + own ** 2, 0);
  shard.send(0, "totals", { variance, closedGroups: groups.length - open.length, closedSquares });
  ask(shard, ...keepNodeGroups(shard));
}

/** How many links each of a shard's groups may send, to keep to its part of the room. */
function linksEach(shard: Shard, rows: GroupRows): number {
  const room = roomFor(shard.settings) / shard.count;
  return rows.entries.length <= room ? Infinity : Math.floor(room / openRows(rows).length);
}

/** Hands on the groups of a shard's nodes, if it has any. */
function keepNodeGroups(shard: Shard): Int32Array[] {
  for (const body of shard.bodies("nodeGroups")) shard.keep("nodeGroups", body);
  return shard.bodies("nodeGroups").map(({ groups }) => groups);
}

function sendLinks(shard: Shard, rows: GroupRows): void {
  const links = linksOf(rows);
  for (const [to, places] of shard.split(links.ends.filter((_, at) => at % 2 === 0))) {
    shard.send(to, "groupLinks", pickEdges(links, places));
  }
}

/** Sends each group's shard the sum of its entries in `sizes`. */
function sendSizes(shard: Shard, groups: Int32Array, sizes: Float64Array): void {
  const index = NumberIndex.of(groups), sums = new Float64Array(index.numbers.length);
  groups.forEach((group, at) => sums[index.find(group)] += sizes[at]);
  for (const [to, places] of shard.split(index.numbers)) {
    shard.send(to, "groupSizes", { groups: lookUp(index.numbers, places), sizes: lookUp(sums, places) });
  }
}

function sizesOf(shard: Shard, own: Int32Array): Float64Array {
  const index = NumberIndex.of(own), sums = new Float64Array(own.length);
  for (const { groups, sizes } of shard.bodies("groupSizes")) {
    groups.forEach((group, at) => sums[index.find(group)] += sizes[at]);
  }
  return sums;
}
