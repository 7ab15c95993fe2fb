import type { Graph } from "../core/graph.ts";
import { type OptionDeclaration, settleOptions } from "../core/options.ts";
import type { Result } from "../core/result.ts";
import { type MethodName, type MethodOptions, METHODS } from "./methods.ts";

/** The options of `detect`: a method, and that method's own. */
export type DetectOptions = MethodOptions & {
  /** `agm` by default. */
  method?: MethodName;
};

export const METHOD_OPTION: OptionDeclaration = {
  type: "choice",
  choices: Object.keys(METHODS),
  default: "agm",
  help: "the method",
};

/**
 * Finds a graph's communities, overlaps included. It needs no option: the number of communities is chosen.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const { communities } = await detect(graph);
 * assert.deepEqual(communities.map(({ members }) => members), [["a", "b", "c"], ["x", "y", "z"]]);
 * ```
 */
export async function detect(graph: Graph, { method, ...options }: DetectOptions = {}): Promise<Result> {
  const run = await METHODS[settleOptions({ method: METHOD_OPTION }, { method }).method!].load();
  return await run(graph, options);
}
