import { counted, grouped, listed, listedBriefly } from "../text/wording.ts";

const CHANGES_NAMED = 6;

/**
 * Something that happened to communities between two results, by their numbers. In a merge or a split, the first of the
 * several is the one whose number goes on.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Change, detect, readGraph } from "@coterie/coterie";
 *
 * const like = await detect(await readGraph("a b\nb c\nc a\n"));
 * const later = await detect(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"), { like });
 * const birth: Change = later.comparison!.changes[0];
 * assert.deepEqual(birth, { kind: "birth", from: [], to: [2] });
 * ```
 */
export interface Change {
  kind: "birth" | "end" | "merge" | "split";
  from: number[];
  to: number[];
}

/** A node whose strongest community in the main level has another number than it had. */
export interface Move {
  node: string;
  from: number;
  to: number;
}

/**
 * How a result differs from the earlier one whose numbers it took.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Comparison, detect, readGraph } from "@coterie/coterie";
 *
 * const like = await detect(await readGraph("a b\nb c\nc a\n"));
 * const { kept, newNodes }: Comparison = (await detect(await readGraph("a b\nb c\nc a\nx y\n"), { like })).comparison!;
 * assert.deepEqual([kept, newNodes], [1, 2]);
 * ```
 */
export interface Comparison {
  /** How many communities have the number of an earlier one. */
  kept: number;
  /** The highest number that was ever given. A later result goes on from there. */
  lastNumber: number;
  /** How many nodes only this result has, and how many only the earlier one. */
  newNodes: number;
  goneNodes: number;
  /** In all levels. */
  changes: Change[];
  moved: Move[];
}

/** A change in words, such as "2 and 5 merged into 2". */
export function describeChange({ kind, from, to }: Change, titleOf: (id: number) => string = String): string {
  const [before, after] = [from, to].map((ids) => listed(ids.map(titleOf), "and"));
  if (kind === "merge" || kind === "split") return `${before} ${kind === "merge" ? "merged" : "split"} into ${after}`;
  return kind === "birth" ? `${after} began` : `${before} ended`;
}

/** Sentences on what has changed since the earlier result. None if there was no such result. */
export function describeComparison({ comparison }: { comparison?: Comparison }): string[] {
  if (!comparison) return [];
  const { kept, newNodes, goneNodes, changes, moved } = comparison;
  const kinds = Array.from(Map.groupBy(changes, ({ kind }) => kind), ([kind, own]) => counted(own.length, kind));
  const events = changes.length > CHANGES_NAMED
    ? `${listed(kinds, "and")}, in all levels`
    : changes.map((change) => describeChange(change)).join("; ");
  const movers = listedBriefly(moved.map(({ node }) => node), CHANGES_NAMED);
  return [
    `${counted(kept, "community keeps its number", "communities keep their numbers")}.`,
    `Changes: ${events || "none"}.`,
    `Nodes: ${grouped(newNodes)} new, ${grouped(goneNodes)} gone, and ${
      grouped(moved.length)
    } in another main community` +
    `${movers && `: ${movers}`}.`,
  ];
}
