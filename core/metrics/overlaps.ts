import { discard } from "../collections/buffers.ts";
import { groupByKey, lookUp } from "../collections/indices.ts";

/** Communities over nodes numbered from 0. No community is empty or holds a node twice. */
export type NumberedCover = Int32Array[];

/** A score that is built up from the overlaps of two covers, X and Y. */
export interface OverlapTally {
  /** Gets a community of X, those of Y that share nodes with it, and for each community of Y how many it shares. */
  add(community: number, others: Int32Array, shared: Int32Array): void;
}

/** Feeds the tallies in one pass. It takes time in Σ over nodes of (memberships in X) × (memberships in Y). */
export function tallyOverlaps(x: NumberedCover, y: NumberedCover, nodeCount: number, tallies: OverlapTally[]): void {
  const entryCount = y.reduce((sum, members) => sum + members.length, 0);
  const nodes = new Int32Array(entryCount), owners = new Int32Array(entryCount);
  for (let community = 0, at = 0; community < y.length; community++) {
    nodes.set(y[community], at);
    owners.fill(community, at, at += y[community].length);
  }
  const { offsets, order } = groupByKey(nodes, nodeCount), holders = lookUp(owners, order);
  [nodes, owners, order].forEach(discard);
  const shared = new Int32Array(y.length), met = new Int32Array(y.length);
  x.forEach((members, community) => {
    let metCount = 0;
    for (const node of members) {
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        if (shared[holders[at]]++ === 0) met[metCount++] = holders[at];
      }
    }
    for (const tally of tallies) tally.add(community, met.subarray(0, metCount), shared);
    for (let i = 0; i < metCount; i++) shared[met[i]] = 0;
  });
  [offsets, holders].forEach(discard);
}

export function sizesOf(cover: NumberedCover): Int32Array {
  return Int32Array.from(cover, ({ length }) => length);
}

export function sumOf(numbers: Float64Array | Int32Array | number[]): number {
  return (numbers as number[]).reduce((sum, number) => sum + number, 0);
}
