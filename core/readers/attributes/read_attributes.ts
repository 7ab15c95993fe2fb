import type { Attributes } from "../../graph/attributes.ts";
import type { Graph } from "../../graph/graph.ts";
import { asGraph, type GraphLike, isGraphLike } from "../../graph/graph_like.ts";
import { settleOptions } from "../../options/options.ts";
import { withoutPointZero } from "../../table/column.ts";
import { columnOf, hasNoValue } from "../../table/sample.ts";
import type { Source } from "../../text/bytes.ts";
import { message } from "../../text/message.ts";
import { type DecimalMark, provenDecimalMark } from "../../text/numbers.ts";
import { TEXT_HOOKS, TextFile } from "../../text/text_file.ts";
import { declaredFormat } from "../formats.ts";
import { graphIn } from "../read_graph.ts";
import { readingOf } from "../reader.ts";
import { Cells } from "./cells.ts";
import { encodeTable } from "./encode.ts";
import { findLayout, type TableLayout } from "./layout.ts";
import { ownColumns, tableOfGraph } from "./of_graph.ts";
import { READ_ATTRIBUTES_OPTIONS, type ReadAttributesOptions, type SettledOptions } from "./options.ts";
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
  const given = settleOptions(READ_ATTRIBUTES_OPTIONS, options, [...TEXT_HOOKS, "graph", "answers"]);
  if (isGraphLike(source)) return await readOfGraph(asGraph(source), given);
  const settled = { ...given, graph: given.graph && asGraph(given.graph) };
  return await TextFile.use(source, settled, async (file) => {
    const { name, signal } = settled;
    if (!declaredFormat(file)) return await readTable(file, settled);
    return await readOfGraph(await graphIn(file, { name, signal, weights: false }), settled);
  }, "nodes");
}

async function readTable(file: TextFile, options: SettledOptions): Promise<Attributes> {
  const layout = await findLayout(file, options), { table, width, node, long } = layout;
  const cells = new Cells(file, options.decimal ?? likelyMark(layout), long !== undefined);
  const parser = long ? new LongTable(cells, long, options) : new WideTable(cells, layout, options);
  // pandas writes whole numbers as 1.0 in a column with gaps.
  const { isNode } = table.expected, isMisspelt = (id: string) => !isNode!(id) && isNode!(withoutPointZero(id));
  const dropsPointZero = columnOf(table.body, node).some(isMisspelt);
  await table.scan([node], (row) => {
    if (hasNoValue(row, node)) throw table.missingNode(row, node);
    if (row.width > width) throw table.tooWide(row, width);
    const id = dropsPointZero ? cells.ids.code(withoutPointZero(row.cell(node))) : cells.codeIn(cells.ids, row, node);
    parser.read(row, id);
  });

  table.describe();
  file.decide("nodes", `nodes from ${table.label(node)}`);
  file.decide("layout", long ? `long, with attributes from ${table.label(long.attribute)}` : "a row a node");
  if (long?.value !== undefined) file.decide("values", `values from ${table.label(long.value)}`);
  const matrix = encodeTable(cells, parser.finish(), {
    decimal: options.decimal,
    likely: cells.mark ?? agreedMark(cells.words.filter((word) => MARKED.test(word))),
    pointMayGroup: table.separator === "semicolon",
  }, !table.names && !long && width === 2);
  return { name: file.name, ...matrix, reading: readingOf(file, long ? "long" : "wide") };
}

async function readOfGraph(graph: Graph, options: ReadAttributesOptions): Promise<Attributes> {
  const { name, signal, limits, columns, categories, dropColumns, decimal } = options;
  const file = TextFile.ofGrid(tableOfGraph(graph, options), { name, signal, limits });
  const passed = { columns, categories, dropColumns, decimal };
  const attributes = await readTable(file, { ...passed, layout: "wide", nodeColumn: "1" });
  const written = attributes.written && ownColumns(graph, attributes.written);
  file.messages.decisions = [message("layout", file.grid!.title)];
  return { ...attributes, ids: graph.ids, written, reading: readingOf(file, "wide") };
}

/** The decimal mark that the first rows prove or, where nothing in them suggests a comma, the point. */
function likelyMark({ table: { body, separator }, node }: TableLayout): DecimalMark | undefined {
  const marked = body.flatMap(({ cells }) => cells.filter((cell, at) => at !== node && MARKED.test(cell)));
  const mayBeComma = separator === "semicolon" || marked.some((cell) => cell.includes(","));
  return agreedMark(marked) ?? (mayBeComma ? undefined : "point");
}

/** The decimal mark that these cells prove, if all that prove one agree. */
function agreedMark(cells: string[]): DecimalMark | undefined {
  const marks = new Set(cells.map((cell) => provenDecimalMark([cell])).filter(Boolean));
  return marks.size === 1 ? [...marks][0] : undefined;
}
