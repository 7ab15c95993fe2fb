import type { Machine } from "../../../core/wasm/machine.ts";
import type { Network } from "../../network.ts";
import { innerShares, type Partition, volumesOf } from "../../shared/partition.ts";

/** A network whose nodes may each stand for a group of the graph's. */
export interface Scale {
  network: Network;
  /** How many of the graph's linked nodes each node stands for. */
  sizes: Float64Array;
  /** The variance over the mean of the weight between two of the graph's nodes. It is 1 for a sparse simple graph. */
  dispersion: number;
}

/** How well a partition describes the graph, under the degree-corrected planted partition model. */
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
  const { network, sizes, dispersion } = scale, { observed, expected } = await innerShares(machine, network, partition);
  const groupSizes = volumesOf({ degrees: sizes }, partition), nodeCount = groupSizes.reduce((sum, size) => sum + size);
  const entropy = groupSizes.reduce((sum, size) => size > 0 ? sum + size * Math.log(nodeCount / size) : sum, 0);
  const saved = network.volume / (2 * dispersion) * surprise(observed, expected);
  return {
    observed,
    expected,
    entropy: entropy / nodeCount,
    saved,
    gain: saved - entropy,
    largest: volumesOf(network, partition).reduce((most, volume) => Math.max(most, volume)) / network.volume,
  };
}

/**
 * Whether a partition says something about the edges between the groups of a finer one. Where those fall at random, the
 * best merging of the groups gains less than it takes to name each one's new group.
 */
export function explainsEdgesBetween(coarser: Evidence, finer: Evidence, { network, dispersion }: Scale): boolean {
  const between = 1 - finer.observed;
  const observed = (coarser.observed - finer.observed) / between;
  const expected = (coarser.expected - finer.expected) / (1 - finer.expected);
  const gain = between * network.volume / (2 * dispersion) * surprise(observed, expected);
  return gain > Math.exp(finer.entropy) * coarser.entropy;
}

/** The nats that an edge gains when a share `observed` lies inside groups: the Kullback–Leibler divergence. */
function surprise(observed: number, expected: number): number {
  if (!(observed > expected && expected > 0)) return 0;
  const outside = Math.max(1 - observed, 1e-12);
  return observed * Math.log(observed / expected) + outside * Math.log(outside / (1 - expected));
}
