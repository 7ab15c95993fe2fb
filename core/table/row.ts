import { enlarged } from "../collections/buffers.ts";
import { quoted } from "../text/wording.ts";

/** What is trimmed from a cell: space, tab, no-break space, a stray byte-order mark and DOS's end-of-file mark. */
export function isBlank(code: number): boolean {
  return code === 32 || code === 9 || code === 0xa0 || code === 0xfeff || code === 0x1a;
}

/** One row of a table, as places in a text, so that reading it makes no strings. A scan fills one row over and over. */
export class Row {
  text = "";
  /** Cell i is `text` from `bounds[2i]` to `bounds[2i + 1]`. */
  bounds: Int32Array = new Int32Array(64);
  /** The number of cells, less any empty ones at the end. */
  width = 0;
  /** The number of all cells. */
  span = 0;
  line = 0;
  /** The line breaks inside its quoted cells. */
  breaks = 0;
  /** Whether the first cell was in quotes, so that it cannot open a comment. */
  opensQuoted = false;
  /** Whether a quoted first cell keeps the blanks at its ends. */
  keepsBlanks = false;

  begin(text: string, line: number): void {
    this.text = text;
    this.line = line;
    this.width = this.span = this.breaks = 0;
    this.opensQuoted = false;
  }

  /** Adds a cell, without the blanks around it. */
  push(start: number, end: number): void {
    const { text } = this, at = 2 * this.span++;
    if (!(this.keepsBlanks && this.opensQuoted && at === 0)) {
      while (start < end && isBlank(text.charCodeAt(start))) start++;
      while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
    }
    if (at === this.bounds.length) this.bounds = enlarged(this.bounds, 2 * at);
    this.bounds[at] = start;
    this.bounds[at + 1] = end;
    if (start < end) this.width = this.span;
  }

  /** Makes it a row of these cells. */
  fill(cells: readonly string[], line: number): this {
    this.begin(cells.join(""), line);
    for (let column = 0, at = 0; column < cells.length; column++) this.push(at, at += cells[column].length);
    return this;
  }

  /** A row that stays as this one is now. */
  copy(): Row {
    return Object.assign(new Row(), this, { bounds: this.bounds.slice() });
  }

  start(column: number): number {
    return this.bounds[2 * column];
  }

  end(column: number): number {
    return this.bounds[2 * column + 1];
  }

  isEmpty(column: number): boolean {
    return column >= this.width || this.start(column) === this.end(column);
  }

  cell(column: number): string {
    return column < this.width ? this.text.slice(this.start(column), this.end(column)) : "";
  }

  cells(): string[] {
    return Array.from({ length: this.width }, (_, column) => this.cell(column));
  }

  /** The row as a message cites it. */
  cite(separator: string): string {
    return quoted(this.cells().join(separator.replace("\t", " ")));
  }

  holds(column: number, value: string): boolean {
    return column < this.width && this.end(column) - this.start(column) === value.length &&
      this.text.startsWith(value, this.start(column));
  }
}
