import { checkOptions, hasFields, isFunction, optional, shaped, wrongArgument } from "../options/arguments.ts";
import { type Declarations, pick, settleOptions } from "../options/options.ts";
import { OptionError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { TIME_OPTIONS, type TimeOptions } from "../time/options.ts";
import { type CytoscapeGraph, fromCytoscape } from "./cytoscape.ts";
import { hasDeferredIds } from "./deferred_ids.ts";
import type { Graph } from "./graph.ts";
import { copyGraph, type GraphologyGraph } from "./graphology.ts";
import { checkWeightOptions, DIRECTED_OPTION, WEIGHT_OPTIONS } from "./options.ts";

/**
 * What every function takes as a graph: Coterie's own, graphology's or Cytoscape.js's.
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
export type GraphLike = Graph | GraphologyGraph | CytoscapeGraph;

/**
 * Which attribute of another library's edges has their weights.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type WeightOptions } from "@coterie/coterie";
 *
 * const options: WeightOptions = { weight: "shade" };
 * const result = await detect([{ data: { source: "oak", target: "elm", shade: 2 } }], options);
 * assert.equal(result.treatment.weights, "used");
 * ```
 */
export interface WeightOptions {
  /** The attribute, which is `weight` by default. An edge without it weighs 1. `null` is as `weights: false`. */
  weight?: string | null;
  /** With `false`, every edge weighs 1. */
  weights?: boolean;
}

type CopyOptions = WeightOptions & TimeOptions & { directed?: boolean };

const COPY_OPTIONS: Declarations<CopyOptions> = { ...WEIGHT_OPTIONS, ...TIME_OPTIONS, directed: DIRECTED_OPTION };

const isGraphology = shaped({ forEachNode: isFunction, forEachEdge: isFunction });
const isOwn = shaped({
  offsets: ArrayBuffer.isView,
  neighbours: ArrayBuffer.isView,
  weights: optional(ArrayBuffer.isView),
  outWeights: optional(ArrayBuffer.isView),
  counts: hasFields,
});

export function isOwnGraph(value: unknown): value is Graph {
  return isOwn(value) && (hasDeferredIds(value as Graph) || Array.isArray((value as Graph).ids));
}

/** Another library's graph, behind graphology's interface. */
export function foreignGraph(value: unknown): GraphologyGraph | undefined {
  return isGraphology(value) ? value as GraphologyGraph : fromCytoscape(value);
}

export function isGraphLike(value: unknown): value is GraphLike {
  return isOwnGraph(value) || foreignGraph(value) !== undefined;
}

/**
 * Copies a graph of graphology or Cytoscape.js, as any function would that is given one. Use it to choose the weights
 * for all functions, or to copy only once. `directed` keeps the edges' direction, and `time` their times.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { info, toGraph } from "@coterie/coterie";
 *
 * const graph = toGraph([{ data: { source: "oak", target: "elm", shade: 2 } }], { weight: "shade" });
 * assert.deepEqual([info(graph).edges, graph.weights![0]], [1, 2]);
 * ```
 */
export function toGraph(network: GraphLike, options: WeightOptions & TimeOptions & { directed?: boolean } = {}): Graph {
  const given = checkOptions(options).weight === null ? { ...options, weights: false } : options;
  const { weights, ...settled } = settleOptions(COPY_OPTIONS, given), weight = settled.weight ?? undefined;
  checkWeightOptions({ weight, weights });
  if (isOwnGraph(network)) {
    if (weight === undefined && weights) return network;
    const problem = phrase`${weights ? option("weight") : option("weights", false)} is for another library's graph`;
    throw new OptionError("conflicting-options", phrase`${problem}. For a file, give it to readGraph.`);
  }
  const graph = foreignGraph(network);
  if (graph) return copyGraph(graph, { ...settled, weight: weights ? weight : null });
  throw wrongArgument(
    "a graph: what readGraph resolves to, or one of graphFromEdges, graphology or Cytoscape.js",
    network,
  );
}

/** The graph itself, or a copy of another library's, which keeps its edges' direction if `directed` is set. */
export function asGraph(network: GraphLike, directed?: boolean, options: object = {}): Graph {
  return toGraph(network, { ...pick(options, COPY_OPTIONS), directed });
}
