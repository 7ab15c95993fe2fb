import { scanRows } from "../../table/rows.ts";
import { grouped, quoted } from "../../text/wording.ts";
import { distinguished } from "../documents/labels.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { type Axis, DlHeader, unquoted, WORD } from "./dl_header.ts";
import { addCell, addEntry, warnOfRelations } from "./entries.ts";
import { checkMentioned, nameTwoModes, numberedIds, SPACED } from "./numbering.ts";

/** How a missing value is written. UCINET's own code for it is 1E38. */
const MISSING = /^(?:na|\.|1(?:\.0*)?e\+?0*38)$/i;

/** Reads UCINET's DL: matrices, their halves, edge lists and node lists, of one mode or two. */
export async function readDl(input: Input): Promise<void> {
  const { file } = input, header = new DlHeader(file);
  let data: DlData | undefined;
  await scanRows(file, SPACED, (row) => {
    const line = row.cells().join(" "), rest = data ? line : header.read(line, row.line);
    if (rest !== undefined) (data ??= new DlData(input, header)).read(rest.match(WORD)?.map(unquoted) ?? [], row.line);
  });
  if (!data) throw file.error("bad-syntax", 'there is no line "data:". Check that the file was copied whole.');
  data.finish();
}

/** The nodes of one kind, by their labels. UCINET ignores case, so one in another case is found where none is new. */
class Side {
  readonly #places = new Map<string, number>();
  readonly #placesInAnyCase = new Map<string, number>();
  readonly labels: string[] = [];

  constructor(readonly size: number, labels: string[]) {
    labels.forEach((label) => this.add(label));
  }

  add(label: string): number {
    this.#places.set(label, this.labels.length);
    this.#placesInAnyCase.set(label.toLowerCase(), this.labels.length);
    return this.labels.push(label) - 1;
  }

  has(label: string): boolean {
    return this.#placesInAnyCase.has(label.toLowerCase());
  }

  /** A label's place, which is `expected` if that has it. There is none for a new one past the declared count. */
  placeOf(label: string, expected = -1): number | undefined {
    if (this.labels[expected] === label) return expected;
    return this.#places.get(label) ??
      (this.labels.length < this.size ? this.add(label) : this.#placesInAnyCase.get(label.toLowerCase()));
  }

  /** Each node's label, or else a number that is no label. */
  names(): string[] {
    const spare = numberedIds(this.size).filter((id) => !this.#places.has(id)).values();
    return Array.from(
      { length: this.size },
      (_, place) => this.labels[place] || (spare.next().value ?? `${place + 1}`),
    );
  }
}

/** What follows `data:`. In two modes, the columns are the nodes after the rows. */
class DlData {
  readonly #weights: WeightColumn;
  /** Takes the words of the matrices, whose rows may run over several lines. */
  readonly #cells?: Generator<void, void, string>;
  #rows!: Side;
  #columns!: Side;
  #line = 0;
  /** How many lines of a list have been read since its matrix began. */
  #listed = 0;
  #isWhole = false;

  constructor(readonly input: Input, readonly header: DlHeader) {
    this.#weights = new WeightColumn(input.file, 0, "point");
    this.#settleSides(header.rows.labels, header.columns.labels);
    if (!header.format.includes("list")) this.#cells = this.#readMatrices();
    this.#isWhole = this.#cells?.next().done ?? true;
  }

  read(words: string[], line: number): void {
    this.#line = line;
    if (words.length === 0) return;
    if (words.length === 1 && /^[!|]$/.test(words[0])) this.#listed = 0;
    else if (!this.#cells) this.#readList(words);
    else {
      for (const word of words) {
        if (this.#isWhole) throw this.#error("there are more cells than the header declares. Correct either.");
        this.#isWhole = this.#cells.next(word).done!;
      }
    }
  }

  finish(): void {
    const { input, header } = this, { file, builder, options } = input;
    if (!this.#isWhole) {
      throw this.#error("there are fewer cells than the header declares. Check that the file was copied whole.");
    }
    const sides = [...new Set([this.#rows, this.#columns])];
    checkMentioned(input, sides.reduce((count, { size }) => count + size, 0));
    const [rows, columns] = sides.map((side, at) => {
      const numbers = numberedIds(side.size), { isEmbedded } = [header.rows, header.columns][at];
      return options.labels || isEmbedded ? distinguished(file, side.names(), numbers) : numbers;
    });
    if (columns) nameTwoModes(input, rows, columns);
    else builder.rename(rows);
    if (header.matrices.size > 1) warnOfRelations(input);
    file.decide("layout", header.format);
    input.isMirrored = /^(?:fullmatrix|nodelist)/.test(header.format) && !columns;
  }

  /** Rows and columns are the same nodes, unless the format, their counts or their labels say otherwise. */
  #settleSides(rowLabels: string[], columnLabels: string[]): void {
    const { rows, columns, saysTwoMode } = this.header;
    this.#rows = new Side(rows.size, rowLabels);
    this.#columns = new Side(columns.size, columnLabels);
    const areApart = rowLabels.length * columnLabels.length > 0 && !rowLabels.some((label) => this.#columns.has(label));
    if (saysTwoMode || areApart || rows.size !== columns.size || this.input.options.twoMode) return;
    this.#rows = this.#columns = rowLabels.length < columnLabels.length ? this.#columns : this.#rows;
  }

  *#readMatrices(): Generator<void, void, string> {
    const { rows, columns, matrices, format, hasDiagonal } = this.header;
    for (let matrix = 0; matrix < matrices.size; matrix++) {
      if (matrices.isEmbedded) yield;
      const across = columns.isEmbedded ? [] : columns.labels;
      while (columns.isEmbedded && across.length < columns.size) across.push(yield);
      let targets: number[] = [];
      for (let row = 0; row < rows.size; row++) {
        const label = rows.isEmbedded ? yield : undefined;
        if (row === 0) {
          if (matrix === 0) this.#settleSides(label && rows.labels.length === 0 ? [label] : rows.labels, across);
          targets = across.map((name, column) => this.#columns.placeOf(name, column) ?? column);
        }
        const source = label === undefined ? row : this.#labelled(this.#rows, label, row);
        const end = format === "lowerhalf" ? row + 1 : columns.size;
        for (let column = format === "upperhalf" ? row : 0; column < end; column++) {
          if (hasDiagonal || column !== row) this.#addCell(source, targets[column] ?? column, yield);
        }
      }
    }
  }

  #addCell(source: number, column: number, word: string): void {
    if (word === "0" || MISSING.test(word)) return;
    const value = this.#weights.readWritten(word, this.#line);
    const isLink = addCell(this.input, source, this.#firstColumn + column, value, this.#line);
    if (isLink && this.header.format !== "fullmatrix") this.input.builder.markMutual();
  }

  /** A line of nodelist1b starts with the number of its neighbours, and is the row of its own place. */
  #readList([first, ...others]: string[]): void {
    const { input, header: { format, rows, columns } } = this, line = this.#line;
    const source = format === "nodelist1b"
      ? this.#numbered(this.#rows, `${++this.#listed}`)
      : this.#node(rows, this.#rows, first);
    const written = format === "edgelist" ? others.splice(1)[0] : undefined;
    const weight = written && input.options.weights
      ? (MISSING.test(written) ? 0 : this.#weights.readWritten(written, line))
      : 1;
    for (const other of others) {
      addEntry(input, source, this.#firstColumn + this.#node(columns, this.#columns, other), weight, line);
    }
  }

  get #firstColumn(): number {
    return this.#rows === this.#columns ? 0 : this.#rows.size;
  }

  #node({ isEmbedded }: Axis, side: Side, word: string): number {
    return isEmbedded ? this.#labelled(side, word) : this.#numbered(side, word);
  }

  #numbered({ size }: Side, word: string): number {
    if (/^\d+$/.test(word) && Number(word) >= 1 && Number(word) <= size) return Number(word) - 1;
    const problem = `${quoted(word)} is not one of the nodes, which the header numbers from 1 to ${grouped(size)}`;
    throw this.#error(`${problem}. Correct either, or add "labels embedded".`);
  }

  #labelled(side: Side, label: string, expected?: number): number {
    const place = side.placeOf(label, expected);
    if (place !== undefined) return place;
    throw this.#error(
      `${quoted(label)} is one label more than the header declares. Correct its spelling or the count.`,
    );
  }

  #error(problem: string): Error {
    return this.input.file.error("bad-value", problem, this.#line);
  }
}
