import { phrase } from "../../text/message.ts";
import { NO_NUMBER, OTHERWISE } from "./parsing.ts";
import type { Values } from "./values.ts";

const DATE = /^(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?:[ T](\d\d?):(\d\d)[\d:.+\-Z ]*([AP]M|UTC)?)?$/;
const NAMED_MONTH = /^(?:(\d\d?)[ -])?([a-z]{3})[a-z]*\.?[ -](?:(\d\d?),? )?(\d{4}|\d\d)$/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/**
 * If all cells are dates or missing: each as the number yyyymmdd, with the time of day as a fraction. A column in which
 * either the day or the month may come first is refused.
 */
export function asDates(values: Values): Float64Array | undefined {
  if (values.codes.includes(-1)) return;
  const dates: (string[] | undefined)[] = [];
  for (const text of values.texts) {
    const date = partsOf(text);
    if (!date && !NO_NUMBER.test(text)) return;
    dates.push(date);
  }
  if (!dates.some(Boolean)) return;
  const yearLast = dates.filter((date) => date && date[1].length < 4) as string[][];
  const isDayFirst = yearLast.some(([, first, separator]) => separator === "." || Number(first) > 12);
  const doubtful = yearLast.find(([, first, , second]) => Number(first) !== Number(second));
  if (doubtful && !isDayFirst && yearLast.every(([, , , second]) => Number(second) <= 12)) {
    const problem = phrase`may have the day or the month first. Write dates as 2024-12-31, ${OTHERWISE}`;
    throw values.textError("ambiguous", dates.indexOf(doubtful), problem);
  }
  return values.withTextsAs(dates.map((date) => {
    if (!date) return NaN;
    const [, a, , b, c, hours, minutes] = date.map((part) => Number(part ?? 0)), half = date[7];
    const day = a > 31 ? a * 1e4 + b * 100 + c : fullYear(c) * 1e4 + (isDayFirst ? b * 100 + a : a * 100 + b);
    return day + ((half?.endsWith("M") ? hours % 12 + (half === "PM" ? 12 : 0) : hours) + minutes / 60) / 25;
  }));
}

/** The groups of `DATE`. With a short year, it must look more like a date than a version such as 1.2.10 does. */
function partsOf(text: string): string[] | undefined {
  const parts = DATE.exec(inDigits(text));
  if (!parts) return;
  const [, first, separator, second, last] = parts, isShort = first.length < 3 && last.length === 2;
  if ((first.length === 4) !== (last.length === 4)) return parts;
  const [least, most] = [Number(first), Number(second)].sort((a, b) => a - b);
  const isValid = least >= 1 && least <= 12 && most <= 31;
  if (isShort && isValid && (separator === "/" || (first + second).length === 4)) return parts;
}

/** Turns `5 Jan 2024`, `05-Jan-24` and `January 5, 2024` into `2024-1-5`, and a month into its first day. */
function inDigits(text: string): string {
  const [, before, name, after, year] = NAMED_MONTH.exec(text) ?? [], month = MONTHS.indexOf(name?.toLowerCase()) + 1;
  if (month > 0) return `${fullYear(Number(year))}-${month}-${before ?? after ?? 1}`;
  return /^(?:19|20)\d\d-(?:0[1-9]|1[0-2])$/.test(text) ? `${text}-1` : text;
}

/** As spreadsheets do, this takes 29 for 2029 and 30 for 1930. */
function fullYear(year: number): number {
  return year < 30 ? 2000 + year : year < 100 ? 1900 + year : year;
}
