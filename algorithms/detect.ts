import { asGraph, type GraphLike, type WeightOptions } from "../core/graph/graph_like.ts";
import { WEIGHT_OPTIONS } from "../core/graph/options.ts";
import { checkOptions } from "../core/options/arguments.ts";
import { checkKnown, eitherValue, type OptionDeclaration, settleOptions } from "../core/options/options.ts";
import { RUN_HOOKS, RUN_OPTIONS } from "../core/options/run.ts";
import type { Result } from "../core/result/result.ts";
import { OptionError } from "../core/text/errors.ts";
import { option, phrase } from "../core/text/message.ts";
import { analyse, ANALYSES, type AnalysisOptions, type Fit, type Refit } from "./analyses.ts";
import { METHOD_NAMES, type MethodName, type MethodOptions, METHODS, takesOption } from "./methods.ts";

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
export type DetectOptions = MethodOptions & AnalysisOptions & WeightOptions & {
  /** By default `block-model` where `attributes` are given, and `agm` otherwise. */
  method?: MethodName;
};

export const METHOD_OPTION: OptionDeclaration = {
  type: "choice",
  choices: METHOD_NAMES,
  help: phrase`the method (default: block-model with ${option("attributes")}, or else agm)`,
};

type MethodChoice = { method?: MethodName; attributes?: unknown };

export function chosenMethod({ method, attributes }: MethodChoice): MethodName {
  settleOptions({ method: METHOD_OPTION }, { method });
  return method ?? (attributes === undefined ? "agm" : "block-model");
}

/**
 * Finds a graph's communities at each level that it has, overlaps included. It needs no option: the levels and the
 * number of communities are chosen. With `attributes`, it finds the communities that explain both the nodes'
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
export async function detect(network: GraphLike, given: DetectOptions = {}): Promise<Result> {
  const method = checkOptionNames(given), { method: _, attributes, weight, weights, ...options } = given;
  const graph = asGraph(network, options.directed, given);
  const { load, refit: quickly } = METHODS[method], run = await load();
  const own = Object.fromEntries(
    Object.entries({ ...options, attributes }).filter(([name, value]) => {
      return !ANALYSES.includes(name) && (name !== "attributes" || value !== undefined);
    }),
  );
  const fit: Fit = (graph, changes) => run(graph, { ...own, ...changes });
  const refit: Refit = (graph, changes) => (quickly ?? run)(graph, { ...own, ...changes });
  const result = await analyse(graph, fit, refit, { ...options, method });
  // With this, a writer that is given the same graph copies it the same way.
  if (weights === false || weight === null) result.options.weights = false;
  else if (weight !== undefined) result.options.weight = weight;
  return result;
}

/** Refuses an option that neither `detect` with the chosen method takes nor its caller, and returns that method. */
export function checkOptionNames(given: DetectOptions, callers: string[] = []): MethodName {
  const { attributes, ...others } = checkOptions(given), method = chosenMethod(given);
  if (attributes !== undefined) checkMethodTakes(given, "attributes");
  if ("directed" in others) checkMethodTakes(given, "directed");
  const ofTable = takesOption(method, "attributes") ? ["attributes"] : [];
  const declared = Object.keys({ ...WEIGHT_OPTIONS, ...METHODS[method].options, ...RUN_OPTIONS });
  checkKnown(others, [...callers, "method", ...ofTable, ...declared, ...RUN_HOOKS, ...ANALYSES]);
  return method;
}

/** Refuses an option that only other methods take, and names them. */
export function checkMethodTakes(choice: MethodChoice, name: string): void {
  const takers = METHOD_NAMES.filter((method) => takesOption(method, name));
  if (takers.length === 0 || takers.includes(chosenMethod(choice))) return;
  const verb = choice.method === undefined && choice.attributes === undefined ? "Add" : "Leave it out, or use";
  const text = phrase`${option(name)} belongs to another method. ${verb} ${eitherValue("method", takers)}.`;
  throw new OptionError("conflicting-options", text);
}
