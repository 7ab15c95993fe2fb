import type { Adjacency } from "../../core/adjacency.ts";
import type { Network as NetworkStruct } from "../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";

/** An undirected graph in a machine's memory, with weighted degrees d and their sum W. */
export interface Network extends NetworkStruct {
  links: SparseRows;
}

/** Copies a graph whose weights are all positive into the machine. */
export function loadNetwork(machine: Machine, { offsets, neighbours, weights }: Adjacency): Network {
  const links = SparseRows.fromOffsets(machine, offsets, neighbours, weights), degrees = machine.doubles(links.count);
  let volume = 0;
  for (let node = 0; node < links.count; node++) {
    let degree = weights ? 0 : links.length(node);
    for (let at = offsets[node]; weights && at < offsets[node + 1]; at++) degree += links.values[at];
    volume += degrees[node] = degree;
  }
  return { links, degrees, volume };
}

export function releaseNetwork(machine: Machine, { links, degrees }: Network): void {
  links.release();
  machine.release(degrees);
}

/**
 * The graph as the fit reads it: without edges of weight 0, and each other weight as log2(1 + w / median), at least
 * 1e-6 and scaled to a mean of 1. So units do not matter, and a few huge weights do not drown the rest.
 */
export function temperWeights(graph: Adjacency): Adjacency {
  if (!graph.weights) return graph;
  const { offsets, neighbours, weights } = withoutZeros({ ...graph, weights: graph.weights });
  const distinctEdges = new Float64Array(weights.length / 2);
  for (let node = 0, edge = 0; node + 1 < offsets.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1] && neighbours[at] < node; at++) {
      distinctEdges[edge++] = weights[at];
    }
  }
  const sorted = distinctEdges.sort(), { length } = sorted;
  if (sorted[0] === sorted[length - 1]) return { offsets, neighbours };
  const below = sorted[(length - 1) >> 1], median = below + (sorted[length >> 1] - below) / 2;
  let sum = 0;
  for (let at = 0; at < weights.length; at++) {
    sum += weights[at] = Math.max(1e-6, Math.log2(1 + Math.min(weights[at] / median, Number.MAX_VALUE)));
  }
  for (let at = 0; at < weights.length; at++) weights[at] *= weights.length / sum;
  return { offsets, neighbours, weights };
}

function withoutZeros(graph: Required<Adjacency>): Required<Adjacency> {
  const offsets = new Int32Array(graph.offsets.length);
  const neighbours = new Int32Array(graph.neighbours.length), weights = new Float64Array(neighbours.length);
  let kept = 0;
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
      if (graph.weights[at] === 0) continue;
      neighbours[kept] = graph.neighbours[at];
      weights[kept++] = graph.weights[at];
    }
    offsets[node + 1] = kept;
  }
  return { offsets, neighbours: neighbours.subarray(0, kept), weights: weights.subarray(0, kept) };
}
