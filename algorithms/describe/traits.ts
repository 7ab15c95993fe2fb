// What a column is tested for. That follows from the column alone, never from the communities, so that each test is
// exact and their number is known beforehand.
import { groupByKey, indicesWhere, lookUp } from "../../core/collections/indices.ts";
import type { Sample } from "../../core/graph/attributes.ts";
import type { Mark } from "../../core/result/marks.ts";
import { firstPlace, rangesOf } from "./ranges.ts";

/** Over this many columns, a table is one of words, and the lack of a rare one is not tested. */
const MOST_COLUMNS_WITH_NO = 100;

/** A value or a range, which the column's rows from `start` to `end` have. */
export interface Trait extends Pick<Mark, "value"> {
  start: number;
  end: number;
}

export interface TestedColumn {
  sample: Sample;
  /** Rows of the table, sorted so that each trait's are together. Counting the traits does not need them. */
  sortedRows(): Int32Array;
  /** For numbers and dates: that of each of those rows, ascending. */
  numbers?: Float64Array;
  /** Those that start at the same row follow each other, shortest first. */
  traits: Trait[];
  /** The rows that have a value or, where that is the shorter list, those that have none. */
  known: { rows: Int32Array; areListed: boolean; count: number };
}

/** The rows of a table that are nodes of the result. */
export interface Population {
  has: Uint8Array;
  count: number;
}

/** A column's traits, without those that one node has, or all. */
export function testedColumn(sample: Sample, population: Population, columnCount: number): TestedColumn {
  const entries = indicesWhere(sample.nodes.length, (at) => population.has[sample.nodes[at]] === 1);
  const column = "numbers" in sample
    ? ofNumbers(sample, entries)
    : "slots" in sample
    ? ofCategories(sample, entries)
    : ofPresence(sample, lookUp(sample.nodes, entries), population, columnCount);
  const traits = column.traits.filter(({ start, end }) => end - start > 1 && end - start < column.known.count);
  return { ...column, sample, traits };
}

type Column = Omit<TestedColumn, "sample">;

function ofNumbers(sample: Sample & { numbers: Float64Array }, entries: Int32Array): Column {
  const given = lookUp(sample.numbers, entries), numbers = given.toSorted();
  const rows = lookUp(sample.nodes, entries);
  const sortedRows = () =>
    lookUp(rows, groupByKey(rows.map((_, at) => firstPlace(numbers, given[at])), rows.length).order);
  return { sortedRows, numbers, traits: rangesOf(numbers, sample.kind === "number"), known: listed(rows) };
}

function ofCategories(sample: Sample & { slots: ArrayLike<number>; texts: string[] }, entries: Int32Array): Column {
  const { offsets, order } = groupByKey(entries.map((at) => sample.slots[at]), sample.texts.length);
  const rows = lookUp(sample.nodes, lookUp(entries, order));
  const traits = sample.texts.map((value, slot) => ({ value, start: offsets[slot], end: offsets[slot + 1] }));
  return {
    sortedRows: () => rows,
    traits,
    known: listed(sample.kind === "list" ? Int32Array.from(new Set(rows)) : rows),
  };
}

function ofPresence(
  { missing: all, saysNo }: Sample & { missing: Int32Array; saysNo: boolean },
  yes: Int32Array,
  { has, count }: Population,
  columnCount: number,
): Column {
  const holders = all.length > 0 ? new Set(yes) : undefined;
  // In a long table, a node may have a gap in one row and a value in another.
  const missing = Int32Array.from(new Set(all)).filter((row) => has[row] && !holders!.has(row));
  const known = { rows: missing, areListed: false, count: count - missing.length };
  if (!saysNo || (columnCount > MOST_COLUMNS_WITH_NO && 2 * yes.length < known.count)) {
    return { sortedRows: () => yes, traits: [{ start: 0, end: yes.length }], known };
  }
  const isNo = has.slice(), rows = new Int32Array(known.count);
  for (const others of [yes, missing]) for (const row of others) isNo[row] = 0;
  rows.set(yes);
  rows.set(indicesWhere(has.length, (row) => isNo[row] === 1), yes.length);
  const traits = [{ value: "yes", start: 0, end: yes.length }, { value: "no", start: yes.length, end: rows.length }];
  return { sortedRows: () => rows, traits, known };
}

function listed(rows: Int32Array): TestedColumn["known"] {
  return { rows, areListed: true, count: rows.length };
}
