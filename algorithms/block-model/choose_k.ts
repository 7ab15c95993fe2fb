import type { Steps } from "../../core/options/run.ts";
import type { Evidence } from "../../core/result/result.ts";
import type { Assignment } from "../shared/blocks/assignment.ts";
import { evidenceFor } from "../shared/blocks/evidence.ts";
import { bestMerge } from "../shared/blocks/merges.ts";
import type { Observations } from "../shared/blocks/observations.ts";
import { MOST_CHOSEN } from "../shared/blocks/options.ts";
import { tally } from "../shared/blocks/tallies.ts";
import { refineBest } from "./fit.ts";
import { type Effort, findStarts, type StartMatrices } from "./starts.ts";

/** The search starts from this many communities, and again from `MOST_CHOSEN` if it keeps all or all but one. */
const FIRST_CEILING = 12;
/** Merging cannot undo every accident of a finer fit, so it starts once more from this share of the best k. */
const RESTART_SHARE = 0.75;
/** Merging ends once the score is this far below the best. */
const GIVE_UP = 0.9;
const QUICK_EFFORT: Effort = { breadth: 2, iterations: { attributes: 2, links: 8 }, restarts: 2, rounds: 6 };
const ROUNDS_AFTER_MERGING = 4;

export const SEARCH_STEPS = FIRST_CEILING + 2 * MOST_CHOSEN;

/**
 * Makes a quick fit of too many communities, and merges two at a time. It chooses the k of the highest evidence over a
 * small power of k: 0.05 without attributes, and up to 0.25 with many. Words that occur together for reasons of their
 * own would otherwise keep the evidence rising.
 */
export async function chooseK(
  data: Observations,
  matrices: StartMatrices,
  most: number,
  seed: number,
  steps: Steps,
): Promise<{ k: number; evidence: Evidence[]; labels: Int32Array }> {
  const evidenceOf = evidenceFor(data), found = new Map<number, number>();
  let best: Assignment | undefined, bestScore = -Infinity;
  const descendFrom = async (k: number) => {
    steps.begin("choosing k");
    const starts = await findStarts(data, matrices, k, QUICK_EFFORT, seed);
    let partition = await refineBest(data, starts, { k, rounds: QUICK_EFFORT.rounds }), peak = 0;
    best ??= partition;
    while (partition.count > 1) {
      const { count, labels } = partition, tallies = tally(data, partition), nats = evidenceOf(tallies);
      const score = nats > 0 ? nats / count ** (0.05 + 0.2 * data.richness) : nats;
      found.set(count, Math.max(nats, found.get(count) ?? -Infinity));
      if (score > bestScore) [best, bestScore] = [partition, score];
      peak = Math.max(peak, score);
      if (count === 2 || (peak > 0 && score < GIVE_UP * peak)) break;

      steps.begin("choosing k");
      const { from, to } = bestMerge(data, tallies, evidenceOf);
      const start = labels.map((label) => label === from ? to : label - Number(label > from));
      partition = await refineBest(data, [start], { k: count - 1, rounds: ROUNDS_AFTER_MERGING });
    }
    return best.count;
  };

  // A group that holds two kinds of node takes two communities.
  const ceiling = data.kinds ? 2 * FIRST_CEILING : FIRST_CEILING;
  let count = await descendFrom(Math.min(ceiling, most));
  if (count >= ceiling - 1 && most > ceiling) count = await descendFrom(most);
  if (count <= ceiling && most > 2) await descendFrom(Math.max(2, Math.floor(RESTART_SHARE * count)));
  const evidence = Array.from(found, ([k, nats]) => ({ k, nats: Math.round(10 * nats) / 10 + 0 }));
  return { k: best!.count, evidence: evidence.sort((a, b) => a.k - b.k), labels: best!.labels };
}
