import type { Declarations, OptionDeclaration } from "../options/options.ts";
import { OptionError } from "../text/errors.ts";
import { option, type Phrase, phrase } from "../text/message.ts";

/**
 * What rows mean as a network. `readGraph` and `graphFromEdges` take these options.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { graphFromEdges, type GraphOptions } from "@coterie/coterie";
 *
 * const options: GraphOptions = { project: "left" };
 * assert.deepEqual(graphFromEdges([["ann", "choir"], ["bob", "choir"]], options).ids, ["ann", "bob"]);
 * ```
 */
export interface GraphOptions {
  /**
   * Whether a pair's rows add up, or it gets the weight of the heaviest, or it counts once at their mean. By default
   * they add up, unless edges are only written both ways.
   */
  repeats?: "sum" | "max" | "once";
  /** Whether sources and targets are separate kinds of node. By default the file or the graph's shape decides. */
  twoMode?: boolean;
  /** The same as `twoMode: false`. */
  oneMode?: boolean;
  /** Keeps one kind of node, linked by what they share: the name of its column, or `left` or `right`. */
  project?: string;
  /** Keeps the edges of at least this weight. */
  minWeight?: number;
  /** Keeps an edge if it is among this many heaviest of either end. */
  nearest?: number;
}

export const GRAPH_OPTIONS: Declarations<GraphOptions> = {
  repeats: {
    type: "choice",
    choices: ["sum", "max", "once"],
    help: "add up a pair's rows, keep the heaviest, or take their mean",
  },
  twoMode: { type: "flag", offUnlessGiven: true, help: "the two columns hold separate kinds of node" },
  oneMode: { type: "flag", offUnlessGiven: true, help: "they hold one kind" },
  project: {
    type: "text",
    placeholder: "COLUMN",
    help: "link the nodes of this column (or left, right) by what they share",
  },
  minWeight: { type: "number", min: 0, max: 1e300, help: "keep the edges of at least this weight" },
  nearest: { type: "integer", min: 1, help: "keep each node's N heaviest edges" },
};

/** The options, with `twoMode` saying what `oneMode` and `project` imply. */
export function settleModes<Options extends GraphOptions & { directed?: boolean }>(options: Options): Options {
  const { twoMode, oneMode, project, directed } = options;
  const conflict = (one: Phrase, other: Phrase) =>
    new OptionError("conflicting-options", phrase`Use either ${one} or ${other}.`);
  if (oneMode && twoMode) throw conflict(option("twoMode"), option("oneMode"));
  if (project === undefined) return oneMode ? { ...options, twoMode: false } : options;
  if (oneMode) throw conflict(option("project"), option("oneMode"));
  if (twoMode === false) throw conflict(option("project"), option("twoMode", false));
  if (directed) throw conflict(option("project"), option("directed"));
  return { ...options, twoMode: true };
}

export const DIRECTED_OPTION: OptionDeclaration = {
  type: "flag",
  help: "whether each edge runs from source to target (default: no)",
};

export const WEIGHT_OPTIONS: Declarations<{ weight?: string; weights?: boolean }> = {
  weight: { type: "text", placeholder: "COLUMN", help: "the column or attribute of weights" },
  weights: { type: "flag", default: true, help: "read every edge as weighing 1" },
};

export function checkWeightOptions({ weight, weights }: { weight?: unknown; weights?: boolean }): void {
  if (weight === undefined || weights !== false) return;
  throw new OptionError("conflicting-options", phrase`Use either ${option("weight")} or ${option("weights", false)}.`);
}
