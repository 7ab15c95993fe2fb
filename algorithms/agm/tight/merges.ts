import { indicesWhere, lookUp, sortByDescendingScore } from "../../../core/collections/indices.ts";
import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { interleaved } from "../../shared/network.ts";
import { MERGES } from "../constants.ts";
import type { Fit } from "./fit.ts";

const UNKNOWN = -2;

/** What the passes so far have found out about each community. */
interface MergeCandidates {
  /** Its closest partner: −1 if it has none, and `UNKNOWN` if it is new. */
  partners: Int32Array;
  scores: Float32Array;
  /** 1 once a merge with that partner has been tried. */
  tried: Uint8Array;
}

/** Merges the pairs of communities that gain more as one, in passes. If it `isHasty`, only while they gain clearly. */
export async function merge(fit: Fit, isHasty = fit.isLarge): Promise<void> {
  // Each merge adds one community and empties two, so their numbers never double.
  const { machine, model } = fit, most = 2 * fit.communities.count;
  const candidates = {
    partners: machine.ints(most).fill(UNKNOWN),
    scores: machine.floats(most),
    tried: new Uint8Array(most),
  };
  // Among many pairs, some gain a little by chance, and others with another seed. So a union must pay for being picked.
  const bonus = isHasty ? -Math.log1p(fit.communities.count) : MERGES.bonus;
  for (let pass = 0, merged = true; pass < MERGES.mostPasses && merged; pass++) {
    await findPartners(fit, candidates);
    const { communities } = fit, pairs = machine.copy(untriedPairs(fit, candidates)), pairCount = pairs.length / 2;
    const gains = machine.floats(pairCount), unions = new SparseRows(machine, pairCount, communities.capacity);
    await fit.updateRates();
    await unions.collect(() =>
      machine.parallel("tryMerges", inSmallChunks(pairCount), model, communities, pairs, gains, unions, bonus)
    );

    const gainful = sortByDescendingScore(indicesWhere(pairCount, (pair) => gains[pair] > 0), (pair) => gains[pair]);
    for (const pair of gainful) {
      const a = pairs[2 * pair], b = pairs[2 * pair + 1];
      if (communities.length(a) === 0 || communities.length(b) === 0) {
        unions.clear(pair);
        continue;
      }
      fit.remove(a);
      fit.remove(b);
    }
    const joined = unions.rowsOfAtLeast(1), clear = joined.filter((pair) => gains[pair] > MERGES.clearGain);
    merged = isHasty ? clear.length > MERGES.clearShare * joined.length : joined.length > 0;
    machine.release(pairs, gains);
    await fit.append(unions);
  }
  machine.release(candidates.partners, candidates.scores);
  await fit.renew();
}

/** Finds a partner for each community that is new, or whose partner has merged with another. */
async function findPartners(fit: Fit, { partners, scores, tried }: MergeCandidates): Promise<void> {
  const { machine, model, communities } = fit, memberships = await fit.memberships();
  const isSeeking = (a: number) =>
    partners[a] === UNKNOWN || (partners[a] >= 0 && communities.length(partners[a]) === 0);
  const seekers = machine.copy(indicesWhere(communities.count, isSeeking)), homes = await fit.homes();
  const search = { ...MERGES, homes, seekers, partners, scores };
  await machine.parallel("findPartners", inSmallChunks(seekers.length), model, communities, memberships, search);
  for (const seeker of seekers) tried[seeker] = 0;
  machine.release(homes, seekers);
}

/** The pairs to try next, as [a, b, a, b, …]: the closest first, with a few for each community at most. */
function untriedPairs({ communities }: Fit, { partners, scores, tried }: MergeCandidates): Int32Array {
  const { count } = communities, trials = new Uint8Array(count), listed = new Uint8Array(count);
  const waiting = indicesWhere(count, (a) => partners[a] >= 0 && !tried[a] && communities.length(a) > 0);
  for (const a of sortByDescendingScore(waiting, (a) => scores[a])) {
    const b = partners[a];
    if (partners[b] === a && tried[b]) tried[a] = 1;
    if (tried[a] || Math.max(trials[a], trials[b]) === MERGES.mostTrials) continue;
    tried[a] = listed[a] = 1;
    trials[a]++;
    trials[b]++;
  }
  // In the order of the communities, which is that of their nodes in memory.
  const firsts = indicesWhere(count, (a) => listed[a] === 1);
  return interleaved(firsts, lookUp(partners, firsts));
}
