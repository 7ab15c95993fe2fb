// A clique grows from a root by adding, each time, a random node that is linked to all so far. The product of the
// numbers of choices is its weight: the inverse of its chance, and on average (m − 1)! times the root's m-cliques.
import { LARGEST_MOTIF } from "../affiliations";
import { Stream } from "../random";
import { Scratch } from "../scratch";
import { areLinked, intersect } from "../search";
import { SparseRows } from "../sparse_rows";
import { Doubles, Floats, Ints } from "../vector";
import { HubRows, neighboursAmong } from "./hub_rows";

/** Growths that a draw may spend on dead ends. */
const MOST_GROWTHS = 3;
/** The search for a root's first clique gives up after this many steps, and as many again for each 64 neighbours. */
const SEARCH_STEPS = 1 << 14;

/** Metropolis chains, each uniform over the cliques that hold its root. */
@unmanaged @final
export class Chains {
  /** Each node's neighbours, ascending. */
  links: SparseRows;
  size: i32;
  /** Each chain's clique, root first. The second node is −1 where the root is in none. */
  cliques: Ints;
  weights: Floats;
}

export function isClique(links: SparseRows, set: Ints, size: i32): bool {
  for (let i = size - 1; i > 0; i--) for (let j = 0; j < i; j++) if (!areLinked(links, set[j], set[i])) return false;
  return true;
}

@unmanaged @final
class Grower {
  links: SparseRows;
  hubs: HubRows | null;
  size: i32;
  set: Ints;
  /** Room for the nodes linked to all of the first 2, 3, … members, `stride` apart. */
  lists: Ints;
  stride: i32;
  stepsLeft: i32;

  static at(root: i32, links: SparseRows, size: i32, scratch: Scratch): Grower {
    const grower = scratch.make<Grower>();
    grower.links = links;
    grower.hubs = null;
    grower.size = size;
    grower.set = scratch.take<i32>(LARGEST_MOTIF);
    grower.set[0] = root;
    grower.stride = links.length(root) + 1;
    grower.lists = scratch.take<i32>((size - 2) * grower.stride);
    grower.stepsLeft = SEARCH_STEPS * (1 + min(grower.stride >> 6, 1 << 16));
    return grower;
  }

  /** Grows `set` at random, and returns its weight: 0 at a dead end. */
  grow(stream: Stream): f64 {
    const links = this.links, hubs = this.hubs, size = this.size;
    let open = links.indicesOf(this.set[0]), count = links.length(this.set[0]), weight: f64 = 1;
    for (let length = 1; count >= size - length; length++) {
      const node = this.set[length] = open[stream.below(count)];
      weight *= count;
      if (length + 1 == size) return weight;
      const narrowed = this.lists.from((length - 1) * this.stride);
      count = hubs
        ? neighboursAmong(links, hubs, node, open, count, narrowed)
        : intersect(open, count, links.indicesOf(node), links.length(node), narrowed);
      open = narrowed;
    }
    return 0;
  }

  /** Completes `set` from `open` by backtracking, if it can. */
  search(length: i32, open: Ints, count: i32): bool {
    for (let i = 0; count - i >= this.size - length && this.stepsLeft > 0; i++) {
      const node = this.set[length] = open[i], degree = this.links.length(node);
      if (length + 1 == this.size) return true;
      const narrowed = this.lists.from((length - 1) * this.stride);
      const left = intersect(open.from(i + 1), count - i - 1, this.links.indicesOf(node), degree, narrowed);
      this.stepsLeft -= 4 + min(count - i, degree);
      if (this.search(length + 1, narrowed, left)) return true;
    }
    return false;
  }
}

@inline
function copySet(source: Ints, target: Ints, size: i32): void {
  for (let i = 0; i < size; i++) target[i] = source[i];
}

/** Gives each of these nodes' chains a first clique. Their weights must be 0, so that any draw replaces it. */
export function startChains(lo: i32, hi: i32, scratch: Scratch, chains: Chains): void {
  const links = chains.links, size = chains.size, mark = scratch.top;
  for (let root = lo; root < hi; root++) {
    scratch.rewind(mark);
    const grower = Grower.at(root, links, size, scratch);
    if (!grower.search(1, links.indicesOf(root), links.length(root))) grower.set[1] = -1;
    copySet(grower.set, chains.cliques.from(root * size), grower.set[1] < 0 ? 2 : size);
  }
}

/** Moves each of these chains `draws` times, and lists where it stood in `sets`, which starts with chain `first`. */
export function drawCliques(
  lo: i32, hi: i32, scratch: Scratch, chains: Chains, draws: i32, seed: u32, first: i32, sets: Ints,
): void {
  const size = chains.size, stream = Stream.in(scratch), mark = scratch.top;
  for (let chain = lo; chain < hi; chain++) {
    scratch.rewind(mark);
    stream.begin(seed, chain);
    const clique = chains.cliques.from(chain * size), grower = Grower.at(clique[0], chains.links, size, scratch);
    for (let draw = 0; draw < draws; draw++) {
      let weight: f64 = 0;
      let tries = clique[1] < 0 ? 0 : MOST_GROWTHS;
      for (; tries > 0 && weight == 0; tries--) weight = grower.grow(stream);
      if (weight > stream.next() * chains.weights[chain]) {
        chains.weights[chain] = <f32>weight;
        copySet(grower.set, clique, size);
      }
      if (sets.present) copySet(clique, sets.from(((chain - first) * draws + draw) * size), size);
    }
  }
}

/** For each of these nodes, the mean weight of 2 + `rate` × degree growths, and the variance of that mean. */
export function weighGrowths(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, hubs: HubRows, size: i32, rate: f64, seed: u32,
  means: Doubles, variances: Doubles,
): void {
  const stream = Stream.in(scratch), mark = scratch.top;
  for (let root = lo; root < hi; root++) {
    scratch.rewind(mark);
    stream.begin(seed, root);
    const grower = Grower.at(root, links, size, scratch), growths = 2 + <i32>(rate * links.length(root));
    grower.hubs = hubs;
    let sum: f64 = 0, squares: f64 = 0;
    for (let i = 0; i < growths; i++) {
      const weight = grower.grow(stream);
      sum += weight;
      squares += weight * weight;
    }
    const mean = means[root] = sum / growths;
    variances[root] = max(0, squares / growths - mean * mean) / (growths - 1);
  }
}
