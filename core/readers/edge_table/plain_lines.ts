import type { GraphBuilder } from "../../graph/graph_builder.ts";
import { DIRECT_LIMIT } from "../../graph/id_table.ts";
import type { Shortcut } from "../../table/rows.ts";
import type { WordFilter } from "../../table/word_filter.ts";

const TAB = 9, NEWLINE = 10, RETURN = 13, SPACE = 32, QUOTE = 34, POINT = 46, ZERO = 48, BACKSLASH = 92;
const LEAST_OF_LENGTH = Int32Array.from({ length: 9 }, (_, length) => length < 2 ? 0 : 10 ** (length - 1));
/** The lines of one call. V8 optimises a function that is called often sooner than a loop that runs long. */
const BATCH = 512;

/** The form of the lines that the fast path takes. */
interface PlainLayout {
  separator: string;
  /** Whole numbers that are their own codes, longer ones, or names in ASCII. */
  ids: "small" | "long" | "names";
  /** Whether a weight follows the two nodes, and whether it may have a decimal point. */
  weights?: "whole" | "decimal";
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

/** The fast path: lines of two nodes and perhaps a weight, with no quotes. Any other is left for the rows' reader. */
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

  constructor(readonly builder: Pick<GraphBuilder, "ids" | "addEdges">, readonly layout: PlainLayout) {}

  take(text: string, at: number, line: number): number {
    const { builder, layout } = this, batch = this.#batch;
    if (line < layout.firstLine) return at;
    if (text !== this.#text) this.#encode(text);
    do {
      at = (layout.ids === "small" ? scanNumbers : scanNames)(this.#bytes, at, layout, batch);
      if (batch.count === 0) break;
      const ends = batch.ends.subarray(0, 2 * batch.count);
      if (layout.ids !== "small") builder.ids.codeNames(text, this.#units, batch.bounds, ends);
      builder.addEdges(ends, layout.weights && batch.weights.subarray(0, batch.count));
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

/** Fills the batch from the lines at `start`, and returns where the first starts that it did not take. */
function scanNumbers(bytes: Uint8Array, start: number, layout: PlainLayout, batch: Batch): number {
  const { ends } = batch, separator = layout.separator.charCodeAt(0);
  const otherSeparator = separator === SPACE ? TAB : separator;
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
    at = digit === NEWLINE - ZERO && !layout.weights ? at + 1 : pastLine(bytes, at, layout, batch.weights, count);
    if (at < 0) break;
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

function scanNames(bytes: Uint8Array, start: number, layout: PlainLayout, batch: Batch): number {
  const { bounds } = batch, { words } = layout, separator = layout.separator.charCodeAt(0);
  const highest = layout.ids === "long" ? ZERO + 9 : 127;
  let count = 0;
  for (let at = start; count < BATCH; start = at) {
    const middle = pastName(bytes, at, separator, highest);
    if (middle < 0 || bytes[middle] !== separator) break;
    if (words.mayMatch(bytes[at], bytes[middle - 1], middle - at)) break;
    const end = pastName(bytes, middle + 1, separator, highest);
    if (end < 0 || words.mayMatch(bytes[middle + 1], bytes[end - 1], end - middle - 1)) break;
    if ((at = pastLine(bytes, end, layout, batch.weights, count)) < 0) break;
    bounds[4 * count] = start;
    bounds[4 * count + 1] = middle;
    bounds[4 * count + 2] = middle + 1;
    bounds[4 * count++ + 3] = end;
  }
  batch.count = count;
  return start;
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

/** Reads a line's weight, if lines have one. Returns where the next line starts, or −1 if this one goes on. */
function pastLine(bytes: Uint8Array, at: number, layout: PlainLayout, weights: Float64Array, line: number): number {
  const { separator, weights: kind } = layout;
  if (kind !== undefined) {
    if (bytes[at] !== separator.charCodeAt(0) && (separator !== " " || bytes[at] !== TAB)) return -1;
    const first = at + 1;
    let digits = 0, scale = 1, digit = 0;
    while ((digit = bytes[++at] - ZERO) >>> 0 < 10) digits = digits * 10 + digit;
    if (at === first) return -1;
    if (bytes[at] === POINT && kind === "decimal") {
      for (; (digit = bytes[++at] - ZERO) >>> 0 < 10; scale *= 10) digits = digits * 10 + digit;
    }
    if (at - first > 15 || digits === 0) return -1;
    weights[line] = digits / scale;
  }
  while (bytes[at] === SPACE) at++;
  if (bytes[at] === RETURN) return at + (bytes[at + 1] === NEWLINE ? 2 : 1);
  return bytes[at] === NEWLINE ? at + 1 : -1;
}
