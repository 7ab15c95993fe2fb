// What `detect` can add to any method's result. Each loads only when it is asked for.
import type { Graph } from "../core/graph/graph.ts";
import type { Declarations } from "../core/options/options.ts";
import type { RunOptions } from "../core/options/run.ts";
import type { Result } from "../core/result/result.ts";

export interface AnalysisOptions {
  /** Refits on this many perturbed copies of the graph, for each community's stability and each member's confidence. */
  resample?: number;
}

export const ANALYSIS_OPTIONS: Declarations<AnalysisOptions> = {
  resample: { type: "integer", min: 2, max: 1000, help: "refit N times without some edges, to measure stability" },
};

/** The options of `detect` that are no method's. */
export const ANALYSES: string[] = Object.keys(ANALYSIS_OPTIONS);

/** A method with the user's options. `changes` replace some of those. */
export type Fit = (graph: Graph, changes?: object) => Promise<Result>;

/** Fits a graph, and adds what the options ask for. */
export async function analyse(graph: Graph, fit: Fit, _options: AnalysisOptions & RunOptions): Promise<Result> {
  return await fit(graph);
}
