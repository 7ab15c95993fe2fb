import { compareIds } from "./id_table.ts";
import { type Declarations, settleOptions } from "./options.ts";
import type { Result } from "./result.ts";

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
export interface FilterOptions {
  /** Leaves out the memberships that are weaker than this. 0 by default. */
  threshold?: number;
  /** Then leaves out the communities of fewer members than this. 1 by default. */
  minSize?: number;
}

export const FILTER_OPTIONS: Declarations<FilterOptions> = {
  threshold: { type: "number", min: 0, max: 1e9, default: 0, help: "leave out memberships of a lower strength" },
  minSize: { type: "integer", min: 1, default: 1, help: "then leave out communities with fewer members" },
};

/**
 * A result without its weak memberships and small communities, with no new fit. The others keep their numbers, one that
 * becomes a copy of an earlier one goes, and a node that loses all its communities is unassigned.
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
  const { threshold = 0, minSize = 1 } = settleOptions(FILTER_OPTIONS, options);
  if (threshold === 0 && minSize === 1) return result;
  const seen = new Set<string>(), held = new Map<string, number>(), places: number[] = [];
  const communities = result.communities.flatMap((community, place) => {
    const isKept = (_: unknown, at: number) => community.strengths[at] >= threshold,
      members = community.members.filter(isKept);
    const key = JSON.stringify(members.toSorted());
    if (members.length < minSize || seen.has(key)) return [];
    seen.add(key);
    for (const member of members) held.set(member, 1 + (held.get(member) ?? 0));
    places.push(place);
    return [{ ...community, members, strengths: community.strengths.filter(isKept) }];
  });
  const lost = new Set(result.communities.flatMap(({ members }) => members.filter((member) => !held.has(member))));
  const { affinity, filter } = result;
  return {
    ...result,
    overlappingNodes: [...held.values()].filter((count) => count > 1).length,
    ...(affinity && { affinity: places.map((r) => places.map((s) => affinity[r][s])) }),
    filter: {
      threshold: Math.max(threshold, filter?.threshold ?? 0),
      minSize: Math.max(minSize, filter?.minSize ?? 1),
    },
    communities,
    unassigned: [...result.unassigned, ...lost].sort(compareIds),
  };
}
