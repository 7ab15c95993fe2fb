import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import type { Columns } from "./columns.ts";
import type { Preamble } from "./header.ts";
import { columnOf, isNumeric, type SampleRow } from "./sample.ts";

/** Refuses a table that has no edge a row, although two of its columns could be read as if it had. */
export function refuseLookalikes(file: TextFile, preamble: Preamble, columns: Columns): void {
  const rows = preamble.body.filter(({ mark }) => !mark), remedy = "name its two columns with --source and --target.";
  if (isMatrix(preamble, rows)) {
    throw file.error(
      `this looks like an adjacency matrix, which Coterie does not read. Export an edge list or, if it is one, ${remedy}`,
    );
  }
  const crowded = preamble.names ? undefined : rowWithThirdNode(rows, columns);
  if (crowded) {
    throw file.error(
      "the row names more than two nodes, as in an adjacency list or where names hold the separator. " +
        `Write one edge a row, with such names in quotes, or ${remedy}`,
      crowded.line,
    );
  }
}

/** A square of numbers whose rows and columns have the same labels, or no labels and a constant diagonal. */
function isMatrix({ names, width }: Preamble, rows: SampleRow[]): boolean {
  if (width < 3 || rows.length < 2 || rows.length > width + 1) return false;
  if (!rows.slice(1).every(({ cells }) => cells.slice(1).every((cell) => cell === "" || isNumber(cell)))) return false;
  const labels = (names ?? rows[0].cells).slice(1 - width), body = names ? rows : rows.slice(1);
  if (width > 3 && 2 * body.filter(({ cells }, at) => cells[0] === labels[at]).length > body.length) return true;
  const diagonal = rows.map(({ cells }, at) => Number(cells[at])), isSquare = rows.length === width || width > 20;
  return isSquare && diagonal.every((value) => value === diagonal[0]) && diagonal[0] <= (width > 3 ? 1 : 0);
}

/** The first row that has a node's name in a column that is not used, if that is common. */
function rowWithThirdNode(rows: SampleRow[], { source, target }: Columns): SampleRow | undefined {
  const ids = new Set([...columnOf(rows, source), ...columnOf(rows, target)]);
  if (isNumeric([...ids])) return;
  const isThird = (cell: string, column: number) => column !== source && column !== target && ids.has(cell);
  const crowded = rows.filter(({ cells }) => cells.some((cell, column) => isThird(cell, column) && !isNumber(cell)));
  return 5 * crowded.length > rows.length ? crowded[0] : undefined;
}
