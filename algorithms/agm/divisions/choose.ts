import { DIVISIONS, LADDER, SEEDS } from "../constants.ts";
import type { Rung } from "./ladder.ts";
import { explainsBetween, type PartitionSearch, pays, type ScoredPartition } from "./score.ts";

/** Whether two partitions differ enough in their effective numbers of groups, 1 / Σ (vol / W)². */
export function standApart(a: ScoredPartition, b: ScoredPartition): boolean {
  return Math.max(a.expected / b.expected, b.expected / a.expected) >= DIVISIONS.apart;
}

/**
 * The rungs that make levels, the main one first. None does unless one pays. `rivals` are other partitions of the
 * graph: they make no level, but may show that a rung only merges their groups at random.
 */
export function chooseLevels(rungs: Rung[], rivals: ScoredPartition[], search: PartitionSearch): Rung[] {
  if (!rungs.some(pays)) return [];
  const top = mostGainful(rungs.filter(pays));
  // At the scale of a rung that persists, a rival gains more only because its nodes have moved singly.
  const isOther = (rival: ScoredPartition) => top.persistence < DIVISIONS.strongPersistence || standApart(rival, top);
  const best = mostGainful([top, ...rivals.filter(isOther)]);
  const isSound = (rung: Rung) =>
    rung.entropy >= best.entropy
      ? best.gain - rung.gain <= DIVISIONS.finerShortfall * rung.saved
      : best.gain - rung.gain <= DIVISIONS.coarserShortfall * rung.saved ||
        (pays(rung) && explainsBetween(rung, best, search));
  const sound = clearestFirst(rungs.filter(isSound)), main = sound.find((rung) => !onlyCutsOff(rung, sound));
  if (!main) return [];
  const rival = sound.find((rung) => main.unlike?.includes(rung.resolution) && !onlyCutsOff(rung, sound));
  const chosen: Rung[] = [{ ...main, hasRival: rival && clarity(rival) >= SEEDS.rival * clarity(main) }];
  for (const other of sound) {
    const isClear = other.persistence >= DIVISIONS.strongPersistence &&
      other.saved >= DIVISIONS.leastSaved * main.saved;
    if (isClear && chosen.every((level) => standApart(level, other))) chosen.push(other);
  }
  return chosen.slice(0, DIVISIONS.mostLevels);
}

export function mostGainful<Scored extends ScoredPartition>(partitions: Scored[]): Scored {
  return partitions.reduce((best, other) => other.gain > best.gain ? other : best);
}

/** Whether a rung only cuts a small part off a graph whose rest another rung divides. That makes no main level. */
function onlyCutsOff(rung: Rung, others: Rung[]): boolean {
  const isBalanced = ({ largest }: Rung) => largest < DIVISIONS.lopsided;
  return !isBalanced(rung) &&
    others.some((other) => isBalanced(other) && other.persistence >= DIVISIONS.leastPersistence);
}

/**
 * In a small or very sparse graph, no partition pays for naming every node's group. This gives the clearest rung that
 * persists and has most edges inside its groups, if there is one.
 */
export function choosePersistent(rungs: Rung[]): Rung[] {
  const persistent = rungs.filter((rung) =>
    rung.persistence >= DIVISIONS.leastPersistence && rung.observed > DIVISIONS.leastInside
  );
  return clearestFirst(persistent).slice(0, 1);
}

/** Whether a rung that pays is found again. If none pays, the clearest one must be, and firmly. */
export function somePersists(rungs: Rung[]): boolean {
  return rungs.some(pays)
    ? rungs.some((rung) => pays(rung) && rung.persistence >= DIVISIONS.leastPersistence)
    : clearestFirst(rungs)[0]?.persistence >= DIVISIONS.strongPersistence;
}

/** A division is clear if it stays over many resolutions, has a high modularity and says much about the edges. */
function clarity({ plateau, observed, expected, saved }: Rung): number {
  return plateau * (observed - expected) ** 2 * Math.sqrt(saved);
}

function clearestFirst(rungs: Rung[]): Rung[] {
  return rungs.filter(({ largest }) => largest <= LADDER.largestShare).sort((a, b) => clarity(b) - clarity(a));
}
