import { INFLATION, LIMITS, MB } from "../options/limits.ts";
import { InputError, LimitError } from "./errors.ts";
import { inUnits } from "./wording.ts";

/**
 * A file's content: its text, its bytes, or a stream of them. Bytes may be gzipped.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph, type Source } from "@coterie/coterie";
 *
 * const source: Source = new Blob(["a b\n"]).stream();
 * assert.deepEqual((await readGraph(source)).ids, ["a", "b"]);
 * ```
 */
export type Source = string | Uint8Array | ArrayBuffer | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** V8 stores the text of a larger chunk as a large object, which takes fresh pages from the system. */
const CHUNK_BYTES = 1 << 15;
/** Deflate expands at most about 1000-fold, so this bounds what one step holds. */
const GZIP_CHUNK_BYTES = 1 << 14;
/** Enough for a signature, and for an XML declaration. */
const START_BYTES = 128;

/** Binary files that people mistake for tables, by their first bytes. */
const BINARY_FORMATS: [signatures: string[], remedy: string][] = [
  [["PK\x03\x04"], "this is a zip archive or a spreadsheet workbook. Unpack it, or save the sheet as CSV."],
  [["\xd0\xcf\x11\xe0"], "this is an Excel workbook. Save the sheet as CSV."],
  [["PAR1\x15"], "this is a Parquet file. Export it as CSV."],
  [["BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd"], "this file is compressed, but not with gzip. Unpack it first."],
];

/** Bytes in chunks of bounded size, with the first few in hand. */
export interface Bytes {
  start: Uint8Array;
  chunks: AsyncGenerator<Uint8Array>;
}

/** Opens a source, inflating it if it is gzipped. */
export async function openBytes(source: Source, most: number, file?: string): Promise<Bytes & { gzipped: boolean }> {
  if (source instanceof Blob) checkSize(source.size, file, most);
  const raw = await peek(chunksOf(source), most, file), gzipped = raw.start[0] === 0x1f && raw.start[1] === 0x8b;
  const bytes = gzipped ? await peek(gunzip(raw.chunks, file), most, file) : raw;
  const start = String.fromCharCode(...bytes.start);
  const binary = BINARY_FORMATS.find(([signatures]) => signatures.some((signature) => start.startsWith(signature)));
  if (!binary) return { ...bytes, gzipped };
  await bytes.chunks.return(undefined);
  throw new InputError("wrong-file", binary[1], { file });
}

export function checkSize(bytes: number, file?: string, most: number = LIMITS.bytes): void {
  if (bytes <= most) return;
  const problem = `the file is over ${inUnits(most)}, the most that is read. Use a part of it.`;
  throw new LimitError("too-large", problem, { file });
}

async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  if (typeof source === "string") source = new TextEncoder().encode(source);
  else if (source instanceof ArrayBuffer) source = new Uint8Array(source);
  else if (source instanceof Blob) source = source.stream();
  if (source instanceof Uint8Array) return yield* slices(source, CHUNK_BYTES);
  if (source instanceof ReadableStream) source = readToEnd(source);
  if (!(Symbol.asyncIterator in Object(source))) {
    throw new InputError("wrong-file", "Expected a file's content: a string, bytes, a Blob or a stream of bytes.");
  }
  for await (const chunk of source) yield* slices(chunk, CHUNK_BYTES);
}

/** Safari's streams cannot be iterated. */
async function* readToEnd(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    await reader.cancel();
  }
}

function* slices(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function peek(rest: AsyncGenerator<Uint8Array>, most: number, file?: string): Promise<Bytes> {
  const held: Uint8Array[] = [], start: number[] = [];
  for (let next; start.length < START_BYTES && !(next = await rest.next()).done;) {
    held.push(next.value.slice());
    start.push(...next.value.subarray(0, START_BYTES));
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield new Uint8Array(0);
      let size = held.reduce((bytes, { length }) => bytes + length, 0);
      checkSize(size, file, most);
      yield* held;
      for await (const chunk of rest) {
        checkSize(size += chunk.length, file, most);
        yield chunk;
      }
    } finally {
      await rest.return(undefined);
    }
  }
  const resumed = chunks();
  // Only a generator that has started runs its `finally` when it is closed.
  await resumed.next();
  return { start: Uint8Array.from(start), chunks: resumed };
}

/** `DecompressionStream` refuses files of several members, which bgzip and `cat a.gz b.gz` write. */
async function* gunzip(chunks: AsyncIterable<Uint8Array>, file?: string): AsyncGenerator<Uint8Array> {
  const { Inflate } = await import("npm:pako@3.0.3");
  const output: Uint8Array[] = [];
  let inflater: InstanceType<typeof Inflate> | undefined, allowed = INFLATION.free;
  reading: for await (const chunk of chunks) {
    for (const slice of slices(chunk, GZIP_CHUNK_BYTES)) {
      if (inflater?.ended && slice.every((byte) => byte === 0)) continue;
      if (!inflater || inflater.ended) (inflater = new Inflate()).onData = (data) => output.push(data);
      if (!inflater.push(slice)) break reading;
      allowed += INFLATION.ratio * slice.length - output.reduce((bytes, { length }) => bytes + length, 0);
      if (allowed < 0) {
        const problem = `the gzip data inflates to over ${
          INFLATION.free / MB
        } MB and ${INFLATION.ratio} times its size`;
        throw new LimitError("too-large", `${problem}. If that is right, unpack it first.`, { file });
      }
      yield* output.splice(0);
    }
  }
  if (inflater?.ended && !inflater.err) return;
  const problem = "the gzip data is cut off or damaged. Download or compress the file again.";
  throw new InputError("unreadable", problem, { file });
}
