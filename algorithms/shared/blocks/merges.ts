import { areMixed } from "./kinds.ts";
import type { Observations } from "./observations.ts";
import { merged, type Tally } from "./tallies.ts";

/** One of a pair is among this many of the smallest communities, which bounds the time for a large k. */
const MOST_SMALLEST = 30;
/** The closest pairs, whose evidence is worked out. */
const PAIRS_TRIED = 3;

/** Two communities to join, the later to the earlier, and the partition's evidence after that. */
interface Merge {
  from: number;
  to: number;
  nats: number;
}

/** Among the pairs of one kind that are closest by Ward's distance, the merge that keeps the most evidence. */
export function bestMerge(data: Observations, tallies: Tally[], evidenceOf: (tallies: Tally[]) => number): Merge {
  const columns = tallies.map((_, s) => Float64Array.from(tallies, ({ links }) => links[s]));
  const rows = tallies.map(({ links }) => links), { linkWeight } = data;
  const views = [
    wardDistances(tallies.map(({ counts }) => counts), 1),
    ...(data.isDirected ? [rows, columns] : [rows]).map((profiles) => wardDistances(profiles, linkWeight)),
  ];
  const bySize = [...tallies.keys()].sort((a, b) => tallies[a].size - tallies[b].size);
  const pairs = bySize.slice(0, MOST_SMALLEST).flatMap((a, at) =>
    bySize.slice(at + 1).filter((b) => !areMixed(tallies[a].kind, tallies[b].kind)).map((b) => {
      return { from: Math.max(a, b), to: Math.min(a, b), distance: views.reduce((sum, view) => sum + view(a, b), 0) };
    })
  );
  return pairs.sort((a, b) => a.distance - b.distance).slice(0, PAIRS_TRIED)
    .map(({ from, to }) => ({ from, to, nats: evidenceOf(merged(tallies, from, to)) }))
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
