import type { Message } from "../text/message.ts";
import type { Every } from "../time/options.ts";
import type { GraphOptions } from "./options.ts";
import type { Properties } from "./properties.ts";

/**
 * What a graph holds, and what was dropped or merged to make it simple and undirected.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type GraphCounts, readGraph } from "@coterie/coterie";
 *
 * const { edges, selfLoops }: GraphCounts = (await readGraph("a b\nb b\n")).counts;
 * assert.deepEqual([edges, selfLoops], [1, 1]);
 * ```
 */
export interface GraphCounts {
  /** Every node mentioned. */
  nodes: number;
  /** Distinct unordered pairs of different nodes. */
  edges: number;
  /** Nodes with no edge of positive weight. */
  isolatedNodes: number;
  /** Rows from a node to itself. They are dropped. */
  selfLoops: number;
  /** Rows that repeat a pair: in either direction, unless that was kept. */
  repeatedEdges: number;
  /** Edges whose weight is 0. They are counted in `edges`, but a fit takes them as no edge. */
  zeroWeightEdges: number;
}

/**
 * What was decided in reading a file.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph, type Reading } from "@coterie/coterie";
 *
 * const { decisions }: Reading = (await readGraph("a;b\n")).reading!;
 * assert.ok(decisions.includes("semicolon-separated"));
 * ```
 */
export interface Reading {
  /** The format's name, such as `edges` or `graphml`. */
  format: string;
  gzipped: boolean;
  encoding: string;
  /** Each decision as a short phrase for people, such as `comma-separated`. */
  decisions: string[];
  /** What may be a slip in the file, though it can be read. Whole sentences. */
  warnings: string[];
  /** The same two lists as data, with codes. */
  messages: { decisions: Message[]; warnings: Message[] };
}

/**
 * The two kinds of node of a two-mode graph.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { graphFromEdges, type Modes } from "@coterie/coterie";
 *
 * const { names, sides }: Modes = graphFromEdges([["ann", "choir"]], { twoMode: true }).modes!;
 * assert.deepEqual([...sides].map((side) => names[side]), ["left", "right"]);
 * ```
 */
export interface Modes {
  /** What the kinds are called: the names of their columns, or else `left` and `right`. */
  readonly names: readonly [string, string];
  /** Each node's kind, as its place in `names`. */
  readonly sides: Uint8Array;
}

/**
 * The rows that a graph was made of, with their times. `detect` makes each period's graph from these.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Log, readGraph } from "@coterie/coterie";
 *
 * const { times }: Log = (await readGraph("7 a b\n9 a b\n", { time: 1 })).log!;
 * assert.deepEqual(times.values.toSorted(), Float64Array.of(7, 9));
 * ```
 */
export interface Log {
  /** The nodes and their kinds, before any projection. */
  readonly ids: readonly string[];
  readonly modes?: Modes;
  /** Row i runs from node `ends[2i]` to node `ends[2i + 1]`. */
  readonly ends: Int32Array;
  readonly weights?: Float64Array;
  /** Milliseconds since 1970 if they `areDates`, and else the numbers as they were written. */
  readonly times: { readonly values: Float64Array; readonly areDates: boolean };
  /** If direction was kept: 1 for each row that has none. */
  readonly isMutual?: Uint8Array;
  /** What became of repeated rows. If absent, those of each direction were added up and the heavier sum kept. */
  readonly repeats?: GraphOptions["repeats"];
  readonly shaping: Pick<GraphOptions, "project" | "minWeight" | "nearest">;
  /** The length of a period, if it was given with the rows. */
  readonly every?: Every;
}

/**
 * A simple, undirected graph in compressed sparse rows. It depends on the set of edges alone, not on their order.
 * Make one with `readGraph` or `graphFromEdges`, and do not change it.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Graph, readGraph } from "@coterie/coterie";
 *
 * const { ids, offsets, neighbours }: Graph = await readGraph("a b\nb c\n");
 * assert.deepEqual([...neighbours.subarray(offsets[1], offsets[2])].map((node) => ids[node]), ["a", "c"]);
 * ```
 */
export interface Graph {
  /** Node i's id. Whole numbers without a sign or leading zero come first, by value; then other ids by code unit. */
  readonly ids: readonly string[];
  /** Node i's entries in `neighbours` and `weights` are `offsets[i]` to `offsets[i + 1]`. */
  readonly offsets: Int32Array;
  /** Each node's neighbours, ascending. An edge stands under both its ends. */
  readonly neighbours: Int32Array;
  /** Finite and not negative. Absent if all would be 1. If direction was kept, that of the heavier way. */
  readonly weights?: Float64Array;
  /** If direction was kept: for each entry, the weight of the edge from the node to that neighbour, or 0 for none. */
  readonly outWeights?: Float64Array;
  /** What the file says of each node, beside its name. */
  readonly nodeProperties?: Properties;
  /** What it says of each edge, by entry: that under the source if direction was kept, and else under the lower end. */
  readonly edgeProperties?: Properties;
  /** Present if there are two kinds of node, and every edge joins one of each. */
  readonly modes?: Modes;
  /**
   * How repeated rows became one edge, unless the heaviest was kept. With `summed-each-way`, the rows of each direction
   * were added up, and the heavier direction kept.
   */
  readonly repeats?: "summed" | "summed-each-way" | "averaged";
  readonly counts: GraphCounts;
  /** Present if the rows had times. */
  readonly log?: Log;
  /** From a saved result with a timeline: what makes each period's graph, by its label. */
  readonly periods?: ReadonlyMap<string, () => Graph>;
  /** Absent unless the graph came from a file. */
  readonly reading?: Reading;
}
