import { type Evidence, explainsEdgesBetween, type Scale } from "./evidence.ts";
import { LARGEST_SHARE } from "./ladder.ts";
const K = (globalThis as any).K ?? {};

/** A partition that is finer than the one of highest gain must keep this share of that gain. */
const FINER_GAIN = 0.9;
/** What a level needs beside the main one. */
const OTHER = { most: 2, persistence: K.op ?? 0.8, gain: 0.15, entropyApart: Math.log(1.8) };

export interface Candidate extends Evidence {
  plateau: number;
  persistence: number;
}

export const pays = ({ gain, largest }: Evidence): boolean => gain > 0 && largest <= LARGEST_SHARE;

/**
 * The partitions that make levels, the main one first. `rivals` are other partitions of the graph: they make no level,
 * but may show that a candidate only merges their groups at random.
 */
export function chooseLevels<T extends Candidate>(candidates: T[], rivals: Evidence[], scale: Scale): T[] {
  const paying = candidates.filter(pays);
  if (paying.length === 0) return [];
  const bestOf = (all: Evidence[]) => all.reduce((best, other) => other.gain > best.gain ? other : best);
  const own = bestOf(paying), best = bestOf([own, ...rivals]);
  const isSound = (candidate: T) =>
    candidate.entropy >= best.entropy
      ? candidate.gain >= FINER_GAIN * best.gain
      : candidate.gain >= 0.98 * best.gain || explainsEdgesBetween(candidate, best, scale);
  const clarity = ({ plateau, gain, observed, expected }: T) => plateau * Math.sqrt(gain) * (observed - expected);
  const [main, ...others] = paying.filter(isSound).sort((a, b) => clarity(b) - clarity(a));
  const chosen = main ? [main] : [];
  for (const other of others) {
    const standsApart = chosen.every(({ expected }) => Math.abs(Math.log(expected / other.expected)) >= OTHER.entropyApart);
    const isClear = other.persistence >= OTHER.persistence && other.gain >= OTHER.gain * main.gain;
    if (chosen.length <= OTHER.most && standsApart && isClear) chosen.push(other);
  }
  return chosen;
}

/**
 * In a small or very sparse graph, no partition pays for naming every node's group. This is then the clearest one, if
 * any persists.
 */
export function choosePersistent<T extends Candidate>(candidates: T[]): T[] {
  const clarity = ({ plateau, observed, expected }: T) => plateau * (observed - expected);
  return candidates
    .filter(({ largest, persistence, observed }) => largest <= LARGEST_SHARE && persistence >= (K.cp??0.6) && observed > 0.5)
    .sort((a, b) => clarity(b) - clarity(a))
    .slice(0, 1);
}
