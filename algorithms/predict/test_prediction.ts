import { Random } from "../../core/collections/random.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { areaUnderCurve } from "../../core/metrics/auc.ts";
import { runOnMachine, Steps } from "../../core/options/run.ts";
import { InputError, OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { counted } from "../../core/text/wording.ts";
import { EVIDENCE } from "../../core/wasm/kernels.generated.ts";
import { cliqueRates } from "../shared/affiliations.ts";
import { noCliquesError } from "../shared/cliques/chains.ts";
import { drawNonCliques, hideCliques } from "../shared/cliques/holdout.ts";
import type { NodeSets } from "../shared/cliques/sets.ts";
import { withoutZeros } from "../shared/network.ts";
import { chooseFitter } from "./fitter.ts";
import { HOLDOUT_OPTIONS, type TestPredictionOptions } from "./options.ts";
import { COLUMN } from "./pair_features.ts";
import { Predictor, TRAINING_STEPS } from "./predictor.ts";

/** More hidden cliques than this would only add time: the AUC is then known to about three decimals. */
const MOST_SCORED = 50_000;

/**
 * How well hidden cliques are told from random sets. An AUC of 0.5 is chance, and 1 is perfect.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, graphFromEdges, type PredictionTest, testPrediction } from "@coterie/coterie";
 *
 * const { auc }: PredictionTest = await testPrediction(graphFromEdges(generate({ nodes: 200 }).edges));
 * assert.ok(auc > 0.5);
 * ```
 */
export interface PredictionTest {
  /** Of `predict`'s score. */
  auc: number;
  /** Of simpler scores on the same sets. The last two are summed over a set's pairs. */
  baselines: {
    /** The fitted chance of a clique, 1 − exp(−Σ_c Π_v f_vc). */
    affiliations: number;
    commonNeighbours: number;
    adamicAdar: number;
  };
  size: number;
  /** The graph's edges, and how many of them were hidden. */
  edges: number;
  hiddenEdges: number;
  hiddenCliques: number;
  /** The hidden cliques that were scored, and the random sets that they were scored against. */
  positives: number;
  negatives: number;
}

/**
 * The CommunityGAN paper's test of clique prediction. It hides random cliques that cover a share of the edges, trains
 * `predict` on the rest alone, and scores the hidden cliques against as many random sets that are not cliques.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, graphFromEdges, testPrediction } from "@coterie/coterie";
 *
 * const { auc, baselines } = await testPrediction(graphFromEdges(generate().edges), { holdout: 0.1 });
 * assert.ok(auc > baselines.commonNeighbours);
 * ```
 */
export async function testPrediction(network: GraphLike, given: TestPredictionOptions = {}): Promise<PredictionTest> {
  const graph = asGraph(network);
  const { options, need, fitterOn } = chooseFitter(graph, given, HOLDOUT_OPTIONS);
  const { size = 2, holdout: share = 0.1, disjoint } = options, holdout = option("holdout");
  if (share === 0) {
    throw new OptionError("bad-option", phrase`A hold-out of 0 hides nothing. Give ${holdout} a share such as 0.1.`);
  }
  const linked = withoutZeros(graph), edges = linked.neighbours.length / 2, random = new Random(options.seed!);
  if (edges === 0) throw new InputError("empty", "The graph has no edges, so there is nothing to hide.");
  const sides = graph.modes?.sides;
  const steps = new Steps(TRAINING_STEPS + 2, options.onProgress);
  const test = await runOnMachine(graph, need, options, async (machine) => {
    steps.begin("hiding links");
    const { rest, hidden, hiddenEdges } = await hideCliques(machine, linked, { size, share, disjoint }, random);
    if (hiddenEdges === 0) throw noCliquesError(size, "size");
    if (hiddenEdges === edges) {
      const cause = `The hold-out hides all of the graph's ${counted(edges, "edge")}, which leaves nothing to fit.`;
      const remedy = phrase`Use a smaller ${holdout} or ${option("size")}, or a larger graph.`;
      throw new InputError("unsuitable", phrase`${cause} ${remedy}`);
    }
    const positives = hidden.sample(MOST_SCORED, random);
    const negatives = drawNonCliques(linked, size, positives.count, random, sides);
    if (negatives.count === 0) {
      const text = `Nearly every set of ${size} nodes is a clique, so there is nothing to tell the hidden ones from.`;
      throw new InputError("unsuitable", text);
    }
    const predictor = await Predictor.train(
      machine,
      rest,
      await fitterOn(machine),
      new Random(options.seed!),
      steps,
      sides,
    );

    steps.begin("scoring");
    const high = await allScores(predictor, positives), low = await allScores(predictor, negatives);
    const [auc, affiliations, commonNeighbours, adamicAdar] = high.map((scores, at) => {
      return Number(areaUnderCurve(scores, low[at]).toFixed(5));
    });
    const counts = { hiddenCliques: hidden.count, positives: positives.count, negatives: negatives.count };
    return { auc, baselines: { affiliations, commonNeighbours, adamicAdar }, size, edges, hiddenEdges, ...counts };
  });
  steps.finish();
  return test;
}

/** The sets' scores by the predictor, and then by each baseline. */
async function allScores(predictor: Predictor, sets: NodeSets): Promise<Float64Array[]> {
  const { features } = predictor, rates = await cliqueRates(features.machine, features.affiliations, sets);
  const pairs = sets.pairs(), numbers = await features.about(pairs), pairsEach = pairs.count / sets.count;
  const summed = (column: number) => {
    const sums = new Float64Array(sets.count);
    for (let pair = 0; pair < pairs.count; pair++) {
      sums[Math.floor(pair / pairsEach)] += numbers[pair * EVIDENCE + column];
    }
    return sums;
  };
  return [await predictor.score(sets), rates, summed(COLUMN.commonNeighbours), summed(COLUMN.adamicAdar)];
}
