import { groupByKey, inRuns, lookUp } from "../../core/collections/indices.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { isTwoMode, type Network, NO_LEANS } from "./network.ts";

/** Each node's group, from 0 to `count` − 1. */
export interface Partition {
  groups: Int32Array;
  count: number;
}

/** The nodes of each label as a group, numbered in the order of their first nodes. Labels are below `labelCount`. */
export function renumbered(labels: Int32Array, labelCount = labels.length): Partition {
  const numbers = new Int32Array(labelCount).fill(-1), groups = new Int32Array(labels.length);
  let count = 0;
  inRuns(labels.length, (first, last) => {
    for (let node = first; node < last; node++) {
      if (numbers[labels[node]] < 0) numbers[labels[node]] = count++;
      groups[node] = numbers[labels[node]];
    }
  });
  return { groups, count };
}

/** The same partition where node i is the former `order[i]`. */
export function reordered({ groups, count }: Partition, order: Int32Array): Partition {
  return { groups: lookUp(groups, order), count };
}

/** A partition of the groups of `below`, as one of its nodes. */
export function projected(above: Partition, below: Partition): Partition {
  return { groups: lookUp(above.groups, below.groups), count: above.count };
}

/** Each group's sum of its nodes' values. Of the degrees, that is its volume. */
export function sumByGroup(values: Float64Array, { groups, count }: Partition): Float64Array {
  const sums = new Float64Array(count);
  for (let node = 0; node < groups.length; node++) sums[groups[node]] += values[node];
  return sums;
}

/** Each group's Σs, which is 0 in a network of one kind. */
export function leansByGroup(network: Network, partition: Partition): Float64Array {
  return isTwoMode(network) ? sumByGroup(network.leans, partition) : new Float64Array(partition.count);
}

/** The share of all weight that chance puts inside each group: (vol² − (Σs)²) / W². */
export function chanceShares(network: Network, partition: Partition): Float64Array {
  const shares = sumByGroup(network.degrees, partition), leans = leansByGroup(network, partition), { volume } = network;
  for (let at = 0; at < shares.length; at++) shares[at] = (shares[at] / volume) ** 2 - (leans[at] / volume) ** 2;
  return shares;
}

/** A row for each group, with its nodes. The caller releases it. */
export function membersOf(machine: Machine, { groups, count }: Partition): SparseRows {
  const { offsets, order } = groupByKey(groups, count);
  return SparseRows.fromOffsets(machine, offsets, order);
}

/** The network whose nodes are the groups. */
export async function aggregate(machine: Machine, network: Network, partition: Partition): Promise<Network> {
  const { count } = partition, members = membersOf(machine, partition), groups = machine.copy(partition.groups);
  const links = new SparseRows(machine, count, Math.min(count * count, network.links.claimed[0]));
  const items = { to: count, grain: Math.ceil(count / 256) };
  await links.collect(() => machine.parallel("linkGroups", items, network, groups, members, links));
  members.release();
  machine.release(groups);
  const leans = isTwoMode(network) ? machine.copy(sumByGroup(network.leans, partition)) : NO_LEANS;
  return { links, degrees: machine.copy(sumByGroup(network.degrees, partition)), leans, volume: network.volume };
}

/** Each node's edge weight to the other groups. */
export function outerWeights(machine: Machine, network: Network, { groups }: Partition): Promise<Float64Array> {
  return machine.temporarily(async () => {
    const nodes = { to: groups.length, grain: Math.ceil(groups.length / 64) }, sums = machine.doubles(groups.length);
    await machine.parallel("sumOuterWeights", nodes, network, machine.copy(groups), sums);
    return sums.slice();
  });
}

/** The share of all weight that lies inside groups, less γ times the share that chance puts there. */
export async function modularityOf(machine: Machine, network: Network, groups: Partition, gamma = 1): Promise<number> {
  const outer = await outerWeights(machine, network, groups);
  let observed = 1, expected = 0;
  for (let node = 0; node < outer.length; node++) observed -= outer[node] / network.volume;
  for (const share of chanceShares(network, groups)) expected += share;
  return observed - gamma * expected;
}
