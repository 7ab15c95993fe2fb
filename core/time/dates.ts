// Dates as people write them. Nothing here depends on the machine's time zone or locale.

export const HOUR = 3_600_000, DAY = 24 * HOUR;

/** A date's milliseconds since 1970 by each order of day and month, or NaN where that order gives no date. */
export interface DateReadings {
  dayFirst: number;
  monthFirst: number;
  /** Whether the order can matter at all, as it cannot with a leading year or a month's name. */
  hasOrder: boolean;
  /** Whether it is written with points, which only those who put the day first do. */
  isDotted: boolean;
  /** The milliseconds by which its clock is ahead of UTC, if it says. */
  offset?: number;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const CLOCK =
  /(?:T|,? (?:at )?|(?<=\/\d{4}):)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC|\[[\w/+-]+\]| \([\w ]+\))?( \d{4})?$/i;
const COMPACT = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)?/;
const DIGITS = /^(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})$/;
const NAMED_MONTH =
  /^(?:(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?)?([a-z]{3,9})\.?,?[ /-]?(?:(\d\d?)(?:st|nd|rd|th)?,?[ -])?(\d{4}|\d\d)$/i;
const YEAR_FIRST_MONTH = /^((?:1[5-9]|20)\d\d)[-/](0[1-9]|1[0-2])$/, MONTH_FIRST_YEAR = /^(\d\d?)\/(\d{4})$/;
const QUARTER = /^(\d{4})[ -]?Q([1-4])$/i, ISO_WEEK = /^(\d{4})-?W(0[1-9]|[1-4]\d|5[0-3])$/;

/**
 * Reads a date, perhaps with a time of day. One with an offset is brought to UTC, and one without is taken as UTC. A
 * week, a month or a quarter stands for its first day. Bare numbers are not dates here.
 */
export function parseDate(written: string): DateReadings | undefined {
  if (written.length > 80) return;
  const text = written.replace(WEEKDAY, "").replace(COMPACT, (_, y, m, d, h, min, s = "00") => {
    return `${y}-${m}-${d}T${h}:${min}:${s}`;
  });
  // Unix's `date` and Twitter put the year after the time.
  const clock = CLOCK.exec(text), day = parseDay(clock ? text.slice(0, clock.index) + (clock[8] ?? "") : text);
  const time = clock ? timeOfDay(clock) : 0;
  if (!day || Number.isNaN(time) || (Number.isNaN(day.dayFirst) && Number.isNaN(day.monthFirst))) return;
  day.offset = clock?.[5] ? Number(`${clock[5]}1`) * (Number(clock[6]) * HOUR + Number(clock[7] ?? 0) * 60_000) : 0;
  day.dayFirst += time - day.offset;
  day.monthFirst += time - day.offset;
  return day;
}

/** The start of a day in UTC, or NaN if the calendar has no such day. Months count from 1. */
export function dayAt(year: number, month: number, day: number): number {
  const start = Date.UTC(year, month - 1, day);
  return year >= 100 && month >= 1 && month <= 12 && day >= 1 && start < Date.UTC(year, month) ? start : NaN;
}

/** The Monday of a moment's week. 1970 began on a Thursday. */
export function mondayOf(time: number): number {
  return Math.floor((time + 3 * DAY) / (7 * DAY)) * 7 * DAY - 3 * DAY;
}

function parseDay(text: string): DateReadings | undefined {
  const digits = DIGITS.exec(text);
  if (!digits) return inOneOrder(namedDay(text));
  const [, first, separator, second, last] = digits, [a, b, c] = [Number(first), Number(second), Number(last)];
  if (first.length === 4) return last.length <= 2 ? inOneOrder(dayAt(a, b, c)) : undefined;
  // With a short year, it must look more like a date than a version such as 1.2.10 does.
  const isShort = last.length === 2 && (separator === "/" || (first + second).length === 4);
  if (first.length > 2 || (last.length !== 4 && !isShort)) return;
  const year = fullYear(c);
  return { dayFirst: dayAt(year, b, a), monthFirst: dayAt(year, a, b), hasOrder: true, isDotted: separator === "." };
}

function inOneOrder(time: number): DateReadings {
  return { dayFirst: time, monthFirst: time, hasOrder: false, isDotted: false };
}

/** `5 Jan 2024`, `05-Jan-24`, `January 5, 2024`, `Jan 2024`, `2024-01`, `1/2024`, `2024-Q1` or `2024-W05`. */
function namedDay(text: string): number {
  let parts;
  if ((parts = NAMED_MONTH.exec(text))) {
    const [, before, name, after, year] = parts;
    const month = MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
    return dayAt(fullYear(Number(year)), month, Number(before ?? after ?? 1));
  }
  if ((parts = YEAR_FIRST_MONTH.exec(text))) return dayAt(Number(parts[1]), Number(parts[2]), 1);
  if ((parts = MONTH_FIRST_YEAR.exec(text))) return dayAt(Number(parts[2]), Number(parts[1]), 1);
  if ((parts = QUARTER.exec(text))) return dayAt(Number(parts[1]), 3 * Number(parts[2]) - 2, 1);
  if (!(parts = ISO_WEEK.exec(text))) return NaN;
  return mondayOf(dayAt(Number(parts[1]), 1, 4)) + 7 * DAY * (Number(parts[2]) - 1);
}

/** The milliseconds from midnight, by the groups of `CLOCK`. */
function timeOfDay([, hours, minutes, seconds = "0", half]: string[]): number {
  const second = Number(seconds.replace(",", "."));
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || second >= 61) return NaN;
  const hour = half ? Number(hours) % 12 + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  // A leap second stays in its minute.
  return hour * HOUR + Number(minutes) * 60_000 + Math.min(Math.floor(1000 * second), 59_999);
}

/** As spreadsheets do, this takes 29 for 2029 and 30 for 1930. */
function fullYear(year: number): number {
  return year < 30 ? 2000 + year : year < 100 ? 1900 + year : year;
}

/** What the dates of a column, each met at some place, show of their order of day and month. */
export class DateOrder<Place> {
  /** The first date that is one only in this order. */
  onlyDayFirst?: Place;
  onlyMonthFirst?: Place;
  /** The first that is another date in each order. */
  doubtful?: Place;
  #isDotted = false;

  add({ dayFirst, monthFirst, isDotted }: DateReadings, place: () => Place): void {
    this.#isDotted ||= isDotted;
    if (Number.isNaN(monthFirst)) this.onlyDayFirst ??= place();
    else if (Number.isNaN(dayFirst)) this.onlyMonthFirst ??= place();
    else if (dayFirst !== monthFirst) this.doubtful ??= place();
  }

  /** Nothing if it matters and no date shows it. */
  get reading(): "dayFirst" | "monthFirst" | undefined {
    if (this.onlyDayFirst !== undefined) return "dayFirst";
    if (this.onlyMonthFirst !== undefined) return "monthFirst";
    return this.#isDotted || this.doubtful === undefined ? "dayFirst" : undefined;
  }
}
