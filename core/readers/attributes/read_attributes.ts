import type { Attributes } from "../../graph/attributes.ts";
import type { Graph } from "../../graph/graph.ts";
import { asGraph, type GraphLike, isGraphLike } from "../../graph/graph_like.ts";
import { settleOptions } from "../../options/options.ts";
import { columnLabel } from "../../table/column_names.ts";
import { scanRows } from "../../table/rows.ts";
import { sampleRows } from "../../table/sample.ts";
import { guessSeparator, type SeparatorName, SEPARATORS } from "../../table/separator.ts";
import type { Source } from "../../text/bytes.ts";
import { InputError, LimitError } from "../../text/errors.ts";
import { message, phrase } from "../../text/message.ts";
import { type DecimalMark, provenDecimalMark } from "../../text/numbers.ts";
import { TEXT_HOOKS, TextFile } from "../../text/text_file.ts";
import { counted, quoted } from "../../text/wording.ts";
import { declaredFormat } from "../formats.ts";
import { graphIn } from "../read_graph.ts";
import { readingOf } from "../reader.ts";
import { Cells } from "./cells.ts";
import { encodeTable } from "./encode.ts";
import { findLayout, type TableLayout } from "./layout.ts";
import { tableOfGraph } from "./of_graph.ts";
import { READ_ATTRIBUTES_OPTIONS, type ReadAttributesOptions } from "./options.ts";
import { NodeRows } from "./rows.ts";
import { LongTable, WideTable } from "./tables.ts";

const MARKED = /\d[.,]\d/;

/**
 * Reads a table about nodes: a wide one with a row a node, a long one of node, attribute and value, or a LINQS
 * `.content` file. Each column's kind is told from its values, and `columns` says what became of it. Of a graph,
 * or a graph's file, it takes the nodes' own attributes that the option `columns` names.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readAttributes } from "@coterie/coterie";
 *
 * const { columns } = await readAttributes("id,latin,height,leaf\noak,Quercus,25,broad\nelm,Ulmus,30,broad\nfir,Abies,,needle\n");
 * assert.deepEqual(columns, { used: { number: ["height"], category: ["leaf"] }, leftOut: { names: ["latin"] } });
 * ```
 */
export async function readAttributes(
  source: Source | GraphLike,
  options: ReadAttributesOptions = {},
): Promise<Attributes> {
  const given = settleOptions(READ_ATTRIBUTES_OPTIONS, options, [...TEXT_HOOKS, "graph"]);
  if (isGraphLike(source)) return await readOfGraph(asGraph(source), given);
  const settled = { ...given, graph: given.graph && asGraph(given.graph) };
  return await TextFile.use(source, settled, async (file) => {
    const { name, signal } = settled;
    if (declaredFormat(file)) return await readOfGraph(await graphIn(file, { name, signal, weights: false }), settled);
    const separator = settled.separator ?? guessSeparator(file.head);
    const dialect = { separator: SEPARATORS[separator], quotes: true };
    const layout = findLayout(file, await sampleRows(file, dialect), settled);
    const cells = new Cells(file, settled.decimal ?? likelyMark(layout, separator), layout.long !== undefined);
    const table = layout.long ? new LongTable(cells, layout.long, settled) : new WideTable(cells, layout, settled);
    const rows = new NodeRows(cells, table, layout, separator, settled);
    await scanRows(file, dialect, (row) => rows.read(row));

    recordLayout(file, layout, separator, rows.skipped);
    const matrix = encodeTable(cells, table.finish(), {
      decimal: settled.decimal,
      likely: cells.mark ?? agreedMark(cells.words.filter((word) => MARKED.test(word))),
      pointMayGroup: separator === "semicolon",
    });
    return { name: file.name, ...matrix, reading: readingOf(file, layout.long ? "long" : "wide") };
  });
}

async function readOfGraph(graph: Graph, options: ReadAttributesOptions): Promise<Attributes> {
  const { name, signal, limits, columns, categories, dropColumns, decimal } = options;
  const passed = { signal, limits, columns, categories, dropColumns, decimal }, table = tableOfGraph(graph, options);
  const layout = { layout: "wide", header: true, separator: "comma", nodeColumn: "1" } as const;
  try {
    const { reading, ...attributes } = await readAttributes(table, { ...passed, ...layout });
    const messages = { ...reading.messages, decisions: [message("layout", "the nodes' own attributes")] };
    return { ...attributes, name, ids: graph.ids, reading: readingOf({ ...reading, messages }, reading.format) };
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    // A line of the table stands for a node, and is no line of the file.
    const place = error.line ? `node ${quoted(graph.ids[error.line - 2] ?? "")}: ` : "";
    throw new InputError(error.code, phrase`${place}${error.phrase}`, { file: name });
  }
}

/** The decimal mark that the first rows prove or, where nothing in them suggests a comma, the point. */
function likelyMark({ body, node }: TableLayout, separator: SeparatorName): DecimalMark | undefined {
  const marked = body.flatMap(({ cells }) => cells.filter((cell, at) => at !== node && MARKED.test(cell)));
  const mayBeComma = separator === "semicolon" || marked.some((cell) => cell.includes(","));
  return agreedMark(marked) ?? (mayBeComma ? undefined : "point");
}

/** The decimal mark that these cells prove, if all that prove one agree. */
function agreedMark(cells: string[]): DecimalMark | undefined {
  const marks = new Set(cells.map((cell) => provenDecimalMark([cell])).filter(Boolean));
  return marks.size === 1 ? [...marks][0] : undefined;
}

function recordLayout(file: TextFile, layout: TableLayout, separator: SeparatorName, skipped: number[]): void {
  const { names, headerLine, titles, node, long } = layout, label = (column: number) => columnLabel(names, column);
  file.decide("separator", `${separator}-separated`);
  if (titles > 0) file.decide("titles-skipped", `${counted(titles, "title line")} skipped`);
  file.decide("header", names ? `header on line ${headerLine}` : "no header");
  file.decide("nodes", `nodes from ${label(node)}`);
  file.decide("layout", long ? `long, with attributes from ${label(long.attribute)}` : "a row a node");
  if (long?.value !== undefined) file.decide("values", `values from ${label(long.value)}`);
  const rows = `${counted(skipped.length, "row")} of units, totals or notes`;
  if (skipped.length > 0) file.decide("totals-skipped", `${rows} skipped, from line ${skipped[0]}`);
}
