import { discard } from "../collections/buffers.ts";
import { indicesWhere, inRuns } from "../collections/indices.ts";
import { NameTable } from "../collections/name_table.ts";
import { inFetchedRuns } from "../collections/texts.ts";

/** Whole numbers below this are their own code, so that the usual edge list needs no hashing. */
export const DIRECT_LIMIT: number = 2 ** 26;
/** The ids that the canonical order puts first. */
export const NUMERAL = /^(?:0|[1-9]\d*)$/;

/** The canonical order: whole numbers by value, then other ids by code unit. */
export function compareIds(a: string, b: string): number {
  const isNumeral = NUMERAL.test(a);
  if (isNumeral !== NUMERAL.test(b)) return isNumeral ? -1 : 1;
  return (isNumeral && a.length - b.length) || (a < b ? -1 : Number(a > b));
}

/** The id from `start` to `end` in `text` as a number, if that is its own code, or else −1. */
export function smallNumber(text: string, start: number, end: number): number {
  if (end - start > 8 || end === start || (text.charCodeAt(start) === 48 && end - start !== 1)) return -1;
  let value = 0, at = start;
  for (let digit; at < end && (digit = text.charCodeAt(at) - 48) >>> 0 < 10; at++) value = value * 10 + digit;
  return at === end && value < DIRECT_LIMIT ? value : -1;
}

/** Nodes that are numbered in the canonical order of their ids. */
export interface Numbering {
  count: number;
  idOf(node: number): string;
}

export function listIds({ count, idOf }: Numbering): string[] {
  const ids = new Array<string>(count);
  inRuns(count, (first, last) => {
    for (let node = first; node < last; node++) ids[node] = idOf(node);
  });
  return ids;
}

/** Gives each distinct id a code while edges are read, and at the end its place in the canonical order. */
export class IdTable {
  /** A name's code is the complement of its index here. */
  readonly #names = new NameTable();

  /** The ids so far that are not small whole numbers. */
  get namedCount(): number {
    return this.#names.list.length;
  }

  /** The code of the id that stands from `start` to `end` in `text`. */
  code(text: string, start = 0, end: number = text.length): number {
    const number = smallNumber(text, start, end);
    return number >= 0 ? number : ~this.#names.indexOf(text, start, end);
  }

  /** The same for many ids, none of which is a number, whose starts and ends are in `bounds`. */
  codeNames(text: string, units: Uint16Array, bounds: Int32Array, codes: Int32Array): void {
    this.#names.indicesOf(text, units, bounds, codes);
    for (let at = 0; at < codes.length; at++) codes[at] = ~codes[at];
  }

  /** The same for a list of ids, whose codes are put from `start` on. */
  codeAll(ids: readonly string[], codes: Int32Array, start: number): void {
    inFetchedRuns(ids, (first, last) => {
      const names = [];
      for (let at = first; at < last; at++) {
        if ((codes[start + at] = smallNumber(ids[at], 0, ids[at].length)) < 0) names.push(ids[at]);
      }
      if (names.length === 0) return;
      const indices = this.#names.indicesOfTexts(names);
      for (let at = start + first, name = 0; name < names.length; at++) if (codes[at] < 0) codes[at] = ~indices[name++];
    });
  }

  /** The id that has this code. */
  idOf(code: number): string {
    return code >= 0 ? `${code}` : this.#names.list[~code];
  }

  /** Replaces every code in `lists` by its node's index, and returns the ids in that order. */
  rank(...lists: Int32Array[]): string[] {
    return listIds(this.number(...lists));
  }

  /** The same, where few of the ids are wanted as text. */
  number(...lists: Int32Array[]): Numbering {
    const numbers = rankNumbers(lists), { list } = this.#names, names: string[] = [];
    const places = new Int32Array(list.length), order = this.#names.sorted(), numerals: number[] = [];
    for (let at = 0; at < order.length && list[order[at]] < ":"; at++) {
      if (NUMERAL.test(list[order[at]])) numerals.push(order[at]);
    }
    // The first numeral's place may be 0, so all places are one too high until they are used.
    const place = (name: number) => places[name] ||= numbers.length + names.push(list[name]);
    numerals.sort((a, b) => list[a].length - list[b].length).forEach(place);
    order.forEach(place);
    for (const codes of list.length > 0 ? lists : []) {
      inRuns(codes.length, (first, last) => replaceNames(first, last, codes, places));
    }
    return numberingOf(numbers, names);
  }
}

/** Apart from the table, so that it holds nothing else of that. */
function numberingOf(numbers: Int32Array, names: string[]): Numbering {
  return {
    count: numbers.length + names.length,
    idOf: (node) => node < numbers.length ? `${numbers[node]}` : names[node - numbers.length],
  };
}

/**
 * Replaces the codes that are numbers by their rank, which a bit set gives without a sort, and returns those numbers.
 */
function rankNumbers(lists: Int32Array[]): Int32Array {
  const bound = new Int32Array(1);
  for (const codes of lists) inRuns(codes.length, (first, last) => addBits(first, last, codes, bound));
  const present = new Int32Array((bound[0] >> 5) + 1);
  for (const codes of lists) inRuns(codes.length, (first, last) => markPresent(first, last, codes, present));
  // Each word of the set that is in use gets 32 ranks, and is replaced by where those start.
  const words = indicesWhere(present.length, (word) => present[word] !== 0);
  const ranks = new Int32Array(32 * words.length), numbers = new Int32Array(ranks.length);
  let count = 0;
  words.forEach((word, place) => {
    for (let bits = present[word]; bits !== 0; bits &= bits - 1) {
      const bit = 31 - Math.clz32(bits & -bits);
      numbers[count] = 32 * word + bit;
      ranks[32 * place + bit] = count++;
    }
    present[word] = 32 * place;
  });
  // The numbers from 0 on, without gaps, are their own ranks.
  for (const codes of numbers[count - 1] === count - 1 ? [] : lists) {
    inRuns(codes.length, (first, last) => replaceByRanks(first, last, codes, present, ranks));
  }
  [present, ranks].forEach(discard);
  return numbers.subarray(0, count);
}

function replaceNames(first: number, last: number, codes: Int32Array, places: Int32Array): void {
  for (let at = first; at < last; at++) if (codes[at] < 0) codes[at] = places[~codes[at]] - 1;
}

function addBits(first: number, last: number, codes: Int32Array, union: Int32Array): void {
  for (let at = first; at < last; at++) union[0] |= codes[at] & ~(codes[at] >> 31);
}

function markPresent(first: number, last: number, codes: Int32Array, present: Int32Array): void {
  for (let at = first; at < last; at++) if (codes[at] >= 0) present[codes[at] >> 5] |= 1 << codes[at];
}

function replaceByRanks(first: number, last: number, codes: Int32Array, starts: Int32Array, ranks: Int32Array): void {
  for (let at = first; at < last; at++) if (codes[at] >= 0) codes[at] = ranks[starts[codes[at] >> 5] | codes[at] & 31];
}
