import { checkOptions, cited, isId, isIterable, wrongArgument } from "../options/arguments.ts";
import { LIMITS } from "../options/limits.ts";
import { pick, settleOptions } from "../options/options.ts";
import { InputError, OptionError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { TIME_OPTIONS, type TimeOptions } from "../time/options.ts";
import { GivenTimes } from "../time/given_times.ts";
import type { Graph } from "./graph.ts";
import { GraphBuilder } from "./graph_builder.ts";
import { GRAPH_OPTIONS, type GraphOptions, settleModes } from "./options.ts";
import { reshape } from "./reshape.ts";

/**
 * A node's id. A number stands for its text, so `7` and `"7"` are one node and `"007"` is another.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { graphFromEdges, type NodeId } from "@coterie/coterie";
 *
 * const nodes: NodeId[] = [7, "7", "007"];
 * assert.deepEqual(graphFromEdges([], { nodes }).ids, ["7", "007"]);
 * ```
 */
export type NodeId = string | number | bigint;

/**
 * Two ends and perhaps a weight, as an array or an object. An object may have a time too.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Edge, graphFromEdges } from "@coterie/coterie";
 *
 * const edges: Edge[] = [["a", "b", 2], { source: "b", target: "c" }];
 * assert.deepEqual(graphFromEdges(edges).counts.edges, 2);
 * ```
 */
export type Edge =
  | readonly [source: NodeId, target: NodeId, weight?: number]
  | readonly NodeId[]
  | { source: NodeId; target: NodeId; weight?: number; time?: Date | string | number };

/**
 * Makes a graph from edges in any order. Self-loops are dropped, and repeated edges add up, unless edges are only
 * given both ways. An edge without a weight weighs 1, and one whose weight is not positive is no link. `nodes` adds
 * nodes that may have no edge, and `directed` keeps the edges' direction for the methods that can use it. If the
 * edges have a field `time`, or the field that the option `time` names, the graph keeps them as a log.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { graphFromEdges } from "@coterie/coterie";
 *
 * const graph = graphFromEdges([["oak", "elm", 2.5], { source: "elm", target: "fir" }], { nodes: ["yew"] });
 * assert.deepEqual(graph.ids, ["elm", "fir", "oak", "yew"]);
 * assert.equal(graph.counts.edges, 2);
 * ```
 */
export function graphFromEdges(
  edges: Iterable<Edge>,
  given: GraphOptions & TimeOptions & { nodes?: Iterable<NodeId>; directed?: boolean } = {},
): Graph {
  const { nodes = [], directed } = checkOptions(given);
  if (!isIterable(edges)) {
    throw wrongArgument("edges: a list of pairs, or of objects with a source and a target", edges);
  }
  if (!isIterable(nodes)) throw new OptionError("bad-option", phrase`${option("nodes")} must be a list of node ids.`);
  const options = settleModes({ ...settleOptions<GraphOptions>(GRAPH_OPTIONS, pick(given, GRAPH_OPTIONS)), directed });
  const timing = settleOptions<TimeOptions>(TIME_OPTIONS, pick(given, TIME_OPTIONS));
  const builder = new GraphBuilder(directed), times = new GivenTimes(timing);
  const refusal = (problem: string) => new InputError("bad-value", `Edge ${builder.rows + 1}: ${problem}`);
  const code = (id: unknown, refuse: (problem: string) => InputError): number => {
    const text = isId(id) ? `${id}` : "";
    if (text !== "") return builder.ids.code(text);
    throw refuse(`an id must be a number or some text, not ${id === "" ? "empty" : cited(id)}.`);
  };
  for (const edge of edges) {
    const { source, target, weight } = Array.isArray(edge)
      ? { source: edge[0], target: edge[1], weight: edge[2] }
      : (edge ?? {}) as Record<string, unknown>;
    times.add(edge);
    builder.addEdge(code(source, refusal), code(target, refusal), checkWeight(weight, refusal));
  }
  const nodeRefusal = (problem: string) => new InputError("bad-value", phrase`In ${option("nodes")}: ${problem}`);
  for (const id of nodes) builder.addNode(code(id, nodeRefusal));
  builder.times = times.finish();
  return reshape(builder.build({ ...options, every: timing.every }), options, LIMITS.edges);
}

/** The weight that a program gave, or 1 if it gave none. A negative one becomes 0, which is no link. */
export function checkWeight(weight: unknown, refuse: (problem: string) => InputError): number {
  if (weight === undefined) return 1;
  if (typeof weight === "number" && Number.isFinite(weight)) return Math.max(weight, 0);
  throw refuse(`a weight must be a finite number, not ${cited(weight)}.`);
}
