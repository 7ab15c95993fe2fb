import crc from "npm:crc-32@1.2.2";
import type { SchemaElement } from "npm:hyparquet@1.35.6";
import { parquetHeader } from "npm:hyparquet@1.35.6/src/column.js";
import { LONGEST_LINE, PARQUET } from "../../options/limits.ts";
import type { Cells, Values } from "../grid.ts";
import type { PackedFile, Quota } from "../packed_file.ts";
import type { Codec } from "./codecs.ts";
import { decodeRuns, decodeValues, readerOf } from "./encodings.ts";
import { remembered, valuesOf } from "./values.ts";

/** A column that holds values, and how many optional and repeated fields it lies in. */
export interface Leaf {
  element: SchemaElement;
  maxDefinition: number;
  maxRepetition: number;
}

/** What one pass through a file may still use. */
export interface Pass {
  file: PackedFile;
  inflated: Quota;
  cells: Quota;
  text: Quota;
  /** The most values in one page. A page of each column is held at a time. */
  pageValues: number;
}

/** A page's entries. Those of a list have repetition levels, of which 0 starts a row. */
interface Page extends Cells {
  repetitions?: Int32Array;
}

/** A page's header is parsed within this many bytes. It may hold the least and the greatest value. */
const HEADER_BYTES = 1 << 20;
/** Joined lists are handed on once they have this many characters. */
const LIST_CHARACTERS = 1 << 16;
const SMALLER_PAGES = "Write it with smaller pages or row groups.";

/** The cells of one column of a row group, a page at a time. */
export function cellsOf(chunk: Uint8Array, leaf: Leaf, codec: Codec, pass: Pass): Iterator<Cells, void> {
  const pages = pagesOf(chunk, leaf, codec, pass);
  return leaf.maxRepetition > 0 ? joinedLists(pages, pass) : pages;
}

function* pagesOf(chunk: Uint8Array, leaf: Leaf, codec: Codec, pass: Pass): Generator<Page, void> {
  const { file, inflated } = pass, { element, maxDefinition, maxRepetition } = leaf;
  let dictionary: Values | undefined, bounds: Int32Array | undefined;
  for (let at = 0; at < chunk.length;) {
    const reader = readerOf(chunk.subarray(at, at + HEADER_BYTES));
    const header = parquetHeader(reader), { uncompressed_page_size: size, compressed_page_size: packedSize } = header;
    const packed = chunk.subarray(at += reader.offset, at += packedSize);
    const { data_page_header: v1, data_page_header_v2: v2, dictionary_page_header: ofDictionary } = header;
    const { num_values: count, encoding } = v1 ?? v2 ?? ofDictionary!;
    const isSound = size >= 0 && count >= 0 && packed.length === packedSize;
    if (!isSound || (header.crc !== undefined && header.crc !== crc.buf(packed))) throw file.damaged();
    file.checkCount(count, pass.pageValues, "values in a page", SMALLER_PAGES);
    file.checkCount(size, PARQUET.pageBytes, "bytes in a page", SMALLER_PAGES);
    inflated.spend(size);

    // The second version of a page leaves its levels uncompressed, and has their sizes in its header.
    const levelBytes = v2 ? v2.repetition_levels_byte_length + v2.definition_levels_byte_length : 0;
    let bytes = packed.subarray(levelBytes);
    if (v2?.is_compressed !== false && size > levelBytes) bytes = codec(bytes, size - levelBytes);
    if (size > levelBytes && bytes.length !== size - levelBytes) throw file.damaged();
    if (ofDictionary) {
      const stored = decodeValues(bytes, "PLAIN", count, element, inflated);
      dictionary = remembered(valuesOf(stored, element));
      if ("bounds" in stored) bounds = stored.bounds;
      continue;
    }
    pass.cells.spend(count);
    const levels = (most: number, start?: number, end?: number) => {
      if (most === 0) return;
      const runs = v2 ? packed.subarray(start, end) : bytes.subarray(4, 4 + readerOf(bytes).view.getUint32(0, true));
      if (!v2) bytes = bytes.subarray(4 + runs.length);
      return decodeRuns(runs, 32 - Math.clz32(most), count);
    };
    const repetitions = levels(maxRepetition, 0, v2?.repetition_levels_byte_length);
    const picks = levels(maxDefinition, v2?.repetition_levels_byte_length, levelBytes) ?? new Int32Array(count);
    const filled = numberFilled(picks, maxDefinition);
    if (!encoding.endsWith("_DICTIONARY") || filled === 0) {
      const values = valuesOf(decodeValues(bytes, encoding, filled, element, inflated), element);
      if (values.length !== filled) throw file.damaged();
      yield { values, picks, repetitions };
    } else {
      if (!lookUp(picks, decodeRuns(bytes.subarray(1), bytes[0], filled), dictionary!.length)) throw file.damaged();
      if (bounds) pass.text.check(pickedBytes(picks, bounds));
      yield { values: dictionary!, picks, repetitions };
    }
  }
}

/** Replaces each definition level by the index of the entry's value, or by −1 if it has none. Returns how many do. */
function numberFilled(levels: Int32Array, maxDefinition: number): number {
  let filled = 0;
  for (let at = 0; at < levels.length; at++) levels[at] = levels[at] === maxDefinition ? filled++ : -1;
  return filled;
}

/** Replaces each pick by the index that it points at. Returns whether all of those are below `size`. */
function lookUp(picks: Int32Array, indices: Int32Array, size: number): boolean {
  for (let at = 0; at < picks.length; at++) {
    if (picks[at] >= 0 && (picks[at] = indices[picks[at]]) >= size) return false;
  }
  return true;
}

/** The bytes of the texts that a page picks from a dictionary, which shows at once if they are too many. */
function pickedBytes(picks: Int32Array, bounds: Int32Array): number {
  let bytes = 0;
  for (let at = 0; at < picks.length; at++) {
    if (picks[at] >= 0) bytes += bounds[2 * picks[at] + 1] - bounds[2 * picks[at]];
  }
  return bytes;
}

/** Makes one cell of each row's list. A row may go on in the next page. */
function* joinedLists(pages: Iterable<Page>, { file, text: quota }: Pass): Generator<Cells, void> {
  const cellsOfTexts = (texts: string[]) => ({
    values: { length: texts.length, text: (at: number) => texts[at] },
    picks: Int32Array.from(texts.keys()),
  });
  let rows: string[] = [], items: string[] | undefined, length = 0, held = 0;
  for (const { values, picks, repetitions } of pages) {
    for (let at = 0; at < picks.length; at++) {
      if (repetitions![at] === 0) {
        if (items) rows.push(items.join(";"));
        if ((held += length + 1) > LIST_CHARACTERS) {
          yield cellsOfTexts(rows);
          [rows, held] = [[], 0];
        }
        [items, length] = [[], 0];
      }
      const item = picks[at] < 0 ? "" : values.text(picks[at]);
      if (item === "") continue;
      quota.spend(item.length);
      file.checkCount(length += item.length + 1, LONGEST_LINE, "characters in a row");
      file.checkCount(items!.push(item), file.limits.nodes, "items in a list");
    }
  }
  if (items) yield cellsOfTexts([...rows, items.join(";")]);
}
