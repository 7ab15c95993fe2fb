import { indicesWhere, sortByDescendingScore } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { type Adjacency, entryOf } from "../../core/graph/adjacency.ts";
import type { Steps } from "../../core/options/run.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import type { Communities, Fitted } from "../shared/affiliations.ts";
import { drawNonCliques, hideCliques } from "../shared/cliques/holdout.ts";
import { NodeSets } from "../shared/cliques/sets.ts";
import { LOG_COMMON, LOG_NEARNESS, PairFeatures, PAIRS_AT_ONCE, PRIOR } from "./pair_features.ts";
import { fitLogistic, logistic } from "./regression.ts";

const TRAINING_SHARE = 0.1;
/** A small graph is thinned and fitted again, up to this often, until it has given enough hidden links. */
const MOST_ROUNDS = 8;
const ENOUGH_LINKS = 1000;
const MOST_LINKS = 10_000;
/** The share of the hidden links that count as the best, and the share of those that are nearly all. */
const BEST = { share: 0.05, closing: 0.95 };

/** The steps that `Predictor.train` reports. */
export const TRAINING_STEPS = 2;

/** Finds the communities of a graph that has an edge. */
export type Fitter = (graph: Adjacency) => Promise<Communities & Pick<Fitted, "order">>;

/** Scores missing links. */
export class Predictor {
  private constructor(
    readonly features: PairFeatures,
    /** The nodes, with linked ones close together, so that walks from one after another hit the cache. */
    readonly order: Int32Array,
    /** Whether nearly all the hidden links that it scores highest have a neighbour in common. */
    readonly closesTriangles: boolean,
    private readonly weights: Float64Array,
    private readonly sides?: Uint8Array,
  ) {}

  /**
   * Learns what marks a missing link: it hides some links, fits the rest, and regresses on the hidden links against
   * unlinked pairs. Of those it draws, for each link, one at random and two by walks of two and three steps: random
   * pairs alone would not teach it to rank the likely ones. Then it fits the whole graph, which has no edge of weight
   * 0. With the `sides` of a two-mode graph, only pairs across them count.
   */
  static async train(
    machine: Machine,
    graph: Adjacency,
    fit: Fitter,
    random: Random,
    steps: Steps,
    sides?: Uint8Array,
  ): Promise<Predictor> {
    steps.begin("learning from hidden links");
    const rows: number[] = [], labels: number[] = [], row = new Float64Array(PRIOR.length);
    for (let round = 0, links = 0; round < MOST_ROUNDS && links < ENOUGH_LINKS; round++) {
      const { rest, hidden } = await hideCliques(machine, graph, { size: 2, share: TRAINING_SHARE }, random);
      const linked = hidden.sample(MOST_LINKS, random);
      if (rest.neighbours.length === 0) break;
      links += linked.count;
      await machine.temporarily(async () => {
        const features = await PairFeatures.of(machine, rest, await fit(rest));
        const near = (sides ? [3] : [2, 3]).map((steps) => walkedPairs(rest, graph, steps, linked.count, random));
        for (const pairs of [linked, drawNonCliques(graph, 2, linked.count, random, sides), ...near]) {
          const numbers = await features.about(pairs);
          for (let pair = 0; pair < pairs.count; pair++) {
            features.writeFeatures(numbers, pair, row);
            rows.push(...row);
            labels.push(Number(pairs === linked));
          }
        }
      });
    }
    const examples = Float64Array.from(rows), weights = fitLogistic(examples, Uint8Array.from(labels), PRIOR);
    const hiddenRows = labels.flatMap((label, at) =>
      label ? [examples.subarray(at * row.length, (at + 1) * row.length)] : []
    );
    steps.begin("finding communities");
    const fitted = await fit(graph);
    const features = await PairFeatures.of(machine, graph, fitted);
    return new Predictor(features, fitted.order, doBestCloseTriangles(hiddenRows, weights), weights, sides);
  }

  /** False for two nodes of one kind in a two-mode graph. */
  canLink(a: number, b: number): boolean {
    return !this.sides || this.sides[a] !== this.sides[b];
  }

  /** The score of each set: the product of the scores of the links that it lacks, and so 1 for a clique. */
  async score(sets: NodeSets): Promise<Float64Array> {
    const { features, weights } = this, { graph } = features;
    const row = new Float64Array(weights.length), scores = new Float64Array(sets.count).fill(1);
    const pairsEach = sets.size * (sets.size - 1) / 2, atOnce = Math.ceil(PAIRS_AT_ONCE / pairsEach);
    for (let first = 0; first < sets.count; first += atOnce) {
      const pairs = sets.slice(first, first + atOnce).pairs(), ends = pairs.nodes;
      const missing = indicesWhere(pairs.count, (pair) => entryOf(graph, ends[2 * pair], ends[2 * pair + 1]) < 0);
      const numbers = await features.about(pairs.pick(missing));
      missing.forEach((pair, place) => {
        features.writeFeatures(numbers, place, row);
        scores[first + Math.floor(pair / pairsEach)] *= this.canLink(ends[2 * pair], ends[2 * pair + 1])
          ? logistic(logitOf(row, weights))
          : 0;
      });
    }
    return scores;
  }
}

/** The log odds that a pair with these features is a missing link. */
function logitOf(features: Float64Array, weights: Float64Array): number {
  // Unlinked pairs were drawn in proportion to their nearness, so the odds that were learned lack that factor.
  let logit = Math.log(TRAINING_SHARE / (1 - TRAINING_SHARE)) + features[LOG_NEARNESS];
  for (let i = 0; i < weights.length; i++) logit += weights[i] * features[i];
  return logit;
}

function doBestCloseTriangles(hidden: Float64Array[], weights: Float64Array): boolean {
  const ranked = sortByDescendingScore(Int32Array.from(hidden.keys()), (link) => logitOf(hidden[link], weights));
  const best = ranked.subarray(0, Math.ceil(BEST.share * ranked.length));
  return best.filter((link) => hidden[link][LOG_COMMON] > 0).length > BEST.closing * best.length;
}

/**
 * The ends of `count` random walks on the thinned graph, each from a random edge, unless the whole graph links them.
 */
function walkedPairs(thinned: Adjacency, whole: Adjacency, steps: number, count: number, random: Random): NodeSets {
  const { offsets, neighbours } = thinned, ends: number[] = [];
  for (let walk = 0; walk < count; walk++) {
    const from = neighbours[random.below(neighbours.length)];
    let node = from;
    for (let step = 0; step < steps; step++) {
      node = neighbours[offsets[node] + random.below(offsets[node + 1] - offsets[node])];
    }
    if (node !== from && entryOf(whole, from, node) < 0) ends.push(from, node);
  }
  return new NodeSets(2, Int32Array.from(ends));
}
