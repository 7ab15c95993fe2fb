import type { Graph } from "../graph/graph.ts";
import type { NodeId } from "../graph/graph_from_edges.ts";
import {
  areTexts,
  hasFields,
  isId,
  isNumber,
  listOf,
  optional,
  shaped,
  type Test,
  wrongArgument,
} from "../options/arguments.ts";
import { InputError } from "../text/errors.ts";
import { grouped } from "../text/wording.ts";
import type { LevelLabel } from "./levels.ts";
import { PackedCommunity } from "./packed_community.ts";

/** Each level takes a pass over all nodes, so their number is bounded. */
const MOST_LEVELS = 32;

/**
 * Communities with their members, and the nodes known to be in none. A `Result` is one.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Cover, evaluate } from "@coterie/coterie";
 *
 * const cover: Cover = { communities: [{ members: ["a", "b"] }], unassigned: ["c"] };
 * assert.deepEqual(evaluate(cover, cover).nodes, 3);
 * ```
 */
export interface Cover {
  /** Each may have its members' strengths, and the number of its level, which is 1 by default. */
  communities: readonly { members: readonly NodeId[]; strengths?: readonly number[]; level?: number; id?: number }[];
  /** What a table calls each community. */
  labels?: readonly string[];
  /** Which level is the main one and which the fine one, where that is known. */
  levels?: readonly LevelLabel[];
  unassigned?: readonly NodeId[];
  /** The graph, if the file that `readCover` read holds it too. */
  network?: Graph;
  /** How `readCover` took the file, as a phrase for people. */
  reading?: string;
}

/** Each node's community, or `null` if it is in none. graphology's Louvain gives one, and so does `communityMap`. */
type NodeMap = Readonly<Record<string, NodeId | null>> | ReadonlyMap<NodeId, NodeId | null>;

/** Communities in any form: a cover, lists of ids, or a map from node to community, perhaps as a field of details. */
export type CoverLike = Cover | readonly (readonly NodeId[])[] | NodeMap | { communities: NodeMap };

const areMixedIds = listOf(isId), areIds: Test = (value) => areTexts(value) || areMixedIds(value);
const isCommunity = shaped({ members: areIds, strengths: optional(listOf(isNumber)), level: optional(isNumber) });
const isCover = shaped({
  communities: listOf((value) => value instanceof PackedCommunity || isCommunity(value)),
  labels: optional(Array.isArray),
  levels: optional(listOf(shaped({ level: isNumber }))),
  unassigned: optional(areIds),
});

export function asCover(given: CoverLike): Cover {
  if (isCover(given)) return given as Cover;
  if (listOf(areIds)(given)) return { communities: (given as NodeId[][]).map((members) => ({ members })) };
  const cover = coverOfMap(given) ?? coverOfMap(Object(given).communities);
  if (cover) return cover;
  throw wrongArgument("communities: a result, a cover, lists of ids or a map from node to community", given);
}

function coverOfMap(map: unknown): Cover | undefined {
  const entries = map instanceof Map ? [...map] : hasFields(map) ? Object.entries(map) : undefined;
  if (!entries?.every(([node, label]) => isId(node) && (label == null || isId(label)))) return;
  const groups = Map.groupBy(entries, ([, label]) => label == null ? null : `${label}`);
  const nodesOf = (group: typeof entries = []) => group.map(([node]) => node);
  const unassigned = nodesOf(groups.get(null));
  groups.delete(null);
  const communities = Array.from(groups.values(), (group) => {
    const [[, label]] = group;
    return { members: nodesOf(group), ...(typeof label === "number" && { id: label }) };
  });
  return { communities, labels: [...groups.keys()] as string[], unassigned };
}

export interface CoverLevel extends LevelLabel {
  communities: Cover["communities"];
}

/** A cover's levels, coarsest first. There is always one. Each is labelled only with what the cover says of it. */
export function levelsOf(cover: Cover): CoverLevel[] {
  const byLevel = Map.groupBy(cover.communities, ({ level = 1 }) => level);
  const labels = new Map(cover.levels?.map(({ level, main, fine }) => [level, { main, fine }]));
  const numbers = [...new Set([...byLevel.keys(), ...labels.keys()])].sort((a, b) => a - b);
  if (numbers.length > MOST_LEVELS) {
    const problem = `The communities are in ${grouped(numbers.length)} levels, and ${MOST_LEVELS} are allowed`;
    throw new InputError("too-large", `${problem}. Keep fewer of them.`);
  }
  if (numbers.length === 0) numbers.push(1);
  return numbers.map((level) => ({ level, ...labels.get(level), communities: byLevel.get(level) ?? [] }));
}

/** A level's label alone, without the roles that are not known. */
export function labelOf({ level, main, fine }: LevelLabel): LevelLabel {
  return { level, ...(main !== undefined && { main }), ...(fine !== undefined && { fine }) };
}
