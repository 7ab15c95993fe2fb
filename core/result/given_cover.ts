import type { Graph } from "../graph/graph.ts";
import type { NodeId } from "../graph/graph_from_edges.ts";
import { InputError } from "../text/errors.ts";
import { grouped } from "../text/wording.ts";
import type { LevelLabel } from "./levels.ts";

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

/** A cover, or just its communities as lists of ids. */
export type CoverOrLists = Cover | readonly (readonly NodeId[])[];

export interface CoverLevel extends LevelLabel {
  communities: Cover["communities"];
}

/** A cover's levels, coarsest first. There is always one. Each is labelled only with what the cover says of it. */
export function levelsOf(given: CoverOrLists): CoverLevel[] {
  const cover: Cover = "communities" in given ? given : { communities: given.map((members) => ({ members })) };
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
