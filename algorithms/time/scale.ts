import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { runLeiden } from "../shared/leiden.ts";
import type { Network } from "../shared/network.ts";
import { aggregate, chanceShares, modularityOf, type Partition, projected } from "../shared/partition.ts";

/** Two partitions are at one scale if their effective numbers of groups differ by less than this factor. */
const SAME_SCALE = 1.3;
const MOST_TRIALS = 6;

/** What all periods take from the whole log. */
export interface Scale {
  resolution: number;
  /** The rate between its communities, as `ratesOf` gives it. */
  background: number;
}

/** The scale of a whole log's partition. A resolution that is `given` is kept. */
export async function scaleOf(
  machine: Machine,
  network: Network,
  partition: Partition,
  random: Random,
  given?: number,
): Promise<Scale> {
  const rates = await ratesOf(machine, network, partition);
  if (!(rates.inside > rates.outside)) return { resolution: given ?? 1, background: 0 };
  return {
    resolution: given ?? await resolutionOf(machine, network, partition, rates, random),
    background: rates.outside,
  };
}

/** How many times as much weight as chance would put there lies inside a partition's groups, and between them. */
interface Rates {
  inside: number;
  outside: number;
}

export async function ratesOf(
  machine: Machine,
  network: Network,
  partition: Partition,
): Promise<Rates> {
  const observed = await modularityOf(machine, network, partition, 0), expected = chanceShare(network, partition);
  // One edge is added between the groups, so that none at all is not taken for a rate of 0.
  return { inside: observed / expected, outside: (1 - observed + 2 / network.volume) / Math.max(1 - expected, 1e-9) };
}

/**
 * The resolution at which Leiden divides a network about as a partition does. The search starts where modularity ranks
 * partitions as the likelihood of this one's model does (Newman, 2016). That lies well between the rates inside and
 * between its groups, and so suits the noisier periods better than an end of the range that gives the partition.
 */
async function resolutionOf(
  machine: Machine,
  network: Network,
  partition: Partition,
  { inside, outside }: Rates,
  random: Random,
): Promise<number> {
  const wanted = chanceShare(network, partition);
  let resolution = (inside - outside) / Math.log(inside / outside), low = 0, high = Infinity;
  let best = { resolution, miss: Infinity };
  for (let trial = 0; trial < MOST_TRIALS && best.miss > Math.log(SAME_SCALE); trial++) {
    const found = await runLeiden(machine, network, resolution, random);
    const excess = Math.log(wanted / chanceShare(network, found));
    // Lower resolutions would not cut the small parts from which these groups grew, so those become the nodes.
    if (trial === 0 && excess > Math.log(SAME_SCALE)) {
      network = await aggregate(machine, network, found.steps.slice(0, 2).reduceRight(projected));
    }
    if (Math.abs(excess) < best.miss) best = { resolution, miss: Math.abs(excess) };
    if (excess > 0) high = resolution;
    else low = resolution;
    resolution = low > 0 && high < Infinity ? Math.sqrt(low * high) : resolution * (excess > 0 ? 1 / 2 : 2);
  }
  return Number(best.resolution.toPrecision(4));
}

/** The share of all weight that chance puts inside groups. Its inverse is their effective number. */
function chanceShare(network: Network, partition: Partition): number {
  return chanceShares(network, partition).reduce((sum, share) => sum + share);
}
