import { ascending, lookUp, sortByDescendingScore } from "../../core/collections/indices.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { NodeSets } from "../shared/cliques/sets.ts";
import { PAIRS_AT_ONCE } from "./pair_features.ts";
import type { Predictor } from "./predictor.ts";

/** About this many steps are walked in all, unless that is under `LEAST_REACH`² a root. */
const WALKED = 1e8;
const LEAST_REACH = 32;

/** Possible missing links, each with how often a short walk from an edge goes from one of its ends to the other. */
export interface Candidates {
  pairs: NodeSets;
  nearness: Float32Array;
}

/** Batches of candidates: each root, with up to `each` nodes, two or three steps away, that it could link to. */
export async function* candidateLinks(
  predictor: Predictor,
  roots: Int32Array,
  each: number,
): AsyncGenerator<Candidates> {
  const { machine, links } = predictor.features;
  const most = Math.min(links.count, Math.ceil(each / 2)), atOnce = Math.ceil(PAIRS_AT_ONCE / most / 2);
  const reach = Math.max(LEAST_REACH, Math.ceil(Math.sqrt(WALKED / roots.length)));
  for (let first = 0; first < roots.length; first += atOnce) {
    yield await machine.temporarily(async () => {
      const batch = machine.copy(roots.subarray(first, first + atOnce));
      const items = { to: batch.length, grain: Math.ceil(batch.length / 64) };
      const candidates = SparseRows.withLengths(machine, new Int32Array(batch.length).fill(2 * most));
      await machine.parallel("proposeLinks", items, links, batch, reach, most, candidates);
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

/** The `most` nearest of all candidates, as one batch. It never holds many more than twice as many. */
export async function* nearestOf(batches: AsyncIterable<Candidates>, most: number): AsyncGenerator<Candidates> {
  let held: Candidates[] = [], count = 0;
  for await (const batch of batches) {
    held.push(batch);
    if ((count += batch.pairs.count) < 2 * most) continue;
    held = [keepNearest(held, count, most)];
    count = most;
  }
  yield keepNearest(held, count, most);
}

function keepNearest(batches: Candidates[], count: number, most: number): Candidates {
  const pairs = new NodeSets(2, new Int32Array(2 * count)), nearness = new Float32Array(count);
  let at = 0;
  for (const batch of batches) {
    pairs.nodes.set(batch.pairs.nodes, 2 * at);
    nearness.set(batch.nearness, at);
    at += batch.pairs.count;
  }
  const ranked = sortByDescendingScore(ascending(new Int32Array(count)), (pair) => nearness[pair]);
  const kept = ranked.subarray(0, most).sort();
  return { pairs: pairs.pick(kept), nearness: lookUp(nearness, kept) };
}
