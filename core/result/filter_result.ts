import type { NodeId } from "../graph/graph_from_edges.ts";
import { type Declarations, settleOptions } from "../options/options.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { keepAround } from "./around.ts";
import { checkResult } from "./check_result.ts";
import { narrowResult, withMembersWhere } from "./narrow_result.ts";
import { numberMembers } from "./number_members.ts";
import { heldMembers, heldStrengths } from "./packed_community.ts";
import { narrowTimeline } from "./periods.ts";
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
  /** Of a result with `resample`, leaves out the communities of a lower stability. */
  minStability?: number;
  /** And the memberships of a lower confidence. */
  minConfidence?: number;
  /** Last, keeps only the communities around these nodes, the best match first. */
  around?: readonly NodeId[];
}

export const FILTER_OPTIONS: Declarations<FilterOptions> = {
  ...LEVEL_OPTIONS,
  threshold: { type: "number", min: 0, max: 1e9, default: 0, help: "leave out memberships of a lower strength" },
  minSize: { type: "integer", min: 1, default: 1, help: "then leave out communities with fewer members" },
  minStability: { type: "number", min: 0, max: 1, help: "leave out communities of a lower stability" },
  minConfidence: { type: "number", min: 0, max: 1, help: "leave out memberships of a lower confidence" },
  around: { type: "ids", placeholder: "A,B", help: "keep only the communities that hold these nodes, the best first" },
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
  const { level, partition, around, ...least } = settleOptions(FILTER_OPTIONS, options);
  const { threshold = 0, minSize = 1, minStability, minConfidence } = least;
  const byRefits = (["minStability", "minConfidence"] as const).filter((name) => least[name]);
  checkResult(result, ["levels"]);
  // Only a result that loses its main level, or was resampled, is asked for more.
  if (byRefits.length > 0 || level !== undefined || !result.levels.some(({ main }) => main)) checkResult(result);
  if (byRefits.length > 0 && result.options.resample === undefined) {
    const remedy = phrase`Find the communities again with ${option("resample", 20)}, or leave it out.`;
    throw new InputError("unsuitable", phrase`${option(byRefits[0])} needs a result that was resampled. ${remedy}`);
  }
  if (byRefits.length > 0 && result.timeline) {
    const remedy = phrase`Add ${option("period", "whole")}, or leave it out.`;
    throw new InputError("unsuitable", phrase`${option(byRefits[0])} was measured on the whole log alone. ${remedy}`);
  }
  const picked = pickLevel(result, { level, partition }),
    isThinned = threshold > 0 || minSize > 1 || byRefits.length > 0;
  if (picked === result && !isThinned && !around) return result;
  const kept = isThinned ? narrowResult(picked, picked.levels, thinned(picked.communities, least)) : picked;
  const near = around && keepAround(kept, around), earlier = result.filter;
  const filter = {
    ...(level !== undefined && { level }),
    ...(partition && { partition }),
    // A level that was picked before is the only one that could be picked now.
    ...earlier,
    threshold: Math.max(threshold, earlier?.threshold ?? 0),
    minSize: Math.max(minSize, earlier?.minSize ?? 1),
    ...(minStability && { minStability: Math.max(minStability, earlier?.minStability ?? 0) }),
    ...(minConfidence && { minConfidence: Math.max(minConfidence, earlier?.minConfidence ?? 0) }),
    ...(near && { around: near.asked }),
  };
  const asked = near && new Set(near.asked);
  const timeline = result.timeline && narrowTimeline(result.timeline, ({ communities }) => {
    return thinned(communities, least).filter(({ members }) => !asked || members.some((id) => asked.has(id)));
  }, asked);
  return { ...near?.result ?? kept, ...(timeline && { timeline }), filter };
}

/** The communities without their weak members, if they are then large enough and no copy of another in their level. */
function thinned(communities: Community[], least: FilterOptions): Community[] {
  const { threshold = 0, minSize = 1, minStability = 0, minConfidence = 0 } = least;
  const kept = communities.filter(({ stability = 1 }) => stability >= minStability).map((whole) => {
    const strengths = heldStrengths(whole)!, { confidences } = whole;
    return withMembersWhere(whole, (at) => strengths[at] >= threshold && (confidences?.[at] ?? 1) >= minConfidence);
  }).filter((community) => heldMembers(community).length >= minSize);
  return threshold > 0 || minConfidence > 0 ? withoutCopies(kept) : kept;
}

function withoutCopies(communities: Community[]): Community[] {
  const { nodes } = numberMembers(communities.map(heldMembers)), seen = new Set<string>();
  return communities.filter(({ level }, place) => {
    const key = `${level} ${nodes[place].sort()}`;
    return !seen.has(key) && seen.add(key);
  });
}
