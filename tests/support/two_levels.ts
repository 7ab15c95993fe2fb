import { Random } from "../../core/collections/random.ts";
import { range } from "./graphs.ts";

/**
 * A graph of `blocks` coarse groups, each of `parts` fine ones of `size` nodes. The last three are about how many edges
 * a node has within its fine group, within its coarse one, and anywhere.
 */
export function twoLevels(blocks, parts, size, inner, middle, outer) {
  const random = new Random(1), count = blocks * parts * size, pairs = new Map();
  for (const node of range(count)) {
    for (const [degree, width] of [[inner, size], [middle, parts * size], [outer, count]]) {
      for (const _ of range(degree).filter(() => random.below(2) === 0)) {
        const ends = [node, node - node % width + random.below(width)].sort((a, b) => a - b);
        if (ends[0] !== ends[1]) pairs.set(`${ends}`, ends);
      }
    }
  }
  const groupsOf = (width) => range(count / width).map((group) => range(width, group * width).map(String));
  return { edges: [...pairs.values()], coarse: groupsOf(parts * size), fine: groupsOf(size) };
}
