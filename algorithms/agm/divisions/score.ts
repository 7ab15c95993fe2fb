import type { Random } from "../../../core/collections/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { dispersionOf } from "../../shared/dispersion.ts";
import type { Network } from "../../shared/network.ts";
import { chanceShares, outerWeights, type Partition, sumByGroup } from "../../shared/partition.ts";
import { LADDER } from "../constants.ts";

/** A network to divide, whose nodes may each stand for a group of the graph's, and the means to do so. */
export interface PartitionSearch {
  machine: Machine;
  random: Random;
  network: Network;
  /** How many of the graph's linked nodes each node stands for, and how many there are. */
  sizes: Float64Array;
  linkedCount: number;
  /** The variance over the mean of the weight between two of the graph's nodes. It is 1 for a sparse simple graph. */
  dispersion: number;
}

/**
 * A partition, and how well it describes the graph under the degree-corrected planted partition model, in
 * which each group has its own rate of inner edges and all edges between groups have one.
 */
export interface ScoredPartition extends Partition {
  /** The share of all edge weight that lies inside groups. */
  observed: number;
  /** The share that chance puts there. */
  expected: number;
  /** The nats that it takes to name a node's group. */
  entropy: number;
  /** The nats that it saves in describing the edges. */
  saved: number;
  /** The description-length gain: `saved`, less the nats spent on naming every node's group. */
  gain: number;
  /** The largest group's share of the volume. */
  largest: number;
}

/** A search among the graph's own nodes. */
export function searchIn(machine: Machine, network: Network, random: Random): PartitionSearch {
  const sizes = new Float64Array(network.links.count).fill(1), isolated = network.links.emptyRows();
  for (const node of isolated) sizes[node] = 0;
  const linkedCount = sizes.length - isolated.length, dispersion = dispersionOf(network, sizes);
  return { machine, random, network, sizes, linkedCount, dispersion: Math.max(dispersion, LADDER.leastDispersion) };
}

export async function scorePartition(search: PartitionSearch, partition: Partition): Promise<ScoredPartition> {
  const { machine, network, sizes, linkedCount, dispersion } = search,
    { volume } = network,
    { groups, count } = partition;
  const volumes = sumByGroup(network.degrees, partition), groupSizes = sumByGroup(sizes, partition);
  const outer = sumByGroup(await outerWeights(machine, network, partition), partition);
  const chance = chanceShares(network, partition);
  let observed = 1, expected = 0, largest = 0, entropy = 0, inside = 0;
  for (let group = 0; group < count; group++) {
    if (groupSizes[group] === 0) continue;
    const share = volumes[group] / volume;
    observed -= outer[group] / volume;
    expected += chance[group];
    largest = Math.max(largest, share);
    entropy += groupSizes[group] * Math.log(linkedCount / groupSizes[group]);
    inside += divergence(share - outer[group] / volume, chance[group]);
  }
  const perEdge = observed > expected ? inside + divergence(1 - observed, 1 - expected) : 0;
  const saved = volume / (2 * dispersion) * perEdge;
  return { groups, count, observed, expected, entropy: entropy / linkedCount, saved, gain: saved - entropy, largest };
}

/** Whether a partition divides the graph, and describes it more briefly than no groups do. */
export function pays({ gain, largest }: ScoredPartition): boolean {
  return gain > 0 && largest <= LADDER.largestShare;
}

/**
 * Whether a partition says something about the edges between the groups of a finer one. Where those fall at random, the
 * best merging of the groups gains less than it takes to name each one's new group.
 */
export function explainsBetween(coarser: ScoredPartition, finer: ScoredPartition, search: PartitionSearch): boolean {
  const { network, dispersion } = search, between = 1 - finer.observed;
  const observed = (coarser.observed - finer.observed) / between;
  const expected = (coarser.expected - finer.expected) / (1 - finer.expected);
  const perEdge = divergence(observed, expected) + divergence(1 - observed, 1 - expected);
  return observed > expected &&
    between * network.volume / (2 * dispersion) * perEdge > Math.exp(finer.entropy) * coarser.entropy;
}

/** One term of the Kullback–Leibler divergence: some edges are this share of all, and are expected to be that. */
function divergence(observed: number, expected: number): number {
  return observed > 0 && expected > 0 ? observed * Math.log(observed / expected) : 0;
}
