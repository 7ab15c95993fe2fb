// A result's periods, one by one.
import type { Graph } from "../graph/graph.ts";
import { isOwnGraph } from "../graph/graph_like.ts";
import { compareIds } from "../graph/id_table.ts";
import { periodGraphs } from "../graph/log.ts";
import { isId, wrongArgument } from "../options/arguments.ts";
import type { OptionDeclaration } from "../options/options.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { listedBriefly, quoted } from "../text/wording.ts";
import { checkResult } from "./check_result.ts";
import type { Period, Result, Timeline } from "./result.ts";

export const PERIOD_OPTION: OptionDeclaration = {
  type: "text",
  placeholder: "LABEL",
  help: "keep one period of a log: by its label, or first, last or whole",
};

/**
 * One period of a result with a timeline, as an ordinary result in which the communities keep their numbers. `period` is
 * its label, `first`, `last`, or `whole` for the whole log. Its `graph` comes with it if the log's is given, as it was
 * read with its times or as `readResult` gives it.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, pickPeriod, readGraph } from "@coterie/coterie";
 *
 * const log = await readGraph("from,to,year\na,b,2023\na,b,2024\nb,c,2024\n", { time: "year" });
 * const { result, graph } = pickPeriod(await detect(log, { every: "year" }), "2023", log);
 * assert.deepEqual([result.communities[0].members, graph!.ids], [["a", "b"], ["a", "b"]]);
 * ```
 */
export function pickPeriod(result: Result, period: string | number, log?: Graph): { result: Result; graph?: Graph } {
  checkResult(result);
  if (!isId(period)) throw wrongArgument("a period: its label, or first, last or whole", period);
  if (log !== undefined && !isOwnGraph(log)) throw wrongArgument("a log: a graph that was read with its times", log);
  const { timeline, ...whole } = result;
  if (!timeline) {
    const remedy = phrase`Leave out ${option("period")}, or find the communities again with ${option("every")}.`;
    throw new InputError("unsuitable", phrase`This result has no periods. ${remedy}`);
  }
  const isOfPeriods = ({ code }: Result["warnings"][0]) => /^(?:empty-periods|one-period|sparse-periods)$/.test(code);
  if (period === "whole") {
    return { result: { ...whole, warnings: whole.warnings.filter((own) => !isOfPeriods(own)) }, graph: log };
  }
  const place = placeOf(timeline, `${period}`), graph = log && periodGraphs(log, timeline)?.(place);
  return { result: asResult(result, timeline.periods[place]), graph };
}

/** A period with what it shares with the whole log, and nothing that was measured on that. */
function asResult(whole: Result, period: Period): Result {
  const { formatVersion, method, options: { resample: _, ...options }, levels: [{ level }], filter, timeline } = whole;
  const { label, graph, treatment, communities, unassigned } = period;
  const present = whole.modes && new Set([...communities.flatMap(({ members }) => members), ...unassigned]);
  const modes = whole.modes?.map(({ name, nodes }) => ({ name, nodes: nodes.filter((id) => present!.has(id)) }));
  return {
    formatVersion,
    method,
    options: { ...options, period: label },
    graph,
    treatment,
    ...(modes && { modes }),
    warnings: [],
    levels: [{ level, main: true, fine: false, resolution: timeline!.resolution, overlappingNodes: 0 }],
    overlappingNodes: 0,
    ...(filter && { filter }),
    communities,
    unassigned,
  };
}

/** The same periods with only what `keep` leaves of each. Flows are counted again, and changes to no one kept go. Only `listed` nodes, if given, are named as unassigned. */
export function narrowTimeline(
  timeline: Timeline,
  keep: (period: Period) => Period["communities"],
  listed?: Set<string>,
): Timeline {
  const known = new Set<number>();
  let homes = new Map<string, number>();
  const periods = timeline.periods.map((period) => {
    const communities = keep(period), earlier = homes;
    homes = new Map(communities.flatMap(({ id, members }) => members.map((node) => [node, id])));
    communities.forEach(({ id }) => known.add(id));
    const flows = communities.flatMap(({ id: to, members }) => {
      const origins = Map.groupBy(members.filter((node) => earlier.has(node)), (node) => earlier.get(node)!);
      return Array.from(origins, ([from, { length }]) => ({ from, to, nodes: length }));
    });
    const dropped = period.communities.flatMap(({ members }) => members.filter((node) => !homes.has(node)));
    return {
      ...period,
      changes: period.changes.filter(({ from, to }) => [...from, ...to].some((id) => known.has(id))),
      flows: flows.sort((a, b) => a.from - b.from || a.to - b.to),
      communities,
      unassigned: [...period.unassigned, ...dropped].filter((node) => listed?.has(node) ?? true).sort(compareIds),
    };
  });
  return { ...timeline, periods };
}

function placeOf({ periods }: Timeline, wanted: string): number {
  const labels = periods.map(({ label }) => label);
  const place = wanted === "last" ? labels.length - 1 : labels.indexOf(wanted === "first" ? labels[0] : wanted);
  if (place >= 0) return place;
  const problem = `There is no period ${quoted(wanted)} in this result, which has ${
    listedBriefly(labels, 12) || "none"
  }`;
  throw new InputError("not-found", phrase`${problem}. Give ${option("period")} a label, or first, last or whole.`);
}
