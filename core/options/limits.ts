// What a file may ask of a reader. docs/reference/limits.md states each.
import { option, phrase } from "../text/message.ts";
import { settleOptions } from "./options.ts";

export const MB: number = 2 ** 20;

/**
 * The most that one file may hold. A reader refuses more with a `LimitError`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { LimitError, type Limits, readGraph } from "@coterie/coterie";
 *
 * const limits: Partial<Limits> = { nodes: 2 };
 * await assert.rejects(readGraph("a b\nb c\n", { limits }), LimitError);
 * ```
 */
export interface Limits {
  /** Its bytes, once it is inflated. */
  bytes: number;
  /**
   * Nodes, whether named or declared in a header; also a row's cells, a table's texts and an object's fields. There may
   * be a quarter as many communities, or columns of attributes.
   */
  nodes: number;
  /** Edges as they are listed. */
  edges: number;
  /** Filled cells of a table, members of communities, attributes in a graph's file, and names and values in JSON. */
  values: number;
}

/** More nodes, edges or values than these are more than a fit can hold, even with each edge written both ways. */
export const LIMITS: Limits = { bytes: 16_384 * MB, nodes: 16_000_000, edges: 2 ** 28, values: 2 ** 27 };

/** The limits that hold where a program asks for these. It can only lower them. */
export function settleLimits(wanted: Partial<Limits> = {}): Limits {
  const declarations = Object.entries(LIMITS).map(([name, max]) => {
    return [name, { type: "integer", min: 1, max, default: max, help: "" }];
  });
  return settleOptions(Object.fromEntries(declarations), wanted, [], phrase` in ${option("limits")}`) as Limits;
}

/** A gzip may inflate to this many bytes, and so many more for each of its own. Edge lists shrink 3 to 30-fold. */
export const INFLATION = { free: 64 * MB, ratio: 100 } as const;
/** Cells that repeat a text may hold this many characters for each byte that their file may inflate to. */
export const TEXT_PER_BYTE = 10;
/** A workbook or a Parquet file that comes as a stream is held whole, since its list of contents is at its end. */
export const MOST_HELD_BYTES: number = 2000 * MB;
/** A sheet has Excel's columns. Its cells are held, up to `cellsPerValue` for each of the `values` allowed. */
export const WORKBOOK = {
  directoryBytes: 4 * MB,
  sheets: 10_000,
  columns: 16_384,
  filledCells: 2 ** 25,
  cellsPerValue: 4,
  longestElement: 4 * MB,
} as const;
/** A page of each column is held, with up to `heldPerValue` values in all for each of the `values` allowed. */
export const PARQUET = {
  footerBytes: 16 * MB,
  pageBytes: 256 * MB,
  pageValues: 2 ** 25,
  heldPerValue: 4,
} as const;
/** Characters of a line, or of one piece of XML: room for a community of several million nodes. */
export const LONGEST_LINE: number = 64 * MB;
/** Characters of a quoted cell that runs over line breaks. */
export const LONGEST_QUOTE: number = MB;
/** Characters of a file that is parsed in one piece. V8's strings end at 512 MB. */
export const LONGEST_DOCUMENT: number = 500 * MB;
/** Objects and arrays of a JSON file, each of which takes some 50 bytes however short its text. */
export const MOST_JSON_CONTAINERS = 20_000_000;
/** Elements, brackets or subgraphs inside each other. */
export const DEEPEST_NESTING = 200;
/** A header may declare this many nodes, and so many more for each of the file's lines or edges. */
export const UNMENTIONED_NODES = { free: 1_000_000, ratio: 10 } as const;
/** Characters of all different ids together. */
export const MOST_ID_TEXT: number = 512 * MB;
/** Edges that DOT's `{a b} -- {c d}` may stand for, beyond one for each character of the file. */
export const MOST_IMPLIED_EDGES = 10_000_000;
/** Values of the nodes' or the edges' properties that are kept, their characters, and their different names. */
export const MOST_PROPERTIES = { values: 2 ** 25, characters: 512 * MB, names: 100_000 } as const;
