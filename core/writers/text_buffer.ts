import { enlarged } from "../collections/buffers.ts";
import { PIECE_LENGTH } from "./pieces.ts";

const COMMA = 44, POINT = 46, ZERO = 48;
/** No number takes more characters. */
const LONGEST_NUMBER = 32;
const encoder = new TextEncoder(), decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Puts long text together from short texts and numbers. As bytes, that is several times as quick and leaves no garbage. */
export class TextBuffer {
  #bytes: Uint8Array = new Uint8Array(2 * PIECE_LENGTH);
  #length = 0;

  /** In bytes. */
  get length(): number {
    return this.#length;
  }

  /** Whether it is time to `take` a piece. */
  get isFull(): boolean {
    return this.#length >= PIECE_LENGTH;
  }

  /** All that was added since the last call. */
  take(): string {
    const text = decoder.decode(this.#bytes.subarray(0, this.#length));
    this.#length = 0;
    return text;
  }

  /** Adds a text that is well formed. */
  text(text: string): this {
    if (!this.textOf(text, ASCII)) {
      this.#length += encoder.encodeInto(text, this.#bytes.subarray(this.#length)).written;
    }
    return this;
  }

  /** Adds a text if all its characters are in a set from `asciiSet`, and tells whether they were. */
  textOf(text: string, set: Uint8Array): boolean {
    const { length } = text, bytes = this.#roomFor(3 * length), start = this.#length;
    for (let at = 0; at < length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127 || set[code] === 0) return false;
      bytes[start + at] = code;
    }
    this.#length = start + length;
    return true;
  }

  comma(): this {
    this.#roomFor(1)[this.#length++] = COMMA;
    return this;
  }

  /** Adds once more what was added between these lengths. */
  again(start: number, end: number): void {
    const bytes = this.#roomFor(end - start), shift = this.#length - start;
    for (let at = start; at < end; at++) bytes[at + shift] = bytes[at];
    this.#length = end + shift;
  }

  /** Adds a number as `String` prints it. Ids, counts and strengths are printed here, which takes a tenth as long. */
  number(number: number): this {
    const thousandths = Math.round(number * 1000);
    if (!(number >= 0 && number < 2 ** 31 && thousandths / 1000 === number)) return this.text(`${number}`);
    const bytes = this.#roomFor(LONGEST_NUMBER), whole = number | 0;
    let end = this.#length + 1;
    for (let power = 10; power <= whole; power *= 10) end++;
    for (let at = end, left = whole; at > this.#length; left = left / 10 | 0) bytes[--at] = ZERO + left % 10;
    bytes[end] = POINT;
    let fraction = thousandths - 1000 * whole | 0;
    if (fraction > 0) end++;
    for (; fraction > 0; fraction = fraction % 100 * 10) bytes[end++] = ZERO + (fraction / 100 | 0);
    this.#length = end;
    return this;
  }

  #roomFor(count: number): Uint8Array {
    const needed = this.#length + count;
    return needed <= this.#bytes.length ? this.#bytes : this.#bytes = enlarged(this.#bytes, 2 * needed);
  }
}

/** By code, 1 for each ASCII character that the pattern matches. */
export function asciiSet(pattern: RegExp): Uint8Array {
  return new Uint8Array(128).map((_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const ASCII = new Uint8Array(128).fill(1);
