import { type SampleRow, unmarked } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { SOURCE_AND_TARGET, useFormat } from "../reader.ts";
import type { EdgeColumns } from "./columns.ts";

/** Refuses a table that may not have an edge a row in the chosen columns, although it could be read as if it had. */
export function refuseLookalikes(table: Table, columns: EdgeColumns): void {
  const { file, names, separator } = table, rows = unmarked(table.body);
  const crowded = rowWithThirdNode(table, columns) ?? (separator === "space" && !names && rowOfCutNames(rows));
  if (crowded) {
    const problem = "the row names more than two nodes, as in an adjacency list or where names hold the separator";
    const other = phrase`${useFormat("adjacency-list")}, or name the nodes' columns with ${SOURCE_AND_TARGET}`;
    const remedy = phrase`Write one edge a row, with such names in quotes, ${other}.`;
    throw file.error("ambiguous", phrase`${problem}. ${remedy}`, crowded.line);
  }
  if (rows.length > 0 && rows.every(({ cells }) => /^[([][^)\]]*$/.test(cells[0]) && /[)\]],?$/.test(cells.at(-1)!))) {
    const problem = "each edge stands in brackets, as in a program. Remove them, as in: alder,birch";
    throw file.error("bad-syntax", problem, rows[0].line);
  }
}

/** If many rows hold a third node in a column that is not used, the first of them. */
function rowWithThirdNode(table: Table, { source, target }: EdgeColumns): SampleRow | undefined {
  const isThird = (cell: string, column: number, cells: string[]) =>
    column !== source && column !== target && cell !== cells[source] && cell !== cells[target] && !isNumber(cell) &&
    [source, target].some((end) => table.column(end).counts.has(cell));
  const crowded = table.body.filter(({ cells }) => cells.length > 2 && cells.some(isThird));
  return 5 * crowded.length > table.body.length ? crowded[0] : undefined;
}

/** The first row, if the rows have four words or more before any number, or three before NetworkX's dictionary. */
function rowOfCutNames(rows: SampleRow[]): SampleRow | undefined {
  const isWord = (cell: string) => /^\P{N}/u.test(cell) && !isNumber(cell);
  const wide = rows.filter(({ cells }) => cells.length > 3);
  const cut = wide.filter(({ cells }) => cells.at(-1)!.startsWith("{") || cells.slice(0, 4).every(isWord));
  return 2 * cut.length > rows.length ? cut[0] : undefined;
}
