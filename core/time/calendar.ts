// How times fall into periods, and what those are called.
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { DAY, dayAt, HOUR, mondayOf } from "./dates.ts";
import type { Every } from "./options.ts";
import type { Times } from "./time_column.ts";

/** A period's name, its first moment and the first after it. */
export interface Span {
  label: string;
  start: string | number;
  end: string | number;
}

/** Numbers the periods consecutively. */
export interface Calendar {
  periodOf(time: number): number;
  spanOf(period: number): Span;
}

/** A number from here on is taken for Unix time. As seconds, it is in 1973. */
const LEAST_UNIX_TIME = 1e8;
const LENGTHS = { hour: HOUR, day: DAY, week: 7 * DAY }, MONTHS = { month: 1, quarter: 3, year: 12 };

/** The calendar for a column of times. What its numbers mean is judged on all of them. */
export function calendarFor({ values, areDates }: Times, every: Every): Calendar {
  if (areDates) return ofDates(every);
  const through = (asDate: (number: number) => number): Calendar => {
    const dates = ofDates(every);
    return { ...dates, periodOf: (time) => dates.periodOf(asDate(time)) };
  };
  const areWritten = (digits: number) => values.every((value) => !Number.isNaN(dateInDigits(value, digits)));
  const digits = (typeof every === "number" ? [8, 14] : [4, 6, 8, 14]).find(areWritten);
  if (digits === 4 && every !== "year") {
    const remedy = phrase`Use ${option("every", "year")}, or give ${option("every")} a number of years.`;
    throw new InputError("unsuitable", phrase`the times are years, which tell no ${every}. ${remedy}`);
  }
  if (digits) return through((number) => dateInDigits(number, digits));
  if (typeof every === "number") return ofNumbers(every, (period) => `${period * every}`);
  const greatest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  // Seconds, milliseconds, microseconds or nanoseconds: whichever puts the latest before the year 5138.
  const power = Math.floor(Math.log10(greatest / LEAST_UNIX_TIME) / 3);
  if (power >= 0 && power <= 3) return through((number) => power === 0 ? 1000 * number : number / 1000 ** (power - 1));
  if (every in LENGTHS) {
    return ofNumbers(LENGTHS[every as keyof typeof LENGTHS] / 1000, (period) => `${every} ${period + 1}`);
  }
  const remedy = phrase`Give ${option("every")} the length of a period as a number.`;
  throw new InputError("unsuitable", phrase`the times are plain numbers, which tell no ${every}. ${remedy}`);
}

/** The date that is written yyyy, yyyymm, yyyymmdd or yyyymmddhhmmss in so many digits, or NaN. */
function dateInDigits(number: number, digits: number): number {
  const year = Math.floor(number / 10 ** (digits - 4));
  if (!Number.isInteger(number) || year < (digits === 4 ? 1000 : 1800) || year >= 2200) return NaN;
  const pair = (at: number, absent: number) => at > digits ? absent : Math.floor(number / 10 ** (digits - at)) % 100;
  const hours = pair(10, 0), minutes = pair(12, 0), seconds = pair(14, 0);
  if (hours > 23 || minutes > 59 || seconds > 59) return NaN;
  return dayAt(year, pair(6, 1), pair(8, 1)) + hours * HOUR + minutes * 60_000 + seconds * 1000;
}

function ofNumbers(length: number, labelOf: (period: number) => string): Calendar {
  return {
    periodOf: (time) => Math.floor(time / length),
    spanOf: (period) => ({ label: labelOf(period), start: period * length + 0, end: (period + 1) * length }),
  };
}

function ofDates(every: Every): Calendar {
  const months = MONTHS[every as keyof typeof MONTHS] as number | undefined;
  const length = typeof every === "number" ? every * DAY : LENGTHS[every as keyof typeof LENGTHS];
  const origin = every === "week" ? mondayOf(0) : 0;
  const startOf = (period: number) => months ? Date.UTC(1970, period * months) : origin + period * length;
  const written = (time: number) => {
    const iso = new Date(Math.max(-8.64e15, Math.min(time, 8.64e15))).toISOString();
    return every === "hour" ? `${iso.slice(0, -8)}Z` : iso.slice(0, -14);
  };
  return {
    periodOf(time) {
      if (!months) return Math.floor((time - origin) / length);
      const date = new Date(Math.floor(time));
      return Math.floor((12 * (date.getUTCFullYear() - 1970) + date.getUTCMonth()) / months);
    },
    spanOf(period) {
      const start = written(startOf(period));
      return { label: labelOf(every, startOf(period), start), start, end: written(startOf(period + 1)) };
    },
  };
}

function labelOf(every: Every, start: number, written: string): string {
  if (every === "year") return written.slice(0, -6);
  if (every === "quarter") return `${written.slice(0, -6)}-Q${new Date(start).getUTCMonth() / 3 + 1}`;
  if (every === "month") return written.slice(0, -3);
  if (every !== "week") return written;
  // An ISO week is of the year that its Thursday is in.
  const thursday = start + 3 * DAY, year = new Date(thursday).getUTCFullYear();
  return `${year}-W${`${Math.floor((thursday - Date.UTC(year, 0)) / (7 * DAY)) + 1}`.padStart(2, "0")}`;
}
