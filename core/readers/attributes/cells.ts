import { discard, enlarged } from "../../collections/buffers.ts";
import { detached } from "../../collections/name_table.ts";
import { IdTable } from "../../graph/id_table.ts";
import type { Row } from "../../table/row.ts";
import { type DecimalMark, parseNumber, parsePlainNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { grouped } from "../../text/wording.ts";

const POINT = 46, COMMA = 44, MINUS = 45, ZERO = 48;

/** The filled cells of a table, in the order of reading: each a number, or else a word. */
export class Cells {
  readonly ids: IdTable = new IdTable();
  /** The distinct texts. The first stands for none. */
  readonly words: string[] = [""];
  count = 0;
  /** Codes in `ids`, until they are ranked. */
  nodes: Int32Array = new Int32Array(1024);
  columns: Int32Array = new Int32Array(1024);
  /** Absent while each is 1. */
  numbers?: Float64Array;
  /** Each cell's place in `words`. Absent while all are numbers. */
  wordCodes?: Int32Array;
  readonly #codes = new Map<string, number>();
  /** Pairs of a cell and its line. Each cell up to the next pair lies `#lineStep` lines further on. */
  readonly #lines: number[] = [];
  readonly #lineStep: number;
  #nextLine = 0;
  #items = 0;

  /** Without a decimal `mark`, a number that has one is kept as a word. */
  constructor(readonly file: TextFile, readonly mark: DecimalMark | undefined, isLong: boolean) {
    this.#lineStep = Number(isLong);
  }

  /** A cell as a number, or NaN if it is not plainly one. With padding zeros it may be a code, and so is not. */
  numberIn(row: Row, column: number): number {
    const { text } = row, { mark } = this, end = row.end(column);
    const isNegative = text.charCodeAt(row.start(column)) === MINUS, start = row.start(column) + Number(isNegative);
    const first = text.charCodeAt(start) - ZERO;
    const isPadded = first === 0 && end > start + 1 && (text.charCodeAt(start + 1) - ZERO) >>> 0 < 10;
    if (first >>> 0 > 9 || isPadded) return NaN;
    const plain = parsePlainNumber(text, start, end, mark === "point" ? POINT : mark === "comma" ? COMMA : -1);
    if (plain >= 0) return isNegative ? 0 - plain : plain;
    const written = mark ? parseNumber(row.cell(column), mark) : NaN;
    // Whole numbers too long to be held exactly must stay apart.
    return Math.abs(written) < 2 ** 53 ? written : NaN;
  }

  /** Adds a number or, for NaN, the text of a row's cell. */
  add(node: number, column: number, number: number, row: Row, cell: number): void {
    const at = this.count++;
    if (at === this.file.limits.values) throw this.#tooLarge("values", "values", row.line);
    if (at === this.nodes.length) this.#grow(2 * at);
    if (row.line !== this.#nextLine) this.#lines.push(at, row.line);
    this.#nextLine = row.line + this.#lineStep;
    this.nodes[at] = node;
    this.columns[at] = column;
    const isWord = number !== number;
    if (isWord) this.wordCodes ??= new Int32Array(this.nodes.length);
    else if (number !== 1) this.numbers ??= new Float64Array(this.nodes.length).fill(1, 0, at);
    if (this.wordCodes) this.wordCodes[at] = isWord ? this.#code(row.cell(cell), row.line) : 0;
    if (this.numbers) this.numbers[at] = isWord ? 1 : number;
  }

  /** Counts the items of a cell that is a list as values too. */
  countItems(items: string[]): string[] {
    if ((this.#items += items.length) <= this.file.limits.values) return items;
    throw this.#tooLarge("values", "values");
  }

  /** Takes back the cells from `count` on. */
  truncate(count: number): void {
    while (this.#lines.at(-2)! >= count) this.#lines.length -= 2;
    this.count = count;
    this.#nextLine = 0;
  }

  areEqual(a: number, b: number): boolean {
    return this.columns[a] === this.columns[b] && this.numbers?.[a] === this.numbers?.[b] &&
      this.wordCodes?.[a] === this.wordCodes?.[b];
  }

  areOnes(places: Int32Array): boolean {
    const { numbers, wordCodes } = this;
    for (let at = 0; (numbers || wordCodes) && at < places.length; at++) {
      if (wordCodes?.[places[at]] || (numbers && numbers[places[at]] !== 1)) return false;
    }
    return true;
  }

  /** Frees the cells' memory now, and not only at the next collection. */
  discard(): void {
    [this.nodes, this.columns, this.numbers, this.wordCodes].forEach(discard);
  }

  lineOf(cell: number): number {
    const lines = this.#lines, at = lines.findLastIndex((start, at) => at % 2 === 0 && start <= cell);
    return lines[at + 1] + this.#lineStep * (cell - lines[at]);
  }

  /** The code of the id or name in a row's cell. */
  codeIn(table: IdTable, row: Row, column: number): number {
    const code = table.code(row.text, row.start(column), row.end(column));
    if (code < 0 && table.namedCount > this.file.limits.nodes) throw this.#tooLarge("nodes", "names", row.line);
    return code;
  }

  #code(word: string, line: number): number {
    let code = this.#codes.get(word);
    if (code !== undefined) return code;
    if (this.words.length > this.file.limits.nodes) throw this.#tooLarge("nodes", "different texts", line);
    code = this.words.push(detached(word)) - 1;
    this.#codes.set(this.words[code], code);
    return code;
  }

  #grow(length: number): void {
    this.nodes = enlarged(this.nodes, length);
    this.columns = enlarged(this.columns, length);
    this.numbers &&= enlarged(this.numbers, length);
    this.wordCodes &&= enlarged(this.wordCodes, length);
  }

  #tooLarge(limit: "nodes" | "values", what: string, line?: number): Error {
    const { file } = this, most = grouped(file.limits[limit]);
    return file.tooLarge(`a table of over ${most} ${what} cannot fit in memory. Use fewer columns.`, line);
  }
}
