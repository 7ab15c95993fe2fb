import { inRuns } from "../collections/indices.ts";
import { isLinked } from "./adjacency.ts";
import { withIds } from "./deferred_ids.ts";
import type { Graph, GraphCounts } from "./graph.ts";

/** A graph from its parts, with its counts. Absent parts are left out, and so are weights that are all 1. */
export function assembleGraph(
  { ids, ...parts }: Omit<Graph, "counts" | "ids"> & { ids: Graph["ids"] | (() => Graph["ids"]) },
  { selfLoops, repeatedEdges }: Pick<GraphCounts, "selfLoops" | "repeatedEdges"> = { selfLoops: 0, repeatedEdges: 0 },
): Graph {
  const { offsets, neighbours, weights } = parts, nodes = offsets.length - 1, edges = neighbours.length / 2;
  let isolatedNodes = 0, zeroEntries = 0;
  inRuns(nodes, (first, last) => {
    for (let node = first; node < last; node++) isolatedNodes += Number(!isLinked(parts, node));
  });
  for (let at = 0; weights && at < weights.length; at++) if (weights[at] === 0) zeroEntries++;
  const all = {
    ...parts,
    weights: zeroEntries > 0 || isWeighted(parts) ? weights : undefined,
    counts: { nodes, edges, isolatedNodes, selfLoops, repeatedEdges, zeroWeightEdges: zeroEntries / 2 },
  };
  const present = Object.fromEntries(Object.entries(all).filter(([, part]) => part !== undefined)) as Omit<
    Graph,
    "ids"
  >;
  return withIds(typeof ids === "function" ? ids : () => ids, present);
}

/** Whether any link weighs other than 1. Weights of 0 and 1 only say which pairs are linked. */
export function isWeighted({ weights, outWeights }: Pick<Graph, "weights" | "outWeights">): boolean {
  return [weights, outWeights].some((list) => list?.some((weight) => weight !== 0 && weight !== 1));
}
