import { ANNEALING, DIVISIONS } from "../constants.ts";
import type { TightSummary } from "../tight/summary.ts";
import { anneal } from "./anneal.ts";
import { chooseLevels, choosePersistent } from "./choose.ts";
import { atResolutionOne, type Ladder, type Rung } from "./ladder.ts";
import { likeness } from "./likeness.ts";
import { polish } from "./polish.ts";
import { type PartitionSearch, pays } from "./score.ts";

/** The rungs into which the graph clearly divides, if any, as partitions of its nodes and the clearest first. */
export async function findDivisions(
  search: PartitionSearch,
  ladder: Ladder,
  tight: Pick<TightSummary, "homes" | "gain" | "covered" | "areChained">,
  isRefit = false,
): Promise<Rung[]> {
  const { base, rungs } = ladder;
  const polished = (chosen: Rung[]) => Array.fromAsync(chosen, (rung) => polish(search, rung, base));
  if (tight.areChained) {
    // A chain divides as well at one link as at another, so a rung counts only if it is finer than the communities,
    // or separates whole chains.
    const { entropy, gain } = tight.homes, margin = 1 - DIVISIONS.sameGain;
    const finer = rungs.filter((rung) => rung.entropy > entropy && rung.gain > gain + margin * rung.saved);
    const apart = rungs.filter(({ observed, largest }) => observed === 1 && largest < DIVISIONS.largestChain);
    return polished(chooseLevels([...apart, ...finer], [], search));
  }
  const chosen = chooseLevels(rungs, [tight.homes], search), persistence = chosen[0]?.persistence ?? 0;
  if (persistence >= DIVISIONS.strongPersistence) return polished(chosen);
  const isCovered = tight.covered >= DIVISIONS.covered && rungs.some(pays);
  const isPlausible = persistence >= DIVISIONS.leastPersistence && chosen[0].observed > DIVISIONS.leastInside;
  const isOverlapping = rungs.every(({ gain }) => tight.gain > DIVISIONS.overlapping * gain);
  if (isCovered && isOverlapping && !isPlausible) return [];
  // Tight communities that are finer than any rung that pays account for the rungs' differing from each other.
  const isFiner = rungs.every((rung) => !pays(rung) || rung.entropy < tight.homes.entropy);
  if ((isCovered && isFiner) || persistence >= DIVISIONS.leastPersistence) return polished(chosen);
  // No rung persists: the groups are faint, or the graph is too small for any to pay.
  const mayBeFaint = !ladder.isNoise && atResolutionOne(rungs).observed < ANNEALING.mostInside;
  let divisions = await polished(chosen);
  if (mayBeFaint) divisions = await withFaintGroups(search, divisions, isRefit);
  return divisions.length > 0 ? divisions : polished(choosePersistent(rungs));
}

/**
 * The same divisions, with the main one replaced if annealing finds a better. Two runs show how firm that is, which
 * a refit need not know.
 */
async function withFaintGroups(search: PartitionSearch, divisions: Rung[], isRefit: boolean): Promise<Rung[]> {
  const [main, ...others] = divisions, resolution = Math.max(1, main?.resolution ?? 1);
  if (main?.gain > ANNEALING.plainGain * main?.saved && main.persistence > ANNEALING.plainPersistence) return divisions;
  const first = await anneal(search, resolution);
  if (!pays(first)) return divisions;
  const isAsGood = main?.gain > DIVISIONS.sameGain * first.gain;
  const second = isAsGood ? main : isRefit ? first : await anneal(search, resolution);
  const persistence = Math.max(await likeness(search, first, second), second === main ? main.persistence : 0);
  const better = second.gain > first.gain ? second : first;
  return chooseLevels([{ ...better, persistence, plateau: Infinity }, ...others], [], search);
}
