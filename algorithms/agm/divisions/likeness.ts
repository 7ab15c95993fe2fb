import { groupByKey } from "../../../core/collections/indices.ts";
import { type Partition, sumByGroup } from "../../shared/partition.ts";

/**
 * How alike two partitions are, from 0 to 1: each group's best Jaccard index with a group of the other, by volume,
 * averaged by volume over the groups of both.
 */
export function likeness(a: Partition, b: Partition, degrees: Float64Array): number {
  const volumesA = sumByGroup(degrees, a), volumesB = sumByGroup(degrees, b);
  const { offsets, order } = groupByKey(a.groups, a.count);
  const shared = new Float64Array(b.count), bestOfB = new Float64Array(b.count);
  let sum = 0, total = 0;
  for (let group = 0; group < a.count; group++) {
    for (let at = offsets[group]; at < offsets[group + 1]; at++) shared[b.groups[order[at]]] += degrees[order[at]];
    let best = 0;
    for (let at = offsets[group]; at < offsets[group + 1]; at++) {
      const other = b.groups[order[at]];
      if (shared[other] === 0) continue;
      const jaccard = shared[other] / (volumesA[group] + volumesB[other] - shared[other]);
      best = Math.max(best, jaccard);
      bestOfB[other] = Math.max(bestOfB[other], jaccard);
      shared[other] = 0;
    }
    sum += best * volumesA[group];
    total += volumesA[group];
  }
  for (let group = 0; group < b.count; group++) sum += bestOfB[group] * volumesB[group];
  return sum / (2 * total);
}
