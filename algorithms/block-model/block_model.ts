import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import type { Result } from "../../core/result/result.ts";
import { findPartition, type PartitionMethod } from "../shared/blocks/find_partition.ts";
import { PARTITION_OPTIONS, type PartitionOptions, settlePartition } from "../shared/blocks/options.ts";
import { chooseK, SEARCH_STEPS } from "./choose_k.ts";
import { fitBytes, MOST_STARTS, refineBest } from "./fit.ts";
import { findStarts, FULL_EFFORT, startMatrices } from "./starts.ts";

/**
 * Puts each node in one community that explains both its links and its attributes. It seeks the memberships that
 * maximise the log-likelihood of the links under a degree-corrected block model (Karrer and Newman, Phys. Rev. E 2011),
 * plus that of the attributes under a multinomial profile for each community. Communities need not link to themselves.
 * The result says how they relate and what marks each.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { blockModel, graphFromEdges } from "@coterie/coterie";
 *
 * const visits = [..."abcde"].flatMap((bee) => [..."VWXYZ"].map((flower) => [bee, flower]));
 * const { communities, structure } = await blockModel(graphFromEdges(visits));
 * assert.deepEqual(communities.map(({ members }) => members.toSorted().join("")), ["VWXYZ", "abcde"]);
 * assert.equal(structure, "disassortative");
 * ```
 */
export async function blockModel(network: GraphLike, options: PartitionOptions = {}): Promise<Result> {
  const graph = asGraph(network, options?.directed);
  const settled = settlePartition(graph, PARTITION_OPTIONS, options), { k, directed, seed } = settled;
  return await findPartition(graph, settled, {
    name: "block-model",
    recorded: { k, directed, seed },
    steps: (k ? 0 : SEARCH_STEPS) + 1 + MOST_STARTS,
    bytes: fitBytes,
    async fit(data, most, steps) {
      const matrices = await startMatrices(data);
      const { k: count = most, labels, evidence } = k ? {} : await chooseK(data, matrices, most, seed!, steps);
      steps.begin("finding starting points");
      const starts = await findStarts(data, matrices, count, FULL_EFFORT, seed!);
      if (labels) starts.unshift(labels);
      const target = { k: count, isExact: k !== undefined, rounds: FULL_EFFORT.rounds, steps };
      return { ...await refineBest(data, starts, target), evidence };
    },
  });
}

/** Makes a method that needs a k into one that first has the block model choose it. */
export function withChosenK(method: PartitionMethod, seed: number): PartitionMethod {
  return {
    ...method,
    steps: SEARCH_STEPS + method.steps,
    bytes: (shape, most) => Math.max(fitBytes(shape, most), method.bytes(shape, most)),
    async fit(data, most, steps) {
      const choose = async () => chooseK(data, await startMatrices(data), most, seed, steps);
      const { k, evidence } = await data.machine.temporarily(choose);
      return { ...await method.fit(data, k, steps), evidence };
    },
  };
}
