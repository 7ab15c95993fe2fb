import type { Graph } from "../../graph/graph.ts";
import type { GraphLike } from "../../graph/graph_like.ts";
import type { Declarations } from "../../options/options.ts";
import type { TextHook, TextOptions } from "../../text/text_file.ts";
import { READ_OPTIONS, type ReadOptions } from "../options.ts";

/**
 * The options of `readAttributes`. A column is given by its name or, in a wide table, by its number from 1.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readAttributes, type ReadAttributesOptions } from "@coterie/coterie";
 *
 * const options: ReadAttributesOptions = { categories: ["zone"] };
 * assert.deepEqual((await readAttributes("id,zone\na,7\nb,7\nc,9\n", options)).columns.used, { category: ["zone"] });
 * ```
 */
export interface ReadAttributesOptions extends TextOptions, Pick<ReadOptions, "header" | "separator" | "decimal"> {
  /** Uses these columns alone. */
  columns?: readonly string[];
  /** Leaves these out. */
  dropColumns?: readonly string[];
  /** Takes these as categories, even if they hold numbers. */
  categories?: readonly string[];
  /** The column of ids. */
  nodeColumn?: string;
  /** `wide` has a row a node, and `long` a row for each node and attribute. By default the content decides. */
  layout?: "wide" | "long";
  /** The graph that the table is about. Its ids settle which column holds them, and whether there is a header. */
  graph?: GraphLike;
  /**
   * Also takes what may be the answer, and so is kept from a fit unless `columns` names it: all of a graph's own
   * attributes, and the class in a `.content` file. Use it for a table that describes.
   */
  answers?: boolean;
}

export type SettledOptions = ReadAttributesOptions & { graph?: Graph };

export const READ_ATTRIBUTES_OPTIONS: Declarations<Omit<ReadAttributesOptions, TextHook | "graph" | "answers">> = {
  columns: { type: "names", help: "use only these columns of the table or, without one, these attributes in GRAPH" },
  dropColumns: { type: "names", help: "leave these columns out" },
  categories: { type: "names", help: "take these columns as categories, even if they hold numbers" },
  nodeColumn: { type: "text", placeholder: "COLUMN", help: "the column of ids, by name or number" },
  layout: { type: "choice", choices: ["wide", "long"], help: "a row a node, or a row for each node and attribute" },
  header: READ_OPTIONS.header,
  separator: READ_OPTIONS.separator,
  decimal: READ_OPTIONS.decimal,
  encoding: READ_OPTIONS.encoding,
  sheet: READ_OPTIONS.sheet,
};
