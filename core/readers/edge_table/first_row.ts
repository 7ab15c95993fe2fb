// The first row of a table without a header may be no edge. Only the whole file shows whether it is one.
import { shapeOf } from "../../table/heading.ts";
import type { Row } from "../../table/row.ts";
import { type SampleRow, unmarked, WHOLE } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";

/** With fewer edges than this, no first row is a surprise. */
const LEAST_EDGES = 5;
/** Where more of the rows than this are pairs that occur nowhere else, one more is no surprise either. */
const MOST_LONE_PAIRS = 0.05;

/** The first row, unless the header, the user or KONECT's first line has settled that it is an edge. */
export function doubtfulFirstRow({ names, expected, file, body }: Table): SampleRow | undefined {
  return names || expected.header !== undefined || file.head.startsWith("%") ? undefined : unmarked(body)[0];
}

/** Whether the row reads "nodes", "edges", "nodes edges" or "nodes nodes edges" of the `rows` below it. */
export function isCountRow(table: Table, row: Row, rows: number, findLargestId: () => number): boolean {
  const cells = row.cells();
  if (rows < LEAST_EDGES || cells.length > 3 || !cells.every((cell) => WHOLE.test(cell))) return false;
  const numbers = cells.map(Number), nodes = numbers[0];
  if (numbers.length > 1 && numbers.at(-1) !== rows) return false;
  const largestId = findLargestId(), countsNodes = [0, 1].includes(nodes - largestId);
  if (numbers.length === 1) return countsNodes || nodes === rows;
  if (Math.max(nodes, numbers.at(-2)!) < largestId) return false;
  if (numbers.length !== table.width || (numbers.length === 2 ? rows > nodes : nodes === numbers[1])) return true;
  if (countsNodes) throw twoReadings(table, row, "may count the nodes and the edges");
  return false;
}

/** Refuses a first row of two words that occur nowhere else, if few other rows are such. `ends` has it last. */
export function refuseLoneWords(table: Table, row: Row, keys: number[], ends: Int32Array, names: number): void {
  const rows = ends.length / 2, isCode = (cell: string) => rows <= LEAST_EDGES || /\d|^.$/.test(cell);
  const isLikeTheRest = (key: number) =>
    table.column(key).filled.slice(1).map(shapeOf).includes(shapeOf(row.cell(key)));
  if (rows < 3 || keys.some((key) => isCode(row.cell(key)) && isLikeTheRest(key))) return;
  const counts = new Int32Array(names);
  for (const code of ends) if (code < 0) counts[~code]++;
  let lonePairs = -1;
  for (let at = 0; at < ends.length; at += 2) if (counts[~ends[at]] === 1 && counts[~ends[at + 1]] === 1) lonePairs++;
  if (lonePairs <= MOST_LONE_PAIRS * rows) throw twoReadings(table, row, "occurs nowhere else, and may be a header");
}

function twoReadings(table: Table, row: Row, doubt: string): Error {
  const remedy = phrase`If so, use ${option("header", true)}. If it is an edge, use ${option("header", false)}.`;
  return table.file.error("ambiguous", phrase`${table.cite(row)} ${doubt}. ${remedy}`, row.line);
}
