// Tells a table's data from what people and programs write among it: comments, repeated headers, units, totals and notes.
import { isNumber } from "../text/numbers.ts";
import type { Expectation, Top } from "./heading.ts";
import type { Row } from "./row.ts";
import { columnOf, commentMark, isNumeric, type SampleRow, unmarked } from "./sample.ts";
import { WordFilter } from "./word_filter.ts";

/** What starts a spreadsheet's last rows. */
const TOTAL_WORDS = ("total,totals,grand total,subtotal,sum,overall,average,mean,count,summe,gesamt,insgesamt," +
  "gesamtergebnis,totale,totaal,suma,somme,total general,total général,итого,合计,总计,合計").split(",");
export const TOTAL: RegExp = new RegExp(`^(?:${TOTAL_WORDS.join("|")}):?$`, "i");
/** What stands beside such a word, in the place of a second node. */
const BESIDE_TOTAL = /^(?:|[-–*]+|\(?all\)?|alle)$/i;
/** A footnote, or the count of rows that a database's shell or pandas prints. */
const NOTE = /^(?:\*+ ?\p{L}|(?:sources?|notes?|quelle|n\.?b\.?): |[([]?\d+ rows?\b)/iu;
const TAG = /^[#%][^\s#%]/;

/** A rule counts as a `header`. `doubtful` is a word such as "total" that may be an id. It is one if data follows it. */
type Aside = "comment" | "header" | "total" | "doubtful";

/** Whether a row of a sample may be no data, and so had better not count as evidence of what its columns hold. */
export function mayBeAside({ cells, mark }: SampleRow, names?: string[]): boolean {
  const first = cells.find(Boolean)!;
  return mark === "loose" || mark === "rule" || (TOTAL.test(first) && first !== first.toLowerCase()) ||
    NOTE.test(cells.length > 2 ? first : cells.join(" ")) || cells.every((cell, at) => cell === names?.[at]);
}

export class Asides {
  /** The words that may start a row that is no data. */
  readonly words: WordFilter;
  readonly #ids: Set<string>;
  readonly #idsAreNumbers: boolean;
  readonly #tagsAreIds: boolean;
  readonly #taggedRows: number;
  readonly #firstPlainLine: number;

  /** `keys` are the columns that hold ids, and `body` the sample's rows of data. */
  constructor(readonly top: Top, body: SampleRow[], readonly keys: number[], readonly expected: Expectation) {
    const plain = unmarked(body), ids = keys.flatMap((key) => columnOf(plain, key));
    const tagged = body.filter(({ mark, cells }) => mark && (cells.length === top.width || expected.isRagged));
    this.words = new WordFilter([...TOTAL_WORDS.flatMap((word) => [word, `${word}:`]), top.names?.[keys[0]] ?? ""]);
    this.#ids = new Set(ids);
    this.#idsAreNumbers = isNumeric(columnOf(plain, keys[0]));
    this.#tagsAreIds = [...plain, ...tagged].some(({ cells }) => cells.some((cell, at) => at > 0 && TAG.test(cell)));
    this.#taggedRows = tagged.length;
    this.#firstPlainLine = plain[0]?.line ?? 0;
  }

  /** What a row is, unless it is data. Most rows are passed without making a string. */
  kindOf(row: Row, isSpaced: boolean): Aside | undefined {
    const mark = commentMark(row), { keys, top: { width } } = this, key = keys[0];
    if (mark === "rule") return "header";
    if (mark) return this.#startsWithId(row, mark === "loose", isSpaced) ? undefined : "comment";
    const isPlain = row.width > 1 && !row.isEmpty(key) && !row.isEmpty(keys.at(-1)!) &&
      !this.words.mayHold(row.text, row.start(key), row.end(key)) && row.text[row.start(0)] !== "(" &&
      row.line !== this.#firstPlainLine;
    if (isPlain || (width === 1 && row.line !== this.#firstPlainLine && !TOTAL.test(row.cell(0)))) return;
    return this.#kindOfUnusual(row, row.cells());
  }

  #kindOfUnusual(row: Row, cells: string[]): Aside | undefined {
    const { keys, top: { names, width }, expected: { isNode } } = this, ids = keys.map((key) => row.cell(key));
    // Files that were joined end to end repeat their header.
    if (names && cells.every((cell, at) => cell === names[at]) && cells.length === width) return "header";
    if (ids.some((id) => isNode?.(id))) return;
    const isBlank = ids.every((id) => id === "" || id === "-"), label = ids[0] || cells.find(Boolean)!;
    if (isBlank && names && row.line === this.#firstPlainLine && !cells.some(isNumber)) return "total";
    const isNote = (cells.length === 1 && this.#idsAreNumbers && label.includes(" ")) ||
      (cells.length < 3 && NOTE.test(cells.join(" ")) && !this.#ids.has(cells[1]));
    if (isNote) return "total";
    const isBeside = (id: string) => BESIDE_TOTAL.test(id) || TOTAL.test(id) || isNumber(id);
    const isSummed = (cell: string) => cell === label || isNumber(cell) || isBeside(cell);
    if (!this.#idsAreNumbers && !(keys.length > 1 ? ids.slice(1).every(isBeside) : cells.every(isSummed))) return;
    if (!TOTAL.test(label)) {
      return ids[1] === "" && / total$/i.test(label) && cells.some(isNumber) ? "total" : undefined;
    }
    return label === label.toLowerCase() && !this.#idsAreNumbers && !isBlank ? "doubtful" : "total";
  }

  /** Whether a row that starts as a comment does is data all the same, as `#tag,user` and `# of units,Bob` are. */
  #startsWithId(row: Row, isLoose: boolean, isSpaced: boolean): boolean {
    const { keys, top: { names, width }, expected: { isNode, isRagged } } = this, first = row.cell(0);
    if (isNode?.(first)) return true;
    const fits = row.width === width || (row.width < width && row.width > 1 && names !== undefined);
    if (isLoose ? isSpaced || !fits : (!fits && !isRagged) || row.width <= Math.max(...keys)) return false;
    if (!isLoose && this.#tagsAreIds) return true;
    // A row that was commented out.
    const isNumbered = keys[0] === 0 && this.#idsAreNumbers;
    if (isNumbered || this.#ids.has(first.replace(/^[#%/]+\s*/, "")) || (isRagged && isSpaced)) return false;
    if (keys.some((key) => key > 0 && this.#ids.has(row.cell(key)))) return true;
    // In a sentence, a space follows each comma.
    if (isLoose) return names !== undefined && row.text[row.start(1) - 1] !== " ";
    return row.line > this.#firstPlainLine || names !== undefined || this.#taggedRows > 1;
  }
}
