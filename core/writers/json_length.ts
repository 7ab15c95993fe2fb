import type { Graph } from "../graph/graph.ts";
import { LONGEST_DOCUMENT } from "../options/limits.ts";
import type { PropertyValue } from "../graph/properties.ts";
import type { Result } from "../result/result.ts";

/** Whether a result, with its graph if that is given, is short enough to be read back. The graph may take up half. */
export function fitsInJson(result: Result, graph?: Graph): boolean {
  const ofGraph = graph ? lengthOfGraph(graph) : 0;
  return ofGraph < LONGEST_DOCUMENT / 2 && ofGraph + lengthOfResult(result) < LONGEST_DOCUMENT;
}

function lengthOfResult({ communities, unassigned }: Result): number {
  return communities.reduce((sum, { members }) => sum + 100 + lengthOf(members), lengthOf(unassigned));
}

function lengthOfGraph({ ids, counts, weights, outWeights, nodeProperties, edgeProperties }: Graph): number {
  const edges = counts.edges * (outWeights ? 2 : 1) * (2 * `${ids.length},`.length + (weights ? 20 : 0));
  return edges + lengthOf(ids) + lengthOf(nodeProperties?.values) + lengthOf(edgeProperties?.values);
}

/** Each value counts with its quotes, its comma and a number that goes with it: its strength or its place. */
function lengthOf(values: readonly PropertyValue[] = []): number {
  return values.reduce<number>((sum, value) => sum + 12 + (typeof value === "string" ? value.length : 18), 0);
}
