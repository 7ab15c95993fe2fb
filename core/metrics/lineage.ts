// What became of the communities of an earlier cover in a later one.
import { indicesWhere } from "../collections/indices.ts";
import type { Change } from "../result/changes.ts";
import { jaccard } from "./matches.ts";
import { type NumberedCover, tallyOverlaps } from "./overlaps.ts";

/** Two communities are related if their Jaccard index reaches this, or if one lies mostly in the other. */
const LEAST_JACCARD = 0.3;

/** Members that an earlier community and a later one share. */
interface Flow {
  from: number;
  to: number;
  shared: number;
  jaccard: number;
}

/** Communities are given by their places in the two covers. */
export interface Lineage {
  /** For each later community, the earlier one that it continues, or −1. */
  predecessors: Int32Array;
  /** What happened to all others. */
  changes: Change[];
}

/**
 * Pairs off related communities, the most alike first. An earlier one that is left over has merged into the community
 * that holds most of it, or else has ended. A later one has split from the community that held most of it, or else is
 * born.
 */
export function traceLineage(earlier: NumberedCover, later: NumberedCover, nodeCount: number): Lineage {
  const flows = relatedPairs(earlier, later, nodeCount);
  const predecessors = new Int32Array(later.length).fill(-1), successors = new Int32Array(earlier.length).fill(-1);
  for (const { from, to } of flows) {
    if (predecessors[to] < 0 && successors[from] < 0) [predecessors[to], successors[from]] = [from, to];
  }
  const hosts = new Map<number, number>(), origins = new Map<number, number>();
  for (const { from, to, shared } of flows) {
    if (successors[from] < 0 && 2 * shared > earlier[from].length && !hosts.has(from)) hosts.set(from, to);
    if (predecessors[to] < 0 && 2 * shared > later[to].length && !origins.has(to)) origins.set(to, from);
  }
  const merges = partsOf(hosts, predecessors).map(([to, from]): Change => ({ kind: "merge", from, to: [to] }));
  const splits = partsOf(origins, successors).map(([from, to]): Change => ({ kind: "split", from: [from], to }));
  const ended = indicesWhere(earlier.length, (from) => successors[from] < 0 && !hosts.has(from));
  const born = indicesWhere(later.length, (to) => predecessors[to] < 0 && !origins.has(to));
  const ends = Array.from(ended, (from): Change => ({ kind: "end", from: [from], to: [] }));
  const births = Array.from(born, (to): Change => ({ kind: "birth", from: [], to: [to] }));
  return { predecessors, changes: [...merges, ...splits, ...ends, ...births] };
}

/** The most alike first. */
function relatedPairs(earlier: NumberedCover, later: NumberedCover, nodeCount: number): Flow[] {
  const flows: Flow[] = [];
  tallyOverlaps(earlier, later, nodeCount, [{
    add(from, others, counts) {
      for (const to of others) {
        const shared = counts[to], sizes = [earlier[from].length, later[to].length] as const;
        const index = jaccard(shared, ...sizes);
        if (index >= LEAST_JACCARD || 2 * shared > Math.min(...sizes)) flows.push({ from, to, shared, jaccard: index });
      }
    },
  }]);
  return flows.sort((a, b) => b.jaccard - a.jaccard || b.shared - a.shared || a.from - b.from || a.to - b.to);
}

/** Each whole with its parts: first the one that it is paired with, then those that lie mostly in it. */
function partsOf(wholeOfPart: Map<number, number>, partners: Int32Array): [whole: number, parts: number[]][] {
  const parts = Map.groupBy(wholeOfPart.keys(), (part) => wholeOfPart.get(part)!);
  return Array.from(
    parts,
    ([whole, own]): [number, number[]] => [whole, [partners[whole], ...own.sort((a, b) => a - b)]],
  )
    .sort(([a], [b]) => a - b);
}
