import type { Graph } from "../graph/graph.ts";

/** A graph's edges as they are written: each once, or once for each way that it runs if direction was kept. */
export interface ListedEdges {
  sources: Int32Array;
  targets: Int32Array;
  /** Each one's entry in the graph, under which its properties are. */
  entries: Int32Array;
  weights?: Float64Array;
}

/** Makes a function that gives an entry's node if the entry is one of those edges, and else −1. Entries must ascend. */
export function edgeSources({ offsets, neighbours, weights, outWeights }: Graph): (entry: number) => number {
  let node = 0;
  return (entry) => {
    while (offsets[node + 1] <= entry) node++;
    // An edge of weight 0 has lost its direction.
    return (outWeights && weights?.[entry] !== 0 ? outWeights[entry] === 0 : neighbours[entry] < node) ? -1 : node;
  };
}

/** The weights of those edges, by entry. */
export function edgeWeights({ weights, outWeights }: Graph): Float64Array | undefined {
  return weights && (outWeights ?? weights);
}

export function listEdges(graph: Graph): ListedEdges {
  const { neighbours, outWeights } = graph, sourceOf = edgeSources(graph);
  const sources = new Int32Array(neighbours.length / (outWeights ? 1 : 2)), entries = sources.slice();
  let count = 0;
  for (let entry = 0; entry < neighbours.length; entry++) {
    const source = sourceOf(entry);
    if (source < 0) continue;
    sources[count] = source;
    entries[count++] = entry;
  }
  const listed = entries.subarray(0, count), own = edgeWeights(graph);
  return {
    sources: sources.subarray(0, count),
    targets: listed.map((entry) => neighbours[entry]),
    entries: listed,
    weights: own && new Float64Array(count).map((_, edge) => own[listed[edge]]),
  };
}
