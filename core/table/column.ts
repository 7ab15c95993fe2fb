// What a sample shows of whole columns: of each alone, and of two side by side.
import { isNumber, parseNumber } from "../text/numbers.ts";
import { namesIds, type Role, roleOf } from "./column_names.ts";
import { holdsDates, holdsTimestamps, isMissing, WHOLE } from "./sample.ts";

/** Years, and dates that are written as 20241231. */
const YEAR = /^(?:1[89]|20)\d\d(?:(?:0[1-9]|1[0-2])[0-3]\d)?$/;
/** With fewer rows than this, a column rises or counts by chance. */
export const TELLING_ROWS = 5;
/** Weights and scores seldom have this many different values in the very range of the ids. */
const MANY_VALUES = 30;
/** A column of more words a cell than this holds remarks. */
const MOST_WORDS = 4;

/** A whole number without the ".0" that pandas gives it in a column with gaps. */
export function withoutPointZero(cell: string): string {
  return cell.endsWith("0") && /^\d+\.0+$/.test(cell) ? cell.slice(0, cell.indexOf(".")) : cell;
}

export class Column {
  /** A cell for each row, which is empty where the value is missing. */
  readonly cells: string[];
  readonly filled: string[];
  /** How often each value occurs. */
  readonly counts: Map<string, number> = new Map();
  readonly isNumeric: boolean;
  /** What its name says that it holds, if its values bear that out. */
  readonly role?: Role;
  #numbers?: number[];
  #sorted?: Float64Array;
  readonly #determined = new Map<Column, boolean>();

  constructor(readonly at: number, readonly name: string | undefined, written: string[]) {
    const cells = written.map((cell) => WHOLE.test(cell) ? cell : isMissing(cell) ? "" : withoutPointZero(cell));
    const filled = cells.includes("") ? cells.filter(Boolean) : cells;
    const slips = filled.reduce((count, cell) => count + Number(!isNumber(cell)), 0);
    this.isNumeric = filled.length > 0 && 2 * slips <= filled.length;
    // A few slips among numbers, or a row of units, must not change what the column is taken for.
    const hasSlips = slips > 0 && 10 * slips < filled.length;
    this.cells = hasSlips ? cells.map((cell) => isNumber(cell) ? cell : "") : cells;
    this.filled = hasSlips ? this.cells.filter(Boolean) : filled;
    for (const cell of this.filled) this.counts.set(cell, (this.counts.get(cell) ?? 0) + 1);
    const role = name === undefined ? undefined : roleOf(name);
    const isBorneOut = role === "time" || role === "weight" || (role === "row number" ? this.isUnique : this.isNumeric);
    if (isBorneOut) this.role = role;
  }

  /** Whether its name says that it holds ids, of nodes or of anything else. */
  get isNamedAsIds(): boolean {
    return this.name !== undefined && namesIds(this.name);
  }

  /** The number of different values. */
  get size(): number {
    return this.counts.size;
  }

  /** The number of values that occur more than once. */
  get recurring(): number {
    return this.counts.values().reduce((sum, count) => sum + Number(count > 1), 0);
  }

  get hasManyValues(): boolean {
    return this.size >= MANY_VALUES;
  }

  get isConstant(): boolean {
    return this.size === 1 && this.filled.length > 1;
  }

  get isUnique(): boolean {
    return this.size === this.filled.length;
  }

  get countsRows(): boolean {
    const { cells, filled } = this, first = Number(filled[0]) - cells.indexOf(filled[0]);
    return filled.length > Math.max(1, 0.8 * cells.length) &&
      cells.every((cell, row) => !cell || cell === `${first + row}`);
  }

  /** Whether it holds numbers that never fall. */
  get rises(): boolean {
    return this.isNumeric && this.numbers.every((number, at, numbers) => at === 0 || number >= numbers[at - 1]);
  }

  get numbers(): number[] {
    return this.#numbers ??= this.filled.map((cell) =>
      Number(cell) || parseNumber(cell, "point") || parseNumber(cell, "comma") || 0
    );
  }

  /** The number below which this share of its numbers lie. */
  quantile(share: number): number {
    this.#sorted ??= Float64Array.from(this.numbers).sort();
    return this.#sorted[Math.round(share * (this.#sorted.length - 1))];
  }

  get holdsDates(): boolean {
    return holdsDates(this.filled);
  }

  /** Whether its cells are long, and no lists of names. */
  get holdsRemarks(): boolean {
    const text = this.filled.slice(0, 100).join(";");
    return text.split(/[ ;|]+/).length > MOST_WORDS * text.split(/[;|]/).length;
  }

  /** Whether its numbers may be years or Unix times. They may as well be ids. */
  get mayHoldTimes(): boolean {
    return this.isNumeric && (holdsTimestamps(this.filled) || this.every(YEAR));
  }

  /** Whether it has values, and all are of this form. */
  every(form: RegExp): boolean {
    return this.size > 0 && this.counts.keys().every((cell) => form.test(cell));
  }

  /** The number of values that another column holds too. */
  shared(other: Column): number {
    return this.counts.keys().reduce((count, cell) => count + Number(other.counts.has(cell)), 0);
  }

  /** Jaccard's index of the two sets of values. */
  similarity(other: Column): number {
    const shared = this.shared(other);
    return shared && shared / (this.size + other.size - shared);
  }

  /** Whether both hold many numbers, over much the same range. */
  sharesRangeWith(other: Column): boolean {
    if (![this, other].every((column) => column.isNumeric && column.hasManyValues)) return false;
    const [lows, highs] = [0.02, 0.98].map((share) => [this.quantile(share), other.quantile(share)]);
    return Math.min(...highs) - Math.max(...lows) >= 0.7 * (Math.max(...highs) - Math.min(...lows));
  }

  /** Whether it holds the starts of spans of time: both look like times, and no row has the later one first. */
  startsSpanTo(end: Column): boolean {
    return this.mayHoldTimes && end.mayHoldTimes &&
      this.numbers.every((time, row) => !(time > end.numbers[row] || 2 * time < end.numbers[row]));
  }

  /** Whether another column points at its other rows, but for a few roots, as in an organisation chart. */
  isKeyOf(parent: Column): boolean {
    const roots = parent.cells.length - parent.filled.length;
    return this.isUnique && roots > 0 && roots < parent.filled.length / 3 && parent.shared(this) === parent.size &&
      parent.size > 1 && this.coincidences(parent).found === 0;
  }

  /** In how many rows the two hold the same value, and in how many they would by chance. */
  coincidences(other: Column): { found: number; expected: number } {
    const pairs = this.counts.entries().reduce((sum, [cell, count]) => sum + count * (other.counts.get(cell) ?? 0), 0);
    const found = this.cells.filter((cell, row) => cell !== "" && cell === other.cells[row]).length;
    return { found, expected: pairs / this.cells.length };
  }

  /** Whether the two hold the same value in far fewer rows than chance would have it, as an edge's ends do. */
  avoids(other: Column): boolean {
    const { found, expected } = this.coincidences(other);
    return expected >= 3 && found <= expected / 10;
  }

  /** Whether the two stand one to one, as an id and its name do. */
  isTwinOf(other: Column): boolean {
    return !this.isUnique && this.determines(other) && other.determines(this);
  }

  /** Whether a row's value here tells its value in another column, as an id tells a name or a class. */
  determines(other: Column): boolean {
    if (!this.#determined.has(other)) this.#determined.set(other, this.#determines(other));
    return this.#determined.get(other)!;
  }

  #determines(other: Column): boolean {
    const told = new Map<string, string>();
    let slips = Math.floor(0.02 * (this.filled.length - this.size));
    return this.cells.every((cell, row) => {
      const differs = cell !== "" && (told.get(cell) ?? other.cells[row]) !== other.cells[row];
      told.set(cell, other.cells[row]);
      return !differs || slips-- > 0;
    });
  }

  /** The number of different pairs of values. */
  pairsWith(other: Column): number {
    return new Set(this.cells.map((cell, row) => cell && `${cell}\0${other.cells[row]}`)).size;
  }
}
