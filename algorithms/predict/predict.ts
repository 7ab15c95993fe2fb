import { Random } from "../../core/collections/random.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { NodeIndex } from "../../core/graph/node_index.ts";
import { runOnMachine, Steps } from "../../core/options/run.ts";
import { InputError, OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { grouped } from "../../core/text/wording.ts";
import { requireCliques } from "../shared/cliques/chains.ts";
import { missingLinks, NodeSets } from "../shared/cliques/sets.ts";
import { withoutZeros } from "../shared/network.ts";
import { chooseFitter } from "./fitter.ts";
import { likeliestLinks, likeliestSets, type Scored } from "./likeliest.ts";
import { DEFAULT_TOP, MOST_PREDICTIONS, PREDICT_OPTIONS, type PredictOptions } from "./options.ts";
import { Predictor, TRAINING_STEPS } from "./predictor.ts";

export { type PredictionTest, testPrediction } from "./test_prediction.ts";

/** A set that is not a clique may grow from any of its missing links, so several are tried for each that is wanted. */
const LINKS_PER_SET = 5;

/**
 * A set of nodes, and how likely it is to be a clique.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, graphFromEdges, predict, type Prediction } from "@coterie/coterie";
 *
 * const best: Prediction = (await predict(graphFromEdges(generate({ nodes: 200 }).edges))).predictions[0];
 * assert.equal(best.missingLinks, 1);
 * ```
 */
export interface Prediction {
  nodes: string[];
  /** Roughly the chance that all its links are real, if a tenth of the real ones are missing. A clique has 1. */
  score: number;
  /** How many of its pairs the graph does not link. */
  missingLinks: number;
}

/**
 * The links, or with `size` the cliques, that a graph most likely lacks, best first: in all, or for each of `nodes`.
 * With `sets` it scores those instead. A score comes from a logistic regression on shared communities and neighbours,
 * trained on links that it hides from itself.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { graphFromEdges, predict } from "@coterie/coterie";
 *
 * const clique = (nodes: string[]) => nodes.flatMap((a, i) => nodes.slice(0, i).map((b) => [b, a]));
 * const graph = graphFromEdges([...clique([..."abcdefg"]).slice(1), ...clique([..."ghijklm"])]);
 * const { predictions } = await predict(graph, { top: 1 });
 * assert.deepEqual(predictions[0].nodes, ["a", "b"]);
 * ```
 */
export async function predict(network: GraphLike, given: PredictOptions = {}): Promise<{ predictions: Prediction[] }> {
  const graph = asGraph(network);
  const { options, need, fitterOn } = chooseFitter(graph, given, PREDICT_OPTIONS, ["sets"]);
  const { size = 2, top = DEFAULT_TOP } = options;
  if (options.sets && (options.nodes || options.top)) {
    const remedy = phrase`Leave out ${option("nodes")} and ${option("top")}.`;
    throw new OptionError("conflicting-options", phrase`With ${option("sets")}, just those are scored. ${remedy}`);
  }
  const index = new NodeIndex(graph);
  const roots = options.nodes && Int32Array.from(new Set(options.nodes.map((id) => index.of(id))));
  if (top * (roots?.length ?? 1) > MOST_PREDICTIONS) {
    const cause = `At most ${grouped(MOST_PREDICTIONS)} predictions can be listed.`;
    throw new OptionError("bad-option", phrase`${cause} Lower ${option("top")}, or name fewer nodes.`);
  }
  const sets = options.sets && index.ofSets(options.sets, options.size), linked = withoutZeros(graph);
  if (linked.neighbours.length === 0) {
    throw new InputError("empty", "The graph has no edges, so there is nothing to predict from.");
  }

  const steps = new Steps(TRAINING_STEPS + 1, options.onProgress);
  const scored = await runOnMachine(graph, need, options, async (machine) => {
    if (size > 2 && !sets) await requireCliques(machine, linked, size, "size");
    const fitter = await fitterOn(machine), random = new Random(options.seed!);
    const predictor = await Predictor.train(machine, linked, fitter, random, steps, graph.modes?.sides);
    steps.begin("scoring");
    if (sets) return await scoreEach(predictor, sets);
    if (size === 2) return (await likeliestLinks(predictor, top, roots)).flat();
    const lists = await likeliestLinks(predictor, LINKS_PER_SET * top + 100, roots);
    return (await Array.fromAsync(lists, (links) => likeliestSets(predictor, links, size, top))).flat();
  });
  steps.finish();
  return {
    predictions: scored.map(({ nodes, score }) => ({
      nodes: nodes.map((node) => graph.ids[node]),
      score: Number(score.toPrecision(6)),
      missingLinks: missingLinks(linked, nodes),
    })),
  };
}

async function scoreEach(predictor: Predictor, sets: number[][]): Promise<Scored[]> {
  const scored = sets.map((nodes) => ({ nodes, score: 0 }));
  for (const [size, alike] of Map.groupBy(scored, ({ nodes }) => nodes.length)) {
    const scores = await predictor.score(new NodeSets(size, Int32Array.from(alike.flatMap(({ nodes }) => nodes))));
    alike.forEach((set, at) => set.score = scores[at]);
  }
  return scored;
}
