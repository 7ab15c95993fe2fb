import { LimitError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { grouped } from "../text/wording.ts";

const PAGE = 1 << 16;
const PAGES_PER_MB = 16;
/** Growing the memory interrupts every thread, so it is done in steps of at least this size. */
const LEAST_GROWTH = 16 * PAGE;
/** SIMD loads and stores may run this far past an array's end. */
const SPARE = 16;

/** The kinds of array that kernels take. */
export type Vector = Uint8Array | Int32Array | BigInt64Array | Float32Array | Float64Array;

export interface VectorType<T extends Vector> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
  prototype: T;
  BYTES_PER_ELEMENT: number;
}

/** Free bytes. Those from `untouched` on have never been handed out, so they are zero. */
type Span = Record<"start" | "end" | "untouched", number>;

/**
 * Hands out typed arrays that lie in one shared WASM memory. They stay valid when it grows, and an array's `byteOffset`
 * is the pointer that a kernel gets.
 */
export class Heap {
  readonly memory: WebAssembly.Memory;
  readonly #megabytes: number;
  /** In address order. */
  readonly #free: Span[] = [];
  readonly #ends = new Map<number, number>();

  constructor(megabytes: number) {
    this.#megabytes = megabytes;
    // The first page stays unused, so that address 0 can stand for an absent array. The last would overflow a pointer.
    const maximum = Math.min(megabytes * PAGES_PER_MB, 65535);
    this.memory = this.#orRefuse(() => new WebAssembly.Memory({ initial: 1, maximum, shared: true }));
  }

  /** A new array. Unless it is `zeroed` its content is arbitrary, and pages that are never written cost nothing. */
  allocate<T extends Vector>(type: VectorType<T>, length: number, zeroed: boolean): T {
    const bytes = Math.ceil((length * type.BYTES_PER_ELEMENT + SPARE) / 16) * 16;
    const span = this.#free.find(({ start, end }) => end - start >= bytes) ?? this.#grow(bytes);
    const { start, untouched } = span, buffer = this.memory.buffer;
    span.start += bytes;
    span.untouched = Math.max(untouched, span.start);
    if (span.start === span.end) this.#free.splice(this.#free.indexOf(span), 1);
    this.#ends.set(start, start + bytes);
    if (zeroed && untouched > start) new Int32Array(buffer, start, Math.min(bytes, untouched - start) / 4).fill(0);
    return new type(buffer, start, length);
  }

  release({ byteOffset: start, buffer }: Vector): void {
    if (!(buffer instanceof ArrayBuffer)) this.#releaseAt(start);
  }

  /** Returns a function that releases every array that is allocated from now on. */
  checkpoint(): () => void {
    const older = new Set(this.#ends.keys());
    return () => this.#ends.forEach((_, start) => older.has(start) || this.#releaseAt(start));
  }

  exhausted(): LimitError {
    const cause = `The job ran out of memory, with at most ${grouped(this.#megabytes)} MB allowed.`;
    const raise = phrase`Raise ${option("maxMemory")} if it is under 4096`;
    const lower = phrase`use fewer ${option("threads")} if there are several`;
    return new LimitError("too-much-memory", phrase`${cause} ${raise}, ${lower}, or fit a part of the graph.`);
  }

  #releaseAt(start: number): void {
    const end = this.#ends.get(start);
    if (end === undefined) throw new Error("An array was released twice.");
    this.#ends.delete(start);
    this.#insert({ start, end, untouched: end });
  }

  #grow(bytes: number): Span {
    const pages = Math.ceil(Math.max(bytes, LEAST_GROWTH) / PAGE);
    const start = this.#orRefuse(() => this.memory.grow(pages)) * PAGE;
    return this.#insert({ start, end: start + pages * PAGE, untouched: start });
  }

  #insert(span: Span): Span {
    const free = this.#free;
    let at = free.findLastIndex(({ start }) => start < span.start) + 1;
    if (free[at]?.start === span.end) span = { ...free.splice(at, 1)[0], start: span.start };
    if (free[at - 1]?.end === span.start) {
      const [before] = free.splice(--at, 1);
      const untouched = span.untouched > span.start ? span.untouched : before.untouched;
      span = { start: before.start, end: span.end, untouched };
    }
    free.splice(at, 0, span);
    return span;
  }

  #orRefuse<T>(reserve: () => T): T {
    try {
      return reserve();
    } catch (error) {
      throw error instanceof RangeError ? this.exhausted() : error;
    }
  }
}
