import { Random } from "../../core/collections/random.ts";
import type { DataShape, Observations } from "../shared/blocks/observations.ts";
import { type Assignment, assignNodes } from "../shared/blocks/assignment.ts";
import { BlockModel, modelBytes } from "./model.ts";
import { findStarts, startBytes, type StartEffort, type StartMatrices } from "./starts.ts";

/** How hard a fit tries. */
export interface Effort extends StartEffort {
  /** The most rounds of refinement for each start. */
  rounds: number;
}

export const FULL_EFFORT: Effort = { breadth: 6, iterations: { attributes: 4, links: 12 }, restarts: 8, rounds: 30 };

/** The most starts that a fit refines. */
export const MOST_STARTS = 5;
/** A start is given up if, after so many rounds, its score is under this share of the best. */
const TRIAL_ROUNDS = 5, BEHIND = 0.88;
/** Refinement ends when a round moves no more than this of the average node's membership. */
const SETTLED = 0.001;

export function fitBytes(shape: DataShape, k: number): number {
  return Math.max(startBytes(shape, k, FULL_EFFORT), 16 * shape.nodes + modelBytes(shape, k));
}

/** What a fit aims at. `onStart` is called before each start is refined. */
export interface FitTarget {
  k: number;
  /** Whether communities that end up empty are filled, and not dropped. */
  isExact: boolean;
  onStart?(): void;
}

/** Finds starts and refines them, after any that is `known` already. */
export async function fitBlocks(
  data: Observations,
  matrices: StartMatrices,
  { effort, seed, known, ...target }: FitTarget & { effort: Effort; seed: number; known?: Int32Array },
): Promise<Assignment> {
  const starts = await findStarts(data, matrices, target.k, effort, new Random(seed));
  return await refineBest(data, known ? [known, ...starts] : starts, target, effort.rounds);
}

/** Refines each start, and keeps the fit of the highest score: for an exact k, among those that use most of the k. */
export function refineBest(
  data: Observations,
  starts: Int32Array[],
  target: FitTarget,
  rounds: number,
): Promise<Assignment> {
  const { k, isExact, onStart } = target;
  return data.machine.temporarily(async () => {
    const model = new BlockModel(data, k);
    let best: Assignment | undefined, bestScore = -Infinity;
    starts: for (const labels of starts) {
      onStart?.();
      model.start(labels);
      for (let round = 1; round <= rounds && await model.refine() > SETTLED; round++) {
        const isBeaten = round === TRIAL_ROUNDS && best?.supported === k && await model.score() < BEHIND * bestScore;
        if (isBeaten) continue starts;
      }
      const score = starts.length > 1 ? await model.score() : 0,
        partition = await assignNodes(model.memberships, isExact);
      if (!best || ((isExact && partition.supported - best.supported) || score - bestScore) > 0) {
        [best, bestScore] = [partition, score];
      }
    }
    return best!;
  });
}
