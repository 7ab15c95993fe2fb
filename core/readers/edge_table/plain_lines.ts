import type { GraphBuilder } from "../../graph/graph_builder.ts";
import { DIRECT_LIMIT } from "../../graph/id_table.ts";
import type { Shortcut } from "../../table/rows.ts";
import type { WordFilter } from "../../table/word_filter.ts";

const TAB = 9, NEWLINE = 10, RETURN = 13, SPACE = 32, QUOTE = 34, HASH = 35, POINT = 46, ZERO = 48;
const BACKSLASH = 92, BRACE = 123;
const LEAST_OF_LENGTH = Int32Array.from({ length: 9 }, (_, length) => length < 2 ? 0 : 10 ** (length - 1));
/** The lines of one call. V8 optimises a function that is called often sooner than a loop that runs long. */
const BATCH = 512;

/** The form of the lines that the fast path takes. */
interface PlainLayout {
  separator: string;
  /** Whole numbers that are their own codes, longer ones, or names in ASCII. */
  ids: "small" | "long" | "names";
  /** The columns of the nodes and the weight, and how many there are in all. */
  source: number;
  target: number;
  weight?: number;
  width: number;
  /** Whether a weight may have a decimal point. */
  hasPoints: boolean;
  firstLine: number;
  /** A line with a name that may be one of these is left. */
  words: WordFilter;
}

interface Batch {
  /** The nodes' codes and, for names, where each starts and ends. */
  ends: Int32Array;
  bounds: Int32Array;
  weights: Float64Array;
  count: number;
}

/** The fast path: full lines with plain nodes and weights, and no quotes. Any other is left for the rows' reader. */
export class PlainLines implements Shortcut {
  lines = 0;
  readonly #batch: Batch = {
    ends: new Int32Array(2 * BATCH),
    bounds: new Int32Array(4 * BATCH),
    weights: new Float64Array(BATCH),
    count: 0,
  };
  #text = "";
  #bytes = new Uint8Array(1);
  #units = new Uint16Array(0);

  readonly #scan: typeof scanCells;

  constructor(readonly builder: Pick<GraphBuilder, "ids" | "addEdges">, readonly layout: PlainLayout) {
    const { ids, separator, source, target, weight = 1, width } = layout;
    const isBare = source === 0 && target === 1 && weight === width - 1 && width <= 3 && separator.length === 1;
    this.#scan = ids === "small" && isBare ? scanNumbers : scanCells;
  }

  take(text: string, at: number, line: number): number {
    const { builder, layout } = this, batch = this.#batch;
    if (line < layout.firstLine) return at;
    if (text !== this.#text) this.#encode(text);
    do {
      at = this.#scan(this.#bytes, at, layout, batch);
      if (batch.count === 0) break;
      const ends = batch.ends.subarray(0, 2 * batch.count);
      if (layout.ids !== "small") builder.ids.codeNames(text, this.#units, batch.bounds, ends);
      builder.addEdges(ends, layout.weight === undefined ? undefined : batch.weights.subarray(0, batch.count));
      this.lines += batch.count;
    } while (batch.count === BATCH);
    return at;
  }

  /** Bytes are several times as quick to index as a string. They match it up to the first that is not ASCII. */
  #encode(text: string): void {
    if (this.#bytes.length <= text.length) this.#bytes = new Uint8Array(2 * text.length + 1);
    this.#text = text;
    const bytes = this.#bytes.subarray(0, text.length), { read } = new TextEncoder().encodeInto(text, bytes);
    const asciiEnd = read === text.length ? read : Math.max(0, bytes.findIndex((byte) => byte > 127));
    this.#bytes.fill(0, asciiEnd, text.length + 1);
    if (this.layout.ids === "small") return;
    if (this.#units.length < text.length) this.#units = new Uint16Array(this.#bytes.length);
    this.#units.set(bytes);
  }
}

/** Does what `scanCells` does, sooner, for lines of two small numbers and perhaps a weight. */
function scanNumbers(bytes: Uint8Array, start: number, layout: PlainLayout, batch: Batch): number {
  const { ends } = batch, separator = layout.separator.charCodeAt(0);
  const otherSeparator = separator === SPACE ? TAB : separator, isWeighted = layout.weight !== undefined;
  let count = 0;
  for (let at = start; count < BATCH; start = at) {
    let source = bytes[at] - ZERO, digit = 0;
    if (source >>> 0 > 9) break;
    while ((digit = bytes[++at] - ZERO) >>> 0 < 10) source = (Math.imul(source, 10) + digit) | 0;
    if (!isOwnCode(source, at - start) || (digit + ZERO !== separator && digit + ZERO !== otherSeparator)) break;
    do at++; while (bytes[at] === SPACE);

    const middle = at;
    let target = bytes[at] - ZERO;
    if (target >>> 0 > 9) break;
    while ((digit = bytes[++at] - ZERO) >>> 0 < 10) target = (Math.imul(target, 10) + digit) | 0;
    if (!isOwnCode(target, at - middle)) break;
    if (isWeighted) {
      if (digit + ZERO !== separator && digit + ZERO !== otherSeparator) break;
      if ((at = pastWeight(bytes, at + 1, layout.hasPoints, batch.weights, count)) < 0) break;
    }
    if ((at = bytes[at] === NEWLINE ? at + 1 : pastLineEnd(bytes, at)) < 0) break;
    ends[2 * count] = source;
    ends[2 * count++ + 1] = target;
  }
  batch.count = count;
  return start;
}

/** Whether a number that was written with this many digits is small, and has no padding zeros. */
function isOwnCode(number: number, length: number): boolean {
  return length <= 8 && number >= LEAST_OF_LENGTH[length] && number < DIRECT_LIMIT;
}

/** Fills the batch from the lines at `start`, and returns where the first starts that it did not take. */
function scanCells(bytes: Uint8Array, start: number, layout: PlainLayout, batch: Batch): number {
  const { bounds, ends } = batch, { words, source, target, weight = -1, width, hasPoints } = layout;
  const separator = layout.separator.charCodeAt(0), step = layout.separator.length;
  const areSmall = layout.ids === "small", highest = layout.ids === "long" ? ZERO + 9 : 127;
  let count = 0;
  lines: for (let at = start; count < BATCH && bytes[at] >= ZERO; start = at, count++) {
    for (let column = 0; column < width; column++) {
      if (column > 0 && (bytes[at] !== separator || bytes[(at += step) - 1] !== separator)) break lines;
      const from = at, end = 2 * count + (column === target ? 1 : 0);
      if (column !== source && column !== target) {
        at = column === weight
          ? pastWeight(bytes, at, hasPoints, batch.weights, count)
          : pastCell(bytes, at, separator);
      } else if (areSmall) at = pastNumber(bytes, at, ends, end);
      else {
        at = pastName(bytes, at, separator, highest);
        if (at < 0 || words.mayMatch(bytes[from], bytes[at - 1], at - from)) break lines;
        bounds[2 * end] = from;
        bounds[2 * end + 1] = at;
      }
      if (at < 0) break lines;
    }
    if ((at = pastLineEnd(bytes, at)) < 0) break;
  }
  batch.count = count;
  return start;
}

/** Where a cell that is not used ends. Between spaces, −1 if it is empty or may start a comment or a dictionary. */
function pastCell(bytes: Uint8Array, at: number, separator: number): number {
  if (separator === SPACE && (bytes[at] <= HASH || bytes[at] === BRACE)) return -1;
  while (bytes[at] !== separator && (bytes[at] > QUOTE || bytes[at] === SPACE)) at++;
  return at;
}

/** Reads a node that is a small number. Returns where it ends, or −1. */
function pastNumber(bytes: Uint8Array, start: number, ends: Int32Array, end: number): number {
  let at = start, number = 0;
  for (let digit; (digit = bytes[at] - ZERO) >>> 0 < 10; at++) number = (Math.imul(number, 10) + digit) | 0;
  ends[end] = number;
  return at > start && isOwnCode(number, at - start) ? at : -1;
}

/** Where a name ends, or −1 if it is empty, has a blank at an end, or may be a number, a comment or a missing value. */
function pastName(bytes: Uint8Array, start: number, separator: number, highestFirst: number): number {
  let at = start, code = bytes[at];
  if (code < ZERO || code > highestFirst || code === BACKSLASH || code === separator) return -1;
  while ((bytes[at] - ZERO) >>> 0 < 10 && at - start < 8) at++;
  if (bytes[at] <= QUOTE || bytes[at] === separator) return -1;
  do code = bytes[++at]; while (code !== separator && (code > QUOTE || code === SPACE));
  return bytes[at - 1] === SPACE ? -1 : at;
}

/** Reads a positive weight. Returns where it ends, or −1. */
function pastWeight(bytes: Uint8Array, start: number, hasPoints: boolean, weights: Float64Array, line: number): number {
  let at = start, digits = 0, scale = 1, digit = 0;
  for (; (digit = bytes[at] - ZERO) >>> 0 < 10; at++) digits = digits * 10 + digit;
  if (at === start) return -1;
  if (bytes[at] === POINT && hasPoints) {
    for (; (digit = bytes[++at] - ZERO) >>> 0 < 10; scale *= 10) digits = digits * 10 + digit;
  }
  weights[line] = digits / scale;
  return at - start > 15 || digits === 0 ? -1 : at;
}

/** Where the next line starts, or −1 if this one goes on. */
function pastLineEnd(bytes: Uint8Array, at: number): number {
  while (bytes[at] === SPACE) at++;
  if (bytes[at] === RETURN) return at + (bytes[at + 1] === NEWLINE ? 2 : 1);
  return bytes[at] === NEWLINE ? at + 1 : -1;
}
