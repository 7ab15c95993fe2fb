import type { Graph } from "../graph/graph.ts";

/** A graph's edges as they are written: each once, or once for each way that it runs if direction was kept. */
export interface ListedEdges {
  sources: Int32Array;
  targets: Int32Array;
  /** Each one's entry in the graph, under which its properties are. */
  entries: Int32Array;
  weights?: Float64Array;
}

export function listEdges({ ids, offsets, neighbours, weights, outWeights }: Graph): ListedEdges {
  const sources = new Int32Array(neighbours.length / (outWeights ? 1 : 2)), entries = sources.slice();
  let count = 0;
  for (let node = 0; node < ids.length; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      // An edge of weight 0 has lost its direction.
      if (outWeights && weights?.[entry] !== 0 ? outWeights[entry] === 0 : neighbours[entry] < node) continue;
      sources[count] = node;
      entries[count++] = entry;
    }
  }
  const listed = entries.subarray(0, count), own = weights && (outWeights ?? weights);
  return {
    sources: sources.subarray(0, count),
    targets: listed.map((entry) => neighbours[entry]),
    entries: listed,
    weights: own && new Float64Array(count).map((_, edge) => own[listed[edge]]),
  };
}
