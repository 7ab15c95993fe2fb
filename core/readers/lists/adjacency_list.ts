import { namesKindOfNode } from "../../table/column_names.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import {
  columnOf,
  commentMark,
  countsRows,
  hasNoValue,
  joinTail,
  MISSING_VALUE,
  overlap,
  type SampleRow,
  takeSample,
  unmarked,
  WHOLE,
} from "../../table/sample.ts";
import { Table } from "../../table/table.ts";
import { counted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { SPACED } from "./numbering.ts";
import {
  alternate,
  areWeighted,
  cellSplitter,
  colonLists,
  isMultiline,
  splitAtColon,
  weightedItem,
} from "./written_lists.ts";

/** Each line is one cell. */
const UNSPLIT = { separator: "\0", quotes: false };

/** Reads a row for each node, with its neighbours after it: as cells, as a list in one cell, or after a colon. */
export async function readAdjacencyList(input: Input): Promise<void> {
  const { file, builder, options } = input;
  if (isMultiline(unmarked((await input.sample()).rows))) return await readMultiline(input);
  const byColon = colonLists(file), sample = byColon ? await takeSample(file, "tab", UNSPLIT) : await input.sample();
  const namesColumns = ([first, second]: string[]) =>
    !!second && (namesKindOfNode(first) || /^(?:source|from)$/i.test(first));
  const table = new Table(sample, { header: byColon ? false : options.header, namesColumns, isRagged: true });
  const countLine = startsWithCount(table) ? table.body[0].line : 0;
  const rows = unmarked(table.body).filter(({ line }) => line > countLine);
  const split = byColon?.split ?? cellSplitter(rows);
  const items = byColon?.lists.flat() ??
    rows.flatMap(({ cells }) => split?.(cells[1] ?? "") ?? cells.slice(1).filter(Boolean));
  const heads = byColon?.heads ?? columnOf(rows, 0), step = !split && alternate(rows) ? 2 : 1;
  const weights = step === 2 || areWeighted(items, heads) ? new WeightColumn(file, 0, options.decimal) : undefined;
  const unused = split || step === 2 ? [] : unusedColumns(rows, table.names);
  const isSpaced = table.separator === "space";
  const hasGaps = table.names !== undefined && !heads.some((id) => MISSING_VALUE.test(id));

  const addItem = (node: number, line: number, other: string, weight?: string) => {
    const amount = weight !== undefined && options.weights ? weights!.readWritten(weight, line) : 1;
    builder.addEdge(node, builder.ids.code(other), input.linkWeight(amount, line));
  };
  const partsOf = (item: string): [string, string?] => (weights && weightedItem(item)) ?? [item];
  const addCells = (node: number, row: Row) => {
    for (let column = 1; column < row.width; column += step) {
      if (hasNoValue(row, column) || unused.includes(column)) continue;
      if (isSpaced && row.holds(column, "#")) return;
      if (hasGaps && MISSING_VALUE.test(row.cell(column))) continue;
      if (step === 2) addItem(node, row.line, row.cell(column), row.cell(column + 1));
      else if (weights) addItem(node, row.line, ...partsOf(row.cell(column)));
      else builder.addEdge(node, input.nodeIn(row, column), 1);
    }
  };
  await table.scan([0], (row) => {
    if (row.line === countLine) return;
    const [head, list] = (byColon && splitAtColon(row.cell(0))) ?? [row.cell(0), split ? row.cell(1) : ""];
    if (!head) return input.blankEnds.add(row.line);
    const node = builder.ids.code(head), before = builder.rows;
    if (split && row.width <= 2) split(list).forEach((item) => addItem(node, row.line, ...partsOf(item)));
    else addCells(node, row);
    if (builder.rows === before) builder.addNode(node);
  });
  weights?.finish();
  if (byColon) file.decide("separator", "neighbours after a colon");
  else table.describe(countLine ? `counts ${file.onLine(countLine)}` : undefined);
  if (weights && options.weights) file.decide("weights", "a weight with each neighbour");
  table.describeUnused(unused);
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

/** Whether the first row counts the nodes: it is out of step with the rows below, and is their number. */
function startsWithCount({ body: [first, ...below], sample, expected }: Table): boolean {
  if (expected.header !== undefined || below.length < 2) return false;
  const { cells } = first, heads = columnOf(below, 0), count = Number(cells[0]);
  const isOutOfStep = heads.includes(cells[0]) || (countsRows(heads) && Number(heads[0]) <= 1 && count > 1);
  return cells.length <= 2 && cells.every((cell) => WHOLE.test(cell)) && isOutOfStep &&
    (!sample.isWhole || count === below.length);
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
    if (left-- > 0) {
      return builder.addEdge(node, code, input.linkWeight(row.width > 1 ? weights?.read(row) ?? 1 : 1, row.line));
    }
    if (row.width !== 2 || !WHOLE.test(row.cell(1))) {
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
