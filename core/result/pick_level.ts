import type { Declarations } from "../options/options.ts";
import { communitiesOfLevel, endsInFinest, findLevel, leadingLevel } from "./levels.ts";
import { narrowResult, withMembersWhere } from "./narrow_result.ts";
import { numberMembers } from "./number_members.ts";
import { heldMembers, heldStrengths } from "./packed_community.ts";
import type { Community, LevelName, Result } from "./result.ts";
import { strongestOfEachNode } from "./strongest.ts";

/**
 * The options that keep one level of a result, or one community for each node.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, filterResult, type LevelOptions, readGraph } from "@coterie/coterie";
 *
 * const result = await detect(await readGraph("a b\nb c\nc a\nc x\nx y\ny c\n"));
 * const options: LevelOptions = { level: "main", partition: true };
 * assert.equal(filterResult(result, options).overlappingNodes, 0);
 * ```
 */
export interface LevelOptions {
  /** Keeps this level alone. By default all are kept. */
  level?: LevelName;
  /** Keeps only each node's strongest community, in `level` or else in the main level. */
  partition?: boolean;
}

export const LEVEL_OPTIONS: Declarations<LevelOptions> = {
  level: {
    type: "choice",
    choices: ["main", "coarse", "fine"],
    orNumber: true,
    help: "keep one level: the clearest, the first, the last or number N (default: all)",
  },
  partition: {
    type: "flag",
    offUnlessGiven: true,
    help: "keep only each node's strongest community, in that level or else the main one",
  },
};

/** The place of a level among all those of a result, which are numbered from 1. */
export function placeOfLevel(levels: readonly { main: boolean }[], level: LevelName = "main"): number {
  return findLevel(levels.map((own, place) => ({ ...own, level: place + 1 })), level, true).level - 1;
}

/** One level of a result, perhaps as a partition. Levels and communities keep their numbers. */
export function pickLevel(result: Result, { level, partition }: LevelOptions): Result {
  if (level === undefined && !partition) return result;
  const { levels } = result;
  const picked = level === undefined ? leadingLevel(levels) : findLevel(levels, level, endsInFinest(result));
  const whole = communitiesOfLevel(result, picked), kept = partition ? strongestMemberships(whole) : whole;
  return levels.length === 1 && kept === whole ? result : narrowResult(result, [picked], kept);
}

/** The communities with each node in its strongest alone, or in the first of those. Those left empty go. */
function strongestMemberships(communities: Community[]): Community[] {
  const { count, nodes } = numberMembers(communities.map(heldMembers));
  if (nodes.reduce((sum, { length }) => sum + length, 0) === count) return communities;
  const strongest = strongestOfEachNode(nodes, { at: (place) => heldStrengths(communities[place]) }, count);
  return communities
    .map((community, place) => withMembersWhere(community, (at) => strongest[nodes[place][at]] === place))
    .filter((community) => heldMembers(community).length > 0);
}
