import { quoted } from "../../text/wording.ts";
import { MISSING_VALUE, NO_VALUE } from "../../table/sample.ts";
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
    const { wordCodes, words } = cells,
      { texts, counts } = this,
      size = places.length + zeros.length,
      seen: number[] = [];
    const nodes = new Int32Array(size), numbers = new Float64Array(size), codes = new Int32Array(size).fill(-1);
    const kept = new Int32Array(places.length);
    let count = 0;
    for (let at = 0; at < places.length; at++) {
      const place = places[at], word = wordCodes ? wordCodes[place] : 0;
      if (word > 0 && table[word] === 0) {
        seen.push(word);
        table[word] = isBlank(words[word])
          ? -this.missing.push([words[word], 0])
          : (counts.push(0), texts.push(words[word]));
      }
      if (table[word] < 0) {
        this.missing[-1 - table[word]][1]++;
        continue;
      }
      if (word > 0) counts[codes[count] = table[word] - 1]++;
      numbers[count] = word > 0 ? NaN : cells.numbers ? cells.numbers[place] : 1;
      nodes[count] = cells.nodes[place];
      kept[count++] = place;
    }
    for (const word of seen) table[word] = 0;
    nodes.set(zeros, count);
    count += zeros.length;
    [this.nodes, this.numbers, this.codes] = [
      nodes.subarray(0, count),
      numbers.subarray(0, count),
      codes.subarray(0, count),
    ];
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

  /** An error about the first cell that holds one of the texts. */
  textError(code: number, problem: string): Error {
    return this.error(
      this.codes.indexOf(code),
      `${quoted(this.texts[code])} in column ${quoted(this.name)} ${problem}`,
    );
  }

  error(cell: number, problem: string): Error {
    return this.#cells.file.error(problem, this.lineOf(cell));
  }
}

function isBlank(text: string): boolean {
  return text.length <= LONGEST_BLANK && (BLANK.test(text) || MISSING_VALUE.test(text) || NO_VALUE.test(text));
}
