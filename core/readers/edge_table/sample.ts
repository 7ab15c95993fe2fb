import { isNumber } from "../../text/numbers.ts";
import type { Row } from "../../text/row.ts";
import { type Dialect, scanHead } from "../../text/rows.ts";
import type { TextFile } from "../../text/text_file.ts";

const MOST_ROWS = 400;

/** What a spreadsheet leaves where a formula failed. */
export const SPREADSHEET_ERROR = /^#(?:N\/A|DIV\/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)$/;

/** `loose` is a mark with a space after it, as in `# note`. `tight` is one without, as in `#note` and `#hashtag`. */
export type CommentMark = "loose" | "tight" | undefined;

/** One of a file's first rows, from which its layout is decided. */
export interface SampleRow {
  line: number;
  cells: string[];
  mark: CommentMark;
}

export async function sampleRows(file: TextFile, dialect: Dialect): Promise<SampleRow[]> {
  const rows: SampleRow[] = [];
  await scanHead(file, dialect, (row) => {
    if (rows.length >= MOST_ROWS) return;
    const mark = commentMark(row);
    if (!mark && dialect.separator === " ") joinTail(row);
    // A long preamble must not crowd out the edges; only its last line can be a header.
    if (mark === "loose" && rows.at(-1)?.mark === "loose" && rows.length > 20) rows.pop();
    rows.push({ line: row.line, cells: row.cells(), mark });
  });
  return rows;
}

/** How a row starts with `#`, `%` or `//`, if it does. */
export function commentMark(row: Row): CommentMark {
  const start = row.start(0), code = row.text.charCodeAt(start);
  if (code > 47 || row.opensQuoted || row.isEmpty(0)) return;
  const marks = /^(?:[#%]+|\/\/+)/.exec(row.cell(0))?.[0].length;
  if (!marks || SPREADSHEET_ERROR.test(row.cell(0))) return;
  return start + marks === row.end(0) || row.text[start + marks] === " " ? "loose" : "tight";
}

/** In a row split at spaces, drops a `# comment` after the edge, and makes NetworkX's `{'weight': 2}` one cell again. */
export function joinTail(row: Row): void {
  for (let column = 2; column < row.width; column++) {
    const first = row.text[row.start(column)];
    if (first === "#") row.width = column;
    if (first !== "{") continue;
    row.bounds[2 * column + 1] = row.end(row.width - 1);
    row.width = column + 1;
  }
}

/** The filled cells of one column. */
export function columnOf(rows: readonly SampleRow[], column: number): string[] {
  return rows.map(({ cells }) => cells[column]).filter(Boolean);
}

/** Whether a column is one of numbers, perhaps with a few faults in it. */
export function isNumeric(cells: readonly string[]): boolean {
  return cells.length > 0 && 2 * cells.filter(isNumber).length >= cells.length;
}
