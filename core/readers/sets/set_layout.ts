import { NUMERAL } from "../../graph/id_table.ts";
import { bareName, columnLabel, findEnds, namesKindOfNode, roleOf } from "../../table/column_names.ts";
import { columnOf, countsRows, headerNames, numbersItsColumns, type SampleRow } from "../../table/sample.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, listed } from "../../text/wording.ts";

const MOST_TITLE_ROWS = 10;
/** Over this many rows, a column of only 0 and 1 may be labels, and one that counts may be row numbers. */
const TELLING_ROWS = 4;
const POSITION = /^(?:[a-z]|first|second|third|fourth|fifth|sixth|left|right|one|two|three|other)$/;
const NOT_A_NODE = /^(?:id|row|label|class|truth|exists|link|linked|pair|pairid|set|setid|rank|prob.*|missinglinks)$/;

/** What is known before the file is read. */
interface Expectation {
  ids: readonly string[];
  isNode(cell: string): boolean;
  size?: number;
}

interface SetLayout {
  firstLine: number;
  /** The header's cells, which no row may outnumber. */
  header?: string[];
  /** Absent where every filled cell of a row is a node. */
  columns?: number[];
  /** The layout in words. */
  reading: string;
}

/** Finds the header and the nodes' columns. A row is skipped as a title only if it cannot be a set. */
export function findSetLayout(file: TextFile, rows: SampleRow[], isSpaced: boolean, expected: Expectation): SetLayout {
  const { ids, isNode, size } = expected, isNumbered = NUMERAL.test(ids.at(-1) ?? "");
  const isPandas = (row: SampleRow) => row.cells[0] === "" && numbersItsColumns(row);
  const isHeader = (row: SampleRow) =>
    isPandas(row) || (row.cells.filter(isNode).length < 2 && namesColumns(row.cells, ids));
  const namesNode = (cell: string) => isNode(cell) || (!isNumbered && holdsOnlyNodes(cell, isNode));
  const isText = ({ cells }: SampleRow, next?: SampleRow) =>
    !cells.every((cell) => isNumber(cell) || namesNode(cell)) && cells.some((cell) => /\p{L}/u.test(cell)) &&
    (isNumbered ? 2 * cells.filter(isNumber).length < cells.length : !cells.some(namesNode) && isProse(cells, next));
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const firstSet = top.findIndex((row, at) => !isHeader(row) && !isText(row, rows[at + 1]));
  const start = firstSet < 0 ? top.length : firstSet;

  const last = rows[start - 1], firstLine = (last?.line ?? 0) + 1;
  const body = rows.slice(start), width = body[0]?.cells.length ?? 0;
  const names = last?.opensQuoted ? headerNames(last, body) : last?.cells;
  // Between spaces a title has cells too. Only a row as wide as the sets can be their header.
  const fits = names && (isSpaced ? names.length === width : names.length >= width || isHeader(last));
  const header = fits && (isNumbered || isHeader(last)) ? names : undefined;
  const columns = header ? nodeColumns(file, header, body, expected) : [...Array(size ?? width).keys()];
  if (header ? header.every((name) => !/\d$/.test(name)) && !size : size !== width) {
    refuseDoubtful(file, body, columns, header);
  }

  const titles = start - Number(!!header), skipped = titles > 0 ? `${counted(titles, "title line")} skipped; ` : "";
  if (!header && !size) return { firstLine, reading: `${skipped}no header; every cell is a node` };
  const labels = listed(columns.map((column) => columnLabel(header, column)), "and");
  const heading = header ? `header on line ${last.line}` : "no header";
  return { firstLine, header, columns, reading: `${skipped}${heading}; nodes from ${labels}` };
}

/** Whether a cell is a set that another separator divides. */
function holdsOnlyNodes(cell: string, isNode: (cell: string) => boolean): boolean {
  return /[,;|\s]/.test(cell) &&
    [/[,;|\t]/, /\s/].some((separator) => cell.split(separator).every((part) => isNode(part.trim())));
}

/** Whether cells are unlike a set: one alone, a phrase, or another number of them than in the row below. */
function isProse(cells: string[], next?: SampleRow): boolean {
  return cells.length === 1 || cells.some((cell) => cell.split(" ").length > 2) ||
    (!!next && cells.length !== next.cells.length);
}

/** The stem of a name such as `node1`, `Ingredient 2` or `user3_id`. */
function stemOf(name: string): string | undefined {
  return /^\D+\d\D*$/.test(bareName(name)) ? bareName(name).replace(/\d/, "#") : undefined;
}

/** The columns whose names differ only in a digit. Of several such families, the first. */
function numberedColumns(names: string[]): number[] {
  const stems = names.map(stemOf), numbered = [...names.keys()].filter((column) => stems[column]);
  const families = Map.groupBy(numbered, (column) => stems[column]);
  return [...families.values()].find(({ length }) => length >= 2) ?? [];
}

function namesColumns(cells: string[], ids: readonly string[]): boolean {
  // Where the graph's own ids are such, `user1,user2` is a pair.
  const [first] = numberedColumns(cells), digitless = (text: string) => text.replace(/\d+/, "#");
  if (first !== undefined) return !ids.some((id) => digitless(id) === digitless(cells[first]));
  return findEnds(cells).length > 0 ||
    cells.filter((cell) => POSITION.test(bareName(cell)) || namesKindOfNode(cell)).length >= 2;
}

function nodeColumns(file: TextFile, names: string[], rows: SampleRow[], { isNode, size }: Expectation): number[] {
  const [ends] = findEnds(names), numbered = numberedColumns(names);
  const named = ends && ends.stem === undefined ? [ends.source, ends.target] : numbered;
  if (named.length >= (size ?? 2)) return named.slice(0, size);

  const isNumeric = (column: number) => columnOf(rows, column).every(isNumber);
  const saysOtherwise = (name: string) =>
    name === "" || (name.length > 1 && (roleOf(name) || NOT_A_NODE.test(bareName(name))));
  const filled = [...names.keys()].filter((column) => names[column] !== "" && columnOf(rows, column).some(isNode));
  const likely = filled.filter((column) => !(isNumeric(column) && saysOtherwise(names[column])));
  const columns = likely.length >= (size ?? 2) ? likely : filled.length >= 2 ? filled : [...names.keys()];
  const vague = columns.slice(2).find((column) => isNumeric(column) && roleOf(names[column]));
  if (vague !== undefined && !size) throw doubt(file, rows, columnLabel(names, vague), "a number about the set");
  return columns.slice(0, size);
}

/** Where nodes are numbers, a column of labels or of row numbers would pass for one of nodes. */
function refuseDoubtful(file: TextFile, rows: SampleRow[], columns: number[], header?: string[]): void {
  if (rows.length < TELLING_ROWS || rows[0].cells.length < 3) return;
  const last = columns.at(-1)!;
  if (!header && countsRows(columnOf(rows, 0)) && Number(rows[0].cells[0]) <= 1) {
    const remedy = "Add a header such as id,source,target or node1,node2,node3.";
    throw file.error("ambiguous", `column 1 may be nodes or row numbers. ${remedy}`, rows[0].line);
  }
  if (columns.length > 2 && rows.every(({ cells }) => /^-?[01]$/.test(cells[last]))) {
    throw doubt(file, rows, columnLabel(header, last), "labels");
  }
}

function doubt(file: TextFile, rows: SampleRow[], column: string, otherwise: string): Error {
  const remedy = phrase`Say how many nodes a set has with ${option("size")}.`;
  return file.error("ambiguous", phrase`${column} may hold nodes or ${otherwise}. ${remedy}`, rows[0].line);
}
