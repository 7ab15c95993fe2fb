// The ways in which a page stores its values (parquet-format, Encodings.md). The library's decoders of runs and of byte
// arrays trust the counts in the file and make an object of each value, so those two are decoded here.
import { alpDecode } from "npm:hyparquet@1.35.6/src/alp.js";
import { deltaBinaryUnpack } from "npm:hyparquet@1.35.6/src/delta.js";
import { readPlain } from "npm:hyparquet@1.35.6/src/plain.js";
import { readVarInt } from "npm:hyparquet@1.35.6/src/thrift.js";
import type { SchemaElement } from "npm:hyparquet@1.35.6";
import type { Quota } from "../packed_file.ts";

/** Value i is `bytes` from `bounds[2i]` to `bounds[2i + 1]`. */
export interface ByteArrays {
  bytes: Uint8Array;
  bounds: Int32Array;
}

/** Values of a physical type. Booleans are 0 and 1. */
export type Stored = Int32Array | BigInt64Array | Float32Array | Float64Array | ByteArrays;

const WIDTHS: Record<string, number> = { INT32: 4, INT64: 8, INT96: 12, FLOAT: 4, DOUBLE: 8 };

export function readerOf(bytes: Uint8Array): { view: DataView; offset: number } {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/** Numbers of `width` bits, in runs that either repeat one or pack several. */
export function decodeRuns(bytes: Uint8Array, width: number, count: number): Int32Array {
  const numbers = new Int32Array(count), reader = readerOf(bytes);
  if (!(width < 32)) throw new RangeError("The width is impossible.");
  for (let at = 0; at < count && width > 0;) {
    const header = readVarInt(reader), start = reader.offset, size = header >>> 1;
    const end = Math.min(count, at + (header & 1 ? 8 * size : size));
    if (header & 1) {
      unpackBits(bytes, start, width, numbers, at, end);
      reader.offset += size * width;
    } else {
      let number = 0;
      for (let shift = 0; shift < width; shift += 8) number |= reader.view.getUint8(reader.offset++) << shift;
      numbers.fill(number, at, end);
    }
    at = end;
  }
  return numbers;
}

function unpackBits(bytes: Uint8Array, from: number, width: number, into: Int32Array, at: number, end: number): void {
  if (from + Math.ceil((end - at) * width / 8) > bytes.length) throw new RangeError("The run is cut off.");
  const mask = ~(-1 << width);
  for (let byte = 0, left = 0; at < end; at++) {
    // `byte` holds the `left` bits of the last byte that are not used yet.
    let number = byte, filled = left;
    for (; filled < width; filled += 8) number |= (byte = bytes[from++]) << filled;
    byte >>= filled === left ? width : 8 - (filled - width);
    left = filled - width;
    into[at] = number & mask;
  }
}

/** `inflated` pays for the bytes that values share with those before them. */
export function decodeValues(
  bytes: Uint8Array,
  encoding: string,
  count: number,
  element: SchemaElement,
  inflated: Quota,
): Stored {
  const type = element.type!, width = WIDTHS[type] ?? element.type_length ?? 0, reader = readerOf(bytes);
  const deltas = <T extends Int32Array | BigInt64Array>(
    numbers: T,
  ) => (deltaBinaryUnpack(reader, count, numbers), numbers);
  if (count === 0) return new Int32Array(0);
  switch (encoding) {
    case "PLAIN": {
      if (type === "BYTE_ARRAY") return withLengths(bytes, count);
      if (type === "BOOLEAN") {
        const bits = new Int32Array(count);
        unpackBits(bytes, 0, 1, bits, 0, count);
        return bits;
      }
      if (!(width > 0 && count * width <= bytes.length)) throw new RangeError("The values are cut off.");
      if (type !== "INT96" && type !== "FIXED_LEN_BYTE_ARRAY") return readPlain(reader, type, count, width) as Stored;
      return inTurn(bytes, new Int32Array(count).fill(width));
    }
    case "RLE":
      return decodeRuns(bytes.subarray(4), 1, count);
    case "BYTE_STREAM_SPLIT": {
      const joined = bytes.subarray(0, count * width).map((_, at) =>
        bytes[at % width * count + Math.floor(at / width)]
      );
      return decodeValues(joined, "PLAIN", count, element, inflated);
    }
    case "ALP":
      return alpDecode(reader, count, type) as Stored;
    case "DELTA_BINARY_PACKED":
      return deltas(type === "INT32" ? new Int32Array(count) : new BigInt64Array(count));
    case "DELTA_LENGTH_BYTE_ARRAY": {
      const lengths = deltas(new Int32Array(count));
      return inTurn(bytes.subarray(reader.offset), lengths);
    }
    case "DELTA_BYTE_ARRAY": {
      const shared = deltas(new Int32Array(count)), lengths = deltas(new Int32Array(count));
      return withPrefixes(inTurn(bytes.subarray(reader.offset), lengths), shared, inflated);
    }
  }
  throw new RangeError("The encoding is unknown.");
}

/** Byte arrays that each follow their length. The lengths are blanked in a copy, so that all of it is text. */
function withLengths(page: Uint8Array, count: number): ByteArrays {
  if (4 * count > page.length) throw new RangeError("The values are cut off.");
  const bytes = new Uint8Array(page), { view } = readerOf(bytes), bounds = new Int32Array(2 * count);
  for (let index = 0, at = 0; index < count; index++) {
    const length = view.getUint32(at, true);
    view.setUint32(at, 0);
    bounds[2 * index] = at += 4;
    bounds[2 * index + 1] = at += length;
    if (at > bytes.length) throw new RangeError("The values are cut off.");
  }
  return { bytes, bounds };
}

/** Byte arrays of these lengths, one after the other. */
function inTurn(bytes: Uint8Array, lengths: Int32Array): ByteArrays {
  const bounds = new Int32Array(2 * lengths.length);
  for (let index = 0, at = 0; index < lengths.length; index++) {
    bounds[2 * index] = at;
    bounds[2 * index + 1] = at += lengths[index];
    if (lengths[index] < 0 || at > bytes.length) throw new RangeError("The values are cut off.");
  }
  return { bytes, bounds };
}

/** Puts before each suffix as many bytes of the value before it as `shared` says. */
function withPrefixes({ bytes: suffixes, bounds }: ByteArrays, shared: Int32Array, inflated: Quota): ByteArrays {
  const added = shared.reduce((sum, length) => sum + (length >>> 0), 0);
  inflated.spend(added);
  const lengths = shared.map((length, index) => length + bounds[2 * index + 1] - bounds[2 * index]);
  const whole = inTurn(new Uint8Array(added + bounds.at(-1)!), lengths), { bytes } = whole;
  for (let index = 0, before = 0, at = 0; index < shared.length; index++) {
    const start = at;
    if (shared[index] > start - before) throw new RangeError("The prefix is too long.");
    for (let from = before; from < before + shared[index];) bytes[at++] = bytes[from++];
    for (let from = bounds[2 * index]; from < bounds[2 * index + 1];) bytes[at++] = suffixes[from++];
    before = start;
  }
  return whole;
}
