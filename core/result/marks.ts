import type { ColumnKind, ColumnReport } from "../graph/attributes.ts";
import { counted, grouped, printable } from "../text/wording.ts";

/** A smaller p-value is given as this one, since JSON would round it to 0. */
export const SMALLEST_P = 1e-300;

/**
 * Something that a community's members have more often than chance would give them. Only nodes with a value in the
 * column are counted.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, graphFromEdges, type Mark, readAttributes } from "@coterie/coterie";
 *
 * const clique = (nodes: string[]) => nodes.flatMap((a) => nodes.map((b) => [a, b]));
 * const graph = graphFromEdges([...clique([..."abcdef"]), ...clique([..."uvwxyz"])]);
 * const describe = await readAttributes(`id,leaf\n${graph.ids.map((id) => `${id},${id < "u" ? "broad" : "needle"}\n`).join("")}`);
 * const { value, count, of }: Mark = (await detect(graph, { describe })).communities[0].marks![0];
 * assert.deepEqual([value, count, of], ["broad", 6, 6]);
 * ```
 */
export interface Mark {
  column: string;
  kind: ColumnKind;
  /** The category, a list's item, `yes` or `no`. Absent for numbers, and where the column is itself a word or a tag. */
  value?: string;
  /** For numbers, and for dates as `2024-12-31`: the range that is counted. An absent end is open. */
  from?: number | string;
  to?: number | string;
  /** For numbers and dates: the median of the members, and that of all nodes. */
  median?: number | string;
  medianInAll?: number | string;
  /** How many of the members have it, and how many have any value. */
  count: number;
  of: number;
  /** The same two counts over all nodes. */
  countInAll: number;
  ofAll: number;
  /** Fisher's exact one-sided p-value, times the number of tests. One under 1e-300 is given as that. */
  p: number;
}

/**
 * How a table was used to describe a result: what became of its columns, and how its ids matched.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Description, detect, readAttributes, readGraph } from "@coterie/coterie";
 *
 * const describe = await readAttributes("id,leaf\na,broad\nb,broad\nx,needle\n");
 * const description: Description = (await detect(await readGraph("a b\nb c\nc a\n"), { describe })).description!;
 * assert.deepEqual([description.onlyInGraph, description.onlyInTable], [1, 1]);
 * ```
 */
export interface Description extends ColumnReport {
  onlyInGraph: number;
  onlyInTable: number;
  /** How many tests were made: one for each value or range, in each community of each level. */
  tests: number;
  /** The largest corrected p-value that a mark may have. */
  significance: number;
}

/** A mark in a few words, such as `class: 1A` or `age: median 61, against 38 in all`. */
export function markLabel(mark: Mark): string {
  const { column, value, median, medianInAll } = mark;
  const name = /^\d+$/.test(column) ? `column ${column}` : printable(column, 32);
  if (median === undefined) return value === undefined ? name : `${name}: ${printable(value, 32)}`;
  const amounts = showsInMedian(mark) ? `median ${median}, against ${medianInAll} in all` : rangeOf(mark);
  return `${name}: ${printable(amounts, 100)}`;
}

/** The counts and the p-value behind that label, such as `22 of 23, against 25 of 242 in all; p = 3.1e-27`. */
export function markEvidence(mark: Mark): string {
  const { count, of, countInAll, ofAll, p } = mark,
    range = showsInMedian(mark) ? `${printable(rangeOf(mark))} for ` : "";
  const [own, all] = [[count, of], [countInAll, ofAll]].map((pair) => pair.map(grouped).join(" of "));
  const chance = p <= SMALLEST_P ? `< ${SMALLEST_P}` : `= ${p < 0.001 ? p.toExponential(1) : p.toPrecision(2)}`;
  return `${range}${own}, against ${all} in all; p ${chance}`;
}

/** Whether the medians differ as the range would have it. They need not, as where most numbers are 0. */
function showsInMedian({ from, to, median, medianInAll }: Mark): boolean {
  if (from === to || median === medianInAll) return false;
  if (from === undefined) return median! < medianInAll!;
  return to === undefined ? median! > medianInAll! : from <= median! && median! <= to;
}

function rangeOf({ kind, from, to }: Mark): string {
  if (from === undefined) return `${to} or ${kind === "date" ? "earlier" : "less"}`;
  if (to === undefined) return `${from} or ${kind === "date" ? "later" : "more"}`;
  return from === to ? `${from}` : `${from} to ${to}`;
}

/** How the marks were tested, as a sentence. */
export function describeTests({ tests, significance }: Description): string {
  return `Each p is from Fisher's exact test, corrected for ${
    counted(tests, "test")
  }; a mark needs p ≤ ${significance}.`;
}
