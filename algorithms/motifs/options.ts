import type { NodeId } from "../../core/graph/graph_from_edges.ts";
import type { Declarations } from "../../core/options/options.ts";
import type { RunOptions } from "../../core/options/run.ts";
import type { Cover } from "../../core/result/given_cover.ts";
import { LEVEL_OPTIONS } from "../../core/result/pick_level.ts";
import type { LevelName } from "../../core/result/result.ts";

/**
 * The options of `motifs`. The seed decides only what is sampled.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type MotifOptions, motifs, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\n");
 * const options: MotifOptions = { size: 3 };
 * assert.equal((await motifs(graph, options)).cliques[4], undefined);
 * ```
 */
export interface MotifOptions extends RunOptions {
  /** The largest cliques to count, from 2 to 6. 6 by default. */
  size?: number;
  /** How much work exact counts may take, from 0 to 1,000. 1, the default, allows some seconds. */
  effort?: number;
  /** Communities to relate the cliques to: a result, a cover from `readCover`, or lists of ids. */
  communities?: Cover | readonly (readonly NodeId[])[];
  /** Which of their levels to use. The last, and so the finest, by default. */
  level?: LevelName;
}

export const MOTIF_OPTIONS: Declarations<Pick<MotifOptions, "size" | "effort" | "level">> = {
  size: { type: "integer", min: 2, max: 6, default: 6, help: "the largest cliques to count" },
  effort: { type: "number", min: 0, max: 1000, default: 1, help: "raise it to count exactly what would be estimated" },
  level: { ...LEVEL_OPTIONS.level!, help: "the level of the communities to use (default: the finest)" },
};
