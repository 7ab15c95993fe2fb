import { OptionError } from "../core/text/errors.ts";
import type { GraphLike } from "../core/graph/graph_like.ts";
import { type OptionDeclaration, settleOptions } from "../core/options/options.ts";
import type { Result } from "../core/result/result.ts";
import { type MethodName, type MethodOptions, METHODS } from "./methods.ts";

/**
 * The options of `detect`: a method, and that method's own.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type DetectOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const options: DetectOptions = { method: "gcdnmf", k: 2 };
 * assert.deepEqual((await detect(graph, options)).method, "gcdnmf");
 * ```
 */
export type DetectOptions = MethodOptions & {
  /** By default `block-model` where `attributes` are given, and `agm` otherwise. */
  method?: MethodName;
};

export const METHOD_OPTION: OptionDeclaration = {
  type: "choice",
  choices: Object.keys(METHODS),
  help: "the method (default: block-model with --attributes, or else agm)",
};

export function chosenMethod({ method, attributes }: { method?: MethodName; attributes?: unknown }): MethodName {
  return settleOptions({ method: METHOD_OPTION }, { method }).method ??
    (attributes === undefined ? "agm" : "block-model");
}

/**
 * Finds a graph's communities at each level that it has, overlaps included. It needs no option: the levels and the
 * number of communities are chosen. With `attributes`, it puts each node in the one community that explains both its
 * links and those.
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
export async function detect(
  graph: GraphLike,
  { method, attributes, ...options }: DetectOptions = {},
): Promise<Result> {
  const name = chosenMethod({ method, attributes });
  if (attributes !== undefined && !METHODS[name].partitions) {
    throw new OptionError(
      "todo",
      `The method ${name} uses no attributes. Use block-model or gcdnmf, or leave them out.`,
    );
  }
  if ("directed" in options && !METHODS[name].partitions) {
    throw new OptionError(
      "todo",
      `The method ${name} ignores direction. Use block-model or gcdnmf, or leave out "directed".`,
    );
  }
  const run = await METHODS[name].load();
  return await run(graph, attributes === undefined ? options : { ...options, attributes });
}
