import { DIRECTED_OPTION, GRAPH_OPTIONS, type GraphOptions, WEIGHT_OPTIONS } from "../graph/options.ts";
import type { Declarations } from "../options/options.ts";
import { SEPARATORS } from "../table/separator.ts";
import { TEXT_OPTIONS, type TextHook } from "../text/text_file.ts";
import { EVERY_OPTION, TIME_READING_OPTIONS } from "../time/options.ts";
import { FORMATS, type InputFormat } from "./formats.ts";
import type { ReaderOptions } from "./reader.ts";

export { checkWeightOptions, DIRECTED_OPTION } from "../graph/options.ts";

/**
 * The options of `readGraph`. Each overrides what would be decided from the content.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph, type ReadOptions } from "@coterie/coterie";
 *
 * const options: ReadOptions = { source: "from", target: "cc" };
 * assert.deepEqual((await readGraph("from,to,cc\na,b,c\n", options)).ids, ["a", "c"]);
 * ```
 */
export interface ReadOptions extends ReaderOptions, GraphOptions {
  inputFormat?: InputFormat;
}

/** Those that every command takes. */
export const READ_OPTIONS: Declarations<Omit<ReadOptions, TextHook | "directed" | "properties" | "every">> = {
  inputFormat: { type: "choice", choices: Object.keys(FORMATS), placeholder: "NAME", help: "the format" },
  source: { type: "text", placeholder: "COLUMN", help: "the column of the first node, by name or number" },
  target: { type: "text", placeholder: "COLUMN", help: "the column of the second node" },
  ...WEIGHT_OPTIONS,
  ...TIME_READING_OPTIONS,
  ...GRAPH_OPTIONS,
  labels: { type: "flag", default: true, help: "name the nodes by their ids, not by their labels" },
  header: { type: "flag", help: "whether the first row is a header" },
  separator: { type: "choice", choices: Object.keys(SEPARATORS), help: "what separates the columns" },
  decimal: { type: "choice", choices: ["point", "comma"], help: "the decimal mark of numbers" },
  ...TEXT_OPTIONS,
};

export const LIBRARY_READ_OPTIONS: Declarations<Omit<ReadOptions, TextHook>> = {
  ...READ_OPTIONS,
  directed: DIRECTED_OPTION,
  every: EVERY_OPTION,
  properties: { type: "flag", default: true, help: "keep the file's own attributes" },
};
