import { runLeiden } from "../../shared/leiden.ts";
import { type Network, releaseNetwork } from "../../shared/network.ts";
import { aggregate, type Partition, singletons, sumByGroup } from "../../shared/partition.ts";
import { ANNEALING, LADDER, SEEDS } from "../constants.ts";
import { likenesses } from "./likeness.ts";
import { showsGroups } from "./spectrum.ts";
import { type PartitionSearch, pays, type ScoredPartition, scorePartition } from "./score.ts";

/** Leiden's partition of a base at one resolution. */
export interface Rung extends ScoredPartition {
  resolution: number;
  /** About how many other rungs repeat it. */
  plateau: number;
  /** Its mean likeness to the two rungs that are most like it. */
  persistence: number;
  /** The resolutions of the rungs that are quite unlike it. */
  unlike?: number[];
  /** Of the main rung: whether one of those is nearly as clear. */
  hasRival?: boolean;
}

/** Partitions at many resolutions, the lowest first. They group the groups of `base`, which groups the nodes. */
export interface Ladder {
  base: Partition;
  rungs: Rung[];
  /** Whether the graph has no division, however faint, that a search could find. The rungs then end at 1. */
  isNoise?: boolean;
}

/**
 * Runs Leiden afresh at each resolution, outward from 1, until nothing is left to merge or to split. Without a `base`,
 * it works on the nodes themselves. It releases the base's `network`, which it makes if that is not given.
 */
export async function climbLadder(
  search: PartitionSearch,
  base?: Partition & { network?: Network },
  mayBeNoise = false,
): Promise<Ladder> {
  const { machine, random } = search;
  const network = base ? base.network ?? await aggregate(machine, search.network, base) : search.network;
  const { degrees } = network;
  const onBase = base ? { ...search, network, sizes: sumByGroup(search.sizes, base) } : search;
  const alone = singletons(degrees.length);
  // Where all pairs weigh much the same, everything happens close to the resolution 1.
  const step = LADDER.step ** Math.min(1, Math.sqrt(2 * search.dispersion));
  const rungAt = async (power: number) => {
    const resolution = step ** power;
    return {
      resolution,
      ...await scorePartition(onBase, await runLeiden(machine, network, resolution, random, { isRough: true })),
    };
  };
  const found = [await rungAt(0)], canMerge = () => found[0].largest <= LADDER.largestShare && found[0].observed < 1;
  while (found.length <= LADDER.below && canMerge()) found.unshift(await rungAt(-found.length));
  // Groups that no edge joins would come again on every lower rung.
  const repeats = found[0].largest <= LADDER.largestShare ? LADDER.below + 1 - found.length : 0;
  const isNoise = mayBeNoise && !found.some(pays) && found.at(-1)!.observed < ANNEALING.mostInside &&
    !await showsGroups(search);
  for (let power = 1; power <= LADDER.above && found.at(-1)!.count < degrees.length && !isNoise; power++) {
    found.push(await rungAt(power));
  }

  const table = await likenesses(onBase, [...found, alone]);
  const rungs = found.map((rung, at) => {
    const alike = table[at].slice(0, -1);
    // Rungs that are close to the base, or to one group of all nodes, are alike for that reason alone.
    const toExtreme = Math.max(table[at].at(-1)!, (rung.largest + rung.expected) / 2);
    const freedom = Math.max(1 - toExtreme, LADDER.leastFreedom);
    const others = [...Array<number>(repeats).fill(alike[0]), ...alike.toSpliced(at, 1)]
      .map((value) => Math.max(0, 1 - (1 - value) / freedom))
      .sort((a, b) => b - a);
    const plateau = others.reduce((sum, value) => sum + value ** LADDER.sharpness, 0);
    const unlike = found.filter((_, other) => alike[other] < SEEDS.unlike).map(({ resolution }) => resolution);
    return { ...rung, plateau, unlike, persistence: ((others[0] ?? 1) + (others[1] ?? 1)) / 2 };
  });
  if (base) releaseNetwork(machine, network);
  return { base: base ? { groups: base.groups, count: base.count } : alone, rungs, isNoise };
}

export function atResolutionOne(rungs: Rung[]): Rung {
  return rungs.find(({ resolution }) => resolution === 1)!;
}
