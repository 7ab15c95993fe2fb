import { indicesWhere, lookUp, ownerOfEachEntry, pickRows } from "../../../core/collections/indices.ts";
import { Random } from "../../../core/collections/random.ts";
import { type Adjacency, buildAdjacency } from "../../../core/graph/adjacency.ts";
import { runOnMachine, Steps } from "../../../core/options/run.ts";
import { option, phrase } from "../../../core/text/message.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { type Communities, copyCommunities } from "../../shared/affiliations.ts";
import { leafOrder, runLeiden } from "../../shared/leiden.ts";
import { interleaved, loadNetwork, withOwnedEdges } from "../../shared/network.ts";
import { reordered } from "../../shared/partition.ts";
import { agmMemory } from "../agm.ts";
import { LADDER } from "../constants.ts";
import { addEmbeddedCliques } from "../levels/embedded_cliques.ts";
import { addBoundaryNodes } from "../levels/fine_level.ts";
import { Fit } from "../tight/fit.ts";
import { findTightCommunities } from "../tight/tight.ts";
import { weightsToFit } from "../weights.ts";
import { allEdges } from "./intake.ts";
import { type Bodies, joined, type Lists, type ShardCommunities } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import type { Shard } from "./shard.ts";

/** A community with less than this share of its members in the shard's seeds is a fragment of another shard's. */
const LEAST_SEEDED = 0.5;

/** Finds the tight communities among a shard's recruits, and lays claim to their members. */
export async function fitRecruits(shard: Shard, isFirst: boolean, isLast: boolean): Promise<void> {
  const parts = shard.bodies("recruits"), { settings } = shard;
  const all = (name: "nodes" | "degrees" | "seeded") => joined(parts.map((part) => part[name]), Int32Array);
  const nodes = all("nodes"), seeded = all("seeded"), graph = graphAmong(nodes, parts);
  if (graph.neighbours.length === 0) return;
  const degrees = all("degrees"), volume = parts.reduce((sum, { volume }) => sum + volume, 0);
  const sized = { ...graph, counts: { nodes: nodes.length, edges: graph.neighbours.length / 2 } };
  const need = { ...agmMemory(sized), remedy: phrase`use a smaller ${option("shardSize")}` };
  const fit = (machine: Machine) => fitPart(machine, graph, { degrees, volume }, new Random(settings.seed), isLast);
  const { gains, ...fitted } = await runOnMachine(sized, need, settings, fit);

  const { offsets } = fitted, size = (community: number) => offsets[community + 1] - offsets[community];
  const kept = indicesWhere(offsets.length - 1, (community) => {
    const members = fitted.nodes.subarray(offsets[community], offsets[community + 1]);
    return isFirst || members.reduce((count, member) => count + seeded[member], 0) >= LEAST_SEEDED * members.length;
  });
  // The gain for each member is lower both in a part of a community and in a blend of two.
  const meritOf = (at: number) => (at < gains.length ? Math.max(gains[at], 0) : -1) / size(at);
  const merits = new Float32Array(offsets.length - 1).map((_, at) => meritOf(at));
  const found = keepRows({ offsets, entries: lookUp(nodes, fitted.nodes), strengths: fitted.strengths, merits }, kept);
  shard.keep("found", found);
  tellMembers(shard, "claims", found, lookUp(found.merits, ownerOfEachEntry(found.offsets)));
}

/** Sends each shard its nodes' memberships in these communities, with one of `values` each. */
export function tellMembers(shard: Shard, tag: "claims" | "members", rows: Lists, values: Float32Array): void {
  const { offsets, entries } = rows, count = offsets.length - 1;
  const numbers = ownerOfEachEntry(offsets).map((row) => shard.numberAt(row));
  for (const [to, places] of shard.split(entries, tag === "members")) {
    const nodes = lookUp(entries, places), communities = lookUp(numbers, places);
    shard.send(to, tag, { nodes, communities, strengths: lookUp(values, places), count });
  }
}

/** The edges that join two of the nodes. */
function graphAmong(nodes: Int32Array, parts: Bodies["recruits"][]): Adjacency {
  const index = NumberIndex.of(nodes);
  const { ends, weights } = allEdges(parts.map(({ nodes, offsets, entries, weights }) => {
    const inner = indicesWhere(entries.length, (at) => index.find(entries[at]) >= 0);
    const ends = interleaved(lookUp(nodes, lookUp(ownerOfEachEntry(offsets), inner)), lookUp(entries, inner));
    return { ends: ends.map((node) => index.find(node)), weights: weights && lookUp(weights, inner) };
  }));
  return buildAdjacency(nodes.length, ends, weights);
}

/**
 * The tight communities with their gains, and then any embedded cliques. `whole` has the nodes' numbers of neighbours
 * in the whole graph, and the sum of all nodes'. An edge outside the part has the mean weight.
 */
async function fitPart(
  machine: Machine,
  graph: Adjacency,
  whole: { degrees: Int32Array; volume: number },
  random: Random,
  withCliques: boolean,
): Promise<Required<Communities> & { gains: Float32Array }> {
  const network = loadNetwork(machine, weightsToFit(graph)), { links, degrees } = network;
  const mean = network.volume / links.capacity;
  for (let node = 0; node < links.count; node++) degrees[node] += mean * (whole.degrees[node] - links.length(node));
  network.volume = mean * whole.volume;
  const { first, steps } = await runLeiden(machine, network, LADDER.baseResolution, random, { isRough: true }),
    order = leafOrder(steps);
  const fit = new Fit(machine, await withOwnedEdges(machine, network, order), random);
  const gains = await findTightCommunities(fit, reordered(first, order), new Steps(0));
  await addBoundaryNodes(fit);
  if (withCliques) await addEmbeddedCliques(fit, gains.length, Infinity);
  return { ...copyCommunities(fit.communities, order), gains };
}

/** These of the communities. */
export function keepRows(found: ShardCommunities, rows: Int32Array): ShardCommunities {
  const { offsets, places } = pickRows(found.offsets, rows);
  return {
    offsets,
    entries: lookUp(found.entries, places),
    strengths: lookUp(found.strengths, places),
    merits: lookUp(found.merits, rows),
  };
}
