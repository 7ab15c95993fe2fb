import { phrase } from "../../text/message.ts";
import { DateOrder, type DateReadings, parseDate } from "../../time/dates.ts";
import { NO_NUMBER, OTHERWISE } from "./parsing.ts";
import type { Values } from "./values.ts";

/**
 * If all cells are dates or missing: each as its milliseconds since 1970, by its own clock. A column in which either
 * the day or the month may come first is refused.
 */
export function asDates(values: Values): Float64Array | undefined {
  if (values.codes.includes(-1)) return;
  const dates: (DateReadings | undefined)[] = [], order = new DateOrder<number>();
  for (const text of values.texts) {
    const date = parseDate(text);
    if (!date && !NO_NUMBER.test(text)) return;
    if (date) order.add(date, () => dates.length);
    dates.push(date);
  }
  if (!dates.some(Boolean)) return;
  const { reading } = order;
  if (!reading) {
    const problem = phrase`may have the day or the month first. Write dates as 2024-12-31, ${OTHERWISE}`;
    throw values.textError("ambiguous", order.doubtful!, problem);
  }
  return values.withTextsAs(dates.map((date) => date ? date[reading] + (date.offset ?? 0) : NaN));
}
