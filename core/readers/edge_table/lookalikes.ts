import { type SampleRow, unmarked } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { SOURCE_AND_TARGET, useFormat } from "../reader.ts";
import type { EdgeColumns } from "./columns.ts";

/** Refuses rows that were not written as cells, although they could be read as if they were. */
export function refuseNonTable(table: Table): void {
  const { file, names, separator } = table, rows = unmarked(table.body);
  const cut = separator === "space" && !names && rowOfCutNames(rows);
  if (cut) throw crowded(table, cut);
  if (rows.length > 0 && rows.every(({ cells }) => /^[([][^)\]]*$/.test(cells[0]) && /[)\]],?$/.test(cells.at(-1)!))) {
    const problem = "each edge stands in brackets, as in a program. Remove them, as in: alder,birch";
    throw file.error("bad-syntax", problem, rows[0].line);
  }
}

/** Refuses a table in which many rows hold a third node, in a column that is not used. */
export function refuseThirdNodes(table: Table, { source, target }: EdgeColumns): void {
  const isThird = (cell: string, column: number, cells: string[]) =>
    column !== source && column !== target && cell !== cells[source] && cell !== cells[target] && !isNumber(cell) &&
    [source, target].some((end) => table.column(end).counts.has(cell));
  const rows = table.body.filter(({ cells }) => cells.length > 2 && cells.some(isThird));
  if (5 * rows.length > table.body.length) throw crowded(table, rows[0]);
}

function crowded({ file }: Table, { line }: SampleRow): Error {
  const problem = "the row names more than two nodes, as in an adjacency list or where names hold the separator";
  const other = phrase`${useFormat("adjacency-list")}, or name the nodes' columns with ${SOURCE_AND_TARGET}`;
  return file.error("ambiguous", phrase`${problem}. Write one edge a row, with such names in quotes, ${other}.`, line);
}

/** The first row, if the rows have four words or more before any number, or three before NetworkX's dictionary. */
function rowOfCutNames(rows: SampleRow[]): SampleRow | undefined {
  const isWord = (cell: string) => /^\P{N}/u.test(cell) && !isNumber(cell);
  const wide = rows.filter(({ cells }) => cells.length > 3);
  const cut = wide.filter(({ cells }) => cells.at(-1)!.startsWith("{") || cells.slice(0, 4).every(isWord));
  return 2 * cut.length > rows.length ? cut[0] : undefined;
}
