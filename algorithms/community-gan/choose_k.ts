import type { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import { areaUnderCurve } from "../../core/metrics/auc.ts";
import type { Steps } from "../../core/options/run.ts";
import type { Trial } from "../../core/result/result.ts";
import { InputError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { cliqueRates, type Fitted, loadAffiliations } from "../shared/affiliations.ts";
import { drawNonCliques, hideCliques } from "../shared/cliques/holdout.ts";
import { withoutZeros } from "../shared/network.ts";

export const TRIALS = 8;

/**
 * The paper's rule for k: hides a fifth of the edges, fits the rest with several k, and scores each fit by how well it
 * tells the hidden edges from unlinked pairs. The first k is what the fit gives under `most`, and the others fall from
 * it to 2 in equal ratios.
 */
export async function tryKs(
  machine: Machine,
  given: Adjacency,
  most: number | undefined,
  fit: (graph: Adjacency, k?: number) => Promise<Fitted>,
  random: Random,
  steps: Steps,
): Promise<Trial[]> {
  const graph = withoutZeros(given);
  const { rest, hidden } = await hideCliques(machine, graph, { size: 2, share: 0.2 }, random);
  const unlinked = drawNonCliques(graph, 2, hidden.count, random), trials: Trial[] = [];
  if (rest.neighbours.length === 0 || unlinked.count === 0) {
    throw new InputError(
      "unsuitable",
      phrase`The graph has too few edges, or too few unlinked pairs, to choose k by. Leave out ${option("chooseK")}.`,
    );
  }
  for (let trial = 0; trial < TRIALS; trial++) {
    steps.begin("choosing k");
    const k = trial === 0 ? most : Math.round(2 * (trials[0].k / 2) ** (1 - trial / (TRIALS - 1)));
    if (trial > 0 && k! >= trials.at(-1)!.k) continue;
    await machine.temporarily(async () => {
      const fitted = await fit(rest, k), affiliations = await loadAffiliations(machine, fitted, fitted.order.length);
      const hiddenRates = await cliqueRates(machine, affiliations, hidden);
      const auc = areaUnderCurve(hiddenRates, await cliqueRates(machine, affiliations, unlinked));
      trials.push({ k: trial === 0 ? fitted.kinds.length : k!, auc: Number(auc.toFixed(4)) });
    });
  }
  return trials;
}
