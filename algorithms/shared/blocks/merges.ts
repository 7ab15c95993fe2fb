import { type Blocks, mergeBlocks } from "./blocks.ts";
import type { Support } from "./evidence.ts";
import { areMixed } from "./kinds.ts";
import type { Observations } from "./observations.ts";

/** One of a pair is among this many of the smallest communities, which bounds the time for a large k. */
const MOST_SMALLEST = 30;
/** The closest pairs, whose evidence is worked out. */
const PAIRS_TRIED = 3;

/** Among the pairs of one kind that are closest by Ward's distance, merges the one that keeps the most evidence. */
export async function bestMerge(
  data: Observations,
  blocks: Blocks,
  evidenceOf: (blocks: Blocks) => Support,
): Promise<Blocks & Support> {
  const { tallies, centres } = blocks;
  const columns = tallies.map((_, s) => Float64Array.from(tallies, ({ links }) => links[s]));
  const rows = tallies.map(({ links }) => links), { linkWeight } = data;
  const views = [
    wardDistances(tallies.map(({ counts }) => counts), 1),
    ...(data.isDirected ? [rows, columns] : [rows]).map((profiles) => wardDistances(profiles, linkWeight)),
    (a: number, b: number) => {
      const squares = centres[a].reduce((sum, own, axis) => sum + (own - centres[b][axis]) ** 2, 0);
      return squares / (1 / tallies[a].size + 1 / tallies[b].size);
    },
  ];
  const bySize = [...tallies.keys()].sort((a, b) => tallies[a].size - tallies[b].size);
  const pairs = bySize.slice(0, MOST_SMALLEST).flatMap((a, at) =>
    bySize.slice(at + 1).filter((b) => !areMixed(tallies[a].kind, tallies[b].kind)).map((b) => {
      return { from: Math.max(a, b), to: Math.min(a, b), distance: views.reduce((sum, view) => sum + view(a, b), 0) };
    })
  );
  const closest = pairs.sort((a, b) => a.distance - b.distance).slice(0, PAIRS_TRIED);
  const merges = await Array.fromAsync(closest, ({ from, to }) => mergeBlocks(data, blocks, from, to));
  return merges.map((merge) => ({ ...merge, ...evidenceOf(merge) }))
    .reduce((best, merge) => merge.nats > best.nats ? merge : best);
}

/** The χ² that two rows of counts lose by being added, times `weight`. */
function wardDistances(profiles: Float64Array[], weight: number): (a: number, b: number) => number {
  const { length } = profiles[0], inverses = new Float64Array(length), totals = new Float64Array(profiles.length);
  profiles.forEach((counts, row) => {
    let total = 0;
    for (let at = 0; at < length; at++) {
      total += counts[at];
      inverses[at] += counts[at];
    }
    totals[row] = total;
  });
  const whole = totals.reduce((sum, total) => sum + total, 0);
  for (let at = 0; at < length; at++) inverses[at] &&= whole / inverses[at];
  return (a, b) => {
    const x = profiles[a], y = profiles[b], xTotal = totals[a], yTotal = totals[b];
    if (xTotal === 0 || yTotal === 0) return 0;
    let sum = 0;
    for (let at = 0; at < length; at++) {
      const difference = x[at] * yTotal - y[at] * xTotal;
      sum += difference * difference * inverses[at];
    }
    return weight * sum / (xTotal * yTotal * (xTotal + yTotal));
  };
}
