import { ascending, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { Dense } from "../../../core/wasm/dense.ts";
import { areMixed } from "./kinds.ts";

/** Each fitted node in one community. */
export interface Labelling {
  /** From 0 to `count` − 1, each of which occurs. */
  labels: Int32Array;
  count: number;
}

/** Each fitted node's strongest community. */
export interface Assignment extends Labelling {
  strengths: Float32Array;
  /** How many communities were some node's strongest. Any others were filled to make up the number. */
  supported: number;
}

/**
 * Puts each node in its strongest community, with that one's share of its row as its strength. A community that is left
 * empty is dropped or, if the number `isExact`, given the nodes that lean to it most.
 */
export async function assignNodes(memberships: Dense, isExact: boolean, kinds?: Uint8Array): Promise<Assignment> {
  const { labels, shares: strengths } = await memberships.largest(), sizes = new Int32Array(memberships.columns);
  for (let node = 0; node < labels.length; node++) sizes[labels[node]]++;
  const used = [...sizes.keys()].filter((community) => sizes[community] > 0), supported = used.length;
  if (isExact) {
    const assignment = { labels, strengths, count: sizes.length, supported };
    const totals = strengths.map((share, node) => memberships.at(node, labels[node]) / share);
    for (const community of sizes.keys()) {
      if (sizes[community] > 0) continue;
      const shares = totals.map((total, node) => memberships.at(node, community) / total);
      fill(community, shares, assignment, sizes, kinds);
    }
    return assignment;
  }
  const renumbered = sizes.map((_, community) => used.indexOf(community));
  return { labels: labels.map((label) => renumbered[label]), strengths, count: supported, supported };
}

/**
 * Moves in as many nodes as their shares in it add up to, and at least one. All are of one kind, and none leaves
 * another community empty.
 */
function fill(
  community: number,
  shares: Float32Array,
  { labels, strengths }: Assignment,
  sizes: Int32Array,
  kinds?: Uint8Array,
): void {
  const wanted = Math.max(1, Math.round(shares.reduce((sum, share) => sum + share, 0)));
  const leaning = (node: number) => (shares[node] + 1e-9) / (strengths[node] + 1e-9);
  let kind = 0;
  for (const node of sortByDescendingScore(ascending(new Int32Array(labels.length)), leaning)) {
    if (sizes[community] === wanted) return;
    if (sizes[labels[node]] === 1 || areMixed(kind, kinds?.[node] ?? 0)) continue;
    kind |= kinds?.[node] ?? 0;
    sizes[labels[node]]--;
    sizes[community]++;
    labels[node] = community;
    strengths[node] = shares[node];
  }
}
