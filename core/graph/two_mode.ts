import { lastPlaceOf } from "../collections/indices.ts";
import { type Adjacency, degreeOf, entryOf, withoutZeros } from "./adjacency.ts";

/** In a smaller graph, two sides come about by chance. */
const LEAST_EDGES = 12;
/** At most this share of all edges may lie within a side. */
const MOST_OF_EDGES = 0.15;
/** And this share of the edges beyond a spanning forest, which can always cross. A random graph leaves 0.35. */
const MOST_OF_CYCLES = 0.22;
const MOST_SWEEPS = 12;
/** A larger graph is first tested on a sample of edges, whose mean is too high by the margin once in 100,000 times. */
const SAMPLE = { leastNodes: 50_000, edges: 400, margin: 0.04 };

/**
 * If the nodes fall into two sides with nearly all edges between them, the share of those edges. Each node joins the
 * side that fewer of its neighbours are on: first in the order of a search, and then in sweeps for as long as they gain
 * fast enough. Where there are two sides with no edge within, the search finds them.
 */
export function twoModeShare(graph: Adjacency): number | undefined {
  const links = withoutZeros(graph), { offsets, neighbours } = links, count = offsets.length - 1;
  if (count >= SAMPLE.leastNodes && leastShareWithin(links) > MOST_OF_EDGES + SAMPLE.margin) return;
  const sides = new Int8Array(count), isQueued = new Uint8Array(count);
  const order = new Int32Array(count);
  let edges = 0, inner = 0, components = 0;
  for (let root = 0, next = 0, end = 0; root < count; root++) {
    if (isQueued[root]) continue;
    isQueued[root] = 1;
    order[end++] = root;
    for (components++; next < end; next++) {
      const node = order[next];
      let lean = 0, placed = 0;
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        const other = neighbours[at];
        lean += sides[other];
        placed += sides[other] & 1;
        if (isQueued[other]) continue;
        isQueued[other] = 1;
        order[end++] = other;
      }
      sides[node] = lean > 0 ? -1 : 1;
      edges += placed;
      inner += (placed - Math.abs(lean)) / 2;
    }
  }
  const allowed = Math.min(MOST_OF_EDGES * edges, MOST_OF_CYCLES * (edges - count + components));
  for (let left = MOST_SWEEPS, gain = inner; inner > 0 && left > 0 && inner - allowed < left * gain; left--) {
    gain = 0;
    for (let node = 0; node < count; node++) {
      let lean = 0;
      for (let at = offsets[node]; at < offsets[node + 1]; at++) lean += sides[neighbours[at]];
      if (lean * sides[node] < 0) continue;
      gain += lean * sides[node];
      sides[node] = -sides[node];
    }
    inner -= gain;
    if (gain === 0) break;
  }
  return edges >= LEAST_EDGES && inner <= allowed ? 1 - inner / edges : undefined;
}

/**
 * Estimates a share of the edges that lies within a side however the nodes are divided. Each triangle has such an edge.
 * If a triangle counts as 1 over the most triangles that one of its edges is in, no edge counts for more than 1.
 */
function leastShareWithin(graph: Adjacency): number {
  const { offsets, neighbours } = graph;
  let sum = 0;
  for (let sample = 0; sample < SAMPLE.edges && neighbours.length > 0; sample++) {
    const entry = Math.floor(sample * neighbours.length / SAMPLE.edges);
    const a = lastPlaceOf(offsets, offsets.length, entry),
      b = neighbours[entry],
      thirds = commonNeighbours(graph, a, b);
    if (thirds.length === 0) continue;
    const counts = [a, b].map((end) => commonNeighbours(graph, end, thirds[sample % thirds.length]).length);
    sum += thirds.length / Math.max(thirds.length, ...counts) / 3;
  }
  return sum / SAMPLE.edges;
}

function commonNeighbours(graph: Adjacency, a: number, b: number): Int32Array {
  if (degreeOf(graph, a) > degreeOf(graph, b)) return commonNeighbours(graph, b, a);
  const { offsets, neighbours } = graph;
  return neighbours.subarray(offsets[a], offsets[a + 1]).filter((other) => entryOf(graph, b, other) >= 0);
}
