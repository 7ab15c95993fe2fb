import type { Cover } from "../metrics/evaluate.ts";
import { isNumber } from "../text/numbers.ts";
import { type Dialect, scanRows } from "../text/rows.ts";
import { guessSeparator, SEPARATORS } from "../text/separator.ts";
import { unguarded } from "../text/spreadsheet_cells.ts";
import type { TextFile } from "../text/text_file.ts";
import { bareName, namesKindOfNode } from "./edge_table/column_names.ts";
import { commentMark, type SampleRow, sampleRows } from "./edge_table/sample.ts";

/** Names for a column of labels, the surest first: in Gephi's tables, `Label` is the node's own name. */
const LABEL_NAMES = [
  /^(?:community|cluster|group|class|module|partition|membership|modularityclass|truth|groundtruth)(?:id|label|name)?$/,
  /^(?:label|category|club|department|faction|team|type|block|circle|complex)(?:id|name)?$/,
];
const MOST_TITLE_ROWS = 10;

/** Where a table keeps its nodes and labels. */
interface LabelTable {
  firstLine: number;
  node: number;
  label: number;
}

/** Reads a table of node and label, or a community a line. */
export async function readCoverRows(file: TextFile, layout?: "cmty" | "table"): Promise<Cover> {
  const uncommented = file.head.replace(/^[#%] .*/gm, "").trim() || file.head,
    isTabbed = /\S *\t[ \t]*\S/.test(uncommented);
  const dialect = { separator: isTabbed ? "\t" : SEPARATORS[guessSeparator(file.head)], quotes: true };
  const table = layout === "cmty" ? undefined : findTable(await sampleRows(file, dialect), layout === "table");
  // Between the tabs of a line of members, as we write it, quotes are part of an id.
  return table ? await readTable(file, dialect, table) : await readLines(file, { ...dialect, quotes: !isTabbed });
}

function findTable(sample: SampleRow[], isKnown: boolean): LabelTable | undefined {
  const rows = sample.filter(({ mark }) => mark !== "loose");
  for (const [at, { cells, line }] of rows.slice(0, MOST_TITLE_ROWS).entries()) {
    const label = LABEL_NAMES.map((pattern) => cells.findLastIndex((cell) => pattern.test(bareName(cell)))).find((at) =>
      at >= 0
    );
    const node = cells.findIndex((cell, column) => column !== label && namesKindOfNode(cell));
    const fits = rows.slice(at + 1).every((row) => row.cells.length <= cells.length);
    if (label !== undefined && fits && (node >= 0 || cells.length === 2)) {
      return { firstLine: line + 1, node: node >= 0 ? node : 1 - label, label };
    }
  }
  // Without a header that we know, a table shows in its two columns, of which the second repeats itself.
  const body = rows.slice(Math.max(0, rows.findIndex(({ cells }) => cells.length === 2)));
  const labels = new Set(body.map(({ cells }) => cells[1])),
    pairs = body.filter(({ cells }) => cells.length === 2).length;
  const isTable = rows.length - body.length < Math.min(MOST_TITLE_ROWS, pairs) &&
    body.every(({ cells }) => cells.length <= 2) &&
    labels.size < pairs;
  if (!isKnown && !isTable) return;
  const [first, ...rest] = body,
    overNumbers = (column: number) => {
      return !isNumber(first.cells[column] ?? "0") && rest.every(({ cells }) => isNumber(cells[column] ?? "0"));
    };
  const hasHeader = rest.length > 0 && (overNumbers(0) || overNumbers(1) || namesKindOfNode(first.cells[0]));
  return { firstLine: (first?.line ?? 1) + Number(hasHeader), node: 0, label: 1 };
}

async function readTable(file: TextFile, dialect: Dialect, { firstLine, node, label }: LabelTable): Promise<Cover> {
  const byLabel = new Map<string, { members: string[] }>(), unassigned: string[] = [];
  await scanRows(file, dialect, (row) => {
    if (row.line < firstLine || (commentMark(row) === "loose" && (dialect.separator === " " || row.isEmpty(1)))) return;
    if (row.isEmpty(node)) throw file.error("the node is missing. Fill it in or delete the row.", row.line);
    const id = unguarded(row.cell(node)), name = row.cell(label);
    if (name === "") return void unassigned.push(id);
    if (!byLabel.has(name)) byLabel.set(name, { members: [] });
    byLabel.get(name)!.members.push(id);
  });
  return { communities: [...byLabel.values()], unassigned };
}

async function readLines(file: TextFile, dialect: Dialect): Promise<Cover> {
  const communities: { members: string[] }[] = [];
  await scanRows(file, dialect, (row) => {
    const isComment = commentMark(row) === "loose" && (dialect.separator !== "\t" || row.width === 1);
    if (!isComment) communities.push({ members: row.cells().filter(Boolean) });
  });
  return { communities, unassigned: [] };
}
