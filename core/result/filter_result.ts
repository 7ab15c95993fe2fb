import { type Declarations, settleOptions } from "../options/options.ts";
import { narrowResult, withMembersWhere } from "./narrow_result.ts";
import { LEVEL_OPTIONS, type LevelOptions, pickLevel } from "./pick_level.ts";
import type { Community, Result } from "./result.ts";

/**
 * The options of `filterResult`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type FilterOptions, filterResult, readGraph } from "@coterie/coterie";
 *
 * const result = await detect(await readGraph("a b\nb c\nc a\n"));
 * const options: FilterOptions = { minSize: 4 };
 * assert.deepEqual(filterResult(result, options).communities, []);
 * ```
 */
export interface FilterOptions extends LevelOptions {
  /** Leaves out the memberships that are weaker than this. 0 by default. */
  threshold?: number;
  /** Then leaves out the communities of fewer members than this. 1 by default. */
  minSize?: number;
}

export const FILTER_OPTIONS: Declarations<FilterOptions> = {
  ...LEVEL_OPTIONS,
  threshold: { type: "number", min: 0, max: 1e9, default: 0, help: "leave out memberships of a lower strength" },
  minSize: { type: "integer", min: 1, default: 1, help: "then leave out communities with fewer members" },
};

/**
 * One level of a result, a partition, or a result without its weak memberships and small communities, with no new fit.
 * Levels and communities keep their numbers, a community that becomes a copy of an earlier one in its level goes, and a
 * node that loses all its communities is unassigned.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, filterResult, readGraph } from "@coterie/coterie";
 *
 * const result = await detect(await readGraph("a b\nb c\nc a\nx y\n"));
 * assert.deepEqual(filterResult(result, { minSize: 3 }).unassigned, ["x", "y"]);
 * ```
 */
export function filterResult(result: Result, options: FilterOptions = {}): Result {
  const { threshold = 0, minSize = 1, level, partition } = settleOptions(FILTER_OPTIONS, options);
  const picked = pickLevel(result, { level, partition }), isThinned = threshold > 0 || minSize > 1;
  if (picked === result && !isThinned) return result;
  const kept = isThinned
    ? narrowResult(picked, picked.levels, thinned(picked.communities, threshold, minSize))
    : picked;
  const earlier = result.filter;
  const filter = {
    ...(level !== undefined && { level }),
    ...(partition && { partition }),
    // A level that was picked before is the only one that could be picked now.
    ...earlier,
    threshold: Math.max(threshold, earlier?.threshold ?? 0),
    minSize: Math.max(minSize, earlier?.minSize ?? 1),
  };
  return { ...kept, filter };
}

/** The communities without their weak members, if they are then large enough and no copy of another in their level. */
function thinned(communities: Community[], threshold: number, minSize: number): Community[] {
  const seen = new Set<string>();
  return communities.flatMap((whole) => {
    const community = withMembersWhere(whole, (at) => whole.strengths[at] >= threshold);
    const key = JSON.stringify([community.level, community.members.toSorted()]);
    if (community.members.length < minSize || seen.has(key)) return [];
    seen.add(key);
    return [community];
  });
}
