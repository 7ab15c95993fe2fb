import { InputError, WorkError } from "../errors.ts";
import type { Graph } from "../graph.ts";
import type { NodeId } from "../graph_from_edges.ts";
import { IdTable } from "../id_table.ts";
import { lookalikePairsOf } from "../node_index.ts";
import { type Declarations, settleOptions } from "../options.ts";
import { grouped, quoted } from "../wording.ts";
import { bestMatchF1 } from "./best_match_f1.ts";
import { overlappingNmi } from "./overlapping_nmi.ts";
import { type NumberedCover, type OverlapTally, tallyOverlaps } from "./overlaps.ts";
import { isPartition, type PartitionScores, partitionScores } from "./partition_scores.ts";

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
  communities: readonly { members: readonly NodeId[] }[];
  unassigned?: readonly NodeId[];
  /** The graph, if the file that `readCover` read holds it too. */
  network?: Graph;
  /** How `readCover` took the file, as a phrase for people. */
  reading?: string;
}

/** A cover, or just its communities as lists of ids. */
export type CoverOrLists = Cover | readonly (readonly NodeId[])[];

export function memberLists(cover: CoverOrLists): readonly (readonly NodeId[])[] {
  return "communities" in cover ? cover.communities.map(({ members }) => members) : cover;
}

/**
 * The options of `evaluate`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { evaluate, type EvaluateOptions } from "@coterie/coterie";
 *
 * const options: EvaluateOptions = { minSize: 2 };
 * assert.deepEqual(evaluate([["a", "b"], ["c"]], [["a", "b"]], options).f1, 1);
 * ```
 */
export interface EvaluateOptions {
  /** Leaves out the found communities with fewer members than this. 1 by default. */
  minSize?: number;
  /**
   * Refuses with a `LimitError` what would take more steps than this. Against a truth, a node takes its memberships on
   * one side times those on the other; against a graph, its memberships times its edges.
   */
  maxSteps?: number;
}

export const EVALUATE_OPTIONS: Declarations<Pick<EvaluateOptions, "minSize">> = {
  minSize: { type: "integer", min: 1, default: 1, help: "leave out found communities with fewer members" },
};

/**
 * How well two covers agree. Each score runs from 0 to 1, for identical covers.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type CoverScores, evaluate } from "@coterie/coterie";
 *
 * const known: CoverScores = evaluate([["a", "b", "c"]], [["a", "b"]]).labelledOnly!;
 * assert.deepEqual(known.f1, 1);
 * ```
 */
export interface CoverScores {
  /** Best-match F1, the mean of both directions. */
  f1: number;
  /** The overlapping NMI of Lancichinetti, Fortunato and Kertész. */
  nmiLfk: number;
  /** The overlapping NMI of McDaid, Greene and Hurley, normalised by the larger entropy. */
  nmiMax: number;
}

/**
 * `acc`, `nmi` and `pairwiseF1` are there if no node is in two communities on either side.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { evaluate, type Scores } from "@coterie/coterie";
 *
 * const { acc }: Scores = evaluate([["a", "b"], ["c", "d"]], [["a", "b", "c"], ["d"]]);
 * assert.deepEqual(acc, 0.75);
 * ```
 */
export interface Scores extends CoverScores, Partial<PartitionScores> {
  /** The communities scored on each side. */
  foundCommunities: number;
  trueCommunities: number;
  /** The nodes that either side mentions, over which the NMIs are taken. */
  nodes: number;
  /** Those that both sides mention. */
  sharedNodes: number;
  /** The nodes in no true community. For `f1` and the overlapping NMIs, they stay in the found ones. */
  unlabelledNodes: number;
  /** If there are any: the same scores with those nodes left out, as for a truth that is only known in part. */
  labelledOnly?: CoverScores;
  /** A found id and a true one that only their spelling keeps from being one node, if there are such. */
  lookalikes?: [string, string];
}

/**
 * Scores found communities against known ones. Each side is a result, a cover from `readCover`, or lists of ids.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { evaluate } from "@coterie/coterie";
 *
 * const { f1 } = evaluate([["a", "b", "c"], ["d", "e"]], [["a", "b"], ["c", "d", "e"]]);
 * assert.equal(f1, 0.8);
 * ```
 */
export function evaluate(
  found: CoverOrLists,
  truth: CoverOrLists,
  options: EvaluateOptions = {},
): Scores {
  const { minSize, maxSteps } = settleOptions(EVALUATE_OPTIONS, options, ["maxSteps"]), table = new IdTable();
  const [foundSide, trueSide] = [found, truth].map((side) => encode(side, table));
  const ids = table.rank(foundSide.nodes, trueSide.nodes), inFound = new Uint8Array(ids.length);
  for (const node of foundSide.nodes) inFound[node] = 1;
  let sharedNodes = 0;
  for (const node of trueSide.nodes) if (inFound[node] === 1) inFound[node] = 2, sharedNodes++;

  const x = distinctMembers(foundSide.lists, ids.length).filter(({ length }) => length >= minSize!);
  const y = distinctMembers(trueSide.lists, ids.length).filter(({ length }) => length > 0);
  if (y.length === 0) throw new InputError("The truth has no communities to score against.");
  if (sharedNodes === 0 && foundSide.nodes.length > 0) {
    const [one, other] = [foundSide, trueSide].map(({ nodes }) => quoted(ids[nodes[0]]));
    throw new InputError(
      `The two sides have no node in common: one has ids such as ${one}, the other such as ${other}. ` +
        "Use the same ids or, if a graph's labels have replaced its ids, --no-labels.",
    );
  }
  const partition = isPartition(x, ids.length) && isPartition(y, ids.length) ? partitionScores(y) : undefined;
  const labels = new Int32Array(ids.length);
  for (const members of y) for (const node of members) labels[node]++;
  checkSteps(x, (node) => labels[node], maxSteps);
  const labelled = labels.reduce((count, held) => count + Math.sign(held), 0);
  const scoresOver = (nodes: number, found: NumberedCover, ...more: OverlapTally[]): CoverScores => {
    const f1 = bestMatchF1(found, y), nmi = overlappingNmi(found, y, nodes);
    tallyOverlaps(found, y, ids.length, [f1, nmi, ...more]);
    return { ...f1.scores(), ...nmi.scores() };
  };
  const [lookalikes] = lookalikePairsOf(
    ids.filter((_, node) => inFound[node] === 1),
    ids.filter((_, node) => inFound[node] === 0),
  );
  const restricted = () =>
    x.map((members) => members.filter((node) => labels[node])).filter(({ length }) => length > 0);
  return {
    ...scoresOver(ids.length, x, ...partition ? [partition] : []),
    ...partition?.scores(),
    foundCommunities: x.length,
    trueCommunities: y.length,
    nodes: ids.length,
    sharedNodes,
    ...(lookalikes && { lookalikes }),
    unlabelledNodes: ids.length - labelled,
    ...(labelled < ids.length && { labelledOnly: scoresOver(labelled, restricted()) }),
  };
}

/** Refuses communities whose members take too many steps in all. */
export function checkSteps(cover: Iterable<number>[], stepsOf: (node: number) => number, most?: number): void {
  if (most === undefined) return;
  let steps = 0;
  for (const members of cover) for (const node of members) steps += stepsOf(node);
  if (steps <= most) return;
  throw new WorkError(
    `Some nodes are in so many communities that the scores would take ${grouped(steps)} steps, and ${grouped(most)} ` +
      "are allowed. Leave out the small ones with --min-size.",
  );
}

/** The codes of all nodes that a side mentions, and its communities as views of those. */
function encode(
  side: CoverOrLists,
  table: IdTable,
): { nodes: Int32Array; lists: Int32Array[] } {
  const given = [...memberLists(side), "communities" in side && side.unassigned || []];
  const nodes = new Int32Array(given.reduce((count, members) => count + members.length, 0));
  let at = 0;
  const lists = given.map((members) => {
    for (const member of members) {
      nodes[at++] = table.code(`${member}`);
    }
    return nodes.subarray(at - members.length, at);
  });
  return { nodes, lists: lists.slice(0, -1) };
}

function distinctMembers(lists: Int32Array[], nodeCount: number): NumberedCover {
  const lastList = new Int32Array(nodeCount).fill(-1);
  return lists.map((members, list) => {
    return members.filter((node) => {
      const isNew = lastList[node] !== list;
      lastList[node] = list;
      return isNew;
    });
  });
}
