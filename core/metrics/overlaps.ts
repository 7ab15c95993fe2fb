import { groupByKey } from "../indices.ts";

/** Communities over nodes numbered from 0. No community is empty or holds a node twice. */
export type NumberedCover = Int32Array[];

/** Gets a community of one cover, those of the other that share nodes with it, and by community how many they share. */
export type OverlapVisitor = (community: number, others: Int32Array, shared: Int32Array) => void;

/** Visits each community of `cover`. It takes time in Σ over nodes of (memberships in one) × (memberships in the other). */
export function visitOverlaps(
  cover: NumberedCover,
  other: NumberedCover,
  nodeCount: number,
  visit: OverlapVisitor,
): void {
  const entryCount = other.reduce((sum, members) => sum + members.length, 0);
  const nodes = new Int32Array(entryCount), owners = new Int32Array(entryCount);
  for (let community = 0, at = 0; community < other.length; community++) {
    nodes.set(other[community], at);
    owners.fill(community, at, at += other[community].length);
  }
  const { offsets, order } = groupByKey(nodes, nodeCount), holders = order.map((entry) => owners[entry]);
  const shared = new Int32Array(other.length), met = new Int32Array(other.length);
  cover.forEach((members, community) => {
    let metCount = 0;
    for (const node of members) {
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        if (shared[holders[at]]++ === 0) met[metCount++] = holders[at];
      }
    }
    visit(community, met.subarray(0, metCount), shared);
    for (let i = 0; i < metCount; i++) shared[met[i]] = 0;
  });
}
