import { ascending, indicesWhere, sortByDescendingScore } from "../../core/indices.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Fit, inSmallChunks } from "./fit.ts";

const MOST_PASSES = 4;
const MOST_TRIALS_EACH = 3;

/** Merges the pairs of communities that are worth more as one, in passes until one merges nothing. */
export async function merge(fit: Fit, leastSize: number): Promise<void> {
  const { machine, model } = fit;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const { communities } = fit, pairs = machine.copy(await likelyPairs(fit)), pairCount = pairs.length / 2;
    const gains = machine.floats(pairCount), unions = new SparseRows(machine, pairCount, communities.capacity);
    await fit.updateRates();
    await unions.collect(() =>
      machine.parallel("tryMerges", inSmallChunks(pairCount), model, communities, pairs, gains, unions)
    );

    const gainful = sortByDescendingScore(indicesWhere(pairCount, (pair) => gains[pair] > 0), (pair) => gains[pair]);
    for (const pair of gainful) {
      const a = pairs[2 * pair], b = pairs[2 * pair + 1];
      if (communities.length(a) === 0 || communities.length(b) === 0) unions.clear(pair);
      else [a, b].forEach((merged) => communities.clear(merged));
    }
    machine.release(pairs, gains);
    if (gainful.length === 0) return unions.release();
    await fit.renew(leastSize, unions);
  }
}

/** Each community with its closest partner, closest pairs first, as [a, b, a, b, …]. */
async function likelyPairs(fit: Fit): Promise<Int32Array> {
  const { machine, model, communities } = fit, { count } = communities, memberships = await fit.memberships();
  const homes = machine.ints(fit.nodeCount), partners = machine.ints(count), scores = machine.floats(count);
  const seekers = ascending(machine.ints(count));
  await machine.parallel("findHomes", fit.allNodes, memberships, homes);
  await machine.parallel(
    "findPartners",
    inSmallChunks(count),
    model,
    communities,
    memberships,
    homes,
    seekers,
    partners,
    scores,
  );

  const trials = new Uint8Array(count), listed = new Uint8Array(count);
  for (const a of sortByDescendingScore(indicesWhere(count, (a) => partners[a] >= 0), (a) => scores[a])) {
    const b = partners[a];
    if ((listed[b] && partners[b] === a) || Math.max(trials[a], trials[b]) === MOST_TRIALS_EACH) continue;
    listed[a] = 1;
    trials[a]++;
    trials[b]++;
  }
  const pairs: number[] = [];
  for (let a = 0; a < count; a++) if (listed[a]) pairs.push(a, partners[a]);
  machine.release(homes, partners, scores, seekers);
  return Int32Array.from(pairs);
}
