import type { NodeId } from "../../core/graph/graph_from_edges.ts";
import type { Declarations } from "../../core/options/options.ts";
import type { CommunityGanOptions } from "../community-gan/options.ts";

/**
 * What `predict` and `testPrediction` share. The options of the method that fits the communities are taken too, and all
 * its levels are used unless `level` names one.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, graphFromEdges, predict, type PredictorOptions } from "@coterie/coterie";
 *
 * const graph = graphFromEdges(generate({ nodes: 200 }).edges);
 * const options: PredictorOptions = { size: 3 };
 * assert.equal((await predict(graph, options)).predictions[0].nodes.length, 3);
 * ```
 */
export interface PredictorOptions extends Omit<CommunityGanOptions, "partition"> {
  /** The method that fits the communities. `agm` by default. */
  method?: "agm" | "community-gan";
  /** The nodes in a set, from 2 to 6. 2, for links, by default. */
  size?: number;
}

/**
 * The options of `predict`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, graphFromEdges, predict, type PredictOptions } from "@coterie/coterie";
 *
 * const graph = graphFromEdges(generate({ nodes: 200 }).edges);
 * const options: PredictOptions = { top: 3 };
 * assert.equal((await predict(graph, options)).predictions.length, 3);
 * ```
 */
export interface PredictOptions extends PredictorOptions {
  /** How many to return, in all or for each of `nodes`. 20 by default. */
  top?: number;
  /** Only what these nodes may be missing. */
  nodes?: readonly NodeId[];
  /** Scores these sets of 2 to 6 nodes, in their order, and looks for no others. */
  sets?: readonly (readonly NodeId[])[];
}

/**
 * The options of `testPrediction`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, graphFromEdges, testPrediction, type TestPredictionOptions } from "@coterie/coterie";
 *
 * const graph = graphFromEdges(generate({ nodes: 200 }).edges);
 * const options: TestPredictionOptions = { holdout: 0.2, size: 3 };
 * assert.equal((await testPrediction(graph, options)).size, 3);
 * ```
 */
export interface TestPredictionOptions extends PredictorOptions {
  /** The share of the edges to hide. 0.1 by default. */
  holdout?: number;
  /** Hides only cliques that have no edge in common, which is harder. */
  disjoint?: boolean;
}

export const DEFAULT_TOP = 20;
export const MOST_PREDICTIONS = 1_000_000;

export const PREDICTOR_METHODS = ["agm", "community-gan"] as const;

export const PREDICTOR_OPTIONS: Declarations<Pick<PredictorOptions, "method" | "size">> = {
  size: { type: "integer", min: 2, max: 6, help: "the nodes in a set (default: 2, for links)" },
  method: { type: "choice", choices: PREDICTOR_METHODS, default: "agm", help: "what fits the communities" },
};

export const PREDICT_OPTIONS: Declarations<Pick<PredictOptions, "top" | "nodes">> = {
  top: {
    type: "integer",
    min: 1,
    max: MOST_PREDICTIONS,
    help: `how many, in all or for each node (default: ${DEFAULT_TOP})`,
  },
  nodes: { type: "ids", help: "only what this node may be missing; may be given several times" },
};

export const HOLDOUT_OPTIONS: Declarations<Pick<TestPredictionOptions, "holdout" | "disjoint">> = {
  holdout: { type: "number", min: 0, max: 1, help: "hide this share of the edges, such as 0.1, and report the AUC" },
  disjoint: { type: "flag", default: false, help: "hide only cliques that have no edge in common" },
};
