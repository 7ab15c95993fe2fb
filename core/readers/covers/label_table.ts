// Chooses the columns of a table of node and label.
import { TELLING_ROWS } from "../../table/column.ts";
import { bareName, namesKindOfNode, roleOf } from "../../table/column_names.ts";
import { columnOf, endsInClass, type SampleRow } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { listed } from "../../text/wording.ts";

const GROUP_NAME =
  /^(?:community|cluster|group|class|module|partition|membership|modularityclass|truth|groundtruth)(?:id|label|name)?$/;

export interface LabelColumns {
  node: number;
  label: number;
  /** The columns that our own `csv` has beside those. */
  strength?: number;
  level?: number;
  /** Whether every cell after the node is a label, as in LFR's files. */
  hasSeveral?: boolean;
  /** Whether nothing but the values shows which of two columns is which. */
  mayBeSwapped?: boolean;
}

/** The last cell that is a word for a group, or −1. */
export function groupColumn(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => GROUP_NAME.test(bareName(cell)));
}

/** Whether the cells name a column of nodes and one of groups in words that leave no doubt. */
export function namesBoth(cells: string[]): boolean {
  const group = groupColumn(cells);
  return group >= 0 && cells.some((cell, column) => column !== group && namesKindOfNode(cell));
}

/** Whether a first row of new words has one for nodes or groups, or stands above labels that all occur twice or more. */
export function presumesHeader(cells: string[], rows: SampleRow[]): boolean {
  return cells.some(namesKindOfNode) || groupColumn(cells) >= 0 || [0, 1].some((column) => {
    const groups = Map.groupBy(columnOf(rows, column), (label) => label);
    return groups.size > 0 && groups.values().every(({ length }) => length > 1);
  });
}

/** The columns of node and label. Nothing if the rows seem to be communities, unless it is `known` as a table. */
export function findLabelColumns(table: Table, known: boolean, wanted?: string): LabelColumns | undefined {
  const { names, width, body } = table, chosen = table.locate("column", wanted);
  const isEven = 4 * body.filter(({ cells }) => cells.length === width).length >= 3 * body.length;
  if (names) {
    const isTable = known || chosen !== undefined || namesBoth(names) ||
      (isEven && (repeating(table).length > 0 || names.some(namesKindOfNode)));
    return isTable ? byColumns(table, chosen) : undefined;
  }
  if (chosen !== undefined) return { node: chosen === 0 ? 1 : 0, label: chosen };
  if (body.length === 0) return;
  if (endsInClass(body)) return { node: 0, label: width - 1 };
  // A community's line does not have numbers at some places and names at others.
  const [nodes, ...rest] = isEven && width > 2 && body.length >= TELLING_ROWS && !known ? table.columns : [];
  const hasWords = nodes?.isUnique && rest.some(({ isNumeric }) => !isNumeric) && repeating(table).length > 0;
  if (hasWords && table.columns.some(({ isNumeric }) => isNumeric)) return byColumns(table);
  const labels = body.flatMap(({ cells }) => cells.slice(1)), labelCount = new Set(labels).size;
  if (body.every(({ cells }) => cells.length <= 2)) {
    const [first, second] = [table.column(0), table.column(1)];
    const groupsLead = !first.isUnique && second.size > 0 && (second.isNumeric || first.shared(second) === 0);
    return known || labelCount < labels.length || groupsLead ? { node: 0, label: 1, mayBeSwapped: true } : undefined;
  }
  const hasSeveral = labelCount < labels.length && labels.every(isNumber);
  return known || 2 * labelCount <= body.length ? { node: 0, label: 1, hasSeveral } : undefined;
}

/** The columns in which values repeat, as labels do, and more so than in some other column. */
function repeating({ columns }: Table): number[] {
  const most = columns.reduce((most, { size }) => Math.max(most, size), 0);
  return columns.filter(({ size, isUnique }) => !isUnique && size < most && size > 1).map(({ at }) => at);
}

function byColumns(table: Table, chosen?: number): LabelColumns {
  const names = table.names ?? Array<string>(table.width).fill("");
  const named = chosen ?? groupColumn(names), rivals = named < 0 && names.length > 2 ? repeating(table) : [1];
  if (rivals.length !== 1) {
    const labels = (rivals.length > 0 ? rivals : [...names.keys()]).slice(0, 12).map((at) => table.label(at));
    const remedy = phrase`Name their column "community", or give it to ${option("column")}.`;
    const problem = `the groups may be in ${listed(labels, "or")}`;
    throw table.file.error("ambiguous", phrase`${problem}. ${remedy}`, table.headerLine);
  }
  const label = named < 0 ? rivals[0] : named, others = [...names.keys()].filter((column) => column !== label);
  const node = others.find((column) => namesKindOfNode(names[column])) ??
    others.find((column) => roleOf(names[column]) !== "row number") ?? others[0];
  // A `level` without a community and a strength is likely a node's attribute.
  const bare = names.map(bareName), isOwn = bare[label] === "community" && bare.includes("strength");
  const level = bare.includes("level") ? bare.indexOf("level") : undefined;
  if (isOwn) return { node, label, strength: bare.indexOf("strength"), level };
  return { node, label, mayBeSwapped: named < 0 && names.length === 2 && names[0] !== "" };
}
