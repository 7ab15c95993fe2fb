import { GrowingArray } from "../../collections/growing_array.ts";
import type { IdTable } from "../../graph/id_table.ts";
import { PackedCommunity, replaceDeep } from "../../result/packed_community.ts";
import { IdPool, PackedIds } from "../../result/packed_lists.ts";
import { type Abridger, isRecord } from "../../text/json.ts";
import { flat } from "../../text/text_file.ts";

const QUOTE = 34, COMMA = 44, POINT = 46, ZERO = 48, BACKSLASH = 92, CLOSE_BRACKET = 93;
/** The start of a list of ids, of amounts or of counts. The quote before its name cannot be inside a text. */
const OPENING = /[,{\s]"(?:(members|nodes)|(strengths|weights)|sources|targets)": ?\[/g;
/** What is then left of the usual community. */
const COMMUNITY =
  /\{"id":[1-9]\d*,"level":[1-9],(?:"parent":[1-9]\d*,)?"kind":"\w+","members":-[1-9]\d+ ,"strengths":-[1-9]\d+ \}/;
/** Items of a list, a line each. They are packed at once, so that their text and what it is parsed to die young. */
const COMMUNITIES = new RegExp(`(?:,\\n +${COMMUNITY.source})+`, "g");
/** A community's commas and colons, which count towards the limit on values. */
const COMMUNITY_ITEMS = 11;
/** So much of a piece's end waits for the next piece. It is room for an opening or, as a rule, for an item. */
const MARGIN = 1024;
/** A number of up to so many digits is exact, and so is its quotient by a power of ten. */
const EXACT_DIGITS = 15, POWERS = Array.from({ length: EXACT_DIGITS }, (_, power) => Number(`1e${power}`));
/** The numbers from this one on stand for what was taken out. No file can know it, and no result depends on it. */
const FIRST_MARK = -Math.floor(1e14 * (2 + 7 * Math.random()));
/** Further lists stay in the text, where they count towards the limit on objects and lists. */
const MOST_MARKS = 2 ** 22;

type Fields = Record<string, unknown>;

/** A list, as a part of the column that has all items of its kind. */
interface Span {
  column: GrowingArray;
  start: number;
  length: number;
}

/**
 * Takes the lists and communities out of a saved result's text as it comes, and packs them. Only items as we write them
 * are taken: a list with a blank, an escape or a fault in it stays in the text.
 */
export class ListPacker implements Abridger {
  readonly #pool = new IdPool();
  readonly #codes = new GrowingArray(new Int32Array(0));
  readonly #amounts = new GrowingArray(new Float64Array(0));
  readonly #counts = new GrowingArray(new Int32Array(0));
  /** What each mark stands for, until a community claims it. */
  readonly #marked: (Span | object[] | undefined)[] = [];
  /** The places in that which are free again. */
  readonly #claimed: number[] = [];
  #open?: Span;
  #held = "";
  #fields = 0;

  get count(): number {
    return this.#codes.length + this.#amounts.length + this.#counts.length + this.#fields;
  }

  abridge(piece: string, isLast: boolean): string {
    const text = [this.#held, piece].join(""), end = isLast ? text.length : text.length - MARGIN, kept: string[] = [];
    let at = 0;
    while (at < end || (isLast && this.#open)) {
      at = this.#open ? this.#pastItems(text, at, end, isLast, kept) : this.#pastOpening(text, at, end, kept);
    }
    this.#held = text.slice(at);
    return flat(kept.join("").replace(COMMUNITIES, (lines) => this.#takeRun(lines)));
  }

  restore(root: object): void {
    this.#pool.number(this.#codes.used);
    this.#pool.amounts = this.#amounts.items;
    replaceDeep(root, this.#restored);
  }

  /** What takes the place of a parsed value, if anything does. */
  readonly #restored = (value: unknown): object | undefined => {
    if (value instanceof PackedCommunity) return value;
    if (isRecord(value)) return this.#community(value);
    if (Array.isArray(value) && value.some((item) => this.#markedBy(item))) {
      // Only runs of communities are items of a list.
      const items = value.flatMap((item) => this.#markedBy(item) ?? [item]);
      replaceDeep(items, this.#restored);
      return items;
    }
    const list = this.#markedBy(value) as Span | undefined;
    if (!list) return;
    const { column, start, length } = list;
    return column === this.#codes
      ? new PackedIds(this.#pool, start, length)
      : column.items.subarray(start, start + length);
  };

  /** Returns the text that stands for these lines of communities, which has as many lines. */
  #takeRun(lines: string): string {
    const run = JSON.parse(`[${lines.slice(1)}]`).map((fields: Fields) => this.#community(fields) ?? fields);
    this.#fields += COMMUNITY_ITEMS * run.length;
    return `,\n${this.#mark(run)}${"\n".repeat(run.length - 1)}`;
  }

  /** A community of these fields, if its members and as many strengths were taken out. */
  #community(fields: Fields): PackedCommunity | undefined {
    const [ids, amounts] = [fields.members, fields.strengths].map((mark) => this.#markedBy(mark) as Span | undefined);
    if (ids?.column !== this.#codes || amounts?.column !== this.#amounts || ids.length !== amounts.length) return;
    // Fields of a later release may have lists of their own, or any names.
    let marks = 0;
    replaceDeep(fields, (value) => void (this.#markedBy(value) && marks++));
    if (marks > 2 || Object.keys(fields).some((name) => name in PackedCommunity.prototype)) return;
    this.#claim(fields.members);
    this.#claim(fields.strengths);
    return new PackedCommunity(fields, new PackedIds(this.#pool, ids.start, ids.length), amounts.start);
  }

  /** The text that stands for what was taken out. */
  #mark(taken: Span | object[]): string {
    const place = this.#claimed.pop() ?? this.#marked.length;
    this.#marked[place] = taken;
    return `${FIRST_MARK + place} `;
  }

  #markedBy(value: unknown): Span | object[] | undefined {
    return typeof value === "number" && value < 0 ? this.#marked[value - FIRST_MARK] : undefined;
  }

  #claim(mark: unknown): void {
    this.#marked[mark as number - FIRST_MARK] = undefined;
    this.#claimed.push(mark as number - FIRST_MARK);
  }

  #pastOpening(text: string, from: number, end: number, kept: string[]): number {
    OPENING.lastIndex = from;
    const found = this.#marked.length < MOST_MARKS && OPENING.exec(text);
    kept.push(text.slice(from, found ? OPENING.lastIndex - 1 : end));
    if (!found) return end;
    const column = found[1] ? this.#codes : found[2] ? this.#amounts : this.#counts;
    this.#open = { column, start: column.length, length: 0 };
    return OPENING.lastIndex;
  }

  /** Takes the open list's items that start before `end`. */
  #pastItems(text: string, from: number, end: number, isLast: boolean, kept: string[]): number {
    const list = this.#open!, { column } = list, isOfIds = column === this.#codes;
    column.reserve(text.length - from);
    let at = from, following = COMMA;
    while (at < end && following === COMMA) {
      const stop = isOfIds ? takeId(text, at, column, this.#pool.table) : takeNumber(text, at, column);
      following = stop > at ? text.charCodeAt(stop) : 0;
      if (following !== COMMA && following !== CLOSE_BRACKET) break;
      column.length++;
      at = stop + 1;
    }
    if (following === COMMA && !isLast) return at;
    list.length = column.length - list.start;
    kept.push(following === CLOSE_BRACKET ? this.#mark(list) : this.#giveBack(list));
    this.#open = undefined;
    return at;
  }

  /** Gives up a list, and returns the text that it had so far. */
  #giveBack({ column, start }: Span): string {
    const items = Array.from(column.items.subarray(start, column.length));
    const texts = column === this.#codes ? items.map((code) => `"${this.#pool.table.idOf(code)}"`) : items;
    column.length = start;
    return `[${[...texts, ""].join()}`;
  }
}

/** Puts the code of the id at `start` after a column's items, and returns where the id ends: at `start` if none is. */
function takeId(text: string, start: number, { items, length }: GrowingArray, table: IdTable): number {
  if (text.charCodeAt(start) !== QUOTE) return start;
  let at = start + 1;
  for (let code; at < text.length && (code = text.charCodeAt(at)) !== QUOTE; at++) {
    if (code < 32 || code === BACKSLASH) return start;
  }
  if (at === start + 1 || at + 1 >= text.length) return start;
  items[length] = table.code(text, start + 1, at);
  return at + 1;
}

/** The same for a number without sign or exponent, which the column can hold. */
function takeNumber(text: string, start: number, { items, length }: GrowingArray): number {
  let at = start, point = -1, value = 0;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code - ZERO) >>> 0 < 10) value = 10 * value + (code - ZERO);
    else if (code === POINT && point < 0) point = at;
    else break;
  }
  const wholeDigits = (point < 0 ? at : point) - start;
  if (wholeDigits === 0 || point === at - 1 || (wholeDigits > 1 && text.charCodeAt(start) === ZERO)) return start;
  if (at - start > EXACT_DIGITS) value = Number(text.slice(start, at));
  else if (point >= 0) value /= POWERS[at - point - 1];
  items[length] = value;
  return items[length] === value && value < Infinity ? at : start;
}
