// An edge is owned by its end with fewer neighbours, so that no node owns more than √(2 edges).
import { Scratch } from "./scratch";
import { SparseRows } from "./sparse_rows";
import { Ints } from "./vector";

@inline
function owns(links: SparseRows, node: i32, other: i32): bool {
  const surplus = links.length(other) - links.length(node);
  return (surplus + <i32>(node < other)) > 0;
}

/** Counts the edges that each of these nodes owns, and the new node `places[node]` inherits. */
export function countOwnedEdges(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, places: Ints, counts: Ints,
): void {
  for (let node = lo; node < hi; node++) {
    let count = 0;
    for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
      count += <i32>owns(links, node, links.indices[at]);
    }
    counts[places[node]] = count;
  }
}

/** Copies the edges that these nodes own to the room laid out in `owned`, with each node renamed `places[node]`. */
export function listOwnedEdges(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, places: Ints, owned: SparseRows,
): void {
  for (let node = lo; node < hi; node++) {
    let to = owned.starts[places[node]];
    for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
      const other = links.indices[at];
      if (!owns(links, node, other)) continue;
      owned.indices[to] = places[other];
      if (links.values.present) owned.values[to] = links.values[at];
      to++;
    }
  }
}

/** Appends each edge that these nodes own to the `links` of both its ends, and notes its id there. In order. */
export function mirrorEdges(
  lo: i32, hi: i32, scratch: Scratch, owned: SparseRows, links: SparseRows, edgeIds: Ints,
): void {
  for (let node = lo; node < hi; node++) {
    for (let edge = owned.starts[node], end = owned.ends[node]; edge < end; edge++) {
      const other = owned.indices[edge], here = links.ends[node], there = links.ends[other];
      links.ends[node] = here + 1;
      links.ends[other] = there + 1;
      links.indices[here] = other;
      links.indices[there] = node;
      edgeIds[here] = edgeIds[there] = edge;
      if (links.values.present) links.values[here] = links.values[there] = owned.values[edge];
    }
  }
}
