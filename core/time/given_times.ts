import { cited } from "../options/arguments.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { quoted } from "../text/wording.ts";
import type { TimeOptions } from "./options.ts";
import { TimeColumn, type Times } from "./time_column.ts";

/**
 * The times of edges that a program gives, in the field that `time` names or else in the field `time`. If no option
 * asks for times, edges whose times cannot be read simply have none.
 */
export class GivenTimes {
  readonly #field: string | number;
  readonly #isWanted: boolean;
  #column?: TimeColumn;
  #rows = 0;

  constructor(options: TimeOptions) {
    const { time = "time" } = options;
    // An array's places count from 1, as columns do.
    this.#field = /^\d+$/.test(`${time}`) ? Number(time) - 1 : time;
    this.#isWanted = (options.time ?? options.every ?? options.dateOrder) !== undefined;
    this.#column = new TimeColumn(options, (code, text, edge) => new InputError(code, phrase`Edge ${edge!}: ${text}`));
  }

  add(edge: unknown): void {
    if (!this.#column) return;
    const row = this.#rows++, value = Object(edge)[this.#field];
    if (value !== undefined) return this.#attempt((column) => column.set(row, asTime(value), row + 1));
    this.#column = undefined;
    if (!this.#isWanted) return;
    const field = typeof this.#field === "number" ? `item ${this.#field + 1}` : `field ${quoted(this.#field)}`;
    const remedy = phrase`Give each edge its time, and name where with ${option("time")}.`;
    throw new InputError("not-found", phrase`Edge ${row + 1} has no ${field}. ${remedy}`);
  }

  finish(): Times | undefined {
    if (this.#rows === 0 && !this.#isWanted) return;
    return this.#attempt((column) => {
      const { values, areDates } = column.finish(this.#rows);
      return { values, areDates };
    });
  }

  #attempt<T>(step: (column: TimeColumn) => T): T | undefined {
    try {
      return this.#column && step(this.#column);
    } catch (error) {
      if (this.#isWanted || !(error instanceof InputError)) throw error;
      this.#column = undefined;
    }
  }
}

/** A date library's object stands for its text. One that has no text is cited, and so is refused as no time. */
function asTime(value: unknown): unknown {
  try {
    return value === null || value instanceof Date ? value : `${value}`;
  } catch {
    return cited(value);
  }
}
