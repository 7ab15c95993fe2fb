// How the typed cells of a workbook or a Parquet file are written as text.

export const DAY_SECONDS = 86_400;
/** A `Date` ends this many seconds from 1970. */
const MOST_SECONDS = 8.64e12;

/** As JavaScript writes it, but a whole number without an exponent, and NaN as empty. */
export function numberText(number: number): string {
  if (Math.abs(number) < 1e21 || Math.abs(number) === Infinity) return `${number}`;
  if (Number.isNaN(number)) return "";
  const [digits, exponent] = `${number}`.replace(".", "").split("e+");
  return digits.padEnd(Number(exponent) + (number < 0 ? 2 : 1), "0");
}

/** A whole number of units of 10^−scale, exactly, and without zeros at the end of its fraction. */
export function decimalText(units: bigint, scale: number): string {
  const digits = `${units < 0n ? -units : units}`.padStart(scale + 1, "0"), point = digits.length - scale;
  return `${units < 0n ? "-" : ""}${digits.slice(0, point)}${fractionText(digits.slice(point))}`;
}

/** A moment in ISO 8601, by the whole seconds since 1970 and the digits of their fraction. */
export function momentText(part: "date" | "time" | "both", seconds: number, fraction = ""): string {
  // Databases write "infinity" as the largest number.
  if (!(Math.abs(seconds) <= MOST_SECONDS)) return "";
  const iso = new Date(1000 * seconds).toISOString();
  return part === "date" ? iso.slice(0, -14) : iso.slice(part === "time" ? -13 : 0, -5) + fractionText(fraction);
}

function fractionText(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end > 0 ? `.${digits.slice(0, end)}` : "";
}
