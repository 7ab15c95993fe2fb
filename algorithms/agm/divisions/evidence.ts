import type { Machine } from "../../../core/wasm/machine.ts";
import type { Network } from "../../shared/network.ts";
import { outerWeights, type Partition, volumesOf } from "../../shared/partition.ts";

/** A network whose nodes may each stand for a group of the graph's. */
export interface Scale {
  network: Network;
  /** How many of the graph's linked nodes each node stands for. */
  sizes: Float64Array;
  /** The variance over the mean of the weight between two of the graph's nodes. It is 1 for a sparse simple graph. */
  dispersion: number;
}

/**
 * How well a partition describes the graph, under the degree-corrected planted partition model, in which
 * each group has its own rate of inner edges and all edges between groups have one.
 */
export interface Evidence {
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

/** Keeps the dispersion above 0 where all pairs are linked alike. */
const LEAST_DISPERSION = 1e-3;

/** The graph itself, as the finest scale. */
export function scaleOfNodes(network: Network): Scale {
  const { links, degrees, volume } = network, sizes = new Float64Array(links.count);
  let linked = 0, squares = links.valued ? 0 : volume;
  for (let node = 0; node < links.count; node++) {
    linked += sizes[node] = Number(degrees[node] > 0);
    if (!links.valued) continue;
    for (let at = links.starts[node]; at < links.ends[node]; at++) squares += links.values[at] ** 2;
  }
  const dispersion = squares / volume - volume / (linked * (linked - 1));
  return { network, sizes, dispersion: Math.max(dispersion, LEAST_DISPERSION) };
}

export async function weighEvidence(machine: Machine, scale: Scale, partition: Partition): Promise<Evidence> {
  const { network, sizes, dispersion } = scale, { volume } = network;
  const volumes = volumesOf(network, partition), groupSizes = volumesOf({ degrees: sizes }, partition);
  const outer = volumesOf({ degrees: await outerWeights(machine, network, partition) }, partition);
  const nodeCount = groupSizes.reduce((sum, size) => sum + size);
  let observed = 1, expected = 0, largest = 0, entropy = 0, inside = 0;
  for (let group = 0; group < partition.count; group++) {
    if (groupSizes[group] === 0) continue;
    const share = volumes[group] / volume;
    observed -= outer[group] / volume;
    expected += share ** 2;
    largest = Math.max(largest, share);
    entropy += groupSizes[group] * Math.log(nodeCount / groupSizes[group]);
    inside += divergence(share - outer[group] / volume, share ** 2);
  }
  const perEdge = observed > expected ? inside + divergence(1 - observed, 1 - expected) : 0;
  const saved = volume / (2 * dispersion) * perEdge;
  return { observed, expected, entropy: entropy / nodeCount, saved, gain: saved - entropy, largest };
}

/**
 * Whether a partition says something about the edges between the groups of a finer one. Where those fall at random, the
 * best merging of the groups gains less than it takes to name each one's new group.
 */
export function explainsEdgesBetween(coarser: Evidence, finer: Evidence, { network, dispersion }: Scale): boolean {
  const between = 1 - finer.observed;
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
