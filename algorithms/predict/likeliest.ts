import FlatQueue from "npm:flatqueue@3.1.0";
import { sortByDescendingScore } from "../../core/collections/indices.ts";
import { type Adjacency, entryOf } from "../../core/graph/adjacency.ts";
import { missingLinks, NodeSets } from "../shared/cliques/sets.ts";
import { candidateLinks, nearestOf } from "./candidates.ts";
import type { Predictor } from "./predictor.ts";

/** About this many pairs are proposed in all, or more. */
const CANDIDATES = 50_000;
/** The steps that are walked for each link that is wanted, and at most. Links far down a list need a wider search. */
const WALKED = { perLink: 500_000, most: 1e8 };
/** In a large graph, this many are proposed for each node. */
const LEAST_CANDIDATES = 8;
/** Only the nearest are kept: this many for each node, or for each link that is wanted if that is more. */
const SCORED = { perNode: 0.5, perLink: 4000 };
/** They are scored nearest first, until this many times as many are done as when the list last changed. */
const PATIENCE = 16;
/** A list is short if the graph has over this many edges for each of its links. */
const EDGES_PER_LINK = 2500;
/** A link is completed to a set from this many of its ends' neighbours. */
const POOL = 8;
const POOLS_AT_ONCE = 1024;

export interface Scored {
  nodes: number[];
  score: number;
}

/** Best first. A tie goes to the first nodes. */
function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || a.nodes.reduce((difference, node, at) => difference || node - b.nodes[at], 0);
}

/**
 * The `top` best missing links among pairs up to three steps apart: a list for each of the `named` nodes, whose links
 * start with it, or else one list for the whole graph.
 */
export async function likeliestLinks(predictor: Predictor, top: number, named?: Int32Array): Promise<Scored[][]> {
  // A third step costs several times the first two, and adds little to a short list of links that close triangles.
  const isShort = !named && predictor.features.links.capacity / 2 > EDGES_PER_LINK * top;
  const lists = isShort && predictor.closesTriangles ? await likeliestWithin(2, predictor, top) : undefined;
  return lists?.[0].length === top ? lists : await likeliestWithin(3, predictor, top, named);
}

async function likeliestWithin(
  longest: number,
  predictor: Predictor,
  top: number,
  named?: Int32Array,
): Promise<Scored[][]> {
  const roots = named ?? predictor.order;
  const listed = top * (named?.length ?? 1), wanted = Math.max(CANDIDATES, 4 * listed);
  const steps = Math.min(WALKED.perLink * listed, WALKED.most);
  const walks = { longest, steps, each: Math.max(LEAST_CANDIDATES, wanted / roots.length), least: 0 };
  const lists = new Map(Array.from(named ?? [-1], (root) => [root, new TopSets(top)]));
  const scored = Math.max(wanted, SCORED.perNode * roots.length, SCORED.perLink * top);
  const batches = candidateLinks(predictor, roots, walks);
  let done = 0, doneAtLastGain = 0;
  for await (const { pairs } of named ? batches : nearestOf(batches, scored, walks)) {
    done += pairs.count;
    (await predictor.score(pairs)).forEach((score, pair) => {
      const a = pairs.nodes[2 * pair], b = pairs.nodes[2 * pair + 1];
      const best = lists.get(named ? a : -1)!;
      if (best.admits(score) && best.offer(named || a < b ? [a, b] : [b, a], score)) doneAtLastGain = done;
    });
    if (!named && done >= PATIENCE * doneAtLastGain) break;
  }
  return Array.from(lists.values(), (best) => best.list());
}

/** The best sets so far, each once. */
class TopSets {
  readonly #queue = new FlatQueue<string>();
  readonly #sets = new Map<string, Scored>();

  constructor(readonly top: number) {}

  admits(score: number): boolean {
    return this.#sets.size < this.top || score > this.#queue.peekValue()!;
  }

  /** Whether it was taken. */
  offer(nodes: number[], score: number): boolean {
    const key = `${nodes.toSorted((a, b) => a - b)}`;
    if (!this.admits(score) || this.#sets.has(key)) return false;
    if (this.#sets.size === this.top) this.#sets.delete(this.#queue.pop()!);
    this.#queue.push(key, score);
    this.#sets.set(key, { nodes, score });
    return true;
  }

  list(): Scored[] {
    return [...this.#sets.values()].sort(byScore);
  }
}

/** The `top` best of the sets of `size` that each link grows to. Links come best first, and no set beats its link. */
export async function likeliestSets(
  predictor: Predictor,
  links: Scored[],
  size: number,
  top: number,
): Promise<Scored[]> {
  const best = new TopSets(top), atOnce = Math.min(top, POOLS_AT_ONCE);
  for (let first = 0; first < links.length && best.admits(links[first].score); first += atOnce) {
    const pools = links.slice(first, first + atOnce).map(({ nodes }) =>
      poolAround(predictor.features.graph, nodes, size)
    );
    const ends: number[] = [];
    for (const pool of pools) {
      for (let i = 1; i < pool.length; i++) for (let j = 0; j < i; j++) ends.push(pool[j], pool[i]);
    }
    let scores = await predictor.score(new NodeSets(2, Int32Array.from(ends)));
    for (const pool of pools) {
      const set = bestSubset(pool, scores, size);
      if (set) best.offer(set.nodes, set.score);
      scores = scores.subarray(pool.length * (pool.length - 1) / 2);
    }
  }
  return best.list();
}

/**
 * The two ends, then their common neighbours, then those of one. Nodes of few neighbours say most, and come first. If
 * the first few are a clique but for the link, no other set could score higher, and the pool ends there.
 */
function poolAround(graph: Adjacency, [a, b]: number[], size: number): number[] {
  const { offsets, neighbours } = graph, degree = (node: number) => offsets[node + 1] - offsets[node];
  const [lesser, greater] = degree(a) <= degree(b) ? [a, b] : [b, a];
  const closeness = (node: number) => (entryOf(graph, greater, node) >= 0 ? 1 : 0) + 1 / (1 + degree(node));
  const ranked = sortByDescendingScore(neighbours.slice(offsets[lesser], offsets[lesser + 1]), closeness);
  const others = neighbours.subarray(offsets[greater], Math.min(offsets[greater + 1], offsets[greater] + POOL));
  const pool = [...new Set([a, b, ...ranked.subarray(0, POOL), ...others])], first = pool.slice(0, size);
  return missingLinks(graph, first) === 1 ? first : pool.slice(0, 2 + POOL);
}

/** The best set of `size` that holds the pool's first two nodes. The pair i > j has `scores[i (i − 1) / 2 + j]`. */
function bestSubset(pool: number[], scores: Float64Array, size: number): Scored | undefined {
  let best: Scored | undefined;
  const extend = (places: number[], score: number): void => {
    if (best && score <= best.score) return;
    if (places.length === size) best = { nodes: places.map((place) => pool[place]), score };
    for (let i = places.at(-1)! + 1; i < pool.length && places.length < size; i++) {
      extend([...places, i], places.reduce((product, j) => product * scores[i * (i - 1) / 2 + j], score));
    }
  };
  extend([0, 1], scores[0]);
  return best;
}
