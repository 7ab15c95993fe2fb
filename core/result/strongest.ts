import { discard } from "../collections/buffers.ts";

/** The strengths of each community, by its place. A list of lists is one. */
export interface StrengthLists {
  at(place: number): ArrayLike<number> | undefined;
}

/** For each node, the place of the first community in which it is strongest, or −1 if it is in none. */
export function strongestOfEachNode(
  communities: { forEach(visit: (nodes: ArrayLike<number>, place: number) => void): void },
  strengths: StrengthLists,
  nodeCount: number,
): Int32Array {
  const strongest = new Int32Array(nodeCount).fill(-1), greatest = new Float64Array(nodeCount).fill(-Infinity);
  communities.forEach((nodes, place) => {
    const own = strengths.at(place)!;
    for (let at = 0; at < nodes.length; at++) {
      if (own[at] <= greatest[nodes[at]]) continue;
      greatest[nodes[at]] = own[at];
      strongest[nodes[at]] = place;
    }
  });
  discard(greatest);
  return strongest;
}
