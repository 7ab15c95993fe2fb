import { enlarged } from "../collections/buffers.ts";
import { detached } from "../collections/name_table.ts";
import type { InputCode } from "../text/errors.ts";
import { option, type Phrase, phrase } from "../text/message.ts";
import { type DecimalMark, parseNumber, parsePlainNumber } from "../text/numbers.ts";
import { quoted } from "../text/wording.ts";
import { DateOrder, type DateReadings, parseDate } from "./dates.ts";
import type { TimeOptions } from "./options.ts";

/** Each row's time. */
export interface Times {
  /** Milliseconds since 1970 if they `areDates`, and else the numbers as they were written. */
  readonly values: Float64Array;
  readonly areDates: boolean;
}

/** Makes the error for a fault at a position, such as a line. */
export type TimeRefusal = (code: InputCode, text: Phrase, position?: number) => Error;

interface Example {
  text: string;
  position: number;
}

const POINT = ".".charCodeAt(0);

/** Reads the times of a log's rows. Only the whole column shows whether its dates have the day or the month first. */
export class TimeColumn {
  /** By row, with NaN for none. Dates are kept by both orders once one has an order. */
  #values: Float64Array = new Float64Array(0);
  #monthFirst?: Float64Array;
  readonly #order = new DateOrder<Example>();
  #first?: { text: string; isDate: boolean };
  /** Rows in a run often have the same time. */
  #last: { text?: string; time: number | DateReadings } = { time: NaN };

  constructor(
    readonly options: Pick<TimeOptions, "dateOrder"> & { decimal?: DecimalMark },
    readonly refuse: TimeRefusal,
  ) {}

  /** Sets a row's time from a text, a number or a `Date`. */
  set(row: number, value: unknown, position: number): void {
    const text = value instanceof Date ? value.toJSON() ?? `${value}` : `${value ?? ""}`.trim();
    if (text !== this.#last.text) this.#last = { text, time: this.#read(text, position) };
    const { time } = this.#last;
    this.#makeRoom(row + 1);
    if (typeof time === "number") return void (this.#values[row] = time);
    if (time.hasOrder) this.#monthFirst ??= this.#values.slice();
    this.#values[row] = time.dayFirst;
    if (this.#monthFirst) this.#monthFirst[row] = time.monthFirst;
  }

  /** Sets the times of the rows from `first` on, in a column that is known to start with a number. */
  setNumbers(first: number, numbers: Float64Array): void {
    this.#first ??= { text: `${numbers[0]}`, isDate: false };
    this.#makeRoom(first + numbers.length);
    this.#values.set(numbers, first);
  }

  /** The times of so many rows, and in which order its dates were read, if they have one. */
  finish(rows: number): Times & { order?: string } {
    const areDates = this.#first?.isDate ?? false, isMonthFirst = this.#monthFirst && this.#isMonthFirst();
    const values = new Float64Array(rows).fill(NaN);
    values.set((isMonthFirst ? this.#monthFirst! : this.#values).subarray(0, rows));
    return { values, areDates, order: this.#monthFirst && (isMonthFirst ? "month first" : "day first") };
  }

  #makeRoom(rows: number): void {
    const { length } = this.#values;
    if (rows <= length) return;
    this.#values = enlarged(this.#values, 2 * rows).fill(NaN, length);
    this.#monthFirst &&= enlarged(this.#monthFirst, 2 * rows).fill(NaN, length);
  }

  #read(text: string, position: number): number | DateReadings {
    if (text === "") {
      throw this.refuse("bad-value", phrase`the time is missing. Fill it in or delete the row.`, position);
    }
    const plain = this.options.decimal === "comma" ? NaN : parsePlainNumber(text, 0, text.length, POINT);
    const date = Number.isNaN(plain) ? parseDate(text) : undefined;
    const time = date ?? (Number.isNaN(plain) ? this.#number(text) : plain);
    if (!date && !Number.isFinite(time)) {
      const remedy = phrase`Write it as 2024-12-31 or 2024-12-31T23:59, or name another column with ${option("time")}.`;
      throw this.refuse("bad-value", phrase`the time ${quoted(text)} is no date and no number. ${remedy}`, position);
    }
    const example = () => ({ text: detached(text), position });
    this.#first ??= { text: detached(text), isDate: !!date };
    if (this.#first.isDate !== !!date) {
      const [own, other] = date ? ["date", "number"] : ["number", "date"];
      const problem = `the time ${quoted(text)} is a ${own}, but the first, ${quoted(this.#first.text)}, is a ${other}`;
      throw this.refuse("bad-value", phrase`${problem}. Write all times in one way.`, position);
    }
    if (date?.hasOrder) this.#order.add(date, example);
    return time;
  }

  #number(text: string): number {
    const { decimal } = this.options, number = parseNumber(text, decimal ?? "point");
    return Number.isNaN(number) && !decimal ? parseNumber(text, "comma") : number;
  }

  #isMonthFirst(): boolean {
    const { dateOrder } = this.options, { onlyDayFirst, onlyMonthFirst, doubtful, reading } = this.#order;
    if (dateOrder) {
      const misfit = dateOrder === "day-first" ? onlyMonthFirst : onlyDayFirst;
      if (!misfit) return dateOrder === "month-first";
      const problem = phrase`${quoted(misfit.text)} is no date with ${option("dateOrder", dateOrder)}`;
      throw this.refuse("bad-value", phrase`${problem}. Correct it, or leave that option out.`, misfit.position);
    }
    if (onlyDayFirst && onlyMonthFirst) {
      const problem = `${quoted(onlyDayFirst.text)} has the day first, and ${quoted(onlyMonthFirst.text)} the month`;
      const position = Math.max(onlyDayFirst.position, onlyMonthFirst.position);
      throw this.refuse("bad-value", phrase`${problem}. Write all dates in one way.`, position);
    }
    if (reading) return reading === "monthFirst";
    const problem = `${quoted(doubtful!.text)} may have the day or the month first, and no other date shows which`;
    const remedy = phrase`Add ${option("dateOrder", "day-first")} or ${option("dateOrder", "month-first")}.`;
    throw this.refuse("ambiguous", phrase`${problem}. ${remedy}`, doubtful!.position);
  }
}
