import { discard } from "../collections/buffers.ts";
import type { Lists } from "./node_lists.ts";

/** Communities over nodes numbered from 0. No community is empty or holds a node twice. */
export type NumberedCover = Int32Array[];

/** A score that is built up from the overlaps of two covers, X and Y. */
export interface OverlapTally {
  /** Gets a community of X, those of Y that share nodes with it, and for each community of Y how many it shares. */
  add(community: number, others: Int32Array, shared: Int32Array): void;
}

/** A cover's communities by node. Node v is in `holders[offsets[v]]` to `holders[offsets[v + 1]]`, which ascend. */
export interface NodeHolders {
  offsets: Int32Array;
  holders: Int32Array;
  communities: number;
}

export function holdersOf(cover: Lists, nodeCount: number): NodeHolders {
  // Each node's cursor stands where the next one's offset will.
  const cursors = new Int32Array(nodeCount + 2);
  cover.forEach((nodes) => {
    for (let at = 0; at < nodes.length; at++) cursors[nodes[at] + 2]++;
  });
  for (let node = 2; node < cursors.length; node++) cursors[node] += cursors[node - 1];
  const holders = new Int32Array(cursors[nodeCount + 1]);
  cover.forEach((nodes, community) => {
    for (let at = 0; at < nodes.length; at++) holders[cursors[nodes[at] + 1]++] = community;
  });
  return { offsets: cursors, holders, communities: cover.length };
}

/** Feeds the tallies in one pass. It takes time in Σ over nodes of (memberships in X) × (memberships in Y). */
export function tallyOverlaps(x: Lists, y: Lists, nodeCount: number, tallies: OverlapTally[]): void {
  const ofY = holdersOf(y, nodeCount);
  tallyAgainst(x, ofY, tallies);
  [ofY.offsets, ofY.holders].forEach(discard);
}

/** The same, for a Y that is used again. */
export function tallyAgainst(x: Lists, y: NodeHolders, tallies: OverlapTally[]): void {
  const shared = new Int32Array(y.communities), met = new Int32Array(y.communities + 1);
  x.forEach((members, community) => {
    const others = met.subarray(0, countShared(members, y, shared, met));
    for (const tally of tallies) tally.add(community, others, shared);
    for (let i = 0; i < others.length; i++) shared[others[i]] = 0;
  });
}

/** Counts the members that each community shares, lists those that share any in `met`, and says how many they are. */
function countShared(
  members: Int32Array,
  { offsets, holders }: NodeHolders,
  shared: Int32Array,
  met: Int32Array,
): number {
  let count = 0;
  for (let i = 0; i < members.length; i++) {
    for (let at = offsets[members[i]], end = offsets[members[i] + 1]; at < end; at++) {
      met[count] = holders[at];
      count += Number(shared[holders[at]]++ === 0);
    }
  }
  return count;
}

export function sizesOf(cover: Lists): Int32Array {
  const sizes = new Int32Array(cover.length);
  cover.forEach(({ length }, community) => sizes[community] = length);
  return sizes;
}
