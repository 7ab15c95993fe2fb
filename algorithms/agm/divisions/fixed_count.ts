import type { Random } from "../../../core/collections/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { releaseNetwork } from "../../shared/network.ts";
import { moveNodes, runLeiden } from "../../shared/leiden.ts";
import { aggregate, type Partition, projected, renumbered, volumesOf } from "../../shared/partition.ts";
import { type Evidence, type Scale, weighEvidence } from "./evidence.ts";
import type { Ladder } from "./ladder.ts";
import { mergeGreedily } from "./merge_greedily.ts";

/** A group counts as one of k if it has this share of their mean volume. */
const SIZEABLE = 1 / 30;

/** How many groups have 2 or more nodes, and at least `leastVolume`. */
export function countGroups({ network, sizes }: Scale, partition: Partition, leastVolume = 0): number {
  const members = volumesOf({ degrees: sizes }, partition);
  return volumesOf(network, partition).filter((volume, group) => volume >= leastVolume && members[group] > 1).length;
}

/** A partition into k groups of 2 or more nodes, or into as many as it can find. */
export async function divideInto(
  machine: Machine,
  nodes: Scale,
  ladder: Ladder,
  divisions: Partition[],
  k: number,
  random: Random,
): Promise<Partition & Evidence> {
  const { network } = nodes;
  const mergeDown = async (partition: Partition) => {
    const groups = await aggregate(machine, network, partition);
    const sizes = volumesOf({ degrees: nodes.sizes }, partition);
    const merged = projected(renumbered(mergeGreedily(groups, k, (group) => sizes[group] < 2)), partition);
    releaseNetwork(machine, groups);
    return { ...merged, ...await weighEvidence(machine, nodes, merged) };
  };
  const division = divisions.find((division) => hasSizeable(nodes, division, k));
  const merged = await mergeDown(division ?? await coarsestWith(machine, nodes, ladder, k, random));
  const moved = await mergeDown(await moveNodes(machine, network, fittedResolution(merged), random, { start: merged }));
  return countGroups(nodes, moved) >= countGroups(nodes, merged) ? moved : merged;
}

/** Leiden's partition at the lowest resolution that gives k sizeable groups, or else the one that has the most groups. */
async function coarsestWith(
  machine: Machine,
  nodes: Scale,
  { base, rungs }: Ladder,
  k: number,
  random: Random,
): Promise<Partition> {
  let fullest = { partition: base, count: -1 };
  for (let at = 0, resolution = 0; resolution < nodes.network.volume; at++) {
    // Above the ladder, the number of groups grows no faster than the resolution.
    resolution = rungs[at]?.resolution ?? resolution * Math.max(2, k / Math.max(fullest.count, k / 8));
    const partition = rungs[at]
      ? projected(rungs[at], base)
      : await runLeiden(machine, nodes.network, resolution, random);
    if (hasSizeable(nodes, partition, k)) return partition;
    const count = countGroups(nodes, partition);
    if (count > fullest.count) fullest = { partition, count };
    // The groups have begun to fall apart into single nodes.
    else if (at >= rungs.length && count < 0.9 * fullest.count) break;
  }
  return fullest.partition;
}

function hasSizeable(nodes: Scale, partition: Partition, k: number): boolean {
  return countGroups(nodes, partition, SIZEABLE * nodes.network.volume / k) >= k;
}

/** The resolution at which modularity ranks partitions as the likelihood of this one's model does (Newman, 2016). */
function fittedResolution({ observed, expected }: Evidence): number {
  const inside = observed / expected, outside = (1 - observed) / (1 - expected);
  return inside > outside && outside > 0 ? (inside - outside) / Math.log(inside / outside) : 0;
}
