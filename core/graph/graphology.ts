import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { listedBriefly, quoted } from "../text/wording.ts";
import { GivenTimes } from "../time/given_times.ts";
import type { TimeOptions } from "../time/options.ts";
import type { Graph } from "./graph.ts";
import { GraphBuilder } from "./graph_builder.ts";
import { checkWeight } from "./graph_from_edges.ts";
import type { PropertyList } from "./properties.ts";

/**
 * The part of a graphology graph that is used. Its nodes' keys are the ids, and its edges' `weight` the weights. Other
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
  /** Only `assign` calls this. */
  setNodeAttribute?(key: string, name: string, value: unknown): unknown;
}

/** Copies a graph. `weight` is the attribute that has the weights, or `null` for none. */
export function copyGraph(
  graph: GraphologyGraph,
  { directed, weight: named, ...timing }: TimeOptions & { directed?: boolean; weight?: string | null },
): Graph {
  const builder = new GraphBuilder(directed), places = new Map<string, number>();
  const times = (timing.time ?? timing.every) === undefined ? undefined : new GivenTimes(timing);
  const attribute = named === undefined ? "weight" : named, names = new Set<string>();
  graph.forEachNode((key, attributes) => {
    if (key === "") throw new InputError("bad-value", "A node's key is empty. Give it a name.");
    addProperties(builder.nodeProperties, places.size, attributes);
    places.set(key, places.size);
  });
  graph.forEachEdge((_key, attributes, source, target, _ofSource, _ofTarget, undirected) => {
    const refuse = (problem: string) => {
      const edge = `Edge from ${quoted(source)} to ${quoted(target)}`;
      return new InputError("bad-value", phrase`${edge}: ${problem} Correct it, or use ${option("weights", false)}.`);
    };
    if (named && !names.has(named)) { for (const name in attributes) names.add(name); }
    const weight = checkWeight(
      attribute === null ? undefined : Reflect.get(attributes, attribute) ?? undefined,
      refuse,
    );
    addProperties(builder.edgeProperties, builder.rows, attributes, attribute);
    times?.add(attributes);
    builder.addEdge(places.get(source)!, places.get(target)!, weight);
    if (undirected) builder.markMutual();
  });
  if (named && builder.rows > 0 && !names.has(named)) {
    const problem = `No edge has the attribute ${quoted(named)}. They have ${listedBriefly([...names], 8) || "none"}.`;
    throw new InputError("not-found", phrase`${problem} Correct ${option("weight")}, or leave it out.`);
  }
  builder.rename([...places.keys()]);
  builder.times = times?.finish();
  return builder.build();
}

function addProperties(list: PropertyList, item: number, attributes: object, skipped?: string | null): void {
  for (const name in attributes) {
    const value = Reflect.get(attributes, name);
    const isPlain = typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    if (isPlain && name !== skipped) list.add(item, name, value);
  }
}
