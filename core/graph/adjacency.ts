import { discard } from "../collections/buffers.ts";
import { inRuns } from "../collections/indices.ts";

/** A simple, undirected graph in compressed sparse rows, each in ascending order. */
export interface Adjacency {
  offsets: Int32Array;
  neighbours: Int32Array;
  weights?: Float64Array;
}

/**
 * Builds the rows from edges in any order, where edge i joins `ends[2i]` and `ends[2i + 1]`. Self-loops are dropped,
 * and of repeated edges the heaviest is kept. `repeatedArcs` counts the edges that repeat one in the same direction.
 */
export function buildAdjacency(
  nodeCount: number,
  ends: Int32Array,
  weights?: Float64Array,
): Adjacency & { selfLoops: number; repeatedArcs: number } {
  const higher = bucketByLowerEnd(nodeCount, ends, weights), selfLoops = ends.length / 2 - higher.neighbours.length;
  const offsets = new Int32Array(nodeCount + 1), starts = higher.offsets.slice();
  const heaviest = weights && new Float64Array(nodeCount);
  let repeatedArcs = 0;
  inRuns(nodeCount, (first, last) => repeatedArcs += tidyRows(first, last, higher, starts, heaviest));
  inRuns(higher.offsets[nodeCount], (first, last) => countEach(first, last, higher.neighbours, offsets));
  for (let node = 0; node < nodeCount; node++) {
    offsets[node + 1] += offsets[node] + higher.offsets[node + 1] - higher.offsets[node];
  }
  const size = offsets[nodeCount];
  const rows = { offsets, neighbours: new Int32Array(size), weights: weights && new Float64Array(size) };
  starts.set(offsets);
  inRuns(nodeCount, (first, last) => mirror(first, last, higher, rows, starts));
  [higher.offsets, higher.neighbours, higher.weights, starts, heaviest].forEach(discard);
  return { ...rows, selfLoops, repeatedArcs };
}

/** Visits each edge once, with its entries under its lower and its higher end. */
export function forEachEdge({ offsets, neighbours }: Adjacency, visit: (there: number, back: number) => void): void {
  const cursors = offsets.slice();
  inRuns(offsets.length - 1, (first, last) => {
    for (let node = first; node < last; node++) {
      for (let at = cursors[node]; at < offsets[node + 1]; at++) visit(at, cursors[neighbours[at]]++);
    }
  });
}

export function degreeOf({ offsets }: Adjacency, node: number): number {
  return offsets[node + 1] - offsets[node];
}

/** Whether a node has an edge whose weight is not 0. */
export function isLinked({ offsets, weights }: Adjacency, node: number): boolean {
  for (let at = offsets[node]; at < offsets[node + 1]; at++) if (!weights || weights[at] > 0) return true;
  return false;
}

export function maxDegree({ offsets }: Adjacency): number {
  let most = 0;
  for (let node = 0; node + 1 < offsets.length; node++) most = Math.max(most, offsets[node + 1] - offsets[node]);
  return most;
}

/** A copy with the entries that pass the test. It is undirected if the test treats both entries of an edge alike. */
export function keepEdges(graph: Adjacency, test: (entry: number) => boolean): Adjacency {
  const offsets = new Int32Array(graph.offsets.length), neighbours = new Int32Array(graph.neighbours.length);
  const weights = graph.weights && new Float64Array(neighbours.length);
  let kept = 0;
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
      if (!test(at)) continue;
      if (weights) weights[kept] = graph.weights![at];
      neighbours[kept++] = graph.neighbours[at];
    }
    offsets[node + 1] = kept;
  }
  return { offsets, neighbours: neighbours.subarray(0, kept), weights: weights?.subarray(0, kept) };
}

/** The graph without its edges of weight 0. */
export function withoutZeros(graph: Adjacency): Adjacency {
  const { weights } = graph;
  return weights?.includes(0) ? keepEdges(graph, (entry) => weights[entry] > 0) : graph;
}

/** The entry of `other` among the neighbours of `node`, or −1. */
export function entryOf({ offsets, neighbours }: Adjacency, node: number, other: number): number {
  for (let low = offsets[node], high = offsets[node + 1]; low < high;) {
    const middle = (low + high) >>> 1;
    if (neighbours[middle] === other) return middle;
    if (neighbours[middle] < other) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/** Each node's higher neighbours in the order of the edges, doubled, and with 1 added if the edge runs from there. */
function bucketByLowerEnd(nodeCount: number, ends: Int32Array, given?: Float64Array): Adjacency {
  const offsets = new Int32Array(nodeCount + 1), edges = ends.length / 2;
  inRuns(edges, (first, last) => countLowerEnds(first, last, ends, offsets));
  for (let node = 0; node < nodeCount; node++) offsets[node + 1] += offsets[node];
  const size = offsets[nodeCount], weights = given && new Float64Array(size);
  const cursors = { offsets: offsets.slice(), neighbours: new Int32Array(size), weights };
  inRuns(edges, (first, last) => placeHigherEnds(first, last, ends, cursors, given));
  return { ...cursors, offsets };
}

function countLowerEnds(first: number, last: number, ends: Int32Array, offsets: Int32Array): void {
  for (let at = 2 * first; at < 2 * last; at += 2) {
    if (ends[at] !== ends[at + 1]) offsets[lower(ends[at], ends[at + 1]) + 1]++;
  }
}

function placeHigherEnds(first: number, last: number, ends: Int32Array, to: Adjacency, given?: Float64Array): void {
  const { offsets, neighbours, weights } = to;
  for (let edge = first; edge < last; edge++) {
    const a = ends[2 * edge], b = ends[2 * edge + 1], least = lower(a, b);
    if (a === b) continue;
    const at = offsets[least]++;
    neighbours[at] = (a ^ b ^ least) << 1 | (b - a) >>> 31;
    if (weights) weights[at] = given![edge];
  }
}

/** Without a branch, which edges in no order would mispredict half the time. */
function lower(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/**
 * Sorts the buckets that lie at `starts`, makes them rows without repeats, and counts the repeats in one direction.
 * `heaviest` is all zero, and is left so.
 */
function tidyRows(first: number, last: number, rows: Adjacency, starts: Int32Array, heaviest?: Float64Array): number {
  const { offsets, neighbours, weights } = rows;
  let repeatedArcs = 0;
  for (let node = first, end = offsets[first]; node < last; offsets[++node] = end) {
    const start = starts[node], stop = starts[node + 1];
    for (let at = start; heaviest && at < stop; at++) {
      heaviest[neighbours[at] >> 1] = Math.max(heaviest[neighbours[at] >> 1], weights![at]);
    }
    sortRow(neighbours, start, stop);
    for (let at = start, previous = -1; at < stop; at++) {
      const difference = neighbours[at] ^ previous;
      previous = neighbours[at];
      if (difference === 0) repeatedArcs++;
      if (difference >> 1 === 0) continue;
      neighbours[end] = previous >> 1;
      if (heaviest) {
        weights![end] = heaviest[previous >> 1];
        heaviest[previous >> 1] = 0;
      }
      end++;
    }
  }
  return repeatedArcs;
}

/** By insertion, which is quickest for a short row or one in order, until that takes too many moves. */
function sortRow(nodes: Int32Array, start: number, stop: number): void {
  for (let at = start + 1, moves = 0; at < stop; at++) {
    const node = nodes[at];
    let to = at;
    for (; to > start && nodes[to - 1] > node; to--) nodes[to] = nodes[to - 1];
    nodes[to] = node;
    if ((moves += at - to) > 400) return void nodes.subarray(start, stop).sort();
  }
}

function countEach(first: number, last: number, nodes: Int32Array, offsets: Int32Array): void {
  for (let at = first; at < last; at++) offsets[nodes[at] + 1]++;
}

/** Appends each node's higher neighbours to its row, and it to theirs. Nodes come in order, so the rows ascend. */
function mirror(first: number, last: number, higher: Adjacency, rows: Adjacency, cursors: Int32Array): void {
  const { offsets, neighbours, weights } = higher, { neighbours: allNeighbours, weights: allWeights } = rows;
  for (let node = first; node < last; node++) {
    for (let at = offsets[node], end = offsets[node + 1], own = cursors[node]; at < end; at++, own++) {
      const other = neighbours[at], theirs = cursors[other]++;
      allNeighbours[own] = other;
      allNeighbours[theirs] = node;
      if (allWeights) allWeights[own] = allWeights[theirs] = weights![at];
    }
  }
}
