import type { NodeId } from "../graph/graph_from_edges.ts";
import { listIds } from "../graph/id_table.ts";
import { NodeIndex } from "../graph/node_index.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { narrowResult } from "./narrow_result.ts";
import { numberMembers } from "./number_members.ts";
import { heldMembers } from "./packed_community.ts";
import type { Community, Result } from "./result.ts";

/** The ids that a user has asked about. One text may name several, with commas between them. */
export function findAsked(given: readonly NodeId[], ids: readonly string[]): string[] {
  const index = new NodeIndex({ ids }),
    partsOf = (text: string) => text.split(",").map((part) => part.trim()).filter(Boolean);
  const asked = given.map(String).flatMap((text) => index.find(text) < 0 && /[^\s,]/.test(text) ? partsOf(text) : text);
  for (const id of asked) {
    index.of(id, (code, problem) => new InputError(code, phrase`${problem} Correct ${option("around")}.`));
  }
  return [...new Set(asked)];
}

/**
 * The communities around some nodes: in each level, each node's communities that hold the most of the others too. The
 * best match, which holds the most of them and is the smallest, comes first. Other nodes are not listed as unassigned.
 */
export function keepAround(result: Result, given: readonly NodeId[]): { result: Result; asked: string[] } {
  const ids = listIds(numberMembers([...result.communities.map(heldMembers), result.unassigned]));
  const asked = findAsked(given, ids), wanted = new Set(asked);
  const sizeOf = ({ community }: { community: Community }) => heldMembers(community).length;
  const holders = result.communities.map((community) => ({
    community,
    held: community.members.filter((id) => wanted.has(id)),
  }))
    .filter(({ held }) => held.length > 0)
    .sort((a, b) => b.held.length - a.held.length || sizeOf(a) - sizeOf(b));
  const most = new Map<string, number>(), kept: Community[] = [];
  for (const { community, held } of holders) {
    const keys = held.map((id) => `${community.level} ${id}`);
    for (const key of keys) if (!most.has(key)) most.set(key, held.length);
    if (keys.some((key) => most.get(key) === held.length)) kept.push(community);
  }
  const narrowed = narrowResult(result, result.levels, kept);
  return { result: { ...narrowed, unassigned: narrowed.unassigned.filter((id) => wanted.has(id)) }, asked };
}
