import type { GraphCounts } from "../graph/graph.ts";
import type { Every } from "../time/options.ts";
import type { Change } from "./changes.ts";
import type { Community, Treatment } from "./result.ts";

/**
 * The nodes that are in one community in a period, and in another or the same one in the next.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Flow, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("from,to,year\na,b,2023\na,b,2024\n", { time: "year" });
 * const flows: Flow[] = (await detect(graph, { every: "year" })).timeline!.periods[1].flows;
 * assert.deepEqual(flows, [{ from: 1, to: 1, nodes: 2 }]);
 * ```
 */
export interface Flow {
  from: number;
  to: number;
  nodes: number;
}

/**
 * A stretch of a log that has edges, with its communities.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Period, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("from,to,date\na,b,2024-01-31\n", { time: "date" });
 * const { label, start, end }: Period = (await detect(graph, { every: "month" })).timeline!.periods[0];
 * assert.deepEqual([label, start, end], ["2024-01", "2024-01-01", "2024-02-01"]);
 * ```
 */
export interface Period {
  /** Its name, which no other period has: `2024-01-31`, `2024-W05`, `2024-01`, `2024`, `day 2` or its start. */
  label: string;
  /** Its first moment: a date in ISO 8601 and UTC, or a number where the times are plain numbers. */
  start: string | number;
  /** The first moment after it. That is the next period's `start`, unless empty ones lie between. */
  end: string | number;
  /** How many rows of the log fall in it. */
  rows: number;
  /** Its own graph, whose nodes are those that its rows name. */
  graph: GraphCounts;
  treatment: Treatment;
  /** What happened since the period before. The first has none. */
  changes: Change[];
  /** From the communities of the period before to its own, in the order of their numbers. */
  flows: Flow[];
  /** In the order of their numbers, which they keep from period to period. No node is in two. */
  communities: Community[];
  /** Those of its nodes that are in no community. */
  unassigned: string[];
}

/**
 * The communities of a log, period by period.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type Timeline } from "@coterie/coterie";
 *
 * const graph = await readGraph("from,to,year\na,b,2021\na,b,2024\n", { time: "year" });
 * const { periods, emptyPeriods }: Timeline = (await detect(graph, { every: "year" })).timeline!;
 * assert.deepEqual([periods.map(({ label }) => label), emptyPeriods], [["2021", "2024"], 2]);
 * ```
 */
export interface Timeline {
  every: Every;
  /** The resolution γ at which all periods were divided. */
  resolution: number;
  /** How many periods have no edge, and are left out. */
  emptyPeriods: number;
  /** Earliest first. */
  periods: Period[];
}
