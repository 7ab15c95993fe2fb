import { type Phrase, phrase } from "../text/message.ts";
import type { TextFile } from "../text/text_file.ts";
import { counted, listed } from "../text/wording.ts";
import { Asides, mayBeAside } from "./asides.ts";
import { Column } from "./column.ts";
import { columnLabel, findColumn, noSuchColumn, numberedColumn } from "./column_names.ts";
import { type Expectation, findTop, type Top } from "./heading.ts";
import type { Row } from "./row.ts";
import { scanRows, type Shortcut } from "./rows.ts";
import { joinTail, type Sample, type SampleRow, takeSample } from "./sample.ts";
import type { SeparatorName } from "./separator.ts";
import type { WordFilter } from "./word_filter.ts";

/** What a second look takes in, at most. */
export const WIDE_SAMPLE = { length: 1 << 21, rows: 20_000, cells: 100_000 };

/** Makes a quicker way through the rows of data. It must leave those that start with one of the words. */
type ShortcutMaker = (words: WordFilter) => Shortcut | undefined;

/**
 * Rows of cells under a header or none, from text or from a grid. It finds the titles, the header, the comments and the
 * totals, so that a reader only chooses its columns and takes the rows of data.
 */
export class Table implements Top {
  readonly file: TextFile;
  readonly separator: SeparatorName;
  readonly names?: string[];
  readonly width: number;
  readonly headerLine?: number;
  readonly titles: number;
  readonly firstLine: number;
  /** The sample's rows of data. */
  readonly body: SampleRow[];
  readonly #columns: Column[] = [];
  readonly #skipped = { comments: 0, totals: 0, firstTotal: 0 };

  constructor(readonly sample: Sample, readonly expected: Expectation = {}, known?: Top) {
    const { file, separator, rows } = sample;
    const top = known ?? (file.grid?.isNamed && expected.header !== false ? namedTop(rows) : findTop(rows, expected));
    ({ names: this.names, width: this.width, headerLine: this.headerLine } = top);
    ({ titles: this.titles, firstLine: this.firstLine } = top);
    this.file = file;
    this.separator = separator;
    this.body = rows.filter((row) => row.line >= top.firstLine && !mayBeAside(row, top.names));
  }

  /** The same table with a far larger sample, for what its first rows leave in doubt. */
  async widened(): Promise<Table> {
    const { file, sample: { isWhole, dialect, lastLine, rows } } = this;
    const most = Math.min(WIDE_SAMPLE.rows, WIDE_SAMPLE.cells / this.width);
    if (isWhole || most <= rows.length) return this;
    await file.lengthenHead(WIDE_SAMPLE.length);
    return new Table(await takeSample(file, this.separator, dialect, { most, lastLine }), this.expected, this);
  }

  /** What the sample shows of a column. */
  column(at: number): Column {
    return this.#columns[at] ??= new Column(at, this.names?.[at], this.body.map(({ cells }) => cells[at] ?? ""));
  }

  get columns(): Column[] {
    this.file.checkLists(this.width, "columns");
    return Array.from({ length: this.width }, (_, at) => this.column(at));
  }

  /** A column as messages call it. */
  label(column: number): string {
    return columnLabel(this.names, column);
  }

  /** The column that the option `given` names or numbers, if it is set. */
  locate(given: string, wanted?: string): number | undefined {
    if (wanted === undefined) return;
    const numbered = numberedColumn(wanted, this.width);
    const at = numbered < 0 ? findColumn(this.names ?? [], wanted) : numbered;
    if (at < 0) throw noSuchColumn(this.file, this, given, wanted);
    return at;
  }

  /** Visits each row of data. `keys` are the columns that hold ids. */
  async scan(keys: number[], visit: (row: Row) => void, shortcut?: ShortcutMaker): Promise<void> {
    const asides = new Asides(this, this.body, keys, this.expected), skipped = this.#skipped;
    const isSpaced = this.separator === "space", joinsTails = isSpaced && !this.expected.isRagged;
    const skipTotal = ({ line }: Row) => (skipped.totals++, skipped.firstTotal ||= line);
    const fast = shortcut?.(asides.words), doubtful: { row: Row; place: number }[] = [];
    let visited = 0;
    await scanRows(this.file, this.sample.dialect, (row) => {
      if (row.line < this.firstLine) return;
      const kind = asides.kindOf(row, isSpaced);
      if (kind === "comment") skipped.comments++;
      if (kind === "total") skipTotal(row);
      if (kind === "doubtful") doubtful.push({ row: row.copy(), place: visited + (fast?.lines ?? 0) });
      if (kind) return;
      if (row.breaks > 0) this.#refuseStrayQuotes(row, keys);
      if (joinsTails && row.width > 2) joinTail(row);
      visited++;
      visit(row);
    }, fast);
    for (const { row, place } of doubtful) (place < visited + (fast?.lines ?? 0) ? visit : skipTotal)(row);
  }

  /** Records how the rows were read. `header` stands in for what was found of one. */
  describe(header?: string): void {
    const { file, titles, headerLine } = this, { comments, totals, firstTotal } = this.#skipped;
    if (file.grid) file.decide("grid", file.grid.title);
    else file.decide("separator", `${this.separator}-separated`);
    if (titles > 0) file.decide("titles-skipped", `${counted(titles, "title line")} skipped`);
    if (header !== "") {
      file.decide("header", header ?? (headerLine ? `header ${file.onLine(headerLine)}` : "no header"));
    }
    const rows = `${counted(totals, "row")} of units, totals or notes`;
    if (totals > 0) file.decide("totals-skipped", `${rows} skipped, from ${file.grid ? "row" : "line"} ${firstTotal}`);
    if (comments > 0) file.decide("comments-skipped", `${counted(comments, "comment line")} skipped`);
  }

  describeUnused(columns: number[]): void {
    const labels = columns.map((at) => this.label(at));
    if (labels.length > 5) labels.splice(4, Infinity, `${labels.length - 4} more`);
    if (labels.length > 0) this.file.decide("unused-columns", `${listed(labels, "and")} not used`);
  }

  /** A row as a message cites it. */
  cite(row: Row): string {
    return row.cite(this.sample.dialect.separator);
  }

  tooWide(row: Row, width: number = this.width, otherRemedy: string | Phrase = ""): Error {
    const problem = `the row has ${row.width} cells where ${this.names ? "the header has" : "most have"} ${width}`;
    const remedy = this.file.grid ? "Give each column a name" : `Put a text that holds a ${this.separator} in quotes`;
    return this.file.error("bad-syntax", phrase`${problem}. ${remedy}${otherRemedy}.`, row.line);
  }

  missingNode(row: Row, column: number): Error {
    const problem = `the node (${this.label(column)}) is missing from ${this.cite(row)}`;
    return this.file.error("bad-value", `${problem}. Fill it in or delete the row.`, row.line);
  }

  /** Two stray quotes make one cell of all that lies between them. Then each line of the record is a row by itself. */
  #refuseStrayQuotes(row: Row, keys: number[]): void {
    const { separator } = this.sample.dialect;
    const lines = row.cells().join(separator).split("\n").map((line) => line.split(separator));
    const isRow = (cells: string[]) => cells.length >= this.width && cells.length <= Math.max(this.width, row.span);
    const hasIds = (cells: string[]) => keys.every((key) => /[\p{L}\p{N}]/u.test(cells[key]));
    if (this.width < 2 || !lines.every((cells) => isRow(cells) && hasIds(cells))) return;
    // A remark or an address may run over a few lines that happen to have as many separators.
    const isKnown = (key: number) => keys.some((other) => this.column(other).counts.has(lines[1][key]));
    if (lines.length < 4 && !keys.some((key) => isKnown(key) || row.cell(key).includes("\n"))) return;
    const problem = `a quote opens here and closes on line ${row.line + row.breaks}, so the rows between are one cell`;
    const remedy = "Delete the stray quotes, or put each cell that has one in quotes and double it there.";
    throw this.file.error("bad-syntax", `${problem}. ${remedy}`, row.line);
  }
}

function namedTop([{ cells: names, line }]: SampleRow[]): Top {
  return { names, width: names.length, headerLine: line, titles: 0, firstLine: line + 1 };
}
