// What `detect` can add to any method's result. Each loads only when it is asked for.
import type { Attributes } from "../core/graph/attributes.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { NodeId } from "../core/graph/graph_from_edges.ts";
import { cutLog } from "../core/graph/log.ts";
import type { NumberedCover } from "../core/metrics/overlaps.ts";
import { type Declarations, pick, settleOptions } from "../core/options/options.ts";
import type { Progress, RunOptions } from "../core/options/run.ts";
import { findAsked } from "../core/result/around.ts";
import { FILTER_OPTIONS, filterResult } from "../core/result/filter_result.ts";
import type { LevelOptions } from "../core/result/pick_level.ts";
import type { Result } from "../core/result/result.ts";
import { EVERY_OPTION, TIME_OPTIONS, type TimeOptions } from "../core/time/options.ts";
import { checkTable } from "./describe/options.ts";
import { checkEarlier } from "./like/options.ts";
import { lengthOfPeriods } from "./time/options.ts";

export interface AnalysisOptions extends TimeOptions {
  /** Refits on this many perturbed copies of the graph, for each community's stability and each member's confidence. */
  resample?: number;
  /** Keeps only the communities around these nodes, the best match first. */
  around?: readonly NodeId[];
  /** An earlier result. Communities get the numbers of their matches there, and `comparison` says what has changed. */
  like?: Result;
  /** A table about the nodes. It gives each community its `marks`, and has no part in the fit. */
  describe?: Attributes;
}

export const ANALYSIS_OPTIONS: Declarations<Omit<AnalysisOptions, "time" | "dateOrder" | "like" | "describe">> = {
  resample: { type: "integer", min: 2, max: 1000, help: "refit N times with some edges moved, to measure stability" },
  around: FILTER_OPTIONS.around,
  every: EVERY_OPTION,
};

/** The options of `detect` that are no method's. */
export const ANALYSES: string[] = [...Object.keys({ ...ANALYSIS_OPTIONS, ...TIME_OPTIONS }), "like", "describe"];

/** A method with the user's options. `changes` replace some of those. */
export type Fit = (graph: Graph, changes?: object) => Promise<Result>;
/** The same, where the nodes of each community will do. */
export type Refit = (graph: Graph, changes: object) => Promise<Result | NumberedCover>;

type Options = AnalysisOptions & RunOptions & LevelOptions & { method: string; k?: number; attributes?: unknown };

/** Fits a graph, and adds what the options ask for. What can be refused is refused before the fit. */
export async function analyse(graph: Graph, fit: Fit, refit: Refit, options: Options): Promise<Result> {
  const { resample = 0, around } = settleOptions(ANALYSIS_OPTIONS, pick(options, ANALYSIS_OPTIONS));
  const { like, describe, onProgress } = options;
  // A table of attributes may add nodes.
  if (around && !options.attributes) findAsked(around, graph.ids);
  if (like !== undefined) checkEarlier(like, graph);
  if (describe !== undefined) checkTable(graph.ids, describe);
  const every = lengthOfPeriods(graph, options), cut = every === undefined ? undefined : cutLog(graph.log!, every);

  // Periods are followed at one level, and all of them count as one round of progress.
  const rounds = resample + Number(!!cut), oneLevel = cut && { level: options.level ?? "main" };
  let result = await fit(graph, { ...oneLevel, onProgress: asRound(0, rounds, onProgress) });
  if (resample > 0) {
    const { addStability } = await import("./stability/stability.ts");
    // A refit may have other levels, and a community is matched in all of them. With k there is only one.
    const allLevels = { level: options.k === undefined ? undefined : options.level, partition: undefined };
    const fitCopy = (copy: Graph, seed: number, round: number) =>
      refit(copy, {
        ...allLevels,
        seed,
        onProgress: asRound(1 + round, rounds, onProgress, `refit ${1 + round} of ${resample}`),
      });
    result = await addStability(result, graph, resample, fitCopy);
  }
  if (like) result = (await import("./like/like.ts")).numberLike(result, like);
  if (cut) {
    const { addTimeline } = await import("./time/time.ts");
    result = await addTimeline(result, graph, cut, { ...options, onProgress: asRound(rounds, rounds, onProgress) });
  }
  if (around) result = filterResult(result, { around });
  if (!describe) return result;
  const { describeCommunities } = await import("./describe/describe.ts");
  return await describeCommunities(result, describe, { graph, signal: options.signal });
}

/** Reports the progress of one fit as a part of them all. Round 0 is the graph's own fit. */
function asRound(round: number, last: number, report?: (progress: Progress) => void, title?: string): typeof report {
  if (!report || last === 0) return report;
  return ({ stage, done, total }) => {
    if (done === total && round < last) return;
    const name = title && done < total ? title : stage;
    report({ stage: name, done: 100 * round + Math.floor(100 * done / total), total: 100 * (1 + last) });
  };
}
