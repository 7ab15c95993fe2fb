import { type Declarations, eitherValue, type OptionDeclaration } from "../options/options.ts";
import { OptionError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";

export const UNITS = ["hour", "day", "week", "month", "quarter", "year"] as const;

/**
 * The length of a period. A number counts days where the times are dates, and else the times' own units.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Every, readGraph } from "@coterie/coterie";
 *
 * const every: Every = 10, graph = await readGraph("from,to,round\na,b,7\na,b,12\n", { time: "round" });
 * assert.deepEqual((await detect(graph, { every })).timeline!.periods.map(({ start }) => start), [0, 10]);
 * ```
 */
export type Every = "hour" | "day" | "week" | "month" | "quarter" | "year" | number;

/**
 * The options that make a graph a log. `readGraph`, `graphFromEdges` and `detect` take them.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type TimeOptions } from "@coterie/coterie";
 *
 * const options: TimeOptions = { time: "date", dateOrder: "day-first", every: "month" };
 * const { timeline } = await detect(await readGraph("from,to,date\na,b,01/02/2024\n", options), options);
 * assert.equal(timeline!.periods[0].label, "2024-02");
 * ```
 */
export interface TimeOptions {
  /** The column that holds each row's time, by name or number, or the edges' attribute that does. */
  time?: string | number;
  /** How to read a date such as 01/02/2024. By default the whole column must show it. */
  dateOrder?: "day-first" | "month-first";
  /** Finds the communities of each period of this length too. */
  every?: Every;
}

/** Those that say how times are read. */
export const TIME_READING_OPTIONS: Declarations<Omit<TimeOptions, "every">> = {
  time: { type: "text", orNumber: true, placeholder: "COLUMN", help: "the column or attribute of times" },
  dateOrder: { type: "choice", choices: ["day-first", "month-first"], help: "how to read a date such as 01/02/2024" },
};

export const EVERY_OPTION: OptionDeclaration = {
  type: "choice",
  choices: UNITS,
  orNumber: true,
  help: phrase`with ${option("time")}: follow the communities through periods of this length`,
};

export const TIME_OPTIONS: Declarations<TimeOptions> = { ...TIME_READING_OPTIONS, every: EVERY_OPTION };

/** Refuses the options that mean nothing without `time`. */
export function requireTime({ time, dateOrder, every }: TimeOptions): void {
  if (time !== undefined || (every ?? dateOrder) === undefined) return;
  const problem = phrase`${option(every === undefined ? "dateOrder" : "every")} needs each row's time`;
  throw new OptionError("missing-option", phrase`${problem}. Name their column with ${option("time")}.`);
}

/** Refuses `time` without `every`. */
export function requireEvery({ time, every }: TimeOptions): void {
  if (time === undefined || every !== undefined) return;
  const remedy = phrase`Add ${eitherValue("every", [...UNITS, "a number"])}.`;
  throw new OptionError("missing-option", phrase`${option("time")} needs the length of a period. ${remedy}`);
}
