// What stored values mean, by their column's logical type (parquet-format, LogicalTypes.md).
import type { SchemaElement } from "npm:hyparquet@1.35.6";
import { DAY_SECONDS, decimalText, momentText, numberText } from "../cell_text.ts";
import type { Values } from "../grid.ts";
import { type ByteArrays, readerOf, type Stored } from "./encodings.ts";

const DIGITS: Record<string, number> = { MILLIS: 3, MICROS: 6, NANOS: 9 };
/** The Julian day of 1 January 1970. */
const UNIX_DAY = 2_440_588;
/** Arrow's widest decimal has 32 bytes and 76 digits. */
const WIDEST_DECIMAL = { bytes: 32, scale: 76 };
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function valuesOf(stored: Stored, element: SchemaElement): Values {
  if ("bounds" in stored) return ofBytes(stored, element);
  if (stored instanceof Float64Array) return ofNumbers(stored);
  if (stored instanceof Float32Array) return ofNumbers(new Float64Array(stored).map(shortestOfFloat));
  const { length } = stored, { logical_type: logical, converted_type: converted = "" } = element;
  const kind = logical?.type ?? converted.split("_")[0];
  if (element.type === "BOOLEAN") return { length, text: (at) => stored[at] ? "true" : "false" };
  if (kind === "DATE") return { length, text: (at) => momentText("date", DAY_SECONDS * Number(stored[at])) };
  if (kind === "DECIMAL") {
    const scale = scaleOf(element);
    return { length, text: (at) => decimalText(BigInt(stored[at]), scale) };
  }
  if (kind === "TIMESTAMP" || kind === "TIME") return ofTicks(length, (at) => BigInt(stored[at]), kind, element);
  const isUnsigned = logical?.type === "INTEGER" ? !logical.isSigned : kind === "UINT";
  const { buffer, byteOffset } = stored;
  if (stored instanceof Int32Array) {
    return ofNumbers(new Float64Array(isUnsigned ? new Uint32Array(buffer, byteOffset, length) : stored));
  }
  const halves = new Int32Array(buffer, byteOffset, 2 * length), numbers = new Float64Array(length);
  for (let at = 0; at < length; at++) {
    numbers[at] = 2 ** 32 * halves[2 * at + 1] + (halves[2 * at] >>> 0);
    if (Math.abs(numbers[at]) < 2 ** 53 && !(isUnsigned && numbers[at] < 0)) continue;
    return { length, text: (at) => `${isUnsigned ? BigInt.asUintN(64, stored[at]) : stored[at]}` };
  }
  return ofNumbers(numbers);
}

export function ofNumbers(numbers: Float64Array): Values {
  return { length: numbers.length, text: (at) => numberText(numbers[at]), numbers };
}

/** Values whose texts are made once, for a dictionary. */
export function remembered(values: Values): Values {
  const texts = new Array<string | undefined>(values.length);
  return { ...values, text: (at) => texts[at] ??= values.text(at) };
}

function ofTicks(
  length: number,
  ticks: (at: number) => bigint,
  kind: "TIME" | "TIMESTAMP",
  element: SchemaElement,
): Values {
  const { logical_type: logical, converted_type: converted = "" } = element;
  const clock = logical && "unit" in logical ? logical : { unit: converted.split("_")[1], isAdjustedToUTC: true };
  const digits = DIGITS[clock.unit], zone = clock.isAdjustedToUTC && kind === "TIMESTAMP" ? "Z" : "";
  if (!digits) throw new RangeError("The unit is unknown.");
  return { length, text: (at) => ticksText(kind === "TIME" ? "time" : "both", ticks(at), digits, zone) };
}

function ofBytes({ bytes, bounds }: ByteArrays, element: SchemaElement): Values {
  const length = bounds.length / 2, kind = element.logical_type?.type ?? element.converted_type;
  const { view } = readerOf(bytes), bytesAt = (at: number) => bytes.subarray(bounds[2 * at], bounds[2 * at + 1]);
  if (element.type === "INT96") {
    const days = (at: number) => BigInt(view.getInt32(bounds[2 * at] + 8, true) - UNIX_DAY);
    const ticks = (at: number) => days(at) * 86_400_000_000_000n + view.getBigInt64(bounds[2 * at], true);
    return { length, text: (at) => ticksText("both", ticks(at), DIGITS.NANOS, "") };
  }
  if (kind === "FLOAT16") {
    return ofNumbers(
      new Float64Array(length).map((_, at) => shortest(view.getFloat16(bounds[2 * at], true), Math.f16round)),
    );
  }
  if (kind === "TIMESTAMP") {
    return ofTicks(
      length,
      (at) => signed(bytesAt(at).subarray(0, 12).toReversed()),
      kind,
      element,
    );
  }
  if (kind === "UUID") {
    return { length, text: (at) => hexOf(bytesAt(at)).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-") };
  }
  if (kind === "DECIMAL") {
    const scale = scaleOf(element);
    return { length, text: (at) => decimalText(signed(bytesAt(at).subarray(-WIDEST_DECIMAL.bytes)), scale) };
  }
  // Where each byte is a character, one decoding serves all values.
  let all: string | false | undefined;
  const text = (at: number) => {
    if (all === undefined) {
      all = (all = decoder.decode(bytes)).length === bytes.length && !all.includes("\ufffd") && all;
    }
    if (all !== false) return all.slice(bounds[2 * at], bounds[2 * at + 1]);
    const own = decoder.decode(bytesAt(at));
    return own.includes("\ufffd") && !isDecoded(own, bytesAt(at)) ? hexOf(bytesAt(at)) : own;
  };
  return { length, text };
}

/** Whether nothing was replaced in decoding. If it was, different ids could come out the same. */
function isDecoded(text: string, bytes: Uint8Array): boolean {
  const encoded = new TextEncoder().encode(text);
  return encoded.length === bytes.length && encoded.every((byte, at) => byte === bytes[at]);
}

function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => HEX[byte]).join("");
}

/** A number in two's complement, with its highest byte first. */
function signed(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${hexOf(bytes)}`));
}

function scaleOf({ logical_type: logical, scale: old = 0 }: SchemaElement): number {
  const scale = logical?.type === "DECIMAL" ? logical.scale : old;
  if (!(scale >= 0 && scale <= WIDEST_DECIMAL.scale)) throw new RangeError("The scale is impossible.");
  return scale;
}

/** A moment that is counted from 1970 in units of 10^−digits seconds. */
function ticksText(part: "time" | "both", ticks: bigint, digits: number, zone: string): string {
  const unit = BigInt(POWERS[digits]), fraction = (ticks % unit + unit) % unit;
  const text = momentText(part, Number((ticks - fraction) / unit), `${fraction}`.padStart(digits, "0"));
  return text && text + zone;
}

/** The number with the fewest digits that rounds to this one, so that a stored 0.1 is not 0.10000000149. */
function shortest(number: number, round: (number: number) => number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(number.toPrecision(digits));
    if (round(short) === number) return short;
  }
  return number;
}

/** The same for 32 bits, by arithmetic where a double holds the powers of ten. Any 6 digits survive in such a float. */
function shortestOfFloat(number: number): number {
  if (number === 0) return 0;
  const places = 5 - Math.floor(Math.log10(Math.abs(number)));
  for (let at = places; at >= 0 && at <= places + 3 && at < POWERS.length; at++) {
    const short = Math.round(number * POWERS[at]) / POWERS[at];
    if (Math.fround(short) === number) return short;
  }
  return shortest(number, Math.fround);
}
