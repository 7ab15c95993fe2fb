import { moveNodes, runLeiden } from "../../shared/leiden.ts";
import { releaseNetwork } from "../../shared/network.ts";
import { aggregate, type Partition, projected, renumbered, sumByGroup } from "../../shared/partition.ts";
import { FIXED_K } from "../constants.ts";
import type { Ladder } from "./ladder.ts";
import { mergeGreedily } from "./merge_greedily.ts";
import { type PartitionSearch, type ScoredPartition, scorePartition } from "./score.ts";

/** How many groups have 2 or more nodes, and at least `leastVolume`. */
export function countGroups({ network, sizes }: PartitionSearch, partition: Partition, leastVolume = 0): number {
  const members = sumByGroup(sizes, partition);
  return sumByGroup(network.degrees, partition).filter((volume, group) => volume >= leastVolume && members[group] > 1)
    .length;
}

/** A partition into k groups of 2 or more nodes, or into as many as it can find. */
export async function divideInto(
  search: PartitionSearch,
  ladder: Ladder,
  divisions: Partition[],
  k: number,
): Promise<ScoredPartition> {
  const { machine, network, random } = search;
  const mergeDown = async (partition: Partition) => {
    const groups = await aggregate(machine, network, partition);
    const sizes = sumByGroup(search.sizes, partition);
    const merged = projected(renumbered(mergeGreedily(groups, k, (group) => sizes[group] < 2)), partition);
    releaseNetwork(machine, groups);
    return await scorePartition(search, merged);
  };
  const division = divisions.find((division) => hasSizeable(search, division, k));
  const merged = await mergeDown(division ?? await coarsestWith(search, ladder, k));
  const moved = await mergeDown(await moveNodes(machine, network, fittedResolution(merged), random, { start: merged }));
  return countGroups(search, moved) >= countGroups(search, merged) ? moved : merged;
}

/** Leiden's partition at the lowest resolution that gives k sizeable groups, or else the one with the most groups. */
async function coarsestWith(search: PartitionSearch, { base, rungs }: Ladder, k: number): Promise<Partition> {
  const { machine, network, random } = search, { leastStep, mostStep, fallingApart } = FIXED_K;
  let fullest = { partition: base, count: -1 };
  for (let at = 0, resolution = 0; resolution < network.volume; at++) {
    // Above the ladder, the number of groups grows no faster than the resolution.
    resolution = rungs[at]?.resolution ?? resolution * Math.max(leastStep, k / Math.max(fullest.count, k / mostStep));
    const partition = rungs[at] ? projected(rungs[at], base) : await runLeiden(machine, network, resolution, random);
    if (hasSizeable(search, partition, k)) return partition;
    const count = countGroups(search, partition);
    if (count > fullest.count) fullest = { partition, count };
    else if (at >= rungs.length && count < fallingApart * fullest.count) break;
  }
  return fullest.partition;
}

function hasSizeable(search: PartitionSearch, partition: Partition, k: number): boolean {
  return countGroups(search, partition, FIXED_K.sizeable * search.network.volume / k) >= k;
}

/** The resolution at which modularity ranks partitions as the likelihood of this one's model does (Newman, 2016). */
function fittedResolution({ observed, expected }: ScoredPartition): number {
  const inside = observed / expected, outside = (1 - observed) / (1 - expected);
  return inside > outside && outside > 0 ? (inside - outside) / Math.log(inside / outside) : 0;
}
