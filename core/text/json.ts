import { DEEPEST_NESTING, MOST_JSON_CONTAINERS } from "../options/limits.ts";
import type { InputError } from "./errors.ts";
import { FragmentJoiner, seamOf } from "./json_fragments.ts";
import { flat, lineBreaksIn, type TextFile } from "./text_file.ts";
import { grouped, printable } from "./wording.ts";

const QUOTE = 34, COMMA = 44, POINT = 46, SLASH = 47, COLON = 58, BACKSLASH = 92, BACKTICK = 96;
/** `| 32` turns a square bracket's code into that of its brace. */
const OPEN_BRACKET = 91, OPEN_BRACE = 123, CLOSE_BRACE = 125;
/** What people add who type or paste JSON: comments, Markdown's fence, and a comma before a closing bracket. */
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|```\w*/y, CLOSES = /\s*(?:[\]}]|$)/y;
/** Values that `JSON.parse` would round or refuse: whole numbers past 2⁵³, and what Python writes for floats. */
const UNFIT = /-?(?:\d{16,}(?![\d.eE])|Infinity)|NaN/y;
/** Where a saved result has the ends of its edges. */
const SAVED_ENDS = /^network (?:sources|targets)$/;
/** The text is gone through so many characters at a time, and one fragment ends in each. */
const WINDOW = 1 << 15;
/** The last few wait for the next window, so that what looks a little ahead need not ask whether the text ends. */
const MARGIN = 16;

/** A file is read only once, and what one reader does not recognise may be offered to another. */
const PARSED = new WeakMap<TextFile, unknown>();

/** A file's JSON. Long whole numbers, NaN and Infinity become texts, and several values in a row a list of them. */
export async function readJson(file: TextFile): Promise<unknown> {
  if (PARSED.has(file)) return PARSED.get(file);
  const parser = new JsonParser(file);
  let held = "", wanted = WINDOW;
  for await (const piece of file.document("JSON")) {
    if ((held += piece).length < wanted) continue;
    held = parser.take(flat(held), false);
    // What is left is the start of one long token. It is looked at again only once it has doubled.
    wanted = Math.max(WINDOW, 2 * held.length);
  }
  parser.take(flat(held), true);
  PARSED.set(file, parser.value);
  return parser.value;
}

/** Checks the limits, makes the text one that `JSON.parse` takes without loss, and hands that over in fragments. */
class JsonParser {
  readonly #joiner = new FragmentJoiner((keys) => this.#unseen.length === 0 && SAVED_ENDS.test(keys.join(" ")));
  /** The fragment so far, and the line on which it starts. */
  #fragment = "";
  #line = 1;
  /** The window, and how much of it is in the fragment. */
  #text = "";
  #copied = 0;
  #mayCut = false;
  #isLast = false;
  /** A saved result has both these fields. Its ids are texts, so its long numbers are amounts. */
  #unseen = ['"formatVersion"', '"unassigned"'];
  /** By depth: the fields of the open object so far, or −1 in a list. That with one for each node is the largest. */
  readonly #fields = new Int32Array(DEEPEST_NESTING + 1);
  #depth = 0;
  #previous = 0;
  #containers = 0;
  #outermost = 0;
  #items = 0;

  constructor(readonly file: TextFile) {}

  get value(): unknown {
    return this.#outermost > 1 ? this.#joiner.values : this.#joiner.values[0];
  }

  /** Returns the end of the window that cannot be taken without what follows. */
  take(text: string, isLast: boolean): string {
    this.#text = text;
    this.#copied = 0;
    this.#isLast = isLast;
    this.#mayCut = this.#fragment !== "";
    this.#unseen = this.#unseen.filter((name) => !text.includes(name));
    const end = this.#scan(text, isLast ? text.length : text.length - MARGIN);
    this.#insert(end, "");
    if (isLast) this.#parse(true);
    return text.slice(end);
  }

  #scan(text: string, end: number): number {
    for (let at = 0, next = 0;; at = next) {
      if (at >= end) return at;
      const code = text.charCodeAt(at);
      next = at + 1;
      if (code <= 32) continue;
      if (code === QUOTE) next = pastString(text, next);
      else if (code === COMMA) next = this.#pastComma(at);
      else if ((code | 32) === OPEN_BRACE) this.#enter(at, code);
      else if ((code | 32) === CLOSE_BRACE) this.#depth--;
      else if (code === COLON) this.#countField(at);
      else if (code !== SLASH && code !== BACKTICK) next = this.#pastWord(at, code);
      else if (COMMENT.lastIndex = at, COMMENT.test(text)) {
        next = COMMENT.lastIndex;
        if (next === text.length && !this.#isLast) return at;
        this.#blank(at, next);
        continue;
      }
      if (next >= text.length && !this.#isLast) return at;
      this.#previous = code;
    }
  }

  #pastComma(at: number): number {
    const text = this.#text, following = text.charCodeAt(at + 1);
    const isSpare = following !== QUOTE && !isDigit(following) && (CLOSES.lastIndex = at + 1, CLOSES.test(text));
    if (isSpare && CLOSES.lastIndex === text.length && !this.#isLast) return text.length;
    this.#countItem(at);
    if (isSpare && /[\]}]/.test(text[CLOSES.lastIndex - 1])) this.#blank(at, at + 1);
    else if (this.#mayCut) this.#cut(at);
    return at + 1;
  }

  /** Where a number or another word may end. One that is unfit is put in quotes. */
  #pastWord(start: number, code: number): number {
    const text = this.#text, previous = this.#previous;
    let end = start + 1;
    while (end < text.length && (isDigit(text.charCodeAt(end)) || text.charCodeAt(end) === POINT)) end++;
    const mayBeUnfit = end - start > 15 || (end === start + 1 && !isDigit(code));
    if (!mayBeUnfit || this.#unseen.length === 0) return end;
    if (previous !== COMMA && previous !== COLON && previous !== OPEN_BRACKET) return end;
    UNFIT.lastIndex = start;
    if (!UNFIT.test(text)) return end;
    // Only the rest of the file shows that it is no saved result.
    if (!this.#isLast) return text.length;
    this.#insert(start, '"');
    this.#insert(UNFIT.lastIndex, '"');
    return UNFIT.lastIndex;
  }

  #enter(at: number, code: number): void {
    if (this.#depth++ === 0 && this.#outermost++ > 0 && this.#previous !== COMMA) this.#insert(at, ",");
    if (this.#depth > DEEPEST_NESTING) throw this.#tooLarge(`brackets lie over ${DEEPEST_NESTING} deep`, at);
    if (++this.#containers > MOST_JSON_CONTAINERS) {
      throw this.#tooLarge(`there are over ${grouped(MOST_JSON_CONTAINERS)} objects and lists`, at);
    }
    this.#fields[this.#depth] = code === OPEN_BRACKET ? -1 : 0;
  }

  #countField(at: number): void {
    const most = this.file.limits.nodes;
    this.#countItem(at);
    if (++this.#fields[this.#depth] > most) throw this.#tooLarge(`an object has over ${grouped(most)} fields`, at);
  }

  #countItem(at: number): void {
    const most = this.file.limits.values;
    if (++this.#items > most) throw this.#tooLarge(`there are over ${grouped(most)} names and values`, at);
  }

  #insert(at: number, addition: string): void {
    this.#fragment += this.#text.slice(this.#copied, at) + addition;
    this.#copied = at;
  }

  #blank(start: number, end: number): void {
    this.#insert(start, this.#text.slice(start, end).replace(/[^\r\n]+/g, " "));
    this.#copied = end;
  }

  #cut(at: number): void {
    if (this.#depth <= 0) return;
    const { end, start } = seamOf(Array.from(this.#fields.subarray(1, this.#depth + 1), (fields) => fields < 0));
    this.#insert(at, end);
    this.#parse(false);
    this.#line += lineBreaksIn(this.#fragment);
    this.#fragment = start;
    this.#mayCut = false;
  }

  #parse(isLast: boolean): void {
    const isList = this.#outermost > 1, text = isList ? `[${this.#fragment}]` : this.#fragment;
    let parsed;
    try {
      parsed = JSON.parse(text);
    } catch (error) {
      throw this.#damaged(text, (error as Error).message);
    }
    this.#joiner.add(isList ? parsed : [parsed], isLast);
  }

  #damaged(text: string, message: string): InputError {
    // V8 gives a position, or else quotes ten characters either side of the fault.
    const cited = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid/s.exec(message);
    const position = cited
      ? text.indexOf(cited[2]) + (cited[1] ? 10 : 0)
      : Number(/position (\d+)/.exec(message)?.[1] ?? text.length);
    const cause = message.replace(/, (?:\.\.\.)?".*| (?:in JSON )?at position.*/s, "");
    const fault = printable(cause[0].toLowerCase() + cause.slice(1), 100);
    const isCut = position >= text.trimEnd().length, line = this.#line + lineBreaksIn(text, position);
    const remedy = isCut ? "Check that the file was copied whole." : "Correct it, or export the file again.";
    return this.file.error("bad-syntax", `the JSON is cut off or damaged (${fault}). ${remedy}`, line);
  }

  #tooLarge(problem: string, at: number): InputError {
    const line = this.#line + lineBreaksIn(this.#fragment + this.#text.slice(this.#copied, at));
    return this.file.tooLarge(`${problem}. Give the graph as an edge list.`, line);
  }
}

/** Where a string whose content starts at `at` ends, or else the text. */
function pastString(text: string, at: number): number {
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH) at++;
  }
  return text.length;
}

function isDigit(code: number): boolean {
  return (code - 48) >>> 0 < 10;
}

/** Whether a JSON value is an object, and no list. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
