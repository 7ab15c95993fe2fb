import { DisjointSets } from "../collections/disjoint_sets.ts";
import type { Adjacency } from "./adjacency.ts";

export function componentsOf({ offsets, neighbours }: Adjacency): DisjointSets {
  const sets = new DisjointSets(offsets.length - 1);
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1] && neighbours[at] < node; at++) sets.join(node, neighbours[at]);
  }
  return sets;
}
