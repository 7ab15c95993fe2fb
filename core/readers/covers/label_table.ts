import { bareName, columnLabel, findColumn, namesKindOfNode, noSuchColumn, roleOf } from "../../table/column_names.ts";
import {
  columnOf,
  endsInClass,
  headerNames,
  lacksRowNameHeading,
  numbersItsColumns,
  type SampleRow,
  usualWidth,
} from "../../table/sample.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { listed, quoted } from "../../text/wording.ts";

const GROUP_NAME =
  /^(?:community|cluster|group|class|module|partition|membership|modularityclass|truth|groundtruth)(?:id|label|name)?$/;
const MOST_TITLE_ROWS = 10;

export interface LabelTable {
  firstLine: number;
  node: number;
  label: number;
  /** The columns that our own `csv` has beside those. */
  strength?: number;
  level?: number;
  /** The most cells that a row may have. Absent where every cell after the node is a label, as in LFR's files. */
  width?: number;
  /** The layout in words. */
  reading: string;
}

/** The layout of a table of node and label. Nothing if the rows seem to be communities, unless it is `known` as one. */
export function findLabelTable(file: TextFile, sample: SampleRow[], known: boolean): LabelTable | undefined {
  const width = usualWidth(sample);
  if (endsInClass(sample)) {
    const reading = "a table with a class at the end of each row";
    return { firstLine: sample[0].line, node: 0, label: width - 1, width, reading };
  }
  const start = sample.slice(0, MOST_TITLE_ROWS).findIndex((row, at) => {
    return row.cells.length === width || namesBoth(row.cells) || lacksRowNameHeading(row, sample.slice(at + 1));
  });
  const [first, ...below] = sample.slice(Math.max(start, 0));
  if (!first) return;
  const names = first.opensQuoted ? headerNames(first, below) : first.cells;
  if (namesBoth(names) || ((known || hasLabels(below, names.length)) && isHeader(first, names, below))) {
    return byHeader(file, names, below, first.line);
  }
  // What stands above a table is a title only if it has no separator or, as in a file of two columns, too many.
  const hasTitles = width === 2 && sample.slice(0, start).every(({ cells }) => !cells.some(isNumber));
  const rows = hasTitles ? [first, ...below] : sample;
  const labels = rows.flatMap(({ cells }) => cells.slice(1)), labelCount = new Set(labels).size;
  const isPairs = rows.every(({ cells }) => cells.length <= 2) && (!hasTitles || start === 0 || rows.length > 3);
  if (!known && !(isPairs ? labelCount < labels.length : 2 * labelCount <= rows.length)) return;
  const hasSeveral = !isPairs && labelCount < labels.length && labels.every(isNumber);
  const reading = "a table of node and label, with no header";
  return { firstLine: rows[0].line, node: 0, label: 1, width: hasSeveral ? undefined : 2, reading };
}

/** The layout of a table whose labels are in the column of this name. */
export function namedLabelTable(file: TextFile, sample: SampleRow[], column: string): LabelTable {
  const top = sample.slice(0, MOST_TITLE_ROWS);
  const at = top.findIndex(({ cells }) => cells.length > 1 && findColumn(cells, column) >= 0);
  if (at < 0) throw noSuchColumn(file, { names: sample[0]?.cells, width: 0 }, "column", column);
  const [header, ...below] = sample.slice(at), names = headerNames(header, below);
  return byHeader(file, names, below, header.line, findColumn(names, column));
}

/** The last cell that is a word for a group, or −1. */
export function groupColumn(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => GROUP_NAME.test(bareName(cell)));
}

/** Whether the cells name a column of nodes and one of groups in words that leave no doubt. */
function namesBoth(cells: string[]): boolean {
  const group = groupColumn(cells);
  return group >= 0 && cells.some((cell, column) => column !== group && namesKindOfNode(cell));
}

/** The columns in which values repeat, as labels do, and more so than in some other column. */
function labelColumns(rows: SampleRow[], width: number): number[] {
  const counts = Array.from({ length: width }, (_, column) => new Set(columnOf(rows, column)).size);
  return [...counts.keys()].filter((column) => {
    return counts[column] > 0 && counts[column] < Math.min(columnOf(rows, column).length, Math.max(...counts));
  });
}

/** Whether rows of mostly one width have a column of labels. */
function hasLabels(rows: SampleRow[], width: number): boolean {
  return 4 * rows.filter(({ cells }) => cells.length === width).length >= 3 * rows.length &&
    labelColumns(rows, width).length > 0;
}

/** Whether a first row of unknown words is a header, since it is unlike the rows below. */
function isHeader(first: SampleRow, names: string[], below: SampleRow[]): boolean {
  if (names[0] === "" && (numbersItsColumns(first) || !names.some(isNumber))) return true;
  if (names.some((name, column) => isNumber(name) || columnOf(below, column).includes(name))) return false;
  const overNumbers = names.some((_, column) => below.length > 0 && columnOf(below, column).every(isNumber));
  if (names.some(namesKindOfNode) || groupColumn(names) >= 0) return true;
  // Of two columns, it is also a header if its label is the only one that occurs once.
  const labels = columnOf(below, 1);
  const othersRepeat = labels.every((label) => labels.indexOf(label) < labels.lastIndexOf(label));
  return names.length === 2 && (overNumbers || (labels.length > 0 && othersRepeat));
}

function byHeader(file: TextFile, names: string[], rows: SampleRow[], line: number, chosen?: number): LabelTable {
  const named = chosen ?? groupColumn(names), repeating = labelColumns(rows, names.length);
  const label = named >= 0 ? named : repeating.length === 1 ? repeating[0] : names.length === 2 ? 1 : -1;
  if (label < 0) {
    const rivals = listed((repeating.length > 0 ? repeating : [...names.keys()]).map((at) => quoted(names[at])), "or");
    const remedy = phrase`Name their column "community", or give it to ${option("column")}.`;
    throw file.error("ambiguous", phrase`the groups may be in ${rivals}. ${remedy}`, line);
  }
  const others = [...names.keys()].filter((column) => column !== label);
  const node = others.find((column) => namesKindOfNode(names[column])) ??
    others.find((column) => roleOf(names[column]) !== "row number") ?? others[0];
  const { strength, level } = ownColumns(names, label);
  const contents = Object.entries({ nodes: node, labels: label, strengths: strength, levels: level })
    .flatMap(([content, column]) => column === undefined ? [] : [`${content} in ${columnLabel(names, column)}`]);
  const reading = `a table with ${listed(contents, "and")}`;
  return { firstLine: line + 1, node, label, strength, level, width: names.length, reading };
}

/** Our own `csv`'s columns. A `level` without a community and a strength is likely a node's attribute. */
function ownColumns(names: string[], label: number): Pick<LabelTable, "strength" | "level"> {
  const bare = names.map(bareName), [strength, level] = [bare.indexOf("strength"), bare.indexOf("level")];
  if (bare[label] !== "community" || strength < 0) return {};
  return level < 0 ? { strength } : { strength, level };
}
