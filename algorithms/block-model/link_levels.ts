import { ascending, lookUp, sortByDescendingScore } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import { roughDivisions } from "../agm/agm.ts";
import type { Labelling } from "../shared/blocks/assignment.ts";
import { FIRST } from "../shared/blocks/kinds.ts";
import type { Observations } from "../shared/blocks/observations.ts";
import { networkOf } from "../shared/network.ts";

/**
 * The levels of dense groups that the links alone show, the coarsest first. Groups are numbered from the largest down.
 * A node that is alone in its group is labelled −1. Where nodes are of two kinds, a group makes one for each kind.
 */
export async function linkLevels(data: Observations, seed: number): Promise<Labelling[]> {
  const { machine, links, sides, kinds } = data;
  if (sides.length === 0) return [];
  const modes = kinds?.map((kind) => Number(kind !== FIRST));
  const divisions = await machine.temporarily(() => {
    return roughDivisions(machine, networkOf(machine, links, modes), new Random(seed));
  });
  return divisions.map(({ groups, count }) => {
    const parts = groups.map((group, node) => 2 * group + (modes?.[node] ?? 0)), sizes = new Int32Array(2 * count);
    for (const part of parts) sizes[part]++;
    const bySize = sortByDescendingScore(ascending(new Int32Array(sizes.length)), (part) => sizes[part]);
    const kept = bySize.filter((part) => sizes[part] > 1), numbers = new Int32Array(sizes.length).fill(-1);
    kept.forEach((part, number) => numbers[part] = number);
    return { labels: lookUp(numbers, parts), count: kept.length };
  });
}

/** A start for k communities: the k largest groups of the coarsest level that has so many. */
export function startsFromLevels(levels: Labelling[], k: number): Int32Array[] {
  const level = levels.find(({ count }) => count >= k);
  return level ? [level.labels.map((label) => label < k ? label : -1)] : [];
}

/** A level as a partition of all nodes into at most `most` groups, the last of which takes those left over. */
export function asPartition({ labels, count }: Labelling, most: number): Labelling {
  const last = Math.min(count, most - 1), all = labels.map((label) => label < 0 ? last : Math.min(label, last));
  return { labels: all, count: last + Number(all.includes(last)) };
}
