import { maxDegree, withoutZeros } from "./adjacency.ts";
import { isWeighted } from "./assemble_graph.ts";
import { componentsOf } from "./components.ts";
import type { Graph, GraphCounts, Modes, Reading } from "./graph.ts";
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
  /** Connected components, isolated nodes included. Here and below, an edge of weight 0 is none. */
  components: number;
  /** The nodes in the largest one. */
  largestComponent: number;
  meanDegree: number;
  maxDegree: number;
  /** The lightest and the heaviest edge. Absent for an unweighted graph. */
  weights?: { min: number; max: number };
  /** How repeated rows became one edge, unless the heaviest was kept. */
  repeats?: Graph["repeats"];
  /** For a two-mode graph: what each kind is called, and how many nodes it has. */
  modes?: { name: string; nodes: number }[];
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
  const { counts, repeats, modes, reading } = graph, links = withoutZeros(graph), { weights } = links;
  const sets = componentsOf(links), sizes = new Int32Array(counts.nodes);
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
    meanDegree: counts.nodes && links.neighbours.length / counts.nodes,
    maxDegree: maxDegree(links),
    ...(isWeighted(graph) && { weights: { min, max } }),
    ...(repeats && { repeats }),
    ...(modes && { modes: countKinds(modes) }),
    ...(reading && { reading }),
  };
}

export function countKinds({ names, sides }: Modes): NonNullable<GraphInfo["modes"]> {
  const seconds = sides.reduce((count, side) => count + side, 0);
  return names.map((name, side) => ({ name, nodes: side ? seconds : sides.length - seconds }));
}
