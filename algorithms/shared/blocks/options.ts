import { type Attributes, isAttributes } from "../../../core/graph/attributes.ts";
import type { Graph } from "../../../core/graph/graph.ts";
import { type Declarations, settleOptions } from "../../../core/options/options.ts";
import { RUN_HOOKS, RUN_OPTIONS, type RunOptions } from "../../../core/options/run.ts";
import { DIRECTED_OPTION } from "../../../core/readers/options.ts";
import { LEVEL_OPTIONS, type LevelOptions } from "../../../core/result/pick_level.ts";
import { OptionError } from "../../../core/text/errors.ts";
import { option, phrase } from "../../../core/text/message.ts";

/**
 * The options of the methods that find blocks.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { blockModel, type PartitionOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const options: PartitionOptions = { k: 2 };
 * assert.equal((await blockModel(graph, options)).affinity?.length, 2);
 * ```
 */
export interface PartitionOptions extends RunOptions, LevelOptions {
  /** The exact number of communities, up to 1,000. Without it, it is chosen. */
  k?: number;
  /** What is known of the nodes, from `readAttributes`. */
  attributes?: Attributes;
  /** Whether to use the edges' direction. By default it is used if the graph was made with `directed: true`. */
  directed?: boolean;
}

export const PARTITION_OPTIONS: Declarations<Pick<PartitionOptions, "k" | "directed" | keyof LevelOptions>> = {
  k: { type: "integer", min: 1, short: "k", help: "the number of communities (default: chosen)" },
  directed: DIRECTED_OPTION,
  ...LEVEL_OPTIONS,
};

/** Checks a method's options, and fills in the defaults. */
export function settlePartition<Options extends PartitionOptions>(
  graph: Graph,
  declarations: Declarations,
  options: Options,
): Options {
  const settled = settleOptions({ ...declarations, ...RUN_OPTIONS }, options, [...RUN_HOOKS, "attributes"]);
  if (settled.attributes !== undefined && !isAttributes(settled.attributes)) {
    throw new OptionError("bad-option", phrase`${option("attributes")} must be what readAttributes gives.`);
  }
  if (settled.directed && !graph.outWeights) {
    const text = phrase`This graph has lost its edges' direction. Read or make it with ${option("directed", true)}.`;
    throw new OptionError("conflicting-options", text);
  }
  return { ...settled, directed: settled.directed ?? graph.outWeights !== undefined };
}
