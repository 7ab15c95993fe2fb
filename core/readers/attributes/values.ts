import { isMissing } from "../../table/sample.ts";
import type { InputCode } from "../../text/errors.ts";
import { type Phrase, phrase } from "../../text/message.ts";
import { quoted } from "../../text/wording.ts";
import type { Cells } from "./cells.ts";

const BLANK = /^(?:[?.\-–—]|--|<na>|nat|na|n\.a\.|n\/a|nan|null)$/i;
const LONGEST_BLANK = 7;

/** The filled cells of one column. Work on texts is done once for each distinct one. */
export class Values {
  readonly nodes: Int32Array;
  /** Each cell's number, or NaN for a text. */
  readonly numbers: Float64Array;
  /** Each cell's place in `texts`, or −1 for a number. */
  readonly codes: Int32Array;
  /** The distinct texts, as they first occur, and how many cells hold each. */
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  /** The texts that stand for a missing value, and how many cells hold each. */
  readonly missing: [text: string, count: number][] = [];
  readonly #cells: Cells;
  readonly #places: Int32Array;

  /**
   * Gathers the cells at these places and a 0 for each of `zeros`, less those that stand for a missing value. `table`
   * has a zero for each of the cells' words, and is left so.
   */
  constructor(readonly name: string, cells: Cells, places: Int32Array, zeros: Int32Array, table: Int32Array) {
    const { wordCodes, words } = cells, { texts, counts, missing } = this;
    const size = places.length + zeros.length, seen: number[] = [];
    const nodes = new Int32Array(size), numbers = new Float64Array(size), codes = new Int32Array(size).fill(-1);
    const kept = new Int32Array(places.length);
    let count = 0;
    for (let at = 0; at < places.length; at++) {
      const place = places[at], word = wordCodes ? wordCodes[place] : 0;
      if (word > 0 && table[word] === 0) {
        seen.push(word);
        // The table holds a place from 1: in `texts` or, negated, in `missing`.
        if (isBlank(words[word])) table[word] = -missing.push([words[word], 0]);
        else {
          table[word] = texts.push(words[word]);
          counts.push(0);
        }
      }
      if (table[word] < 0) {
        missing[-1 - table[word]][1]++;
        continue;
      }
      codes[count] = table[word] - 1;
      if (word > 0) counts[codes[count]]++;
      numbers[count] = word > 0 ? NaN : cells.numbers ? cells.numbers[place] : 1;
      nodes[count] = cells.nodes[place];
      kept[count++] = place;
    }
    for (const word of seen) table[word] = 0;
    nodes.set(zeros, count);
    count += zeros.length;
    this.nodes = nodes.subarray(0, count);
    this.numbers = numbers.subarray(0, count);
    this.codes = codes.subarray(0, count);
    this.#cells = cells;
    this.#places = kept;
  }

  /** Each cell as a number, where `parsed` has one for each text. */
  withTextsAs(parsed: readonly number[]): Float64Array {
    const { codes } = this, numbers = parsed.length > 0 ? this.numbers.slice() : this.numbers;
    for (let at = 0; parsed.length > 0 && at < codes.length; at++) if (codes[at] >= 0) numbers[at] = parsed[codes[at]];
    return numbers;
  }

  /** Each cell as its place among distinct texts, which include those of the numbers. */
  asTexts(): { codes: Int32Array; texts: string[] } {
    const { numbers } = this, codes = this.codes.slice(), texts = [...this.texts], known = new Map<number, number>();
    for (let at = 0; at < codes.length; at++) {
      if (codes[at] >= 0) continue;
      if (!known.has(numbers[at])) known.set(numbers[at], texts.push(`${numbers[at]}`) - 1);
      codes[at] = known.get(numbers[at])!;
    }
    return { codes, texts };
  }

  lineOf(cell: number): number {
    return this.#cells.lineOf(this.#places[cell]);
  }

  /** An error about the first cell that holds the text at this place. */
  textError(code: InputCode, text: number, problem: Phrase): Error {
    const cell = `${quoted(this.texts[text])} in column ${quoted(this.name)}`;
    return this.#cells.file.error(code, phrase`${cell} ${problem}`, this.lineOf(this.codes.indexOf(text)));
  }
}

export function isBlank(text: string): boolean {
  return text.length <= LONGEST_BLANK && (BLANK.test(text) || isMissing(text));
}
