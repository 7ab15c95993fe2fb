import { isNumber } from "../text/numbers.ts";
import type { TextFile } from "../text/text_file.ts";
import type { Row } from "./row.ts";
import { type Dialect, scanHead } from "./rows.ts";
import { commonest } from "./separator.ts";

export const MOST_ROWS_SAMPLED = 400;
export const MOST_PREAMBLE_ROWS = 30;

/** What a spreadsheet leaves where a formula failed, and a database where there is no value. No id looks so. */
export const NO_VALUE = /^(?:#(?:N\/A|DIV\/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)|\\N)$/;
/** What R, pandas and databases write for a missing value. An id may look so too. */
export const MISSING_VALUE = /^(?:NA|NaN|nan|N\/A|n\/a|NULL|null|None)$/;

/** What starts a spreadsheet's last rows. */
export const FOOTER = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean):?$/i;

/** `loose` is a mark with a space after it, as in `# note`. `tight` is one without, as in `#note` and `#hashtag`. */
export type CommentMark = "loose" | "tight" | undefined;

/** One of a file's first rows, from which its layout is decided. */
export interface SampleRow {
  line: number;
  cells: string[];
  /** How many cells it has, with the empty ones at its end. */
  span: number;
  mark: CommentMark;
  opensQuoted: boolean;
}

export async function sampleRows(file: TextFile, dialect: Dialect): Promise<SampleRow[]> {
  const rows: SampleRow[] = [];
  await scanHead(file, dialect, (row) => {
    const mark = commentMark(row);
    if (!mark && dialect.separator === " ") joinTail(row);
    // A long preamble must not crowd out the rest; only its last line can be a header.
    if (mark === "loose" && rows.at(-1)?.mark === "loose" && rows.length > 20) rows.pop();
    rows.push({ line: row.line, cells: row.cells(), span: row.span, mark, opensQuoted: row.opensQuoted });
  }, () => rows.length >= MOST_ROWS_SAMPLED);
  const heading = dialect.separator === " " ? undefined : rows.find(headsRowNumbers);
  if (heading) heading.mark = undefined;
  return rows;
}

/** Whether a row is no comment, but a spreadsheet's header with `#` above the row numbers. */
function headsRowNumbers({ cells }: SampleRow, at: number, rows: SampleRow[]): boolean {
  const below = cells[0] === "#" ? rows.slice(at + 1, at + 6) : [];
  return countsRows(columnOf(below, 0)) && widest(below) === cells.length;
}

/** How a row starts with `#`, `%` or `//`, if it does. A rule such as `-----` and Markdown's fence count too. */
export function commentMark(row: Row): CommentMark {
  const start = row.start(0), code = row.text.charCodeAt(start);
  if (code === 96 && row.width === 1 && /^```\w*$/.test(row.cell(0))) return "loose";
  if (code > 47 || row.opensQuoted || row.isEmpty(0)) return;
  if (row.text[start] === "-" && row.cells().every((cell) => /^-{2}[-+]*$/.test(cell))) return "loose";
  const marks = /^(?:[#%]+|\/\/+)/.exec(row.cell(0))?.[0].length;
  if (!marks || NO_VALUE.test(row.cell(0))) return;
  return start + marks === row.end(0) || row.text[start + marks] === " " ? "loose" : "tight";
}

/** In a row split at spaces, drops a `# comment` after the edge, and rejoins NetworkX's `{'weight': 2}`. */
export function joinTail(row: Row, nodes = 2): void {
  for (let column = nodes; column < row.width; column++) {
    const first = row.text[row.start(column)];
    if (first === "#" && !NO_VALUE.test(row.cell(column))) row.width = column;
    if (first !== "{") continue;
    row.bounds[2 * column + 1] = row.end(row.width - 1);
    row.width = column + 1;
  }
}

/** The most cells that a row has. */
export function widest(rows: readonly SampleRow[]): number {
  return Math.max(0, ...rows.map(({ cells }) => cells.length));
}

/** The commonest number of cells among the rows that have several, or 0. */
export function usualWidth(rows: readonly SampleRow[]): number {
  return commonest(rows.map(({ cells }) => cells.length).filter((width) => width > 1));
}

/** The filled cells of one column. */
export function columnOf(rows: readonly SampleRow[], column: number): string[] {
  return rows.map(({ cells }) => cells[column]).filter(Boolean);
}

export function idsIn(rows: readonly SampleRow[], source: number, target: number): string[] {
  return [...columnOf(rows, source), ...columnOf(rows, target)];
}

/** The rows that are not plainly comments. One with a `tight` mark may be an edge, and stays. */
export function uncommented(rows: readonly SampleRow[]): SampleRow[] {
  return rows.filter(({ mark }) => mark !== "loose");
}

/** The rows that cannot be comments, since they start with no mark at all. */
export function unmarked(rows: readonly SampleRow[]): SampleRow[] {
  return rows.filter(({ mark }) => !mark);
}

/** Whether a column is one of numbers, perhaps with a few faults in it. */
export function isNumeric(cells: readonly string[]): boolean {
  return cells.length > 0 && 2 * cells.filter(isNumber).length >= cells.length;
}

/** Whether a column holds dates, times of day or Unix timestamps. */
export function holdsTimes(cells: readonly string[]): boolean {
  const time = /^(?:[1-9]\d{8,9}(?:\d{3})?(?:\.\d+)?$|\d{1,4}([-/.])\d\d?\1\d{2,4}\b|\d\d?:\d\d\b)/;
  return 3 * cells.filter((cell) => time.test(cell)).length >= 2 * Math.max(1, cells.length);
}

/** Whether a column counts its rows: 0, 1, 2, … or from any other number. */
export function countsRows(cells: readonly string[]): boolean {
  return cells.length > 1 && cells.every((cell, at) => cell === `${Number(cells[0]) + at}`);
}

/** The overlap coefficient of two columns' sets of values: |A ∩ B| / min(|A|, |B|). */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const first = new Set(a), second = new Set(b);
  return first.intersection(second).size / Math.max(1, Math.min(first.size, second.size));
}

/** Whether `header` is one cell short because the rows start with their names, as R writes tables. */
export function lacksRowNameHeading(header: SampleRow, below: readonly SampleRow[]): boolean {
  const rowNames = columnOf(below, 0);
  return widest(below) === header.cells.length + 1 &&
    2 * below.filter(({ cells }) => cells.length > header.cells.length).length >= below.length &&
    new Set(rowNames).size === below.length && (countsRows(rowNames) || (header.opensQuoted && below[0].opensQuoted));
}

/** A header's names, with an empty one above R's row names. */
export function headerNames(header: SampleRow, below: readonly SampleRow[]): string[] {
  return lacksRowNameHeading(header, below) ? ["", ...header.cells] : header.cells;
}

/** Whether a row is the header that pandas gives columns without names: 0, 1, 2, perhaps after an empty cell. */
export function numbersItsColumns({ cells }: SampleRow): boolean {
  return cells.length > 1 && cells.slice(cells[0] === "" ? 1 : 0).every((cell, at) => cell === `${at}`);
}

/** A row's cells as the names of columns, without the mark of a comment. */
export function namesIn({ cells, mark }: SampleRow): string[] {
  if (!mark) return cells;
  const first = cells[0].replace(/^[#%/]+\s*/, "");
  return first === "" && mark === "loose" && cells.length > 2 ? cells.slice(1) : [first, ...cells.slice(1)];
}

/**
 * Whether each row is an id, a run of numbers and a class, as in LINQS's `.content` files. The run is of zeros and
 * ones, or else long and followed by a word.
 */
export function endsInClass(rows: readonly SampleRow[]): boolean {
  const width = rows[0]?.cells.length, isBit = (cell: string) => /^[01](?:\.0+)?$/.test(cell);
  if (!(width > 3) || rows.some(({ cells }) => cells.length !== width)) return false;
  const isRun = (test: (cell: string) => boolean) => rows.every(({ cells }) => cells.slice(1, -1).every(test));
  const classes = columnOf(rows, width - 1), areWords = !classes.some(isNumber);
  if (width <= 20) return areWords && isRun(isBit);
  return isRun(isBit) ? !classes.every(isBit) : areWords && isRun(isNumber);
}
