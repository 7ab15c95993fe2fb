import { type Adjacency, maxDegree } from "../../core/graph/adjacency.ts";
import { OptionError } from "../../core/text/errors.ts";
import { assembleResult, NO_FINDINGS } from "../../core/result/findings.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { settleOptions } from "../../core/options/options.ts";
import { pickLevel } from "../../core/result/pick_level.ts";
import type { Result } from "../../core/result/result.ts";
import { type MemoryNeed, RUN_HOOKS, RUN_OPTIONS, runOnMachine, type Sized, Steps } from "../../core/options/run.ts";
import { asExpectedEdges } from "../shared/affiliations.ts";
import { fitLevels, LEVEL_STEPS } from "./levels.ts";
import { AGM_OPTIONS, type AgmOptions } from "./options.ts";

/**
 * Finds a graph's communities at each scale that it has. The coarser levels are the partitions that Leiden finds again
 * and again over many resolutions. The fine level is a sparse affiliation graph model, of the family of BigCLAM (Yang
 * and Leskovec, WSDM 2013). There the weight of an edge is a Poisson count with the rate 0.7 d_u d_v / W + Σ_c f_uc f_vc. A community or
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
  const { k, level, partition, tightOnly, seed, signal, onProgress } = settled,
    steps = new Steps(LEVEL_STEPS, onProgress);
  checkAgmOptions(settled);
  signal?.throwIfAborted();
  const findings = graph.counts.edges === graph.counts.zeroWeightEdges
    ? NO_FINDINGS
    : await runOnMachine(graph, { ...agmMemory(graph), remedy: "use coterie spark" }, settled, async (machine) => {
      const { levels, structured } = await fitLevels(machine, graph, settled, steps);
      return { levels: levels.map(asExpectedEdges), structured };
    });
  const result = pickLevel(assembleResult(graph, "agm", { k, level, partition, tightOnly, seed }, findings), settled);
  steps.finish();
  return result;
}

export function checkAgmOptions({ level, tightOnly }: AgmOptions): void {
  if (tightOnly && level === "coarse") {
    throw new OptionError(
      "todo",
      "The coarse level has only broad communities. Use either --tight-only or --level coarse.",
    );
  }
}

/**
 * As measured on graphs of many shapes: the fit needs most by node, and Leiden before it by edge. A thread has tables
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
