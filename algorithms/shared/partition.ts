import { ascending, inRuns, lookUp, sumOf } from "../../core/collections/indices.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { isTwoMode, type Network, NO_LEANS } from "./network.ts";

/** Each node's group, from 0 to `count` − 1. */
export interface Partition {
  groups: Int32Array;
  count: number;
}

/** Each of so many nodes alone. */
export function singletons(count: number): Partition {
  return { groups: ascending(new Int32Array(count)), count };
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

/** Turns labels in the machine, which are below their number, into a partition as `renumbered` does. */
export function numberGroups(machine: Machine, labels: Int32Array): Partition {
  const numbers = machine.ints(labels.length), counter = machine.ints(1);
  machine.atOnce("numberGroups", labels.length, labels, numbers, counter);
  const [count] = counter;
  machine.release(numbers, counter);
  return { groups: labels, count };
}

/** A row for each group of a partition in the machine, with its nodes. The caller releases it. */
export function membersOf(machine: Machine, { groups, count }: Partition, { valued = false } = {}): SparseRows {
  const sizes = machine.ints(count);
  machine.atOnce("countMembers", groups.length, groups, sizes);
  const members = SparseRows.withLengths(machine, sizes, { valued });
  machine.release(sizes);
  members.ends.set(members.starts);
  machine.atOnce("listMembers", groups.length, groups, members);
  return members;
}

/** The network whose nodes are the groups. */
export async function aggregate(machine: Machine, network: Network, partition: Partition): Promise<Network> {
  const { count } = partition, groups = machine.copy(partition.groups), members = membersOf(machine, { groups, count });
  const links = new SparseRows(machine, count, Math.min(count * count, network.links.claimed[0]));
  const leans = isTwoMode(network) ? machine.doubles(count) : NO_LEANS;
  const merged = { links, degrees: machine.doubles(count), leans, volume: network.volume };
  const items = { to: count, grain: Math.ceil(count / 256) };
  await links.collect(() => machine.parallel("linkGroups", items, network, groups, members, merged));
  members.release();
  machine.release(groups);
  links.trim();
  return merged;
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
  const outer = sumOf(sumByGroup(await outerWeights(machine, network, groups), groups));
  return 1 - outer / network.volume - gamma * sumOf(chanceShares(network, groups));
}
