// Reads a task's files as the user's options say.
import type { Attributes } from "../core/graph/attributes.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Section } from "../core/options/flags.ts";
import { type OptionDeclaration, pick } from "../core/options/options.ts";
import { READ_ATTRIBUTES_OPTIONS, type ReadAttributesOptions } from "../core/readers/attributes/options.ts";
import { DIRECTED_OPTION, READ_OPTIONS, type ReadOptions } from "../core/readers/options.ts";
import { readGraph } from "../core/readers/read_graph.ts";
import { rereadable } from "../core/text/bytes.ts";
import { OptionError } from "../core/text/errors.ts";
import { type Message, option, phrase } from "../core/text/message.ts";
import { renamed, withOptionNames } from "./option_names.ts";
import type { InputFile } from "./task.ts";

export const GRAPH_FILE = "a graph in any format that Coterie reads, gzipped or not";
export const GRAPH_FILES = {
  graph: GRAPH_FILE,
  attributes: "a table about the nodes, wide or long, or a .content file",
};

export const READING: Section = {
  heading: "Reading (each overrides what is told from the content)",
  options: READ_OPTIONS,
};

/** The option for the sheet of another file than the graph's. */
export function sheetOption(file: string): OptionDeclaration {
  return { ...READ_OPTIONS.sheet, help: `the sheet that holds ${file}, by name or number` };
}

/** A task's names for those options of `readAttributes` that the graph's reader has too. */
export const TABLE_NAMES = {
  layout: "attributeLayout",
  header: "attributeHeader",
  separator: "attributeSeparator",
  sheet: "attributeSheet",
};
const { layout, header, separator, decimal: _, encoding: __, sheet: ___, ...COLUMN_OPTIONS } = READ_ATTRIBUTES_OPTIONS;

export const ATTRIBUTES: Section = {
  heading: "Attributes of the nodes",
  file: "attributes",
  options: {
    ...COLUMN_OPTIONS,
    attributeLayout: layout,
    attributeHeader: header,
    attributeSeparator: separator,
    attributeSheet: sheetOption("them, in their workbook or else in GRAPH"),
  },
};

export interface InputOptions extends ReadOptions, Pick<ReadAttributesOptions, keyof typeof COLUMN_OPTIONS> {
  attributeLayout?: ReadAttributesOptions["layout"];
  attributeHeader?: boolean;
  attributeSeparator?: ReadOptions["separator"];
  attributeSheet?: ReadOptions["sheet"];
}

/** A graph's file, and perhaps a table about its nodes. */
export interface GraphFiles {
  graph: InputFile;
  attributes?: InputFile;
}

/** What they hold. */
export interface Inputs {
  graph: Graph;
  attributes?: Attributes;
}

/** `properties` keeps the file's own attributes, for an output that holds them. */
export function readGraphFile(
  { source, ...hooks }: InputFile,
  options: ReadOptions,
  properties = false,
): Promise<Graph> {
  return readGraph(source, { ...pick(options, { ...READ_OPTIONS, directed: DIRECTED_OPTION }), ...hooks, properties });
}

/** Whether there will be attributes: a table's, another sheet's, or those of the graph itself that `columns` names. */
export function hasAttributes(files: GraphFiles, options: InputOptions): boolean {
  if (files.attributes || options.columns || options.attributeSheet !== undefined) return true;
  const stray = Object.keys(ATTRIBUTES.options).find((name) => name in options);
  if (!stray) return false;
  const text = phrase`${option(stray)} is about a table of attributes. Add ${option("attributes")}.`;
  throw new OptionError("missing-option", text);
}

/** Where a table about the nodes is. */
export interface TablePlace {
  /** The graph's file, which can be read twice if it has the table in another sheet. */
  graph?: InputFile;
  /** Whether the table may be the attributes in the graph's file, which must then be kept. */
  mayBeOwn: boolean;
  read(graph: Graph, options: ReadAttributesOptions): Promise<Attributes>;
}

/** Finds a table: in its own file, in a `sheet` of the graph's, or else in the graph's own attributes. */
export async function findTable(
  graph: InputFile | undefined,
  table: InputFile | undefined,
  { sheet }: ReadAttributesOptions,
): Promise<TablePlace> {
  if (!table && graph && sheet !== undefined) {
    table = graph = { ...graph, source: await rereadable(graph.source, graph.name) };
  }
  // One file in both roles is read once, if the graph has attributes of its own.
  const mayBeOwn = !table || (table === graph && sheet === undefined);
  const { source, ...hooks }: Partial<InputFile> = table ?? graph ?? {};
  return {
    graph,
    mayBeOwn,
    async read(graph, options) {
      const { readAttributes } = await import("../core/readers/attributes/read_attributes.ts");
      const isOwn = !table || (mayBeOwn && graph.nodeProperties), reading = { ...hooks, ...options };
      return await (isOwn ? readAttributes(graph, reading) : readAttributes(source!, { ...reading, graph }));
    },
  };
}

export async function readInputs(files: GraphFiles, options: InputOptions, properties = false): Promise<Inputs> {
  if (!hasAttributes(files, options)) return { graph: await readGraphFile(files.graph, options, properties) };
  const { attributeLayout: layout, attributeHeader: header, attributeSeparator: separator } = options;
  const { attributeSheet: sheet, encoding, decimal } = options;
  const reading = { ...pick(options, COLUMN_OPTIONS), layout, header, separator, encoding, decimal, sheet };
  const table = await findTable(files.graph, files.attributes, reading);
  const graph = await readGraphFile(table.graph!, options, properties || table.mayBeOwn);
  return { graph, attributes: await withOptionNames(TABLE_NAMES, table.read(graph, reading)) };
}

/** What may be a slip in either file. */
export function readingNotes({ graph, attributes }: Partial<Inputs>): Message[] {
  const ofTable = attributes?.reading.messages.warnings.map((warning) => renamed(TABLE_NAMES, warning));
  return [...graph?.reading?.messages.warnings ?? [], ...ofTable ?? []];
}
