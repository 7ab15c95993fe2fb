import { enlarged } from "../collections/buffers.ts";
import { PIECE_LENGTH } from "./pieces.ts";

const POINT = 46, ZERO = 48;
/** No number takes more characters. */
const LONGEST_NUMBER = 32;
const encoder = new TextEncoder(), decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Puts long text together from short texts and numbers. As bytes, that is several times as quick and leaves no garbage.
 */
export class TextBuffer {
  #bytes: Uint8Array = new Uint8Array(2 * PIECE_LENGTH);
  #view = new DataView(this.#bytes.buffer);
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

  /** The pieces of all that `add` adds for the items below `count`. */
  *piecesOf(count: number, add: (item: number) => void): Generator<string> {
    const fill = (item: number) => {
      while (item < count && !this.isFull) add(item++);
      return item;
    };
    for (let item = 0; item < count; yield this.take()) item = fill(item);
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

  /** Adds a text that is used often, four bytes at a time. */
  put({ words, length }: Literal): this {
    this.#roomFor(length + 3);
    const view = this.#view, start = this.#length;
    for (let word = 0; word < words.length; word++) view.setInt32(start + 4 * word, words[word], true);
    this.#length = start + length;
    return this;
  }

  /** Adds once more what was added between these lengths. */
  again(start: number, end: number): void {
    this.#roomFor(end - start + 3);
    const view = this.#view, shift = this.#length - start;
    for (let at = start; at < end; at += 4) view.setInt32(at + shift, view.getInt32(at, true), true);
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
    if (needed > this.#bytes.length) {
      this.#view = new DataView((this.#bytes = enlarged(this.#bytes, 2 * needed)).buffer);
    }
    return this.#bytes;
  }
}

export interface Literal {
  words: Int32Array;
  /** In bytes. */
  length: number;
}

/** A text as `put` takes it. */
export function literal(text: string): Literal {
  const bytes = new Uint8Array(3 * text.length + 4), { written } = encoder.encodeInto(text, bytes);
  const view = new DataView(bytes.buffer), words = new Int32Array(Math.ceil(written / 4));
  return { words: words.map((_, word) => view.getInt32(4 * word, true)), length: written };
}

/** By code, 1 for each ASCII character that the pattern matches. */
export function asciiSet(pattern: RegExp): Uint8Array {
  return new Uint8Array(128).map((_, code) => Number(pattern.test(String.fromCharCode(code))));
}

export const COMMA: Literal = literal(",");
const ASCII = new Uint8Array(128).fill(1);
