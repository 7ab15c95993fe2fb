import { settleOptions } from "../options/options.ts";
import { checkResult } from "./check_result.ts";
import { LEVEL_OPTIONS, type LevelOptions, pickLevel } from "./pick_level.ts";
import type { Result } from "./result.ts";

/**
 * The number of each node's strongest community in the main level, or in `level`, by the node's id. A node that is in
 * none has `null`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { communityMap, detect, graphFromEdges } from "@coterie/coterie";
 *
 * const result = await detect(graphFromEdges([["oak", "elm"]], { nodes: ["yew"] }));
 * assert.deepEqual(communityMap(result), { elm: 1, oak: 1, yew: null });
 * ```
 */
export function communityMap(result: Result, options: Pick<LevelOptions, "level"> = {}): Record<string, number | null> {
  checkResult(result);
  const { level } = settleOptions({ level: LEVEL_OPTIONS.level }, options);
  const { communities, unassigned } = pickLevel(result, { level, partition: true });
  return Object.fromEntries([
    ...communities.flatMap(({ id, members }) => members.map((node) => [node, id])),
    ...unassigned.map((node) => [node, null]),
  ]);
}
