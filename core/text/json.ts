import { DEEPEST_NESTING, MOST_JSON_CONTAINERS } from "../options/limits.ts";
import { lineBreaksIn, type TextFile } from "./text_file.ts";
import { grouped, printable } from "./wording.ts";

const QUOTE = 34, COMMA = 44, SLASH = 47, COLON = 58, BACKSLASH = 92, BACKTICK = 96;
/** `| 32` turns a square bracket's code into that of its brace. */
const OPEN_BRACKET = 91, OPEN_BRACE = 123, CLOSE_BRACE = 125;
/** What people add who type or paste JSON: comments, Markdown's fence, and a comma before a closing bracket. */
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|```\w*/y, CLOSES = /\s*[\]}]/y;
/** Values that `JSON.parse` would round or refuse: whole numbers past 2⁵³, and what Python writes for floats. */
const UNFIT = /-?(?:\d{16,}(?![\d.eE])|Infinity)|NaN/y;

/** Takes values out of the text as it comes, so that they need not be parsed. Lines keep their numbers. */
export interface Abridger {
  /** How many it has taken. */
  readonly count: number;
  abridge(piece: string, isLast: boolean): string;
  /** Puts them into what the abridged text was parsed to. */
  restore(root: object): void;
}

/** A file is read only once, and what one reader does not recognise may be offered to another. */
const PARSED = new WeakMap<TextFile, unknown>();

/** A file's JSON. Long whole numbers, NaN and Infinity become texts, and several values in a row a list of them. */
export async function readJson(file: TextFile, abridger?: Abridger): Promise<unknown> {
  if (PARSED.has(file)) return PARSED.get(file);
  const text = abridger ? await abridged(file, abridger) : await file.whole("JSON");
  const root = parsed(file, prepared(file, text, abridger?.count ?? 0));
  abridger?.restore(root as object);
  PARSED.set(file, root);
  return root;
}

async function abridged(file: TextFile, abridger: Abridger): Promise<string> {
  const pieces = [];
  for await (const piece of file.document("JSON")) {
    pieces.push(abridger.abridge(piece, false));
    if (abridger.count > file.limits.values) throw tooLarge(file, tooManyValues(file), file.line);
  }
  pieces.push(abridger.abridge("", true));
  return pieces.join("");
}

function parsed(file: TextFile, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 gives a position, or else quotes ten characters either side of the fault.
    const { message } = error as Error, cited = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid/s.exec(message);
    const position = cited
      ? text.indexOf(cited[2]) + (cited[1] ? 10 : 0)
      : Number(/position (\d+)/.exec(message)?.[1] ?? text.length);
    const cause = message.replace(/, (?:\.\.\.)?".*| (?:in JSON )?at position.*/s, "");
    const fault = printable(cause[0].toLowerCase() + cause.slice(1), 100), line = 1 + lineBreaksIn(text, position);
    const isCut = position >= text.trimEnd().length;
    const remedy = isCut ? "Check that the file was copied whole." : "Correct it, or export the file again.";
    throw file.error("bad-syntax", `the JSON is cut off or damaged (${fault}). ${remedy}`, line);
  }
}

/** Checks the limits, and makes the text one that `JSON.parse` takes without loss. `items` were taken out of it. */
function prepared(file: TextFile, text: string, items: number): string {
  const pieces: string[] = [];
  // An object with a field for each node is the largest that a graph has.
  const { limits } = file, fields = new Int32Array(DEEPEST_NESTING + 1);
  const refuse = (problem: string, at: number) => tooLarge(file, problem, 1 + lineBreaksIn(text, at));
  let copied = 0, depth = 0, containers = 0, values = 0;
  const insert = (at: number, addition: string) => void pieces.push(text.slice(copied, copied = at), addition);
  const blank = (start: number, end: number) => {
    insert(start, text.slice(start, end).replace(/[^\r\n]+/g, " "));
    copied = end;
  };
  // A saved result has its ids as texts, so its long numbers are amounts.
  const mayHoldIds = !(text.includes('"formatVersion"') && text.includes('"unassigned"'));
  for (let at = 0, previous = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) continue;
    if ((code === SLASH || code === BACKTICK) && (COMMENT.lastIndex = at, COMMENT.test(text))) {
      blank(at, COMMENT.lastIndex);
      at = copied - 1;
      continue;
    }
    if ((code === COMMA || code === COLON) && ++items > limits.values) throw refuse(tooManyValues(file), at);
    if (code === COLON) {
      if (++fields[depth] > limits.nodes) throw refuse(`an object has over ${grouped(limits.nodes)} fields`, at);
    } else if (code === QUOTE) {
      for (let inner; ++at < text.length && (inner = text.charCodeAt(at)) !== QUOTE;) if (inner === BACKSLASH) at++;
    } else if ((code | 32) === OPEN_BRACE) {
      if (depth++ === 0 && values++ > 0 && previous !== COMMA) insert(at, ",");
      if (depth > DEEPEST_NESTING) throw refuse(`brackets lie over ${DEEPEST_NESTING} deep`, at);
      if (++containers > MOST_JSON_CONTAINERS) {
        throw refuse(`there are over ${grouped(MOST_JSON_CONTAINERS)} objects and lists`, at);
      }
      fields[depth] = 0;
    } else if ((code | 32) === CLOSE_BRACE) depth--;
    else if (code === COMMA && text.charCodeAt(at + 1) !== QUOTE && (CLOSES.lastIndex = at + 1, CLOSES.test(text))) {
      blank(at, at + 1);
    } else if (
      (previous === COMMA || previous === COLON || previous === OPEN_BRACKET) &&
      (code > 57 || isDigit(text.charCodeAt(at + 15)) || text.charCodeAt(at + 1) === 73)
    ) {
      UNFIT.lastIndex = at;
      if (mayHoldIds && UNFIT.test(text)) { for (const end of [at, UNFIT.lastIndex]) insert(end, '"'); }
    }
    previous = code;
  }
  if (pieces.length === 0 && values < 2) return text;
  const whole = pieces.join("") + text.slice(copied);
  return values > 1 ? `[${whole}]` : whole;
}

function tooManyValues({ limits }: TextFile): string {
  return `there are over ${grouped(limits.values)} names and values`;
}

function tooLarge(file: TextFile, problem: string, line: number): Error {
  return file.tooLarge(`${problem}. Give the graph as an edge list.`, line);
}

function isDigit(code: number): boolean {
  return (code - 48) >>> 0 < 10;
}

/** Whether a JSON value is an object, and no list. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
