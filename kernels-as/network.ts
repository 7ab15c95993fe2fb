import { Scratch } from "./scratch";
import { SparseRows, valueAt } from "./sparse_rows";
import { Doubles, Ints } from "./vector";

/** With more nodes than this, the tables by node no longer lie in the nearer caches. */
export const MOST_CACHED = 30000;

/** An undirected graph with positive weights and no self-loops. */
@unmanaged @final
export class Network {
  /** Each node's neighbours and edge weights. */
  links: SparseRows;
  /** Weighted degrees, d. A node that stands for a group also counts the group's inner edges. */
  degrees: Doubles;
  /**
   * Absent unless there are two kinds of node: the part of d on the first kind less that on the second, s. Chance links
   * two nodes by (d_u d_v − s_u s_v) / W, which is 0 within a kind (Barber, 2007).
   */
  leans: Doubles;
  /** W = Σd. */
  volume: f64;

  /**
   * γ / W. Where all of one kind link to all of the other, as in a star, chance explains each link exactly. A slightly
   * lower price keeps such nodes together.
   */
  @inline price(resolution: f64): f64 {
    return resolution / this.volume * (this.leans.present ? 0.9999 : 1);
  }
}

export const ROWS_AHEAD = 64;

/**
 * Brings the rows of the next `ROWS_AHEAD` nodes of a list into the cache, or of all that are `left`. Loops over rows
 * wait for one after another, since their ends cannot be foreseen, while these reads are all under way together.
 */
export function fetchRows(network: Network, nodes: Ints, left: i32, scratch: Scratch): void {
  const count = min(left, ROWS_AHEAD);
  const links = network.links, starts = links.starts, ends = links.ends, neighbours = links.indices;
  const weights: Ints = links.values.present ? changetype<Ints>(links.values) : neighbours, degrees = network.degrees;
  let bits = 0;
  for (let i = 0; i < count; i++) bits ^= starts[nodes[i]] ^ ends[nodes[i]] ^ load<i32>(degrees.address(nodes[i]));
  for (let i = 0; i < count; i++) {
    const start = starts[nodes[i]], end = ends[nodes[i]];
    bits ^= neighbours[start] ^ neighbours[end] ^ weights[start] ^ weights[end];
  }
  scratch.sink = bits;
}

/**
 * Nodes cut into blocks of consecutive ones. A thread takes a block's nodes in turn and sees its own changes at once;
 * those of other blocks it sees only after their wave has been committed. So no result depends on the thread count.
 */
@unmanaged @final
export class Blocks {
  /** The first node of each block, in the order of visiting. */
  starts: Ints;
  ends: Ints;
  /** The nodes, shuffled within each block. */
  order: Ints;
}

@inline
export function isWithin(node: i32, start: i32, end: i32): bool {
  return <u32>(node - start) < <u32>(end - start);
}

/** Where the nodes are cut into blocks. */
@unmanaged @final
export class Cuts {
  /** The first node of each block, and then the end of the last. */
  bounds: Ints;
  /** Two numbers, zero at first: the blocks so far, and the work in the open one. */
  progress: Ints;
  /** A block's work, counted in edges, with a node as `nodeWork` more. */
  blockWork: i32;
  nodeWork: i32;
}

/** Cuts these nodes into blocks, and writes them to `order`. In order. */
export function cutBlocks(lo: i32, hi: i32, scratch: Scratch, links: SparseRows, cuts: Cuts, order: Ints): void {
  let count = cuts.progress[0], work = cuts.progress[1];
  for (let node = lo; node < hi; node++) {
    order[node] = node;
    work += links.length(node) + cuts.nodeWork;
    if (work < cuts.blockWork && node + 1 < links.count) continue;
    count++;
    cuts.bounds[count] = node + 1;
    work = 0;
  }
  cuts.progress[0] = count;
  cuts.progress[1] = work;
}

/** Sets the weighted degrees of these nodes, and adds them to the one number `volume`. In order. */
export function sumDegrees(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, degrees: Doubles, volume: Doubles,
): void {
  const weights = links.values;
  for (let node = lo; node < hi; node++) {
    let degree: f64 = weights.present ? 0 : links.length(node);
    for (let at = links.starts[node], end = links.ends[node]; weights.present && at < end; at++) degree += weights[at];
    degrees[node] = degree;
    volume[0] += degree;
  }
}

/** Writes Σ w x over the neighbours of each of these nodes. */
export function sumNeighbours(lo: i32, hi: i32, scratch: Scratch, links: SparseRows, x: Doubles, sums: Doubles): void {
  const neighbours = links.indices, weights = links.values;
  for (let node = lo; node < hi; node++) {
    let sum: f64 = 0;
    for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
      sum += valueAt(weights, at) * x[neighbours[at]];
    }
    sums[node] = sum;
  }
}
