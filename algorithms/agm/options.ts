import type { Declarations } from "../../core/options/options.ts";
import type { RunOptions } from "../../core/options/run.ts";
import { LEVEL_OPTIONS, type LevelOptions } from "../../core/result/pick_level.ts";

/**
 * The options of `agm`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { agm, type AgmOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const options: AgmOptions = { k: 2, partition: true };
 * assert.deepEqual((await agm(graph, options)).communities.length, 2);
 * ```
 */
export interface AgmOptions extends RunOptions, LevelOptions {
  /** Gives one level of at most this many communities, and of exactly this many where the graph can be so divided. */
  k?: number;
  /** Returns the fine level's tight communities alone, and leaves the other nodes unassigned. */
  tightOnly?: boolean;
}

export const AGM_OPTIONS: Declarations<Omit<AgmOptions, keyof RunOptions>> = {
  k: {
    type: "integer",
    min: 1,
    short: "k",
    help: "one level of this many communities, or fewer if the graph has no more",
  },
  ...LEVEL_OPTIONS,
  tightOnly: { type: "flag", default: false, help: "return tight communities alone, leaving other nodes out" },
};
