import type { Partition } from "../../shared/partition.ts";
import type { PartitionSearch } from "./score.ts";

/**
 * How alike each two of the partitions are, from 0 to 1: each group's best Jaccard index with a group of the other, by
 * volume, averaged by volume over the groups of both.
 */
export function likenesses({ machine, network: { degrees } }: PartitionSearch, all: Partition[]): Promise<number[][]> {
  const count = all.length, nodeCount = degrees.length;
  return machine.temporarily(async () => {
    const groups = machine.room(Int32Array, count * nodeCount), table = machine.doubles(count * count);
    all.forEach((partition, at) => groups.set(partition.groups, at * nodeCount));
    const groupCounts = machine.copy(Int32Array.from(all, (partition) => partition.count));
    const partitions = { count, nodeCount, degrees, groups, groupCounts };
    await machine.parallel("compareDivisions", { from: 1, to: count, grain: 1 }, partitions, table);
    return all.map((_, a) => all.map((_, b) => a === b ? 1 : table[Math.max(a, b) * count + Math.min(a, b)]));
  });
}

export async function likeness(search: PartitionSearch, a: Partition, b: Partition): Promise<number> {
  return (await likenesses(search, [a, b]))[0][1];
}
