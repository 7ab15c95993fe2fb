import { ascending } from "../../../core/collections/indices.ts";
import type { Random } from "../../../core/collections/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { releaseNetwork } from "../../shared/network.ts";
import { runLeiden } from "../../shared/leiden.ts";
import { aggregate, type Partition, volumesOf } from "../../shared/partition.ts";
import { type Evidence, type Scale, weighEvidence } from "./evidence.ts";
import { likeness } from "./likeness.ts";

/** The most rungs below the resolution 1 and above it. With steps of √2 they reach from 1/256 to 16. */
const REACH = { below: 16, above: 8 };
/** A group with more than this share of the volume is the graph over again. */
export const LARGEST_SHARE = 0.95;

/** Likeness to this power tells a partition that is found again from one that is only similar. */
const SHARPNESS = 6;
/** The least room that a rung is taken to have for differing from the others. */
const LEAST_FREEDOM = 0.3;

/** Leiden's partition of a base at one resolution. */
export interface Rung extends Partition, Evidence {
  resolution: number;
  /** About how many other rungs repeat it. */
  plateau: number;
  /** Its mean likeness to the two rungs that are most like it. */
  persistence: number;
}

/** Partitions at many resolutions, the lowest first. They group the groups of `base`, which groups the nodes. */
export interface Ladder {
  base: Partition;
  rungs: Rung[];
}

/**
 * Runs Leiden afresh at each resolution, outward from 1, until nothing is left to merge or to split. Without a `base`,
 * it works on the nodes themselves.
 */
export async function climbLadder(
  machine: Machine,
  nodes: Scale,
  base: Partition | undefined,
  random: Random,
): Promise<Ladder> {
  const network = base ? await aggregate(machine, nodes.network, base) : nodes.network, { degrees } = network;
  const scale = base ? { ...nodes, network, sizes: volumesOf({ degrees: nodes.sizes }, base) } : nodes;
  const singletons = { groups: ascending(new Int32Array(degrees.length)), count: degrees.length };
  // Where all pairs weigh much the same, everything happens close to the resolution 1.
  const step = Math.SQRT2 ** Math.min(1, Math.sqrt(2 * nodes.dispersion));
  const rungAt = async (power: number) => {
    const resolution = step ** power, { groups, count } = await runLeiden(machine, network, resolution, random);
    return { groups, count, resolution, ...await weighEvidence(machine, scale, { groups, count }) };
  };
  const found = [await rungAt(0)], canMerge = () => found[0].largest <= LARGEST_SHARE && found[0].observed < 1;
  while (found.length <= REACH.below && canMerge()) found.unshift(await rungAt(-found.length));
  // Groups that no edge joins would come again on every lower rung.
  const repeats = found[0].largest <= LARGEST_SHARE ? REACH.below + 1 - found.length : 0;
  for (let power = 1; power <= REACH.above && found.at(-1)!.count < degrees.length; power++) {
    found.push(await rungAt(power));
  }

  const alike = found.map((rung, at) => found.slice(0, at).map((other) => likeness(rung, other, degrees)));
  const rungs = found.map((rung, at) => {
    const toLowest = alike[at][0] ?? 1, toHigher = alike.slice(at + 1).map((row) => row[at]);
    // Rungs that are close to the base, or to one group of all nodes, are alike for that reason alone.
    const toExtreme = Math.max(likeness(rung, singletons, degrees), (rung.largest + rung.expected) / 2);
    const freedom = Math.max(1 - toExtreme, LEAST_FREEDOM);
    const others = [...Array<number>(repeats).fill(toLowest), ...alike[at], ...toHigher]
      .map((value) => Math.max(0, 1 - (1 - value) / freedom))
      .sort((a, b) => b - a);
    const plateau = others.reduce((sum, value) => sum + value ** SHARPNESS, 0);
    return { ...rung, plateau, persistence: ((others[0] ?? 1) + (others[1] ?? 1)) / 2 };
  });
  if (base) releaseNetwork(machine, network);
  return { base: base ?? singletons, rungs };
}
