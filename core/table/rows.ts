import { LONGEST_QUOTE } from "../options/limits.ts";
import type { BlockShortcut, Grid } from "../text/grid.ts";
import { LINE_BREAK, type TextFile } from "../text/text_file.ts";
import { grouped } from "../text/wording.ts";
import { isBlank, Row } from "./row.ts";

const TAB = 9, NEWLINE = 10, RETURN = 13, SPACE = 32, QUOTE = 34;

export interface Dialect {
  /** One character, or the same one twice. A space stands for any run of spaces and tabs. */
  separator: string;
  /** Whether a cell may be in double quotes. */
  quotes: boolean;
  /** Whether a first cell in quotes keeps the blanks at its ends. */
  keepsBlanks?: boolean;
}

/** Gets each row that is not empty. The row is valid only during the call. */
type RowVisitor = (row: Row) => void;

/** A quicker way through lines that need no `Row`. */
export interface Shortcut {
  /** Takes the lines that it can from `at` on, the first of which is `line`, and returns where it stopped. */
  take?(text: string, at: number, line: number): number;
  /** The same for the rows of a grid that is stored by columns. */
  takeBlock?: BlockShortcut;
  /** How many it has taken in all. */
  lines: number;
}

/** Visits every row of a file that the shortcut leaves. */
export async function scanRows(file: TextFile, dialect: Dialect, visit: RowVisitor, fast?: Shortcut): Promise<void> {
  if (file.grid) return await scanGrid(file.grid, visit, undefined, fast);
  const scanner = new Scanner(file, dialect, visit, fast);
  for (let unfinished = "", isLast = false; !isLast;) {
    const block = await file.nextBlock(unfinished);
    isLast = block.isLast;
    unfinished = await scanner.scan(block.text, isLast);
    file.line = scanner.line;
  }
}

/** Visits the rows of a file's head until `done`, and leaves the file as it was. */
export async function scanHead(
  file: TextFile,
  dialect: Dialect,
  visit: RowVisitor,
  done: () => boolean,
): Promise<void> {
  if (file.grid) return await scanGrid(file.grid, visit, done);
  const skipRest = { take: (text: string, at: number) => done() ? text.length : at, lines: 0 };
  await new Scanner(file, dialect, visit, skipRest).scan(file.head, file.headIsAll);
}

function scanGrid(grid: Grid, visit: RowVisitor, done?: () => boolean, fast?: Shortcut): Promise<void> {
  const row = new Row();
  return grid.scan((cells, line) => row.fill(cells, line).width > 0 && visit(row), done, fast?.takeBlock);
}

/** Splits plain lines itself, and hands those whose quotes matter to the CSV parser, which it loads only then. */
class Scanner {
  line = 1;
  readonly #row = new Row();
  #splitQuoted?: typeof import("./quoted_records.ts").splitQuoted;

  constructor(
    readonly file: TextFile,
    readonly dialect: Dialect,
    readonly visit: RowVisitor,
    readonly shortcut?: Shortcut,
  ) {
    this.#row.keepsBlanks = dialect.keepsBlanks ?? false;
  }

  /** Visits the rows of whole lines, and returns the start of a record that goes on past them. */
  async scan(text: string, isLast: boolean): Promise<string> {
    let at = this.#scanFrom(text, 0, isLast);
    if (at < text.length && !this.#splitQuoted) {
      this.#splitQuoted = (await import("./quoted_records.ts")).splitQuoted;
      at = this.#scanFrom(text, at, isLast);
    }
    return text.slice(at);
  }

  #scanFrom(text: string, at: number, isLast: boolean): number {
    const row = this.#row, { visit, shortcut, dialect: { quotes } } = this, mostCells = this.file.limits.nodes;
    while (at < text.length) {
      if (shortcut?.take) {
        const before = shortcut.lines;
        at = shortcut.take(text, at, this.line);
        this.line += shortcut.lines - before;
        if (at === text.length) break;
      }
      let end = this.#splitPlain(text, at, quotes);
      if (end < 0) end = this.#splitQuoted ? this.#splitRecord(text, at, isLast) : -1;
      if (end < 0) return at;
      if (row.span > mostCells) {
        const most = grouped(mostCells);
        throw this.file.tooLarge(`the row has over ${most} cells, the most that are read. Use fewer.`, row.line);
      }
      if (row.width > 0) visit(row);
      this.line++;
      at = end + (text.charCodeAt(end) === RETURN && text.charCodeAt(end + 1) === NEWLINE ? 2 : 1);
    }
    return text.length;
  }

  /** Fills the row from one line and returns where that ends, or −1 if a quote in it does more than wrap a cell. */
  #splitPlain(text: string, at: number, quotes: boolean): number {
    const row = this.#row, { length } = text, separator = this.dialect.separator.charCodeAt(0);
    const loose = separator === SPACE, otherSeparator = loose ? TAB : separator;
    const step = this.dialect.separator.length;
    row.begin(text, this.line);
    for (;; at += step) {
      let start = at, code = NEWLINE, quoteCount = 0;
      for (; at < length; at++) {
        code = text.charCodeAt(at);
        if (code === separator && (step === 1 || text.charCodeAt(at + 1) === separator)) break;
        if (code > QUOTE) continue;
        if (code === otherSeparator || code === NEWLINE || code === RETURN) break;
        if (code === QUOTE) quoteCount++;
      }
      let end = at;
      if (quoteCount > 0 && quotes) {
        while (isBlank(text.charCodeAt(start))) start++;
        if (text.charCodeAt(start) === QUOTE) {
          end--;
          if (quoteCount !== 2 || text.charCodeAt(end) !== QUOTE) return -1;
          if (row.width === 0) row.opensQuoted = true;
          start++;
        }
      }
      if (start < at || !loose) row.push(start, end);
      if (at === length || code === NEWLINE || code === RETURN) return at;
    }
  }

  /** Fills the row from a record with quotes and returns where that ends, or −1 if it goes on past the text. */
  #splitRecord(text: string, start: number, isLast: boolean): number {
    const { separator } = this.dialect, row = this.#row;
    const split = (record: string) =>
      this.#splitQuoted!(separator === " " ? record.replaceAll("\t", " ") : record, separator);
    let end = lineEnd(text, start), cells = split(text.slice(start, end)), breaks = 0;
    if (cells === "unclosed" && !opensComment(text, start)) {
      end = recordEnd(text, start);
      if (end < 0 && !isLast && text.length - start < LONGEST_QUOTE) return -1;
      const lines = end < 0 ? [] : text.slice(start, end).split(LINE_BREAK);
      if (end >= 0) [cells, breaks] = [split(lines.join("\n")), lines.length - 1];
    }
    if (typeof cells === "string") {
      // Programs that separate by tabs or spaces seldom quote, so there a stray quote is part of a name.
      if (separator === "\t" || separator === " " || opensComment(text, start)) {
        return this.#splitPlain(text, start, false);
      }
      const problem = cells === "unclosed" ? "a quote is never closed" : "text follows a closing quote";
      const remedy = "Put the whole cell in quotes, and double each quote inside it.";
      throw this.file.error("bad-syntax", `${problem}. ${remedy}`, this.line);
    }
    row.begin(cells.join(""), this.line);
    row.opensQuoted = text.charCodeAt(start) === QUOTE;
    for (let i = 0, at = 0; i < cells.length; i++) {
      if (cells[i] || separator !== " ") row.push(at, at += cells[i].length);
    }
    this.line += row.breaks = breaks;
    return end;
  }
}

function opensComment(text: string, at: number): boolean {
  return text[at] === "#" || text[at] === "%";
}

function lineEnd(text: string, at: number): number {
  while (at < text.length && text.charCodeAt(at) !== NEWLINE && text.charCodeAt(at) !== RETURN) at++;
  return at;
}

/** The first line end outside quotes, or −1. */
function recordEnd(text: string, start: number): number {
  let open = false;
  for (let at = start, limit = Math.min(text.length, start + LONGEST_QUOTE); at < limit; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) open = !open;
    else if (!open && (code === NEWLINE || code === RETURN)) return at;
  }
  return !open && text.length - start <= LONGEST_QUOTE ? text.length : -1;
}
