import { groupByKey, indicesWhere, lookUp } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { settleOptions } from "../../core/options/options.ts";
import { type MemoryNeed, RUN_HOOKS, RUN_OPTIONS, runOnMachine, type Sized, Steps } from "../../core/options/run.ts";
import type { FoundLevel } from "../../core/result/cover.ts";
import { assembleResult, NO_FINDINGS } from "../../core/result/findings.ts";
import { pickLevel } from "../../core/result/pick_level.ts";
import type { Result } from "../../core/result/result.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { runLeiden } from "../shared/leiden.ts";
import { loadNetwork, type Network, withoutZeros } from "../shared/network.ts";
import { outerWeights, type Partition } from "../shared/partition.ts";
import { LEIDEN_OPTIONS, type LeidenOptions } from "./options.ts";

const MOST_ITERATIONS = 10;
/** An iteration that adds no more modularity is the last. With fewer edges one costs little, so less will do. */
const LEAST_RISE = { modularity: 0.02, edges: 500_000 };
/** As a share of the mean weight. A lighter edge would vanish from the kernels' sums. */
const LEAST_WEIGHT = 1e-20;

/**
 * Partitions a graph by Leiden (Traag, Waltman and van Eck, 2019), which seeks the highest modularity at the resolution
 * γ: Barber's, if the graph is two-mode. Each community is connected. A member's strength is its edge weight inside,
 * where the mean edge weighs 1.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { leiden, readGraph } from "@coterie/coterie";
 *
 * const { communities } = await leiden(await readGraph("a b\nb c\nc a\nc x\nx y\ny z\nz x\n"));
 * assert.deepEqual(communities.map(({ members }) => members), [["a", "b", "c"], ["x", "y", "z"]]);
 * ```
 */
export async function leiden(network: GraphLike, options: LeidenOptions = {}): Promise<Result> {
  const graph = asGraph(network), settled = settleOptions({ ...LEIDEN_OPTIONS, ...RUN_OPTIONS }, options, RUN_HOOKS);
  const { resolution, level, partition, seed, signal, onProgress } = settled;
  const steps = new Steps(MOST_ITERATIONS, onProgress);
  signal?.throwIfAborted();
  const findings = graph.counts.edges === graph.counts.zeroWeightEdges
    ? NO_FINDINGS
    : await runOnMachine(graph, leidenMemory(graph), settled, async (machine) => {
      const loaded = loadNetwork(machine, withMeanWeightOne(graph), graph.modes?.sides);
      const groups = await iterate(machine, loaded, resolution!, new Random(seed!), steps);
      return { levels: [{ ...await levelOf(machine, loaded, groups), resolution }] };
    });
  const result = pickLevel(assembleResult(graph, "leiden", { resolution, level, partition, seed }, findings), settled);
  steps.finish();
  return result;
}

/** The graph, two networks of its groups, and tables by node. */
export function leidenMemory({ counts: { nodes, edges }, weights }: Adjacency & Sized): MemoryNeed {
  return { shared: 2 ** 21 + 110 * nodes + (weights ? 52 : 44) * edges, perThread: 2 ** 20 + 40 * nodes };
}

export function withMeanWeightOne(graph: Adjacency): Adjacency {
  const { offsets, neighbours, weights: given } = withoutZeros(graph);
  if (!given) return { offsets, neighbours };
  const weights = new Float64Array(given.length);
  let mean = 0;
  for (let at = 0; at < given.length; at++) mean += given[at] / given.length;
  for (let at = 0; at < given.length; at++) weights[at] = Math.max(given[at] / mean, LEAST_WEIGHT);
  return { offsets, neighbours, weights };
}

/** Runs Leiden again from its own outcome, for as long as that helps. The first run is never the last. */
async function iterate(
  machine: Machine,
  network: Network,
  resolution: number,
  random: Random,
  steps: Steps,
): Promise<Partition> {
  const leastRise = LEAST_RISE.modularity * Math.min(1, network.links.capacity / (2 * LEAST_RISE.edges));
  let partition: Partition | undefined;
  for (let iteration = 1, before = -Infinity; iteration <= MOST_ITERATIONS; iteration++) {
    steps.begin(`iteration ${iteration}`);
    const run = { start: partition, isRough: !partition, measures: true };
    const { groups, count, modularity } = await runLeiden(machine, network, resolution, random, run);
    partition = { groups, count };
    if (modularity! <= before + leastRise) break;
    before = modularity!;
  }
  return partition!;
}

/** A partition as a level, in which a member's strength is its edge weight inside. */
export async function levelOf(machine: Machine, network: Network, partition: Partition): Promise<FoundLevel> {
  const { degrees } = network, outer = await outerWeights(machine, network, partition);
  const linked = indicesWhere(degrees.length, (node) => degrees[node] > 0);
  const { offsets, order } = groupByKey(lookUp(partition.groups, linked), partition.count);
  const nodes = lookUp(linked, order), strengths = new Float32Array(nodes.length);
  for (let at = 0; at < nodes.length; at++) strengths[at] = degrees[nodes[at]] - outer[nodes[at]];
  return { main: true, fine: false, kinds: Array(partition.count).fill("broad"), offsets, nodes, strengths };
}
