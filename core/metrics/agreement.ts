import { discard } from "../collections/buffers.ts";
import { leadingLevel } from "../result/levels.ts";
import { strongestOfEachNode } from "../result/strongest.ts";
import { adjustedMutualInformation } from "./adjusted_mutual_information.ts";
import { bestMatchF1 } from "./best_match_f1.ts";
import type { Lists } from "./node_lists.ts";
import { overlappingNmi } from "./overlapping_nmi.ts";
import { holdersOf, type NodeHolders, type OverlapTally, sizesOf, tallyAgainst, tallyOverlaps } from "./overlaps.ts";
import { isPartition, type PartitionScores, partitionScores } from "./partition_scores.ts";
import { allCommunities, type NumberedLevel } from "./sides.ts";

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

/** `acc`, `nmi` and `pairwiseF1` are there with `ami`, if no node is in two true communities of the level. */
export interface Agreement extends CoverScores, Partial<PartitionScores> {
  /**
   * The adjusted mutual information of each node's strongest community, over the nodes that the truth labels: 1 for the
   * same groups, and about 0 for chance. Absent if a side has overlap and no strengths.
   */
  ami?: number;
  /** How many found communities were scored. */
  foundCommunities: number;
  /** If the truth leaves nodes out: the cover scores without those, as for a truth that is only known in part. */
  labelledOnly?: CoverScores;
}

type CoverTally = OverlapTally & { scores(): CoverScores };

/** Known communities, ready to score found ones over the same numbered nodes. */
export class Truth {
  /** Those of all levels. */
  readonly communities: Lists;
  /** How many of them each node is in. */
  readonly memberships: Int32Array;
  readonly labelledNodes: number;
  readonly #holders: NodeHolders;
  readonly #nodeCount: number;
  readonly #main: NumberedLevel;

  constructor(levels: NumberedLevel[], nodeCount: number) {
    this.communities = allCommunities(levels);
    this.#holders = holdersOf(this.communities, nodeCount);
    const { offsets } = this.#holders;
    this.memberships = new Int32Array(nodeCount).map((_, node) => offsets[node + 1] - offsets[node]);
    this.labelledNodes = this.memberships.reduce((count, held) => count + Math.sign(held), 0);
    this.#nodeCount = nodeCount;
    this.#main = leadingLevel(levels);
  }

  /** Scores `found` as a cover, and `level` where a score needs one community a node. */
  agreementWith(found: Lists, level: NumberedLevel): Agreement {
    const all = this.#coverTally(sizesOf(found), this.#nodeCount);
    const labelled = this.labelledNodes < this.#nodeCount ? this.#labelledTally(found) : undefined;
    tallyAgainst(found, this.#holders, labelled ? [all, labelled] : [all]);
    return {
      ...all.scores(),
      ...this.#levelScores(level),
      foundCommunities: found.length,
      ...(labelled && { labelledOnly: labelled.scores() }),
    };
  }

  /** Without the nodes that the truth leaves out. The overlaps are the same, but communities shrink and some go. */
  #labelledTally(found: Lists): CoverTally {
    const sizes = new Int32Array(found.length), places = new Int32Array(found.length), { memberships } = this;
    let kept = 0;
    found.forEach((members, community) => {
      members.forEach((node) => sizes[kept] += Math.sign(memberships[node]));
      places[community] = sizes[kept] > 0 ? kept++ : -1;
    });
    const { add, scores } = this.#coverTally(sizes.subarray(0, kept), this.labelledNodes);
    return {
      add: (community, others, shared) => places[community] < 0 || add(places[community], others, shared),
      scores,
    };
  }

  #coverTally(sizes: Int32Array, nodes: number): CoverTally {
    const trueSizes = sizesOf(this.communities);
    const f1 = bestMatchF1(sizes, trueSizes), nmi = overlappingNmi(sizes, trueSizes, nodes);
    return {
      add(community, others, shared) {
        f1.add(community, others, shared);
        nmi.add(community, others, shared);
      },
      scores: () => ({ ...f1.scores(), ...rounded(nmi.scores()) }),
    };
  }

  #levelScores(found: NumberedLevel): Pick<Agreement, "ami" | keyof PartitionScores> {
    const truth = this.#main, sides = [found, truth], nodeCount = this.#nodeCount;
    const overlapping = sides.filter(({ members }) => !isPartition(members, nodeCount));
    if (truth.members.length === 0 || overlapping.some(({ strengths }) => !strengths)) return {};
    // A side without strengths is a partition here, for which any will do.
    const [foundGroups, trueGroups] = sides.map(({ members, strengths }) =>
      strongestOfEachNode(members, strengths ?? members, nodeCount)
    );
    const ami = adjustedMutualInformation(foundGroups, trueGroups);
    const strongest = overlapping.includes(truth)
      ? undefined
      : found.members.map((members, group) => members.filter((node) => foundGroups[node] === group));
    [foundGroups, trueGroups].forEach(discard);
    if (!strongest) return rounded({ ami });
    const partition = partitionScores(truth.members);
    tallyOverlaps(strongest, truth.members, nodeCount, [partition]);
    const scores = partition.scores();
    return { ...rounded({ ami }), ...scores, ...rounded({ nmi: scores.nmi }) };
  }
}

/** Runtimes differ in the last digit of a logarithm, and a score should be the same on all. */
function rounded<Numbers extends object>(scores: Numbers): Numbers {
  return Object.fromEntries(
    Object.entries(scores).map(([name, score]) => [name, Number(score.toFixed(12))]),
  ) as Numbers;
}
