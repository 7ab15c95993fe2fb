import type { Declarations } from "../../core/options/options.ts";
import type { RunOptions } from "../../core/options/run.ts";
import { LEVEL_OPTIONS, type LevelOptions } from "../../core/result/pick_level.ts";

/**
 * The options of `leiden`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { leiden, type LeidenOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nc x\nx y\ny z\nz x\n");
 * const options: LeidenOptions = { resolution: 0.1 };
 * assert.equal((await leiden(graph, options)).communities.length, 1);
 * ```
 */
export interface LeidenOptions extends RunOptions, LevelOptions {
  /** The γ of modularity. A higher one gives more and smaller communities. 1 by default. */
  resolution?: number;
}

export const LEIDEN_OPTIONS: Declarations<Omit<LeidenOptions, keyof RunOptions>> = {
  ...LEVEL_OPTIONS,
  resolution: { type: "number", min: 0, max: 1e6, default: 1, help: "higher gives more and smaller communities" },
};
