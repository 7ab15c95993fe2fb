import { indicesWhere, lookUp } from "../collections/indices.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { type Adjacency, forEachEdge, keepEdges, maxDegree } from "./adjacency.ts";
import { assembleGraph, isWeighted } from "./assemble_graph.ts";
import type { Graph } from "./graph.ts";
import type { GraphOptions } from "./options.ts";
import { pickProperties } from "./properties.ts";
import { heavierArcs } from "./repeats.ts";

/** The graph with only the edges that both `minWeight` and `nearest` keep. All its nodes stay. */
export function thin(whole: Graph, { minWeight, nearest }: GraphOptions): Graph {
  if (!isWeighted(whole)) {
    const problem = phrase`${option(minWeight === undefined ? "nearest" : "minWeight")} goes by the weights`;
    const remedy = phrase`Leave it out, or name the weights with ${option("weight")}.`;
    throw new InputError("unsuitable", phrase`${problem}, and every edge here weighs 1. ${remedy}`);
  }
  const thinned = keepHeavyEdges(whole, { minWeight, nearest });
  if (thinned.counts.edges === 0 && minWeight !== undefined) {
    const heaviest = whole.weights!.reduce((a, b) => Math.max(a, b), 0);
    const problem = `no edge weighs ${minWeight} or more: the heaviest weighs ${heaviest}`;
    throw new InputError("unsuitable", phrase`${problem}. Give a lower ${option("minWeight")}.`);
  }
  return thinned;
}

/** The same for a graph that may have no weights, or lose all its edges. */
export function keepHeavyEdges(whole: Graph, { minWeight, nearest }: GraphOptions): Graph {
  const graph = { ...whole, ...withoutLightEdges(whole, minWeight ?? 0) };
  const isNear = nearest === undefined ? undefined : nearestEntries(graph, nearest);
  const isKept = (entry: number) => graph.weights[entry] > 0 && isNear?.[entry] !== 0;
  const kept = indicesWhere(graph.weights.length, isKept);
  return assembleGraph({
    ...graph,
    ...keepEdges(graph, isKept),
    outWeights: graph.outWeights && lookUp(graph.outWeights, kept),
    edgeProperties: graph.edgeProperties && pickProperties(graph.edgeProperties, kept),
  }, graph.counts);
}

/** The weights, with 0 for those below `least`. If direction was kept, each way is judged alone. */
function withoutLightEdges(graph: Graph, least: number): { weights: Float64Array; outWeights?: Float64Array } {
  const given = graph.outWeights ?? graph.weights ?? new Float64Array(graph.neighbours.length).fill(1);
  const left = given.map((weight) => weight < least ? 0 : weight);
  return graph.outWeights ? { weights: heavierArcs(graph, left), outWeights: left } : { weights: left };
}

/** Marks the edges that are among either end's `count` heaviest. Of equals, those to earlier nodes are taken. */
function nearestEntries(graph: Required<Adjacency>, count: number): Uint8Array {
  const { offsets, weights } = graph,
    isNear = new Uint8Array(weights.length),
    room = new Float64Array(maxDegree(graph));
  for (let node = 0; node + 1 < offsets.length; node++) {
    const start = offsets[node], end = offsets[node + 1];
    room.set(weights.subarray(start, end));
    const heaviest = room.subarray(0, end - start).sort().subarray(-count);
    let equals = heaviest.lastIndexOf(heaviest[0]) + 1;
    for (let at = start; at < end; at++) {
      if (weights[at] > heaviest[0] || (weights[at] === heaviest[0] && equals-- > 0)) isNear[at] = 1;
    }
  }
  forEachEdge(graph, (there, back) => isNear[there] = isNear[back] |= isNear[there]);
  return isNear;
}
