import { ascending, lookUp, sortByDescendingScore } from "../../core/collections/indices.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { NodeSets } from "../shared/cliques/sets.ts";
import { PAIRS_AT_ONCE } from "./pair_features.ts";
import type { Predictor } from "./predictor.ts";

/** A root's walks take at least the square of this many steps. */
const LEAST_REACH = 32;
const FIRST_BATCH = 1024;

/** Possible missing links, each with how often a short walk from an edge goes from one of its ends to the other. */
export interface Candidates {
  pairs: NodeSets;
  nearness: Float32Array;
}

/** What is asked of the walks from each root. */
export interface Walks {
  /** The most steps: 2 or 3. */
  longest: number;
  /** About how many steps are walked from all roots together. */
  steps: number;
  /** The most candidates. */
  each: number;
  /** The nearness that a candidate must exceed. It may be raised between batches. */
  least: number;
}

/** Batches of candidates: each root, with nodes a short walk away that it could link to. */
export async function* candidateLinks(
  predictor: Predictor,
  roots: Int32Array,
  walks: Walks,
): AsyncGenerator<Candidates> {
  const { machine, links } = predictor.features, { longest, each } = walks, lengths = longest - 1;
  const most = Math.min(links.count, Math.ceil(each / lengths)), atOnce = Math.ceil(PAIRS_AT_ONCE / most / lengths);
  const reach = Math.max(LEAST_REACH, Math.ceil(Math.sqrt(walks.steps / roots.length)));
  for (let first = 0; first < roots.length; first += atOnce) {
    yield await machine.temporarily(async () => {
      const batch = machine.copy(roots.subarray(first, first + atOnce));
      const items = { to: batch.length, grain: Math.ceil(batch.length / 64) };
      const candidates = SparseRows.withLengths(machine, new Int32Array(batch.length).fill(lengths * most));
      await machine.parallel("proposeLinks", items, links, batch, longest, reach, most, walks.least, candidates);
      const ends = new Int32Array(2 * candidates.capacity), nearness = new Float32Array(candidates.capacity);
      let count = 0;
      batch.forEach((root, row) => {
        for (let at = candidates.starts[row]; at < candidates.ends[row]; at++) {
          if (!predictor.canLink(root, candidates.indices[at])) continue;
          ends[2 * count] = root;
          ends[2 * count + 1] = candidates.indices[at];
          nearness[count++] = candidates.values[at];
        }
      });
      return { pairs: new NodeSets(2, ends.subarray(0, 2 * count)), nearness: nearness.subarray(0, count) };
    });
  }
}

/**
 * The `most` nearest of all candidates, nearest first, in batches that each double how many have been given. It never
 * holds many more than twice as many, and raises the `least` of the walks to what can still be among them.
 */
export async function* nearestOf(
  batches: AsyncIterable<Candidates>,
  most: number,
  walks: Pick<Walks, "least">,
): AsyncGenerator<Candidates> {
  let held: Candidates[] = [], count = 0;
  for await (const batch of batches) {
    held.push(batch);
    if ((count += batch.pairs.count) < 2 * most) continue;
    const { all, ranked } = rank(held, count);
    held = [pick(all, ranked.subarray(0, most))];
    count = most;
    walks.least = all.nearness[ranked[most]];
  }
  const { all, ranked } = rank(held, count);
  for (let first = 0, last = FIRST_BATCH; first < Math.min(count, most); first = last, last *= 2) {
    yield pick(all, ranked.subarray(first, Math.min(last, most)));
  }
}

/** The batches as one, and its places from the nearest down. */
function rank(batches: Candidates[], count: number): { all: Candidates; ranked: Int32Array } {
  const pairs = new NodeSets(2, new Int32Array(2 * count)), nearness = new Float32Array(count);
  let at = 0;
  for (const batch of batches) {
    pairs.nodes.set(batch.pairs.nodes, 2 * at);
    nearness.set(batch.nearness, at);
    at += batch.pairs.count;
  }
  const ranked = sortByDescendingScore(ascending(new Int32Array(count)), (pair) => nearness[pair]);
  return { all: { pairs, nearness }, ranked };
}

/** These candidates in the order of their roots, which is kind to the cache. */
function pick({ pairs, nearness }: Candidates, places: Int32Array): Candidates {
  const kept = places.toSorted();
  return { pairs: pairs.pick(kept), nearness: lookUp(nearness, kept) };
}
