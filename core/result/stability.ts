import { counted, grouped } from "../text/wording.ts";
import { communitiesOfLevel } from "./levels.ts";
import type { Level, Result } from "./result.ts";

/** The share of the edges that move to random pairs for each refit. */
export const MOVED_SHARE = 0.1;
/** Hennig (2008) calls a cluster stable from the first of these, and dissolved up to the second. */
export const STABILITY = { stable: 0.75, dissolved: 0.5 } as const;

/** A sentence for a paper on how stable a level's communities are. Nothing for a result that was not resampled. */
export function describeStability(
  result: Pick<Result, "communities" | "options" | "levels">,
  level: Level,
): string | undefined {
  const values = Float64Array.from(communitiesOfLevel(result, level).flatMap(({ stability }) => stability ?? []))
    .sort();
  if (values.length === 0) return;
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const stable = values.filter((value) => value >= STABILITY.stable).length;
  const dissolved = values.filter((value) => value <= STABILITY.dissolved).length;
  const refits = `${result.options.resample} refits, each with ${
    100 * MOVED_SHARE
  }% of the edges moved to random pairs`;
  const subject = counted(values.length, "community", "communities") +
    (result.levels.length > 1 ? ` of level ${level.level}` : "");
  const range = `${values[0].toFixed(2)} to ${values.at(-1)!.toFixed(2)}`;
  return `In ${refits}, the ${subject} came back with a mean Jaccard index of ${mean.toFixed(2)} ` +
    `(range ${range}; Hennig, 2007), with ${grouped(stable)} stable (at least ${STABILITY.stable}) and ` +
    `${grouped(dissolved)} dissolved (at most ${STABILITY.dissolved}).`;
}
