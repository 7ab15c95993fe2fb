import { discard } from "../collections/buffers.ts";

/** For each node, the place of the first community in which it is strongest, or −1 if it is in none. */
export function strongestOfEachNode(
  communities: readonly ArrayLike<number>[],
  strengths: readonly ArrayLike<number>[],
  nodeCount: number,
): Int32Array {
  const strongest = new Int32Array(nodeCount).fill(-1), greatest = new Float64Array(nodeCount).fill(-Infinity);
  communities.forEach((nodes, place) => {
    for (let at = 0; at < nodes.length; at++) {
      if (strengths[place][at] <= greatest[nodes[at]]) continue;
      greatest[nodes[at]] = strengths[place][at];
      strongest[nodes[at]] = place;
    }
  });
  discard(greatest);
  return strongest;
}
