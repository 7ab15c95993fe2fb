import type { Preamble } from "../../table/preamble.ts";
import { columnOf, countsRows, isNumeric, overlap, type SampleRow, unmarked } from "../../table/sample.ts";
import { option, type Phrase, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { SOURCE_AND_TARGET, useFormat } from "../reader.ts";
import type { EdgeColumns } from "./columns.ts";

/** Under this many rows, a column that counts up is no surprise. */
const LEAST_COUNTED_ROWS = 5;

/** Refuses a table that may not have an edge a row in the chosen columns, although it could be read as if it had. */
export function refuseLookalikes(file: TextFile, preamble: Preamble, columns: EdgeColumns, isSpaced: boolean): void {
  const rows = unmarked(preamble.body), asLists = useFormat("adjacency-list");
  const crowded = rowWithThirdNode(rows, columns) ?? (isSpaced && !preamble.names ? rowOfCutNames(rows) : undefined);
  if (crowded) {
    const problem = "the row names more than two nodes, as in an adjacency list or where names hold the separator";
    const other = phrase`${asLists}, or name the nodes' columns with ${SOURCE_AND_TARGET}`;
    const remedy = phrase`Write one edge a row, with such names in quotes, ${other}.`;
    throw file.error("ambiguous", phrase`${problem}. ${remedy}`, crowded.line);
  }
  if (!preamble.names && mayStartWithRowNumbers(rows, columns)) {
    const edges = phrase`an edge list after an index (use ${endsIn(2, 3)}), a weighted one (use ${endsIn(1, 2)})`;
    const problem = "the first column counts the rows, so this may be";
    throw file.error("ambiguous", phrase`${problem} ${edges}, or an adjacency list (${asLists}).`);
  }
  if (rows.length > 0 && rows.every(({ cells }) => /^[([][^)\]]*$/.test(cells[0]) && /[)\]],?$/.test(cells.at(-1)!))) {
    const problem = "each edge stands in brackets, as in a program. Remove them, as in: alder,birch";
    throw file.error("bad-syntax", problem, rows[0].line);
  }
}

/** The options that take the nodes from these columns. */
export function endsIn(source: number, target: number): Phrase {
  return phrase`${option("source", `${source}`)} and ${option("target", `${target}`)}`;
}

/** If many rows hold a third node, in an unused column or in a list in the target's, the first of them. */
function rowWithThirdNode(rows: SampleRow[], { source, target }: EdgeColumns): SampleRow | undefined {
  const sources = new Set(columnOf(rows, source)), ids = new Set([...sources, ...columnOf(rows, target)]);
  const isThird = (cell: string, column: number) => {
    if (column !== target) return column !== source && ids.has(cell) && !isNumber(cell);
    const parts = cell.split(/[,; ]+/);
    return !sources.has(cell) && parts.length > 1 && (parts.every((part) => sources.has(part)) ||
      (parts.every((part) => /^\d+$/.test(part)) && isNumeric([...sources])));
  };
  const crowded = rows.filter(({ cells }) => cells.some(isThird));
  return 5 * crowded.length > rows.length ? crowded[0] : undefined;
}

/** The first row, if the rows have four words or more before any number, or three before NetworkX's dictionary. */
function rowOfCutNames(rows: SampleRow[]): SampleRow | undefined {
  const isWord = (cell: string) => /^\P{N}/u.test(cell) && !isNumber(cell);
  const wide = rows.filter(({ cells }) => cells.length > 3);
  const cut = wide.filter(({ cells }) => cells.at(-1)!.startsWith("{") || cells.slice(0, 4).every(isWord));
  return 2 * cut.length > rows.length ? cut[0] : undefined;
}

/** Whether the first column counts up while the second and third, all whole numbers, look alike. A path does not. */
function mayStartWithRowNumbers(rows: SampleRow[], { source, weight }: EdgeColumns): boolean {
  if (source !== 0 || weight !== 2 || rows.length < LEAST_COUNTED_ROWS) return false;
  const [first, second, third] = [0, 1, 2].map((column) => columnOf(rows, column));
  return countsRows(first) && !countsRows(second.slice(0, -1)) && third.every((cell) => /^\d+$/.test(cell)) &&
    overlap(second, third) > 0.25 && 2 * new Set(third).size > new Set(second).size;
}
