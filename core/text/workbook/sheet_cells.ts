import { LONGEST_LINE, WORKBOOK } from "../../options/limits.ts";
import type { CellsVisitor } from "../grid.ts";
import type { PackedFile, Quota } from "../packed_file.ts";

/** Cells that are merged down a column, from row `first` to row `last`. */
interface Merge {
  column: number;
  first: number;
  last: number;
}

/** The filled cells of a sheet. They are held, since which of them are merged is only said after the last. */
export class SheetCells {
  readonly #texts: string[] = [];
  readonly #columns: number[] = [];
  /** For each row that has cells, its number and the index of its first cell. */
  readonly #lines: number[] = [];
  readonly #starts: number[] = [];
  readonly #merges: Merge[] = [];
  readonly #area: Quota;
  readonly #characters: Quota;
  readonly #most: number;
  #leftmost = Infinity;
  #line = 0;
  #rowLength = 0;

  constructor(private readonly file: PackedFile) {
    this.#area = file.cellsQuota();
    this.#characters = file.textQuota();
    this.#most = Math.min(WORKBOOK.filledCells, file.limits.values * WORKBOOK.cellsPerValue);
  }

  get isEmpty(): boolean {
    return this.#texts.length === 0;
  }

  /** Cells come row by row. Columns count from 0. */
  add(line: number, column: number, text: string): void {
    const { file } = this, columns = this.#columns;
    if (!(line >= this.#line && line > 0 && column >= 0 && column < WORKBOOK.columns)) throw file.damaged();
    if (line > this.#line) {
      this.#lines.push(this.#line = line);
      this.#starts.push(columns.length);
      this.#rowLength = 0;
      this.#area.spend(column + 1);
    } else this.#area.spend(Math.max(1, column - columns[columns.length - 1]));
    this.#characters.spend(text.length);
    file.checkCount(this.#rowLength += text.length, LONGEST_LINE, "characters in a row");
    file.checkCount(this.#texts.push(text), this.#most, "filled cells in a sheet");
    columns.push(column);
    if (column < this.#leftmost) this.#leftmost = column;
  }

  /** Makes the text of a column's cell in row `first` stand in the rows down to `last` too. */
  merge(column: number, first: number, last: number): void {
    if (!(last > first)) return;
    this.#area.spend((column + 1) * (Math.min(last, this.#line) - Math.min(first, this.#line)));
    this.file.checkCount(this.#merges.push({ column, first, last }), this.#most, "merged cells");
  }

  /** Visits the rows that have cells. Empty columns at the left are a margin, and no part of them. */
  scan(visit: CellsVisitor, done?: () => boolean): void {
    const texts = this.#texts, columns = this.#columns, starts = this.#starts, leftmost = this.#leftmost;
    const merges = this.#merges.sort((a, b) => a.first - b.first), repeated = this.file.textQuota();
    let open: { place: number; last: number; text: string }[] = [];
    for (let row = 0, next = 0; row < starts.length && !done?.(); row++) {
      const line = this.#lines[row], cells: string[] = [];
      for (let at = starts[row], end = starts[row + 1] ?? texts.length; at < end; at++) {
        put(cells, columns[at] - leftmost, texts[at]);
      }
      if (open.length > 0) {
        open = open.filter(({ last }) => last >= line);
        const length = open.reduce((sum, { text }) => sum + text.length, 0);
        repeated.spend(length);
        this.file.checkCount(length, LONGEST_LINE, "characters in a row");
        for (const { place, text } of open) put(cells, place, text);
      }
      for (; next < merges.length && merges[next].first <= line; next++) {
        const { column, first, last } = merges[next], place = column - leftmost;
        if (first === line && cells[place]) open.push({ place, last, text: cells[place] });
      }
      visit(cells, line);
    }
  }
}

function put(cells: string[], place: number, text: string): void {
  while (cells.length < place) cells.push("");
  cells[place] = text;
}
