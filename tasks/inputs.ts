import type { Attributes } from "../core/graph/attributes.ts";
import { OptionError } from "../core/text/errors.ts";
import { flagName, type Options } from "../core/options/flags.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Declarations } from "../core/options/options.ts";
import { READ_ATTRIBUTES_OPTIONS, type ReadAttributesOptions } from "../core/readers/attributes/options.ts";
import { type InputFile, readGraphFile } from "./task.ts";

export const ATTRIBUTES_HEADING = "Attributes of the nodes";

/** The reader's name for each flag that is about the table alone. */
const NAMES = {
  columns: "columns",
  dropColumns: "dropColumns",
  categories: "categories",
  nodeColumn: "nodeColumn",
  attributeLayout: "layout",
  attributeHeader: "header",
  attributeSeparator: "separator",
} as const;

export const TABLE_FLAGS: Declarations = Object.fromEntries(
  Object.entries(NAMES).map(([flag, name]) => [flag, READ_ATTRIBUTES_OPTIONS[name]]),
);

/** A graph's file, and perhaps a table about its nodes. */
export interface InputFiles {
  graph: InputFile;
  attributes?: InputFile;
}

/** What they hold. */
export interface Inputs {
  graph: Graph;
  attributes?: Attributes;
}

/** Whether there will be attributes: a table's, or those of the graph itself that `columns` names. */
export function hasAttributes(files: InputFiles, options: Options): boolean {
  const stray = Object.keys(NAMES).find((flag) => flag in options);
  if (files.attributes || options.columns) return true;
  if (!stray) return false;
  throw new OptionError("todo", `--${flagName(stray)} is about a table of attributes. Add --attributes FILE.`);
}

/** `properties` keeps the graph's own attributes, for an output that holds them. */
export async function readInputs(files: InputFiles, options: Options, properties = false): Promise<Inputs> {
  const isAttributed = hasAttributes(files, options);
  const graph = await readGraphFile(files.graph, options, properties || (isAttributed && !files.attributes));
  if (!isAttributed) return { graph };
  const { readAttributes } = await import("../core/readers/attributes/read_attributes.ts");
  const { source, ...hooks } = files.attributes ?? files.graph, reading = { ...tableOptions(options), ...hooks };
  const attributes = files.attributes ? readAttributes(source, { ...reading, graph }) : readAttributes(graph, reading);
  return { graph, attributes: await attributes };
}

/** What may be a slip in either file. */
export function readingNotes({ graph, attributes }: Inputs): string[] {
  return [...graph.reading?.warnings ?? [], ...attributes?.reading.warnings ?? []];
}

/** The encoding and the decimal mark are the graph's too. */
function tableOptions(options: Options): ReadAttributesOptions {
  const own = Object.entries(NAMES).filter(([flag]) => flag in options).map(([flag, name]) => [name, options[flag]]);
  return { encoding: options.encoding, decimal: options.decimal, ...Object.fromEntries(own) };
}
