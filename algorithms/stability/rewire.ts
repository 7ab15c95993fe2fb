import { indicesWhere } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { buildAdjacency, isLinked } from "../../core/graph/adjacency.ts";
import { assembleGraph } from "../../core/graph/assemble_graph.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { mergeRepeats } from "../../core/graph/repeats.ts";
import { MOVED_SHARE } from "../../core/result/stability.ts";
import { listEdges } from "../../core/writers/edges.ts";

/**
 * Makes copies of a graph in which a share of the edges has moved to random pairs (Karrer, Levina and Newman, 2008).
 * Leaving edges out would not do: a pair that hangs together by one edge, and has no other, would nearly always last.
 * An edge keeps its weight and the kinds of its ends, and a node without edges gets none.
 */
export function rewirer(graph: Graph, random: Random): () => Graph {
  const { ids, modes } = graph, { sources, targets, weights } = listEdges(graph), count = sources.length;
  const sideOf = (node: number) => modes?.sides[node] ?? 0;
  const linked = [0, 1].map((side) =>
    indicesWhere(ids.length, (node) => sideOf(node) === side && isLinked(graph, node))
  );
  const anyLike = (node: number) => linked[sideOf(node)][random.below(linked[sideOf(node)].length)];
  return () => {
    const moved = indicesWhere(count, (edge) => weights?.[edge] !== 0 && random.next() < MOVED_SHARE);
    // A table of weights still lists the pair that an edge has left, at 0.
    const rows = count + (weights ? moved.length : 0),
      ends = new Int32Array(2 * rows),
      own = weights && new Float64Array(rows);
    for (let edge = 0; edge < count; edge++) {
      ends[2 * edge] = sources[edge];
      ends[2 * edge + 1] = targets[edge];
    }
    own?.set(weights!);
    moved.forEach((edge, at) => {
      const row = own ? count + at : edge;
      ends[2 * row] = anyLike(sources[edge]);
      ends[2 * row + 1] = anyLike(targets[edge]);
      if (own) [own[row], own[edge]] = [own[edge], 0];
    });
    const { selfLoops: _, repeatedArcs: __, ...adjacency } = buildAdjacency(ids.length, ends, own);
    const arcs = graph.outWeights && mergeRepeats(adjacency, { ends, weights: own, mutual: [] }, "max");
    return assembleGraph({ ids, modes, ...adjacency, ...arcs });
  };
}
