import type { Declarations } from "../../core/options.ts";
import { LEVEL_OPTIONS, type LevelOptions } from "../../core/pick_level.ts";
import type { RunOptions } from "../../core/run.ts";

/**
 * The options of `agm`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { agm, type AgmOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const options: AgmOptions = { level: "coarse", k: 2 };
 * assert.deepEqual((await agm(graph, options)).communities.length, 2);
 * ```
 */
export interface AgmOptions extends RunOptions, LevelOptions {
  /** The most communities to return. Without it their number is chosen. */
  k?: number;
  /** `fine`, the default, finds communities of every size. `coarse` finds a few large ones that overlap little. */
  /** Returns tight communities alone, and leaves the other nodes unassigned. */
  tightOnly?: boolean;
}

export const AGM_OPTIONS: Declarations<Omit<AgmOptions, keyof RunOptions>> = {
  k: {
    type: "integer",
    min: 1,
    short: "k",
    help: "the most communities to return (default: as many as the graph supports)",
  },
  ...LEVEL_OPTIONS,
  tightOnly: { type: "flag", default: false, help: "return tight communities alone, leaving other nodes out" },
};
