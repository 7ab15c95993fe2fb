import type { Partition } from "../shared/partition.ts";

/** For each group, how many of its nodes have each label. Negative labels are not counted. */
export function tallyByGroup({ groups, count }: Partition, labels: Int32Array): Map<number, number>[] {
  const tallies = Array.from({ length: count }, () => new Map<number, number>());
  groups.forEach((group, node) => labels[node] >= 0 && countUp(tallies[group], labels[node]));
  return tallies;
}

export function countUp(tally: Map<number, number>, label: number, count = 1): void {
  tally.set(label, (tally.get(label) ?? 0) + count);
}

/** The first label of the highest count, or −1 if there is none. */
export function mostCommon(tally: Map<number, number>): number {
  let best = -1, most = 0;
  for (const [label, count] of tally) if (count > most) [best, most] = [label, count];
  return best;
}
