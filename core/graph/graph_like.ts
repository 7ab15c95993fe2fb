import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";
import { GivenTimes } from "../time/given_times.ts";
import type { TimeOptions } from "../time/options.ts";
import type { Graph } from "./graph.ts";
import { GraphBuilder } from "./graph_builder.ts";
import { checkWeight } from "./graph_from_edges.ts";
import type { PropertyList } from "./properties.ts";

/**
 * The part of a graphology graph that is read. Its nodes' keys are the ids, and its edges' `weight` the weights. Other
 * attributes that are texts, numbers or booleans are kept as properties.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { UndirectedGraph } from "npm:graphology@0.26.0";
 * import { detect, type GraphologyGraph } from "@coterie/coterie";
 *
 * const graph = new UndirectedGraph();
 * graph.mergeEdge("oak", "elm", { weight: 2 });
 * assert.deepEqual((await detect(graph satisfies GraphologyGraph)).communities[0].members, ["elm", "oak"]);
 * ```
 */
export interface GraphologyGraph {
  /** Visits each node. */
  forEachNode(visit: (key: string, attributes: object) => void): void;
  /** Visits each edge. */
  forEachEdge(
    visit: (
      key: string,
      attributes: object,
      source: string,
      target: string,
      sourceAttributes: object,
      targetAttributes: object,
      undirected: boolean,
    ) => void,
  ): void;
}

/**
 * What every function takes as a graph: Coterie's own, or graphology's.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { graphFromEdges, type GraphLike, info } from "@coterie/coterie";
 *
 * const edgesOf = (graph: GraphLike) => info(graph).edges;
 * assert.equal(edgesOf(graphFromEdges([["oak", "elm"]])), 1);
 * ```
 */
export type GraphLike = Graph | GraphologyGraph;

export function isGraphLike(value: unknown): value is GraphLike {
  return typeof value === "object" && value !== null && ("neighbours" in value || "forEachEdge" in value);
}

/** The graph itself, or a copy of graphology's, which keeps its edges' direction if `directed` is set. */
export function asGraph(graph: GraphLike, directed?: boolean, timing?: TimeOptions): Graph {
  if (!isGraphLike(graph)) {
    const expected = "what readGraph resolves to, or one of graphFromEdges or graphology";
    throw new InputError("wrong-file", `Expected a graph: ${expected}.`);
  }
  if ("neighbours" in graph) return graph;
  const builder = new GraphBuilder(directed), places = new Map<string, number>();
  const times = (timing?.time ?? timing?.every) === undefined ? undefined : new GivenTimes(timing!);
  graph.forEachNode((key, attributes) => {
    if (key === "") throw new InputError("bad-value", "A node's key is empty. Give it a name.");
    addProperties(builder.nodeProperties, places.size, attributes);
    places.set(key, places.size);
  });
  graph.forEachEdge((_key, attributes, source, target, _ofSource, _ofTarget, undirected) => {
    const refuse = (problem: string) => {
      const edge = `Edge from ${quoted(source)} to ${quoted(target)}`;
      return new InputError("bad-value", `${edge}: ${problem} Correct it, or remove that attribute.`);
    };
    const weight = checkWeight(Reflect.get(attributes, "weight") ?? undefined, refuse);
    addProperties(builder.edgeProperties, builder.rows, attributes, "weight");
    times?.add(attributes);
    builder.addEdge(places.get(source)!, places.get(target)!, weight);
    if (undirected) builder.markMutual();
  });
  builder.rename([...places.keys()]);
  builder.times = times?.finish();
  return builder.build();
}

function addProperties(list: PropertyList, item: number, attributes: object, skipped?: string): void {
  for (const name in attributes) {
    const value = Reflect.get(attributes, name);
    const isPlain = typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    if (isPlain && name !== skipped) list.add(item, name, value);
  }
}
