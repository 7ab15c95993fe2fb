import type { Random } from "../../../core/collections/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { moveNodes, runLeiden } from "../../shared/leiden.ts";
import { innerShares, type Partition, projected } from "../../shared/partition.ts";
import type { Scale } from "./evidence.ts";
import { climbLadder, LARGEST_SHARE, type Rung } from "./ladder.ts";
import { polish } from "./polish.ts";

const HOT_PASSES = 16;
const MOST_ROUNDS = 6;
/** A round that adds less modularity than this is the last. */
const LEAST_RISE = 0.008;
/** The temperature is that at which so many groups that mean nothing would just melt (Zhang and Moore, 2014). */
const MELTING_GROUPS = 12;

/**
 * Looks for groups that are too faint for greedy moves, which get stuck on patterns that chance made. Under noise those
 * melt, while real groups grow. Of the ways to merge what is left, it takes the one of highest gain, as a partition of the nodes.
 */
export async function anneal(machine: Machine, nodes: Scale, resolution: number, random: Random): Promise<Rung> {
  const { network, sizes, dispersion } = nodes, meanDegree = network.volume / sizes.reduce((sum, size) => sum + size);
  const temperature = 1 / Math.log1p(MELTING_GROUPS / Math.sqrt(dispersion * meanDegree));
  const temperatures = Array<number>(HOT_PASSES).fill(temperature);
  // Noise makes no new groups, so the start has more than are needed.
  let partition: Partition = await runLeiden(machine, network, 2 * resolution, random);
  for (let round = 0, before = -Infinity; round < MOST_ROUNDS; round++) {
    partition = await moveNodes(machine, network, resolution, random, { start: partition, temperatures });
    if (round > 0) partition = await runLeiden(machine, network, resolution, random, partition);
    const { observed, expected } = await innerShares(machine, network, partition);
    const modularity = observed - resolution * expected;
    if (modularity < before + LEAST_RISE) break;
    before = modularity;
  }
  const { rungs } = await climbLadder(machine, nodes, partition, random);
  const best = rungs.reduceRight((best, rung) => rung.largest <= LARGEST_SHARE && rung.gain > best.gain ? rung : best);
  const found = Math.min(best.resolution, resolution);
  return { ...best, resolution: found, ...await polish(machine, nodes, projected(best, partition), found, random) };
}
