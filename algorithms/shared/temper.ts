import { inRuns } from "../../core/collections/indices.ts";
import { median } from "../../core/collections/median.ts";
import { type Adjacency, withoutZeros } from "../../core/graph/adjacency.ts";
import type { Graph } from "../../core/graph/graph.ts";

/**
 * The graph as the fit reads it: without edges of weight 0, and each other weight as log2(1 + w / median), at least
 * 1e-6 and scaled to a mean of 1. So units do not matter, and a few huge weights do not drown the rest.
 */
export function temperWeights(graph: Adjacency): Adjacency {
  if (!graph.weights) return graph;
  const { offsets, neighbours, weights: given } = withoutZeros(graph) as Required<Adjacency>;
  if (given.every((weight) => weight === given[0])) return { offsets, neighbours };
  const weights = given.slice(), middle = median(weights);
  let sum = 0;
  inRuns(weights.length, (first, last) => sum = temper(first, last, given, middle, weights, sum));
  for (let at = 0; at < weights.length; at++) weights[at] *= weights.length / sum;
  return { offsets, neighbours, weights };
}

/** The same for the edges that leave each node, in a graph that has kept their direction. */
export function temperArcs({ offsets, neighbours, outWeights }: Adjacency & Pick<Graph, "outWeights">): Adjacency {
  return temperWeights({ offsets, neighbours, weights: outWeights });
}

/** Returns `sum` with these new weights added. */
function temper(first: number, last: number, given: Float64Array, middle: number, weights: Float64Array, sum: number) {
  for (let at = first; at < last; at++) {
    sum += weights[at] = Math.max(1e-6, Math.log2(1 + Math.min(given[at] / middle, Number.MAX_VALUE)));
  }
  return sum;
}
