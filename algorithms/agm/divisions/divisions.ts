import type { Random } from "../../../core/collections/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { projected } from "../../shared/partition.ts";
import { anneal } from "./anneal.ts";
import { chooseLevels, choosePersistent, LEAST_PERSISTENCE, pays } from "./choose.ts";
import type { Evidence, Scale } from "./evidence.ts";
import type { Ladder, Rung } from "./ladder.ts";
import { likeness } from "./likeness.ts";
import { polish } from "./polish.ts";

/** Tight communities that cover this share of the volume leave no room for faint groups. */
const COVERED = 0.9;
/** Worth so many times the best rung's gain, they overlap too much for the graph to divide. */
const OVERLAPPING = 2;
/** A chain of communities says nothing of the nodes outside it, so it must cover this share of the volume. */
const NEARLY_ALL = 0.99;
/** Two partitions whose gains are this close are equally good. */
const SAME_GAIN = 0.95;

/** A rung as a partition of the graph's own nodes. */
export type Division = Rung;

/** What the tight communities show of the graph. */
export interface TightEvidence {
  /** The partition that puts each node in its strongest one. */
  homes: Evidence;
  /** The share of the volume that lies in some. */
  covered: number;
  /** Their total description-length gain. */
  worth: number;
  /** Whether they hang together like a tree or a ring, if at all. */
  areChained: boolean;
}

/** The partitions into which the graph clearly divides, the clearest first. There may be none. */
export async function findDivisions(
  machine: Machine,
  nodes: Scale,
  { base, rungs }: Ladder,
  tight: TightEvidence,
  random: Random,
): Promise<Division[]> {
  const polished = (chosen: Rung[]): Promise<Division[]> =>
    Array.fromAsync(
      chosen,
      async (rung) => ({ ...rung, ...await polish(machine, nodes, projected(rung, base), rung.resolution, random) }),
    );
  if (tight.areChained && tight.covered >= NEARLY_ALL) {
    // A chain divides as well at one link as at another, so what can be news lies within its communities, or between
    // one chain and another.
    const { entropy, gain } = tight.homes;
    const finer = rungs.filter((rung) => rung.entropy > entropy && rung.gain > gain + (1 - SAME_GAIN) * rung.saved);
    const apart = rungs.filter(({ observed, largest }) => observed === 1 && largest < 1 / 3);
    return polished(chooseLevels([...apart, ...finer], [], nodes));
  }
  const chosen = chooseLevels(rungs, [tight.homes], nodes), [main] = chosen;
  if (main?.persistence >= LEAST_PERSISTENCE) return polished(chosen);
  if (tight.covered >= COVERED && rungs.some(pays)) {
    return rungs.every(({ gain }) => tight.worth > OVERLAPPING * gain) ? [] : polished(chosen);
  }
  const divisions = await withFaintGroups(machine, nodes, await polished(chosen), random);
  return divisions.length > 0 ? divisions : polished(choosePersistent(rungs));
}

/** The same divisions, with the main one replaced if annealing finds a better. Two runs show how firm that is. */
async function withFaintGroups(
  machine: Machine,
  nodes: Scale,
  divisions: Division[],
  random: Random,
): Promise<Division[]> {
  const [main, ...others] = divisions, resolution = Math.max(1, main?.resolution ?? 1);
  const first = await anneal(machine, nodes, resolution, random);
  if (!pays(first)) return divisions;
  const second = main?.gain > SAME_GAIN * first.gain ? main : await anneal(machine, nodes, resolution, random);
  const persistence = Math.max(likeness(first, second, nodes.network.degrees), second === main ? main.persistence : 0);
  const better = second.gain > first.gain ? second : first;
  return chooseLevels([{ ...better, persistence, plateau: Infinity }, ...others], [], nodes);
}
