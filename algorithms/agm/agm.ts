import { type Adjacency, maxDegree } from "../../core/adjacency.ts";
import { OptionError } from "../../core/errors.ts";
import { assembleResult, NO_FINDINGS } from "../../core/findings.ts";
import { asGraph, type GraphLike } from "../../core/graph_like.ts";
import { lookUp } from "../../core/indices.ts";
import { settleOptions } from "../../core/options.ts";
import { Random } from "../../core/random.ts";
import type { Result } from "../../core/result.ts";
import { type MemoryNeed, RUN_HOOKS, RUN_OPTIONS, runOnMachine, type Sized, Steps } from "../../core/run.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { asExpectedEdges, copyCommunities, type Fitted } from "../affiliations.ts";
import { loadNetwork, type Network } from "../network.ts";
import { addBroadCommunities, addCores, addPeers, coveredShare, keepBest } from "./finishing.ts";
import { Fit } from "./fit.ts";
import { startFromGroups } from "./groups.ts";
import { leafOrder, runLeiden } from "../shared/leiden.ts";
import type { Partition } from "../shared/partition.ts";
import { buildModel } from "./model.ts";
import { AGM_OPTIONS, type AgmOptions } from "./options.ts";
import { beatsChance, hasConvincingCommunity } from "./structure.ts";
import { attachLooseNodes, sweep } from "./sweep.ts";
import { findTightCommunities, TIGHT_STEPS, worthsOf } from "./tight.ts";
import { weightsToFit } from "./weights.ts";

/** Louvain's resolution for the broad groups of each level. */
const RESOLUTIONS = { fine: 1 / 2, coarse: 1 / 8 };

/**
 * Finds overlapping communities with a sparse affiliation graph model, of the family of BigCLAM (Yang and Leskovec,
 * WSDM 2013). The weight of an edge is a Poisson count with the rate 0.7 d_u d_v / W + Σ_c f_uc f_vc. A community or
 * a membership is kept when it gains more likelihood than it costs to describe, so no k is needed.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { agm, graphFromEdges } from "@coterie/coterie";
 *
 * const clique = (nodes: string[]) => nodes.flatMap((a, i) => nodes.slice(0, i).map((b) => [a, b]));
 * const graph = graphFromEdges([...clique([..."abcdeX"]), ...clique([..."Xfghij"])]);
 * const { communities } = await agm(graph, { seed: 1 });
 * assert.deepEqual(communities.map(({ members }) => members.toSorted().join("")), ["Xabcde", "Xfghij"]);
 * ```
 */
export async function agm(network: GraphLike, options: AgmOptions = {}): Promise<Result> {
  const graph = asGraph(network);
  const settled = settleOptions({ ...AGM_OPTIONS, ...RUN_OPTIONS }, options, RUN_HOOKS);
  const { k, level, tightOnly, seed, signal, onProgress } = settled, steps = new Steps(agmSteps(settled), onProgress);
  checkAgmOptions(settled);
  signal?.throwIfAborted();
  const findings = graph.counts.edges === graph.counts.zeroWeightEdges
    ? NO_FINDINGS
    : await runOnMachine(graph, { ...agmMemory(graph), remedy: "use coterie spark" }, settled, async (machine) => {
      const fitted = await fitAgm(machine, graph, settled, steps);
      return { levels: [asExpectedEdges(fitted)], structured: fitted.structured };
    });
  const result = assembleResult(graph, "agm", { k, level, tightOnly, seed }, findings);
  steps.finish();
  return result;
}

export function checkAgmOptions({ level, tightOnly }: AgmOptions): void {
  if (tightOnly && level === "coarse") {
    throw new OptionError("The coarse level has only broad communities. Use either --tight-only or --level coarse.");
  }
}

/** The steps that `fitAgm` reports. */
export function agmSteps({ level }: AgmOptions): number {
  return level === "fine" ? TIGHT_STEPS + 2 : 3;
}

/**
 * As measured on graphs of many shapes: the fit needs most by node, and Louvain before it by edge. A thread has tables
 * by node, a copy of one node's edges, and a copy of one community's, which is taken to have at most a few times as
 * many members as a node has neighbours.
 */
export function agmMemory(graph: Adjacency & Sized): MemoryNeed {
  const { counts: { nodes, edges }, weights } = graph;
  return {
    shared: 2 ** 21 + Math.max(200 * nodes + 30 * edges, 110 * nodes + 36 * edges) + (weights ? 16 * edges : 0),
    perThread: 2 ** 20 + 24 * nodes + 150 * maxDegree(graph) + 90 * Math.min(edges, (4 * edges / nodes) ** 2),
  };
}

/** Fits a graph that has an edge, with settled options. */
export async function fitAgm(machine: Machine, graph: Adjacency, options: AgmOptions, steps: Steps): Promise<Fitted> {
  steps.begin("broad groups");
  const random = new Random(options.seed!), network = loadNetwork(machine, weightsToFit(graph));
  const { fit, order, broad } = await startFit(machine, network, options.level!, random);

  let tightCount = 0, convincing = false;
  if (options.level === "fine") {
    await findTightCommunities(fit, steps);
    const worths = await worthsOf(fit);
    convincing = hasConvincingCommunity(fit, worths);
    steps.begin("finishing");
    if (!options.tightOnly) await addBroadCommunities(fit, broad);
    tightCount = await limitCommunities(fit, worths, options);
  } else {
    steps.begin("coarse groups");
    const { coarsePartition } = await import("./coarse.ts");
    await settleGroups(fit, await coarsePartition(fit, broad, RESOLUTIONS.coarse, options.k));
    steps.begin("finishing");
  }
  if (!options.tightOnly) await attachLooseNodes(fit);
  await addPeers(fit);
  const { count } = fit.communities, room = (options.k ?? Infinity) - count;
  if (room > 0) await addCores(fit, tightCount, room);
  const communities = listCommunities(fit, order, (at) => at >= tightCount && at < count);
  return { ...communities, order, structured: convincing || await beatsChance(machine, fit.model, random) };
}

/**
 * A fit with no communities yet, whose nodes are the network's in `order`, and the broad groups that gave that order.
 */
export async function startFit(
  machine: Machine,
  network: Network,
  level: keyof typeof RESOLUTIONS,
  random: Random,
): Promise<{ fit: Fit; order: Int32Array; broad: Partition }> {
  const dendrogram = await runLeiden(machine, network, RESOLUTIONS[level], random), order = leafOrder(dendrogram.steps);
  const broad = { groups: lookUp(dendrogram.groups, order), count: dendrogram.count };
  return { fit: new Fit(machine, await buildModel(machine, network, order), random), order, broad };
}

/** Keeps the best k communities or, if those cover too little, a partition into k. Returns how many are tight. */
async function limitCommunities(
  fit: Fit,
  worths: Float32Array,
  { k = Infinity, tightOnly }: AgmOptions,
): Promise<number> {
  if (fit.communities.count <= k) return worths.length;
  const tightCount = await keepBest(fit, k, worths);
  if (tightOnly || await coveredShare(fit) >= 0.5) return tightCount;
  const { kPartition } = await import("./coarse.ts");
  await settleGroups(fit, await kPartition(fit, k));
  return 0;
}

/** Replaces all communities by a partition's groups, which two sweeps let overlap. */
async function settleGroups(fit: Fit, partition: Partition): Promise<void> {
  await startFromGroups(fit, partition);
  await sweep(fit, 2, { forced: true });
  await sweep(fit, 2, { forced: true });
}

/** Copies the communities out of the machine, with the graph's own node indices. */
function listCommunities(
  { communities }: Fit,
  order: Int32Array,
  isBroad: (at: number) => boolean,
): Omit<Fitted, "structured" | "order"> {
  const kinds = Array.from(
    { length: communities.count },
    (_, at) => isBroad(at) ? "broad" as const : "tight" as const,
  );
  return { main: true, fine: true, kinds, ...copyCommunities(communities, order) };
}
