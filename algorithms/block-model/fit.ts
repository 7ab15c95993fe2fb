import { type Assignment, assignNodes } from "../shared/blocks/assignment.ts";
import type { DataShape, Observations } from "../shared/blocks/observations.ts";
import { viewBytes } from "./views.ts";
import { BlockModel, forPolishing, modelBytes } from "./model.ts";
import { findStarts, QUICK_EFFORT, startBytes, type StartSource } from "./starts.ts";

/** A start is given up if, after so many rounds, its score is under this share of the best. */
const TRIAL_ROUNDS = 5, BEHIND = 0.88;
/** With fewer nodes none is given up: rounds are cheap there, and a slow start often ends best. */
const LEAST_NODES_FOR_TRIAL = 1000;
/**
 * What the first start's score is multiplied by, where there are both links and attributes. It comes from both, so it
 * is trusted over a fit that is only a little better, as refinement can make one by following the attributes alone.
 */
const HEAD_START = 1.02;
/** Refinement ends when a round moves no more than this of the average node's membership. */
const SETTLED = 0.001;
const POLISHING_ROUNDS = 4;

export function fitBytes(shape: DataShape, k: number): number {
  return viewBytes(shape) + Math.max(startBytes(shape, k), 16 * shape.nodes + modelBytes(shape, k));
}

interface FitTarget {
  k: number;
  /** Whether communities that end up empty are filled, and not dropped. */
  isExact?: boolean;
  /** The most rounds for each start. */
  rounds: number;
}

/** Refines each start, and keeps the fit of the highest score: for an exact k, among those that use most of the k. */
export function refineBest(data: Observations, starts: Int32Array[], target: FitTarget): Promise<Assignment> {
  const { k, isExact = false, rounds } = target;
  return data.machine.temporarily(async () => {
    const model = new BlockModel(data, k), headStart = data.attributes && data.sides.length > 0 ? HEAD_START : 1;
    let best: Assignment | undefined, bestScore = -Infinity;
    for (const labels of starts) {
      model.start(labels);
      const isOnTrial = best?.supported === k && data.nodes >= LEAST_NODES_FOR_TRIAL;
      if (!await converge(model, rounds, isOnTrial ? bestScore : undefined)) continue;
      const score = starts.length > 1 ? await model.score() * (best ? 1 : headStart) : 0;
      const found = await assignNodes(model.memberships, isExact, data.kinds);
      const gained = isExact && best ? found.supported - best.supported : 0;
      if (!best || (gained || score - bestScore) > 0) [best, bestScore] = [found, score];
    }
    return best!;
  });
}

/** A rough fit of at most k communities. */
export async function quickFit(source: StartSource, k: number): Promise<Assignment> {
  return await refineBest(source.data, await findStarts(source, k, QUICK_EFFORT), { k, rounds: QUICK_EFFORT.rounds });
}

/**
 * Refines a fit a little with finer estimates than a search can afford, which places the nodes on the borders better.
 * A fit that has or would get an empty community stays as it is.
 */
export function polish(data: Observations, found: Assignment): Promise<Assignment> {
  const { labels, count, supported } = found;
  return data.machine.temporarily(async () => {
    const model = new BlockModel(data, count, forPolishing(data, count));
    model.start(labels);
    await converge(model, POLISHING_ROUNDS);
    const polished = await assignNodes(model.memberships, false);
    return Math.min(supported, polished.count) === count ? polished : found;
  });
}

/** The stopping rule: refines until the memberships settle. False if it gives up for being far behind `scoreToBeat`. */
async function converge(model: BlockModel, rounds: number, scoreToBeat?: number): Promise<boolean> {
  for (let round = 1; round <= rounds && await model.refine() > SETTLED; round++) {
    if (round === TRIAL_ROUNDS && scoreToBeat !== undefined && await model.score() < BEHIND * scoreToBeat) return false;
  }
  return true;
}
