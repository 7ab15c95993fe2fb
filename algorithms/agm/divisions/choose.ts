import { type Evidence, explainsEdgesBetween, type Scale } from "./evidence.ts";
import { LARGEST_SHARE, type Rung } from "./ladder.ts";

/** How far a partition may fall short of the highest gain, as a share of what it saves, if it is finer or coarser. */
const SHORTFALL = { finer: 0.1, coarser: 0.02 };
/** What a level needs beside the main one: its persistence, and a share of what the main one saves. */
const OTHER = { most: 2, persistence: 0.8, saved: 0.15 };
/** Two levels differ by this factor in their effective numbers of groups, 1 / Σ (vol / W)². */
const APART = 1.8;
/** A partition of less persistence may be a poor copy of a faint division, or show none at all. */
export const LEAST_PERSISTENCE = 0.6;

/** Whether a partition divides the graph, and describes it more briefly than no groups do. */
export function pays({ gain, largest }: Evidence): boolean {
  return gain > 0 && largest <= LARGEST_SHARE;
}

export function standApart(a: Evidence, b: Evidence): boolean {
  return Math.max(a.expected / b.expected, b.expected / a.expected) >= APART;
}

/**
 * The rungs that make levels, the main one first. None does unless one pays. `rivals` are other partitions of the
 * graph: they make no level, but may show that a rung only merges their groups at random.
 */
export function chooseLevels(rungs: Rung[], rivals: Evidence[], scale: Scale): Rung[] {
  if (!rungs.some(pays)) return [];
  const best = [...rungs.filter(pays), ...rivals].reduce((best, other) => other.gain > best.gain ? other : best);
  const isSound = (rung: Rung) =>
    rung.entropy >= best.entropy
      ? best.gain - rung.gain <= SHORTFALL.finer * rung.saved
      : best.gain - rung.gain <= SHORTFALL.coarser * rung.saved ||
        (pays(rung) && explainsEdgesBetween(rung, best, scale));
  const [main, ...others] = clearestFirst(rungs.filter(isSound)), chosen = main ? [main] : [];
  for (const other of others) {
    const isClear = other.persistence >= OTHER.persistence && other.saved >= OTHER.saved * main.saved;
    if (isClear && chosen.length <= OTHER.most && chosen.every((level) => standApart(level, other))) chosen.push(other);
  }
  return chosen;
}

/**
 * In a small or very sparse graph, no partition pays for naming every node's group. This gives the clearest rung that
 * persists and has most edges inside its groups, if there is one.
 */
export function choosePersistent(rungs: Rung[]): Rung[] {
  return clearestFirst(rungs.filter(({ persistence, observed }) => persistence >= LEAST_PERSISTENCE && observed > 0.5))
    .slice(0, 1);
}

/** A division is clear if it stays over many resolutions, has a high modularity and says much about the edges. */
function clearestFirst(rungs: Rung[]): Rung[] {
  const clarity = ({ plateau, observed, expected, saved }: Rung) =>
    plateau * (observed - expected) ** 2 * Math.sqrt(saved);
  return rungs.filter(({ largest }) => largest <= LARGEST_SHARE).sort((a, b) => clarity(b) - clarity(a));
}
