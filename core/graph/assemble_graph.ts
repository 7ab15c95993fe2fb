import { isLinked } from "./adjacency.ts";
import type { Graph, GraphCounts } from "./graph.ts";

/** A graph from its parts, with its counts. Absent parts are left out, and so are weights that are all 1. */
export function assembleGraph(
  parts: Omit<Graph, "counts">,
  { selfLoops, repeatedEdges }: Pick<GraphCounts, "selfLoops" | "repeatedEdges"> = { selfLoops: 0, repeatedEdges: 0 },
): Graph {
  const { ids, neighbours, weights } = parts, nodes = ids.length, edges = neighbours.length / 2;
  let isolatedNodes = 0, zeroEntries = 0;
  for (let node = 0; node < nodes; node++) if (!isLinked(parts, node)) isolatedNodes++;
  for (let at = 0; weights && at < weights.length; at++) if (weights[at] === 0) zeroEntries++;
  const graph: Graph = {
    ...parts,
    weights: zeroEntries > 0 || isWeighted(parts) ? weights : undefined,
    counts: { nodes, edges, isolatedNodes, selfLoops, repeatedEdges, zeroWeightEdges: zeroEntries / 2 },
  };
  return Object.fromEntries(Object.entries(graph).filter(([, part]) => part !== undefined)) as Graph;
}

/** Whether any link weighs other than 1. Weights of 0 and 1 only say which pairs are linked. */
export function isWeighted({ weights, outWeights }: Pick<Graph, "weights" | "outWeights">): boolean {
  return [weights, outWeights].some((list) => list?.some((weight) => weight !== 0 && weight !== 1));
}
