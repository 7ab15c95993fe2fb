// The first shard divides the graph of the groups as a single process divides that of the nodes.
import { indicesWhere, lookUp, ownerOfEachEntry } from "../../../core/collections/indices.ts";
import { Random } from "../../../core/collections/random.ts";
import { type Adjacency, buildAdjacency } from "../../../core/graph/adjacency.ts";
import { runOnMachine } from "../../../core/options/run.ts";
import { option, phrase } from "../../../core/text/message.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { interleaved, loadNetwork } from "../../shared/network.ts";
import { singletons, sumByGroup } from "../../shared/partition.ts";
import { agmMemory } from "../agm.ts";
import { DIVISIONS, LADDER, LEVELS } from "../constants.ts";
import { findDivisions } from "../divisions/divisions.ts";
import type { Rung } from "../divisions/ladder.ts";
import { type PartitionSearch, pays, type ScoredPartition, scorePartition } from "../divisions/score.ts";
import { climb } from "../start.ts";
import { rowsOf } from "./group_rows.ts";
import { type Bodies, joined, pickEdges, type Scale, type Totals } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import { answer } from "./questions.ts";
import type { Shard } from "./shard.ts";

/** Chance gives a community with a smaller share of the volume next to nothing, so the shards need not hear of it. */
const LEAST_SHARE = 1e-4;
/** Tight communities that cover this share of the volume take in most other nodes when those are attached. */
const LEAST_COVERED = 0.25;

/** The groups that have links, with the number of nodes in each and twice the weight of its inner edges. */
interface GroupGraph extends Required<Adjacency> {
  groups: Int32Array;
  sizes: Float64Array;
  inner: Float64Array;
}

/** How many tight communities there are, and whether they hang together like a tree or a ring, if at all. */
interface TightLevel {
  tightCount: number;
  areChained: boolean;
}

/**
 * Chooses the coarser levels, if any, and tells all shards. A community is known by the number of one of its groups.
 */
export async function divideGroups(shard: Shard): Promise<void> {
  const graph = gatherGraph(shard.bodies("groupGraph")), { groups } = graph, totals = sumOf(shard.bodies("totals"));
  if (graph.neighbours.length === 0) return;
  const sized = { ...graph, counts: { nodes: groups.length, edges: graph.neighbours.length / 2 } };
  const need = { ...agmMemory(sized), remedy: phrase`use ${option("tightOnly")}` };
  const tight = tightLevelOf(shard.bodies("contacts")), random = new Random(shard.settings.seed);
  const divide = (machine: Machine) => findLevels(machine, graph, { ...totals, ...tight }, random);
  const levels = await runOnMachine(sized, need, shard.settings, divide);
  if (levels.length === 0) return;

  const scales = levels.map(({ scale }) => scale), main = levels.findIndex(({ isMain }) => isMain);
  shard.keep("counts", { mainLevel: 1 + (main < 0 ? levels.length : main) });
  for (const [to, own] of shard.split(groups, true)) {
    const communities = joined(levels.map(({ labels }) => lookUp(labels, own)), Int32Array);
    shard.send(to, "divisions", { groups: lookUp(groups, own), communities });
    shard.send(to, "scales", { scales });
  }
}

/** Answers with the communities of a shard's groups. A group without links is one itself, in every level. */
export function tellDivisions(shard: Shard): void {
  for (const { groups, communities } of shard.bodies("divisions")) {
    const [{ scales }] = shard.bodies("scales"), { length } = groups;
    answer(shard, groups, scales.map((_, level) => communities.subarray(level * length, (level + 1) * length)));
    shard.keep("scales", { scales });
  }
}

/** Each end of a link has reported it, or a sample has left it out there. So it weighs the mean of both reports. */
function gatherGraph(parts: Bodies["groupGraph"][]): GroupGraph {
  const groups = joined(parts.map(({ groups }) => groups), Int32Array), index = NumberIndex.of(groups);
  const rows = rowsOf(parts.map((part) => {
    const places = part.ends.map((group) => index.find(group));
    const lowerFirst = places.map((place, at) => (at % 2 ? Math.max : Math.min)(place, places[at ^ 1]));
    // A hub's group may not know that it has links left, and then it is not here.
    const known = indicesWhere(part.weights.length, (link) => lowerFirst[2 * link] >= 0);
    return pickEdges({ ends: lowerFirst, weights: part.weights.map((weight) => weight / 2) }, known);
  }));
  const ends = interleaved(lookUp(rows.groups, ownerOfEachEntry(rows.offsets)), rows.entries);
  const { offsets, neighbours, weights } = buildAdjacency(groups.length, ends, rows.weights);
  const [sizes, inner] = (["sizes", "inner"] as const).map((name) => {
    return joined(parts.map((part) => part[name]), Float64Array);
  });
  return { offsets, neighbours, weights: weights!, groups, sizes, inner };
}

function tightLevelOf(parts: Bodies["contacts"][]): TightLevel {
  const contacts = new Set(parts.flatMap(({ pairs = [] }) => pairs)), [{ count }] = parts;
  return { tightCount: count, areChained: count > 1 && parts.every(({ pairs }) => pairs) && contacts.size <= count };
}

function sumOf(parts: Partial<Totals>[]): Totals {
  const sums: Record<string, number> = { gain: 0 };
  for (const [name, value] of parts.flatMap(Object.entries)) sums[name] = (sums[name] ?? 0) + value;
  return sums as unknown as Totals;
}

/** The divisions that do not repeat the fine level, coarsest first, with each group's community. */
async function findLevels(
  machine: Machine,
  graph: GroupGraph,
  totals: Totals & TightLevel,
  random: Random,
): Promise<{ isMain: boolean; labels: Int32Array; scale: Scale }[]> {
  const { search, noise } = searchAmong(machine, graph, totals, random), { network } = search;
  const { ladder } = await climb(search, { mayBeNoise: false }), count = graph.groups.length;
  const homes = await scorePartition(search, singletons(count));
  const divisions = await findDivisions(
    search,
    { ...ladder, rungs: withUnsplitGroups(ladder.rungs, count) },
    {
      homes,
      gain: totals.gain / noise,
      covered: totals.covered / totals.volume,
      areChained: totals.areChained && totals.covered >= DIVISIONS.chainCovered * totals.volume,
    },
  );
  // A division need not pay only in a graph so small that the groups do not either.
  const isLevel = (division: Rung) =>
    stillDivides(division) && (pays(division) || !pays(homes)) &&
    !repeatsGroups(division, homes, network.volume, totals);
  return divisions.filter(isLevel).sort((a, b) => b.expected - a.expected).map((division) => {
    const names = new Int32Array(division.count), volumes = sumByGroup(network.degrees, division);
    division.groups.forEach((community, group) => names[community] = graph.groups[group]);
    const large = indicesWhere(division.count, (community) => volumes[community] >= LEAST_SHARE * network.volume);
    const scale = {
      communities: Array.from(lookUp(names, large)),
      shares: Array.from(large, (community) => volumes[community] / network.volume),
    };
    return { isMain: division === divisions[0], labels: lookUp(names, division.groups), scale };
  });
}

/**
 * Whether a division is left once its fragments have joined their neighbours. Beside the group of a hub, all others
 * count as fragments, and what remains is the whole graph or has no more edges inside than chance gives it.
 */
function stillDivides({ largest, observed, expected }: ScoredPartition): boolean {
  return largest <= LADDER.largestShare && observed > expected;
}

/** Whether a division has a community for each tight one, or is at the scale of the groups and describes no better. */
function repeatsGroups(division: Rung, homes: ScoredPartition, volume: number, totals: Totals & TightLevel): boolean {
  const { tightCount, closedGroups, closedSquares } = totals;
  const isAsMany = Math.abs(division.count + closedGroups - tightCount) <= LEVELS.fewNew * tightCount;
  if (isAsMany && totals.covered >= LEAST_COVERED * totals.volume) return true;
  const squaresOf = ({ expected }: ScoredPartition) => expected * volume ** 2 + closedSquares;
  return squaresOf(division) < DIVISIONS.apart * squaresOf(homes) &&
    homes.gain >= division.gain - LEVELS.shortfall * division.saved;
}

/**
 * Sampling multiplies the variance of the weight between groups by `noise`. So the graph is given the evidence of one
 * with that many times fewer edges and nodes.
 */
function searchAmong(
  machine: Machine,
  graph: GroupGraph,
  { volume, squares, linkedNodes, variance }: Totals,
  random: Random,
): { search: PartitionSearch; noise: number } {
  const network = loadNetwork(machine, graph), noise = 1 + variance / (2 * network.volume);
  graph.inner.forEach((weight, group) => {
    network.degrees[group] += weight;
    network.volume += weight;
  });
  const sizes = graph.sizes.map((size) => size / noise), linkedCount = sizes.reduce((sum, size) => sum + size);
  const dispersion = Math.max(squares / volume - volume / (linkedNodes * (linkedNodes - 1)), LADDER.leastDispersion);
  return { search: { machine, random, network, sizes, linkedCount, dispersion: noise * dispersion }, noise };
}

/** A ladder ends at the rung of single groups. Among the nodes themselves, the higher rungs would have repeated it. */
function withUnsplitGroups(rungs: Rung[], count: number): Rung[] {
  const last = rungs.at(-1)!, repeats = LADDER.above - rungs.filter(({ resolution }) => resolution > 1).length;
  if (last.count < count || repeats === 0) return rungs;
  return rungs.with(-1, { ...last, plateau: last.plateau + repeats, persistence: repeats > 1 ? 1 : last.persistence });
}
