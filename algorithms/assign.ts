import type { CytoscapeGraph } from "../core/graph/cytoscape.ts";
import { foreignGraph } from "../core/graph/graph_like.ts";
import type { GraphologyGraph } from "../core/graph/graphology.ts";
import { wrongArgument } from "../core/options/arguments.ts";
import { type Declarations, pick, settleOptions } from "../core/options/options.ts";
import { communityMap } from "../core/result/community_map.ts";
import type { Result } from "../core/result/result.ts";
import { checkOptionNames, detect, type DetectOptions } from "./detect.ts";

/**
 * The options of `assign`: those of `detect`, and where to write.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { assign, type AssignOptions } from "@coterie/coterie";
 *
 * const oak = { data: { id: "oak" } }, options: AssignOptions = { communityAttribute: "grove" };
 * await assign([oak, { data: { source: "oak", target: "elm" } }], options);
 * assert.deepEqual(oak.data, { id: "oak", grove: 1 });
 * ```
 */
export type AssignOptions = DetectOptions & {
  /** The attribute that gets the community's number. `community` by default. */
  communityAttribute?: string;
};

const ASSIGN_OPTIONS: Declarations = {
  communityAttribute: { type: "text", placeholder: "NAME", default: "community", help: "the attribute to write" },
};

/**
 * Runs `detect` on a graph of graphology or Cytoscape.js, and gives each node the attribute `community`: the number of
 * its strongest community in the main level, or in `level`, or `null` if it is in none. It resolves to the result.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { UndirectedGraph } from "npm:graphology@0.26.0";
 * import { assign } from "@coterie/coterie";
 *
 * const graph = new UndirectedGraph();
 * graph.mergeEdge("oak", "elm", { shade: 2 });
 * await assign(graph, { weight: "shade" });
 * assert.equal(graph.getNodeAttribute("oak", "community"), 1);
 * ```
 */
export async function assign(network: GraphologyGraph | CytoscapeGraph, options: AssignOptions = {}): Promise<Result> {
  checkOptionNames(options, Object.keys(ASSIGN_OPTIONS));
  const { communityAttribute: _, ...detecting } = options, graph = foreignGraph(network);
  const { communityAttribute } = settleOptions(ASSIGN_OPTIONS, pick(options, ASSIGN_OPTIONS));
  if (!graph?.setNodeAttribute) {
    throw wrongArgument(
      "a graph of graphology or Cytoscape.js to write to (for others there is communityMap)",
      network,
    );
  }
  const result = await detect(graph, detecting), communities = communityMap(result);
  // The graph may have changed during the fit.
  graph.forEachNode((key) => {
    graph.setNodeAttribute!(key, communityAttribute!, Object.hasOwn(communities, key) ? communities[key] : null);
  });
  return result;
}
