import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import type { Result } from "../../core/result/result.ts";
import { findPartition, type PartitionMethod } from "../shared/blocks/find_partition.ts";
import { PARTITION_OPTIONS, type PartitionOptions, settlePartition } from "../shared/blocks/options.ts";
import { withColumns } from "./views.ts";
import { chooseK, FIRST_CEILING } from "./choose_k.ts";
import { disagreementWarning, findDisagreement } from "./disagreement.ts";
import { fitBytes, polish, refineBest } from "./fit.ts";
import { linkLevels } from "./link_levels.ts";
import { shareOut } from "./shares.ts";
import { findStarts, FULL_EFFORT, QUICK_EFFORT, randomStarts, startSource } from "./starts.ts";

const STEPS = 6;

/**
 * Finds communities that explain both the nodes' links and their attributes. It seeks the memberships that maximise the
 * log-likelihood of the links under a degree-corrected block model (Karrer and Newman, Phys. Rev. E 2011), plus that of
 * the attributes under a multinomial profile and a normal distribution for each community. Communities need not link to
 * themselves, and a node that lies between two is in both. The result says how they relate and what marks each.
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
    steps: STEPS,
    bytes: fitBytes,
    async fit(whole, most, steps) {
      steps.begin("comparing resolutions");
      const levels = await linkLevels(whole, seed!);

      if (whole.attributes) steps.begin("comparing links and attributes");
      const disagreement = await findDisagreement(whole, { levels, k, most, seed: seed! });
      const leftOut = disagreement?.isLeftOut ? disagreement.columns : undefined;
      const data = await withColumns(whole, (column) => !leftOut?.has(column));
      const source = await startSource(data, levels, seed!);

      if (!k) steps.begin("choosing k");
      const choice = k ? undefined : await chooseK(source, most), count = choice?.count ?? most;

      steps.begin("finding starting points");
      // A search that has settled on many communities has seen many fits already, and a thorough one is slow.
      const effort = choice && count > 2 * FIRST_CEILING ? QUICK_EFFORT : FULL_EFFORT;
      const starts = [...await findStarts(source, count, effort), ...randomStarts(data, count, seed!)];

      steps.begin("refining communities");
      const target = { k: count, isExact: k !== undefined, rounds: effort.rounds };
      let found = await refineBest(data, starts, target);
      if (choice) {
        const merged = await refineBest(data, [choice.labels], { ...target, rounds: FULL_EFFORT.rounds });
        if (await choice.score(merged) > await choice.score(found)) found = merged;
      }

      steps.begin("finishing");
      found = await polish(data, found);
      return {
        ...found,
        ...(found.count > 1 && await shareOut(data, found)),
        view: data,
        leftOut,
        evidence: choice?.evidence,
        warnings: disagreement && [disagreementWarning(disagreement)],
      };
    },
  });
}

/** Makes a method that needs a k into one that first has the block model choose it. */
export function withChosenK(method: PartitionMethod, seed: number): PartitionMethod {
  return {
    ...method,
    steps: 1 + method.steps,
    bytes: (shape, most) => Math.max(fitBytes(shape, most), method.bytes(shape, most)),
    async fit(data, most, steps) {
      steps.begin("choosing k");
      const { count, evidence } = await data.machine.temporarily(async () => {
        const view = await withColumns(data, () => true);
        return await chooseK(await startSource(view, await linkLevels(data, seed), seed), most);
      });
      return { ...await method.fit(data, count, steps), evidence };
    },
  };
}
