import type { Cover } from "../result/given_cover.ts";
import { numberMembers } from "../result/number_members.ts";
import { matchCovers } from "./matches.ts";

/**
 * A found community and its best match on the other side. Each goes by its number or its label, or else by its place
 * from 1.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { evaluate, type Match } from "@coterie/coterie";
 *
 * const match: Match = evaluate([["a", "b"]], [["x"], ["a", "b", "c", "d"]], { matches: true }).matches![0];
 * assert.deepEqual(match, { found: 1, size: 2, match: 2, matchSize: 4, shared: 2, jaccard: 0.5 });
 * ```
 */
export interface Match {
  found: number | string;
  size: number;
  /** Absent if no community of the other side shares a node with it. */
  match?: number | string;
  matchSize?: number;
  shared: number;
  /** The shared nodes over those in either. */
  jaccard: number;
}

/** The best match of each found community of at least `minSize` members, in their order. */
export function listMatches(found: Cover, truth: Cover, minSize: number): Match[] {
  const own = labelled(found).filter(({ members }) => members.length >= minSize), others = labelled(truth);
  const { count, nodes } = numberMembers([...own, ...others].map(({ members }) => members));
  const { places, jaccards } = matchCovers(nodes.slice(0, own.length), nodes.slice(own.length), count).ofX;
  return own.map(({ label, members: { length: size } }, at) => {
    const other = others[places[at]], jaccard = jaccards[at];
    if (!other) return { found: label, size, shared: 0, jaccard };
    const matchSize = other.members.length, shared = Math.round(jaccard * (size + matchSize) / (1 + jaccard));
    return { found: label, size, match: other.label, matchSize, shared, jaccard };
  });
}

function labelled(cover: Cover): { label: number | string; members: string[] }[] {
  return cover.communities.map(({ id, members }, at) => {
    return { label: id ?? cover.labels?.[at] ?? at + 1, members: [...new Set(members.map(String))] };
  });
}
