import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { columnOf, countsRows, isNumeric, overlap, type SampleRow, unmarked } from "../../table/sample.ts";
import type { Columns } from "./columns.ts";
import type { Preamble } from "../../table/preamble.ts";

/** Under this many rows, a column that counts up is no surprise. */
const LEAST_COUNTED_ROWS = 5;

/** Refuses a table that may not have an edge a row in the chosen columns, although it could be read as if it had. */
export function refuseLookalikes(file: TextFile, preamble: Preamble, columns: Columns, isSpaced: boolean): void {
  const rows = unmarked(preamble.body),
    remedy = "name the nodes' columns with --source and --target.";
  const crowded = rowWithThirdNode(rows, columns) ?? (isSpaced && !preamble.names ? rowOfCutNames(rows) : undefined);
  if (crowded) {
    throw file.error(
      "the row names more than two nodes, as in an adjacency list or where names hold the separator. " +
        `Write one edge a row, with such names in quotes, use --input-format adjacency-list, or ${remedy}`,
      crowded.line,
    );
  }
  if (!preamble.names && mayStartWithRowNumbers(rows, columns)) {
    throw file.error(
      "the first column counts the rows, so this may be an edge list after an index (use --source 2 --target 3), a " +
        "weighted one (use --source 1 --target 2), or an adjacency list (use --input-format adjacency-list).",
    );
  }
  if (rows.length > 0 && rows.every(({ cells }) => /^[([][^)\]]*$/.test(cells[0]) && /[)\]],?$/.test(cells.at(-1)!))) {
    throw file.error("each edge stands in brackets, as in a program. Remove them, as in: alder,birch", rows[0].line);
  }
}

/** The first row that has a node in a column that is not used, or a list of them in one that is, if that is common. */
function rowWithThirdNode(rows: SampleRow[], { source, target }: Columns): SampleRow | undefined {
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
  const cut = rows.filter(({ cells }) => {
    return (cells.length > 3 && cells.at(-1)!.startsWith("{")) ||
      (cells.length > 3 && cells.slice(0, 4).every((cell) => /^\P{N}/u.test(cell) && !isNumber(cell)));
  });
  return 2 * cut.length > rows.length ? cut[0] : undefined;
}

/** Whether the first column counts up while the second and third, all whole numbers, look alike. A path does not. */
function mayStartWithRowNumbers(rows: SampleRow[], { source, weight }: Columns): boolean {
  if (source !== 0 || weight !== 2 || rows.length < LEAST_COUNTED_ROWS) return false;
  const [first, second, third] = [0, 1, 2].map((column) => columnOf(rows, column));
  return countsRows(first) && !countsRows(second.slice(0, -1)) && third.every((cell) => /^\d+$/.test(cell)) &&
    overlap(second, third) > 0.25 && 2 * new Set(third).size > new Set(second).size;
}
