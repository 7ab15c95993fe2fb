import { groupByKey, lookUp, ownerOfEachEntry } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { type CkbModel, linkChance, type PlantedCover } from "./planting.ts";

const BLOCK_ENDS = 1 << 17;

/**
 * Draws each node's edges to higher nodes, so that an edge that two communities give is met twice at one node and no
 * set
 * of edges is kept. `background` is the chance that any two nodes link. A block is [a, b, a, b, …].
 */
export function* drawEdges(
  cover: PlantedCover,
  model: CkbModel,
  background: number,
  random: Random,
): Generator<Int32Array> {
  const { nodeCount, offsets, members } = cover, byNode = groupByKey(members, nodeCount);
  const communities = lookUp(ownerOfEachEntry(offsets), byNode.order), backgroundScale = gapScale(background);
  const scales = Float64Array.from(offsets.subarray(1), (end, at) => gapScale(linkChance(end - offsets[at], model)));
  // A bit for each node that the current one is linked to: small enough to stay in the cache.
  const isLinked = new Int32Array((nodeCount >> 5) + 1), block = new Int32Array(BLOCK_ENDS + 2 * nodeCount);
  // The distance to the next pair that links is geometric, so pairs that do not link cost nothing.
  const gap = (scale: number) => 1 + Math.floor(Math.min(Math.log(1 - random.next()) * scale, nodeCount));
  let filled = 0;
  const link = (source: number, target: number) => {
    if (isLinked[target >> 5] & 1 << target) return;
    isLinked[target >> 5] |= 1 << target;
    block[filled++] = source;
    block[filled++] = target;
  };
  /** Fills the block from the edges of `first` on, and returns the next node. */
  const fill = (first: number): number => {
    let node = first;
    for (filled = 0; node < nodeCount && filled < BLOCK_ENDS; node++) {
      const start = filled;
      for (let at = byNode.offsets[node]; at < byNode.offsets[node + 1]; at++) {
        const scale = scales[communities[at]], end = offsets[communities[at] + 1];
        for (let other = byNode.order[at]; (other += gap(scale)) < end;) link(node, members[other]);
      }
      for (let other = node; background > 0 && (other += gap(backgroundScale)) < nodeCount;) link(node, other);
      for (let at = start; at < filled; at += 2) isLinked[block[at + 1] >> 5] = 0;
    }
    return node;
  };
  for (let node = 0; node < nodeCount;) {
    node = fill(node);
    yield block.slice(0, filled);
  }
}

function gapScale(chance: number): number {
  return 1 / Math.log1p(-chance);
}
