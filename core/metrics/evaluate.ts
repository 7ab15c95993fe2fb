import { indicesWhere } from "../collections/indices.ts";
import { lookalikePairsOf } from "../graph/node_index.ts";
import { type Declarations, settleOptions } from "../options/options.ts";
import { asCover, type CoverLike, labelOf } from "../result/given_cover.ts";
import { leadingLevel, type LevelLabel } from "../result/levels.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { quoted } from "../text/wording.ts";
import { type Agreement, Truth } from "./agreement.ts";
import { listMatches, type Match } from "./list_matches.ts";
import { allCommunities, numberSides } from "./sides.ts";
import { checkSteps } from "./steps.ts";

/** Which sides mention a node. */
const ONLY_TRUE = 1, ONLY_FOUND = 2, BOTH = 3;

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
  /** Lists each found community's best match too. */
  matches?: boolean;
}

export const EVALUATE_OPTIONS: Declarations<Omit<EvaluateOptions, "maxSteps">> = {
  minSize: { type: "integer", min: 1, default: 1, help: "leave out found communities with fewer members" },
  matches: { type: "flag", offUnlessGiven: true, help: "list each found community's best match in TRUTH" },
};

/**
 * How one level of the found communities agrees with the truth.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { evaluate, type LevelScores } from "@coterie/coterie";
 *
 * const communities = [{ level: 1, members: ["a", "b", "c"] }, { level: 2, members: ["a", "b"] }];
 * const second: LevelScores = evaluate({ communities }, [["a", "b"]]).levels![1];
 * assert.deepEqual([second.level, second.f1], [2, 1]);
 * ```
 */
export interface LevelScores extends LevelLabel, Agreement {}

/**
 * `f1` and the overlapping NMIs are over the communities of all levels, with one that several levels have counted once.
 * The scores that need one community a node are of each side's main level, or of its first if it names no main one.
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
export interface Scores extends Agreement {
  trueCommunities: number;
  /** The nodes that either side mentions, over which the NMIs are taken. */
  nodes: number;
  /** Those that both sides mention. */
  sharedNodes: number;
  /** The nodes in no true community. For `f1` and the overlapping NMIs, they stay in the found ones. */
  unlabelledNodes: number;
  /** A found id and a true one that only their spelling keeps from being one node, if there are such. */
  lookalikes?: [string, string];
  /** Where the found communities have several levels: the scores of each, coarsest first. */
  levels?: LevelScores[];
  /** With the option of that name. */
  matches?: Match[];
}

/**
 * Scores found communities against known ones. Each side is a result, a cover from `readCover`, lists of ids, or a map
 * from node to community.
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
export function evaluate(found: CoverLike, truth: CoverLike, options: EvaluateOptions = {}): Scores {
  const { minSize, maxSteps, matches } = settleOptions(EVALUATE_OPTIONS, options, ["maxSteps"]);
  const covers = [asCover(found), asCover(truth)] as const;
  const { count, idOf, foundSide, trueSide } = numberSides(...covers, minSize!), mentions = new Uint8Array(count);
  foundSide.nodes.forEach((node) => mentions[node] |= ONLY_FOUND);
  trueSide.nodes.forEach((node) => mentions[node] |= ONLY_TRUE);
  const sharedNodes = mentions.reduce((shared, sides) => shared + Number(sides === BOTH), 0);

  const known = new Truth(trueSide.levels, count);
  if (known.communities.length === 0) throw new InputError("empty", "The truth has no communities to score against.");
  if (sharedNodes === 0 && foundSide.nodes.length > 0) {
    const [one, other] = [foundSide, trueSide].map(({ nodes }) => quoted(idOf(nodes[0])));
    const problem = `The two sides have no node in common: one has ids such as ${one}, the other such as ${other}`;
    const remedy = phrase`Use the same ids or, if a graph's labels have replaced its ids, ${option("labels", false)}.`;
    throw new InputError("unsuitable", phrase`${problem}. ${remedy}`);
  }
  const whole = allCommunities(foundSide.levels), apart = foundSide.levels.length > 1 ? foundSide.levels : [];
  checkSteps([whole, ...apart.map(({ members }) => members)], (node) => known.memberships[node], maxSteps);
  const apartNodes = [ONLY_FOUND, ONLY_TRUE].map((side) => indicesWhere(count, (node) => mentions[node] === side));
  const [onlyFound, onlyTrue] = apartNodes.map((nodes, side) =>
    apartNodes[1 - side].length > 0 ? Array.from(nodes, idOf) : []
  );
  const [lookalikes] = lookalikePairsOf(onlyFound, onlyTrue);
  const levels = apart.map((level) => ({ ...labelOf(level), ...known.agreementWith(level.members, level) }));
  return {
    ...known.agreementWith(whole, leadingLevel(foundSide.levels)),
    trueCommunities: known.communities.length,
    nodes: count,
    sharedNodes,
    ...(lookalikes && { lookalikes }),
    unlabelledNodes: count - known.labelledNodes,
    ...(levels.length > 0 && { levels }),
    ...(matches && { matches: listMatches(...covers, minSize!) }),
  };
}
