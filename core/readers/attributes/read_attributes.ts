import { todo } from "../../text/message.ts";
import type { Attributes } from "../../graph/attributes.ts";
import { InputError, LimitError } from "../../text/errors.ts";
import type { Graph } from "../../graph/graph.ts";
import { asGraph, type GraphLike, isGraphLike } from "../../graph/graph_like.ts";
import { settleOptions } from "../../options/options.ts";
import type { Source } from "../../text/bytes.ts";
import { type DecimalMark, provenDecimalMark } from "../../text/numbers.ts";
import { scanRows } from "../../table/rows.ts";
import { guessSeparator, type SeparatorName, SEPARATORS } from "../../table/separator.ts";
import { TEXT_HOOKS, TextFile } from "../../text/text_file.ts";
import { counted, quoted } from "../../text/wording.ts";
import { columnLabel } from "../../table/column_names.ts";
import { declaredFormat } from "../formats.ts";
import { graphIn } from "../read_graph.ts";
import { sampleRows } from "../../table/sample.ts";
import { Cells } from "./cells.ts";
import { encodeTable } from "./encode.ts";
import { findLayout, type Layout } from "./layout.ts";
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

    const { warnings, missing, ...matrix } = encodeTable(cells, table.finish(), {
      decimal: settled.decimal,
      likely: cells.mark ?? agreedMark(cells.words.filter((word) => MARKED.test(word))),
      pointMayGroup: separator === "semicolon",
    });
    const { gzipped, encoding } = file, decisions = describe(layout, separator, rows.skipped, missing);
    const reading = {
      format: layout.long ? "long" : "wide",
      gzipped,
      encoding,
      decisions,
      warnings,
      messages: todo(decisions, warnings),
    };
    return { name: file.name, ...matrix, reading };
  });
}

async function readOfGraph(graph: Graph, options: ReadAttributesOptions): Promise<Attributes> {
  const { name, signal, limits, columns, categories, dropColumns, decimal } = options,
    table = tableOfGraph(graph, options);
  const layout = { layout: "wide", header: true, separator: "comma", nodeColumn: "1" } as const;
  try {
    const attributes = await readAttributes(table, {
      signal,
      limits,
      columns,
      categories,
      dropColumns,
      decimal,
      ...layout,
    });
    return {
      ...attributes,
      name,
      ids: graph.ids,
      reading: { ...attributes.reading, decisions: ["the nodes' own attributes"] },
    };
  } catch (error) {
    // A line of the table stands for a node, and is no line of the file.
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    throw new InputError(
      "todo",
      error.message.replace(/^line \d+/, `node ${quoted(graph.ids[error.line! - 2] ?? "")}`),
      {
        file: name,
      },
    );
  }
}

/** The decimal mark that the first rows prove or, where nothing in them suggests a comma, the point. */
function likelyMark({ body, node }: Layout, separator: SeparatorName): DecimalMark | undefined {
  const marked = body.flatMap(({ cells }) => cells.filter((cell, at) => at !== node && MARKED.test(cell)));
  const mayBeComma = separator === "semicolon" || marked.some((cell) => cell.includes(","));
  return agreedMark(marked) ?? (mayBeComma ? undefined : "point");
}

/** The decimal mark that these cells prove, if all that prove one agree. */
function agreedMark(cells: string[]): DecimalMark | undefined {
  const marks = new Set(cells.map((cell) => provenDecimalMark([cell])).filter(Boolean));
  return marks.size === 1 ? [...marks][0] : undefined;
}

function describe(
  { names, headerLine, titles, node, long }: Layout,
  separator: SeparatorName,
  skipped: number[],
  missing: Map<string, number>,
): string[] {
  const label = (column: number) => columnLabel(names, column);
  return [
    `${separator}-separated`,
    titles > 0 && `${counted(titles, "title line")} skipped`,
    names ? `header on line ${headerLine}` : "no header",
    `nodes from ${label(node)}`,
    long ? `long, with attributes from ${label(long.attribute)}` : "a row a node",
    long?.value !== undefined && `values from ${label(long.value)}`,
    skipped.length > 0 &&
    `${counted(skipped.length, "row")} of units, totals or notes skipped, from line ${skipped[0]}`,
    ...[...missing].sort().map(([text, count]) => `${quoted(text)} taken as missing in ${counted(count, "cell")}`),
  ].filter((decision) => typeof decision === "string");
}
