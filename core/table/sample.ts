import { isNumber } from "../text/numbers.ts";
import type { TextFile } from "../text/text_file.ts";
import type { Row } from "./row.ts";
import { type Dialect, scanHead } from "./rows.ts";
import { commonest, guessSeparator, type SeparatorName, SEPARATORS } from "./separator.ts";

export const MOST_ROWS_SAMPLED = 400;
const HASH = 35, BACKSLASH = 92;

/** What a spreadsheet leaves where a formula failed, and a database where there is no value. No id looks so. */
const NO_VALUE = /^(?:#(?:N\/A|DIV\/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)|\\N)$/;
/** What R, pandas and databases write for a missing value. An id may look so too. */
export const MISSING_WORDS: string[] = "NA NaN nan N/A n/a NULL null None <NA>".split(" ");
export const MISSING_VALUE: RegExp = new RegExp(`^(?:${MISSING_WORDS.join("|")})$`);

export function isMissing(cell: string): boolean {
  return MISSING_VALUE.test(cell) || NO_VALUE.test(cell);
}

/** Whether a cell is empty or has `NO_VALUE`. Most cells are passed without making a string. */
export function hasNoValue(row: Row, column: number): boolean {
  if (row.isEmpty(column)) return true;
  const first = row.text.charCodeAt(row.start(column));
  return (first === HASH || first === BACKSLASH) && NO_VALUE.test(row.cell(column));
}

export const WHOLE = /^\d+$/;
/** A line that is drawn across a table, as in Markdown or by a database's shell. */
const RULE = /^[-+=:─┼]*[-=─]{2}[-+=:─┼]*$|^:-+:?$|^-:$/;

/** `loose` is a mark with a space after it, as in `# note`. `tight` is one without, as in `#note` and `#hashtag`. */
type CommentMark = "loose" | "tight" | "rule" | undefined;

/** One of a file's first rows. */
export interface SampleRow {
  line: number;
  cells: string[];
  /** How many cells it has, with the empty ones at its end. */
  span: number;
  mark: CommentMark;
  opensQuoted: boolean;
}

/** The start of a file, taken as rows of cells. Its layout is decided from these. */
export interface Sample {
  file: TextFile;
  separator: SeparatorName;
  dialect: Dialect;
  rows: SampleRow[];
  /** Whether the file has no further rows. */
  isWhole: boolean;
  lastLine: number;
}

/** The most rows to take, and the last line to take them from. */
interface SampleSize {
  most?: number;
  lastLine?: number;
}

export async function takeSample(
  file: TextFile,
  given?: SeparatorName,
  quirks?: Partial<Dialect>,
  { most = MOST_ROWS_SAMPLED, lastLine = Infinity }: SampleSize = {},
): Promise<Sample> {
  const separator = file.grid ? "tab" : given ?? guessSeparator(file.head), rows: SampleRow[] = [];
  const dialect = { separator: SEPARATORS[separator], quotes: true, ...quirks };
  const isFull = () => rows.length >= most;
  await scanHead(file, dialect, (row) => {
    if (row.line > lastLine) return void (most = 0);
    const mark = commentMark(row);
    if (!mark && separator === "space") joinTail(row);
    // A long preamble must not crowd out the rest; only its last line can be a header.
    if (mark === "loose" && rows.at(-1)?.mark === "loose" && rows.length > 20) rows.pop();
    rows.push({ line: row.line, cells: row.cells(), span: row.span, mark, opensQuoted: row.opensQuoted });
  }, isFull);
  const heading = separator === "space" ? undefined : rows.find(headsRowNumbers);
  if (heading) heading.mark = undefined;
  const isWhole = (file.headIsAll || !!file.grid) && !isFull();
  return { file, separator, dialect, rows, isWhole, lastLine };
}

/** Whether a row is no comment, but a spreadsheet's header with `#` above the row numbers. */
function headsRowNumbers({ cells }: SampleRow, at: number, rows: SampleRow[]): boolean {
  const below = cells[0] === "#" ? rows.slice(at + 1, at + 6) : [];
  return countsRows(columnOf(below, 0)) && widest(below) === cells.length;
}

/** How a row starts with `#`, `%` or `//`, if it does, or whether it is a rule or Markdown's fence. */
export function commentMark(row: Row): CommentMark {
  const first = Number(row.isEmpty(0)), start = row.start(first), code = row.text.charCodeAt(start);
  if (code === 96 && row.width === 1 && /^```\w*$/.test(row.cell(0))) return "rule";
  if ((code > 47 && code !== 58 && code !== 61 && code !== 0x2500) || row.opensQuoted) return;
  if (RULE.test(row.cell(first)) && row.cells().every((cell) => cell === "" || RULE.test(cell))) return "rule";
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
  return rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
}

/** The commonest number of cells among the rows that have several, or 0. */
export function usualWidth(rows: readonly SampleRow[]): number {
  return commonest(rows.map(({ cells }) => cells.length).filter((width) => width > 1));
}

/** The filled cells of one column. */
export function columnOf(rows: readonly SampleRow[], column: number): string[] {
  return rows.map(({ cells }) => cells[column]).filter(Boolean);
}

/** The rows that are not plainly comments. One with a `tight` mark may hold a hashtag, and stays. */
export function uncommented(rows: readonly SampleRow[]): SampleRow[] {
  return rows.filter(({ mark }) => !mark || mark === "tight");
}

/** The rows that cannot be comments, since they start with no mark at all. */
export function unmarked(rows: readonly SampleRow[]): SampleRow[] {
  return rows.filter(({ mark }) => !mark);
}

/** Whether a column is one of numbers, perhaps with a few faults in it. */
export function isNumeric(cells: readonly string[]): boolean {
  let numbers = 0;
  for (const cell of cells) if (isNumber(cell) && 2 * ++numbers >= cells.length) return true;
  return false;
}

/** Whether a column holds dates or times of day. */
export function holdsDates(cells: readonly string[]): boolean {
  const date = /^(?:\d{1,4}([-/.])\d\d?\1\d{2,4}(?![.\d])|\d\d?:\d\d\b|\d\d?[ -][A-Z][a-z]{2,8}[ -]\d{2,4}\b)/;
  return mostly(cells, date);
}

/** Whether a column's numbers are as long as Unix times, in seconds or in thousandths of one. So may ids be. */
export function holdsTimestamps(cells: readonly string[]): boolean {
  return mostly(cells, /^[1-9]\d{8,9}(?:\d{3})?(?:\.\d+)?$/);
}

function mostly(cells: readonly string[], pattern: RegExp): boolean {
  return 3 * cells.filter((cell) => pattern.test(cell)).length >= 2 * Math.max(1, cells.length);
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
