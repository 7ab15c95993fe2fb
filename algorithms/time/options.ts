import type { Graph } from "../../core/graph/graph.ts";
import { eitherValue } from "../../core/options/options.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { type Every, requireEvery, requireTime, type TimeOptions } from "../../core/time/options.ts";

/** Periods are divided by modularity, which suits the levels of these. */
const METHODS_OVER_TIME = ["agm", "leiden"];

type Options = TimeOptions & { method: string; tightOnly?: boolean };

/** Refuses, before any file is read, options about time that do not go with each other or with the method. */
export function checkTimeOptions(options: Options): void {
  requireTime(options);
  requireEvery(options);
  if (options.every !== undefined) checkMethod(options);
}

/** The length of the periods to follow, if any: as given, or else as it was given with the graph's rows. */
export function lengthOfPeriods({ log }: Graph, options: Options): Every | undefined {
  const every = options.every ?? log?.every;
  requireEvery({ ...options, every });
  if (every === undefined) return;
  checkMethod(options);
  if (log) return every;
  const remedy = phrase`Give ${option("time")} to readGraph or graphFromEdges, which then keep them.`;
  throw new OptionError("missing-option", phrase`${option("every")} needs times, and this graph has none. ${remedy}`);
}

function checkMethod({ method, tightOnly }: Options): void {
  if (METHODS_OVER_TIME.includes(method) && !tightOnly) return;
  const problem = phrase`${option("every")} divides each period into dense groups at one resolution`;
  const text = tightOnly
    ? phrase`${problem}, which tight communities do not have. Use ${option("level", "fine")}, not ${
      option("tightOnly")
    }.`
    : phrase`${problem}, which ${method} does not have. Use ${
      eitherValue("method", METHODS_OVER_TIME)
    }, with no attributes.`;
  throw new OptionError("conflicting-options", text);
}
