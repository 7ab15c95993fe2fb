import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import type { Result } from "../../core/result/result.ts";
import { findPartition } from "../shared/blocks/find_partition.ts";
import { PARTITION_OPTIONS, type PartitionOptions, settlePartition } from "../shared/blocks/options.ts";
import { chooseK, mostChosen, SEARCH_STEPS } from "./choose_k.ts";
import { fitBlocks, fitBytes, FULL_EFFORT, MOST_STARTS } from "./fit.ts";
import { startMatrices } from "./starts.ts";

/**
 * Puts each node in one community that explains both its links and its attributes. The links follow a degree-corrected
 * block model (Karrer and Newman, Phys. Rev. E 2011), so communities need not link to themselves; the attributes follow
 * a multinomial profile for each community. The result says how the communities relate and what marks each.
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
  const graph = asGraph(network, options.directed);
  const settled = settlePartition(graph, PARTITION_OPTIONS, options), { k, directed, seed } = settled;
  return await findPartition(graph, settled, {
    name: "block-model",
    recorded: { k, directed, seed },
    steps: (k ? 0 : SEARCH_STEPS) + 1 + MOST_STARTS,
    bytes: (shape) => fitBytes(shape, k ?? mostChosen(shape)),
    async fit(data, steps) {
      const matrices = await startMatrices(data), choice = k ? undefined : await chooseK(data, matrices, seed!, steps);
      steps.begin("starts");
      const partition = await fitBlocks(data, matrices, {
        k: k ?? choice!.k,
        isExact: k !== undefined,
        effort: FULL_EFFORT,
        seed: seed!,
        known: choice?.labels,
        onStart: () => steps.begin("refining"),
      });
      return { ...partition, evidence: choice?.evidence };
    },
  });
}
