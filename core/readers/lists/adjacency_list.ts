import { columnLabel, namesKindOfNode } from "../../table/column_names.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import {
  columnOf,
  commentMark,
  countsRows,
  isNumeric,
  joinTail,
  MISSING_VALUE,
  MOST_PREAMBLE_ROWS,
  MOST_ROWS_SAMPLED,
  NO_VALUE,
  overlap,
  type SampleRow,
  unmarked,
} from "../../table/sample.ts";
import { isNumber } from "../../text/numbers.ts";
import { counted, listed } from "../../text/wording.ts";
import type { Input, Sample } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { SPACED } from "./numbering.ts";
import {
  areWeighted,
  cellSplitter,
  colonLists,
  isMultiline,
  splitAtColon,
  weightedItem,
  WHOLE,
} from "./written_lists.ts";

/** Each line is one cell. */
const UNSPLIT = { separator: "\0", quotes: false };

/** Reads a row for each node, with its neighbours after it: as cells, as a list in one cell, or after a colon. */
export async function readAdjacencyList(input: Input): Promise<void> {
  const { file, builder, options } = input, sample = await input.sample(), { separator } = sample;
  const all = unmarked(sample.rows);
  if (isMultiline(all)) return await readMultiline(input);
  const byColon = colonLists(file), skipped = byColon ? 0 : preambleLength(all, sample, input);
  const rows = all.slice(skipped), firstLine = rows[0]?.line ?? 1, header = all[skipped - 1]?.cells;
  const split = byColon?.split ?? cellSplitter(rows);
  const items = byColon?.lists.flat() ??
    rows.flatMap(({ cells }) => split?.(cells[1] ?? "") ?? cells.slice(1).filter(Boolean));
  const heads = byColon?.heads ?? columnOf(rows, 0), hasTags = items.some((item) => /^[#%]./.test(item));
  const weights = areWeighted(items, heads) ? new WeightColumn(file, 0, "point") : undefined;
  const unused = split ? [] : unusedColumns(rows, header);
  const hasGaps = header !== undefined && !heads.some((id) => MISSING_VALUE.test(id));

  const addItem = (node: number, item: string, line: number) => {
    const [other, weight] = (weights && weightedItem(item)) ?? [item];
    builder.addEdge(node, builder.ids.code(other), weight && options.weights ? weights!.readWritten(weight, line) : 1);
  };
  const addCells = (node: number, row: Row) => {
    for (let column = 1; column < row.width; column++) {
      if (row.isEmpty(column) || unused.includes(column)) continue;
      const isMarked = row.text[row.start(column)] === "#";
      if (isMarked && separator === "space" && row.holds(column, "#")) return;
      if ((isMarked && NO_VALUE.test(row.cell(column))) || (hasGaps && MISSING_VALUE.test(row.cell(column)))) continue;
      if (weights) addItem(node, row.cell(column), row.line);
      else builder.addEdge(node, input.nodeIn(row, column), 1);
    }
  };
  await scanRows(file, byColon ? UNSPLIT : sample.dialect, (row) => {
    const mark = commentMark(row);
    if (row.line < firstLine || mark === "loose" || (mark && !hasTags)) return;
    const [head, list] = (byColon && splitAtColon(row.cell(0))) ?? [row.cell(0), split ? row.cell(1) : ""];
    if (!head) throw file.error("bad-value", "the row's own node is missing. Fill it in or delete the row.", row.line);
    const node = builder.ids.code(head), before = builder.rows;
    if (split && row.width <= 2) { for (const item of split(list)) addItem(node, item, row.line); }
    else addCells(node, row);
    if (builder.rows === before) builder.addNode(node);
  });
  const labels = unused.map((column) => columnLabel(header, column));
  file.decide("separator", byColon ? "neighbours after a colon" : `${separator}-separated`);
  if (skipped > 0) file.decide("titles-skipped", `${counted(skipped, "line")} above it skipped`);
  if (weights && options.weights) file.decide("weights", "a weight with each neighbour");
  if (labels.length > 0) file.decide("unused-columns", `${listed(labels, "and")} not used`);
  input.isMirrored = true;
}

/** A column that counts the neighbours after it or, under a header, those that hold no node where the others do. */
function unusedColumns(rows: SampleRow[], header?: string[]): number[] {
  const isDegree = rows.every(({ cells }) => cells[1] === `${cells.length - 2}`) && new Set(columnOf(rows, 1)).size > 2;
  if (isDegree) return [1];
  const heads = columnOf(rows, 0);
  const columns = [...header?.keys() ?? []].slice(1, 100).filter((at) => columnOf(rows, at).length === rows.length);
  const foreign = columns.filter((column) => overlap(columnOf(rows, column), heads) === 0);
  return overlap(rows.flatMap(({ cells }) => cells.slice(1)), heads) > 0.5 ? foreign : [];
}

/** How many of the first rows are titles, a header or a count of the nodes. */
function preambleLength(rows: SampleRow[], { preamble, separator }: Sample, { options, file }: Input): number {
  if (options.header !== undefined) return Number(options.header);
  const isAbove = ({ line, cells }: SampleRow, at: number) => {
    const below = rows.slice(at + 1), heads = columnOf(below, 0);
    if (cells.length <= 2 && cells.every((cell) => WHOLE.test(cell)) && below.length > 1) {
      const isOutOfStep = heads.includes(cells[0]) ||
        (countsRows(heads) && Number(heads[0]) <= 1 && Number(cells[0]) > 1);
      return isOutOfStep && (!file.headIsAll || rows.length >= MOST_ROWS_SAMPLED || Number(cells[0]) === below.length);
    }
    if (below.length === 0 || overlap(cells.filter(Boolean), below.flatMap((row) => row.cells)) > 0) return false;
    const isPhrase = separator !== "space" && cells.length === 1 && cells[0].includes(" ") &&
      !heads.slice(1).some((head) => head.includes(" "));
    const isHeader = line <= (preamble.headerLine ?? 0) ||
      (cells.length > 1 && (namesKindOfNode(cells[0]) || /^(?:source|from)$/i.test(cells[0])));
    return isHeader || isPhrase || (isNumeric(heads) && !cells.some(isNumber));
  };
  return Math.max(0, rows.slice(0, MOST_PREAMBLE_ROWS).findIndex((row, at) => !isAbove(row, at)));
}

/** NetworkX's other form: a node and its degree, then a line for each neighbour with a dictionary. */
async function readMultiline(input: Input): Promise<void> {
  const { file, builder, options } = input;
  const weights = options.weights ? new WeightColumn(file, 1, "point") : undefined;
  let node = 0, left = 0;
  await scanRows(file, SPACED, (row) => {
    if (commentMark(row)) return;
    joinTail(row, 1);
    const code = input.nodeIn(row, 0);
    if (left-- > 0) return builder.addEdge(node, code, row.width > 1 ? weights?.read(row) ?? 1 : 1);
    if (row.width !== 2 || !/^\d+$/.test(row.cell(1))) {
      const problem = `${row.cite(" ")} is not a node and its degree. Correct the degree above it.`;
      throw file.error("bad-syntax", problem, row.line);
    }
    builder.addNode(node = code);
    left = Number(row.cell(1));
  });
  const problem = `the last node lacks ${counted(left, "neighbour")}. Check that the file was copied whole.`;
  if (left > 0) throw file.error("bad-syntax", problem);
  file.decide("layout", "a line for each neighbour");
}
