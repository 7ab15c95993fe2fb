import { groupByKey, inRuns, lookUp } from "../../core/collections/indices.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { Network } from "./network.ts";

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

/** A partition of the groups of `below`, as one of its nodes. */
export function projected(above: Partition, below: Partition): Partition {
  return { groups: lookUp(above.groups, below.groups), count: above.count };
}

/** Each group's Σd. */
export function volumesOf({ degrees }: Pick<Network, "degrees">, { groups, count }: Partition): Float64Array {
  const volumes = new Float64Array(count);
  for (let node = 0; node < groups.length; node++) volumes[groups[node]] += degrees[node];
  return volumes;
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
  return { links, degrees: machine.copy(volumesOf(network, partition)), volume: network.volume };
}

/** Each node's edge weight to the other groups. */
export async function outerWeights(machine: Machine, network: Network, partition: Partition): Promise<Float64Array> {
  const groups = machine.copy(partition.groups), sums = machine.room<Float64Array>(Float64Array, groups.length);
  await machine.parallel(
    "sumOuterWeights",
    { to: groups.length, grain: Math.ceil(groups.length / 64) },
    network,
    groups,
    sums,
  );
  const copy = sums.slice();
  machine.release(groups, sums);
  return copy;
}

/** The share of all weight that lies inside groups, and the share that chance puts there. Modularity is their difference. */
export async function innerShares(
  machine: Machine,
  network: Network,
  partition: Partition,
): Promise<{ observed: number; expected: number }> {
  const outer = await outerWeights(machine, network, partition);
  let observed = 1, expected = 0;
  for (let node = 0; node < outer.length; node++) observed -= outer[node] / network.volume;
  for (const volume of volumesOf(network, partition)) expected += (volume / network.volume) ** 2;
  return { observed, expected };
}
