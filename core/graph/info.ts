import { maxDegree } from "./adjacency.ts";
import { componentsOf } from "./components.ts";
import type { GraphCounts, Reading } from "./graph.ts";
import { asGraph, type GraphLike } from "./graph_like.ts";

/**
 * A graph in figures, and how its file was read.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type GraphInfo, info, readGraph } from "@coterie/coterie";
 *
 * const { components }: GraphInfo = info(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"));
 * assert.deepEqual(components, 2);
 * ```
 */
export interface GraphInfo extends GraphCounts {
  /** Connected components, isolated nodes included. */
  components: number;
  /** The nodes in the largest one. */
  largestComponent: number;
  meanDegree: number;
  maxDegree: number;
  /** The lightest and the heaviest edge. Absent for an unweighted graph. */
  weights?: { min: number; max: number };
  /** Absent unless the graph came from a file. */
  reading?: Reading;
}

/**
 * Describes a graph.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { info, readGraph } from "@coterie/coterie";
 *
 * const { nodes, edges, repeatedEdges, components } = info(await readGraph("a b\nb a\nc d\n"));
 * assert.deepEqual([nodes, edges, repeatedEdges, components], [4, 2, 1, 2]);
 * ```
 */
export function info(network: GraphLike): GraphInfo {
  const graph = asGraph(network);
  const { counts, weights, reading } = graph;
  const sets = componentsOf(graph), sizes = new Int32Array(counts.nodes);
  let components = 0, largestComponent = 0, min = Infinity, max = 0;
  for (let at = 0; weights && at < weights.length; at++) {
    min = Math.min(min, weights[at]);
    max = Math.max(max, weights[at]);
  }
  for (let node = 0; node < counts.nodes; node++) {
    const size = ++sizes[sets.find(node)];
    if (size === 1) components++;
    largestComponent = Math.max(largestComponent, size);
  }
  return {
    ...counts,
    components,
    largestComponent,
    meanDegree: counts.nodes && 2 * counts.edges / counts.nodes,
    maxDegree: maxDegree(graph),
    ...(min <= max && { weights: { min, max } }),
    ...(reading && { reading }),
  };
}
