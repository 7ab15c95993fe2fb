import { wrongArgument } from "../options/arguments.ts";
import { INFLATION, LIMITS, MB, MOST_HELD_BYTES } from "../options/limits.ts";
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
export const CHUNK_BYTES: number = 1 << 15;
/** Deflate expands at most about 1000-fold, so this bounds what one step holds. */
const GZIP_CHUNK_BYTES = 1 << 14;
/** Enough for a signature, for an XML declaration, and to tell text from other bytes. */
const START_BYTES = 512;

/** Bytes in chunks of bounded size, with the first few in hand. */
export interface Bytes {
  start: Uint8Array;
  chunks: AsyncGenerator<Uint8Array>;
  /** How many have been read so far. */
  taken(): number;
}

/** Bytes that can be read in any order. */
export interface Ranges {
  size: number;
  read(start: number, end: number): Uint8Array | Promise<Uint8Array>;
}

/** A stream that may be of a file which can also be read in any order. */
export interface Seekable extends AsyncIterable<Uint8Array> {
  ranges(): Ranges | undefined;
}

export interface OpenBytes extends Bytes {
  gzipped: boolean;
  /** All of the bytes, in place of `chunks`, and how many the source itself has. A stream is read to its end. */
  whole(): Promise<{ ranges: Ranges; givenBytes: number }>;
}

/** Opens a source, inflating it if it is gzipped. */
export async function openBytes(source: Source, most: number, file?: string): Promise<OpenBytes> {
  if (source instanceof Blob) checkSize(source.size, file, most);
  const raw = await peek(chunksOf(source), most, file), gzipped = raw.start[0] === 0x1f && raw.start[1] === 0x8b;
  const bytes = gzipped ? await peek(gunzip(raw.chunks, file), most, file) : raw;
  async function whole(): ReturnType<OpenBytes["whole"]> {
    const ranges = (gzipped ? undefined : rangesOf(source)) ?? rangesOf(await gathered(bytes.chunks, file))!;
    checkSize(ranges.size, file, most);
    return { ranges, givenBytes: gzipped ? raw.taken() : ranges.size };
  }
  return { ...bytes, gzipped, whole };
}

/** A source that can be read more than once: this one, or else all that it streams. */
export async function rereadable(source: Source, file?: string): Promise<Source> {
  return typeof source === "string" || rangesOf(source) ? source : await gathered(chunksOf(source), file);
}

function rangesOf(source: Source): Ranges | undefined {
  if (source instanceof ArrayBuffer) return rangesOf(new Uint8Array(source));
  if (source instanceof Uint8Array) return { size: source.length, read: (start, end) => source.subarray(start, end) };
  if (!(source instanceof Blob)) return (source as Partial<Seekable>).ranges?.();
  return {
    size: source.size,
    read: async (start, end) => new Uint8Array(await source.slice(start, end).arrayBuffer()),
  };
}

async function gathered(chunks: AsyncIterable<Uint8Array>, file?: string): Promise<Uint8Array> {
  let bytes = new Uint8Array(CHUNK_BYTES), size = 0;
  for await (const chunk of chunks) {
    const end = size + chunk.length;
    if (end > MOST_HELD_BYTES) {
      const problem = `the stream is over ${inUnits(MOST_HELD_BYTES)}, the most that is held.`;
      throw new LimitError("too-large", `${problem} Give it as a file, and not gzipped.`, { file });
    }
    if (end > bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(Math.min(2 * end, MOST_HELD_BYTES)));
    bytes.set(chunk, size);
    size = end;
  }
  return bytes.subarray(0, size);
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
  // Deno takes 5 ms to load its streams, and does so when their class is first named.
  if ("getReader" in Object(source)) source = readToEnd(source as ReadableStream<Uint8Array>);
  if (!(Symbol.asyncIterator in Object(source))) {
    throw wrongArgument("a file's content: a string, bytes, a Blob or a stream of bytes", source);
  }
  for await (const chunk of source) {
    if (!ArrayBuffer.isView(chunk)) throw wrongArgument("bytes from the stream", chunk);
    yield* slices(chunk, CHUNK_BYTES);
  }
}

/** Safari's streams cannot be iterated. */
export async function* readToEnd(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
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
    start.push(...next.value.subarray(0, START_BYTES - start.length));
  }
  let size = held.reduce((bytes, { length }) => bytes + length, 0);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield new Uint8Array(0);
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
  return { start: Uint8Array.from(start), chunks: resumed, taken: () => size };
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
