import { GrowingArray } from "../../collections/growing_array.ts";
import { compareIds } from "../../graph/id_table.ts";
import type { Cover } from "../../result/given_cover.ts";
import { PackedCommunity } from "../../result/packed_community.ts";
import { IdPool, PackedIds } from "../../result/packed_lists.ts";
import { withoutPointZero } from "../../table/column.ts";
import { listSplitter } from "../../table/lists.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { commentMark, countsRows, takeSample } from "../../table/sample.ts";
import { unguarded } from "../../table/spreadsheet_cells.ts";
import { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";
import { parseNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { grouped, listed, quoted } from "../../text/wording.ts";
import { findLabelColumns, type LabelColumns, namesBoth, presumesHeader } from "./label_table.ts";
import { coverOfLabels, Grouping, type LabelledNode, namesGroup } from "./labelled_nodes.ts";

/** The start of our own `csv`, in which the blanks inside an id's quotes are part of it. */
export const OWN_HEADER = /^node,community,strength(?:,level)?(?:,\w+)*\r?\n/;

/** Whether cells are lists is told from this many different ones. */
const LABELS_SAMPLED = 2000;

interface RowsOptions {
  layout?: "cmty" | "table";
  column?: string;
  /** The ids that the groups are likely to be of. They are asked for only where the file leaves a doubt. */
  nodes?: () => Set<string>;
}

/** Reads a table of node and label, a label a line, or a community a line. */
export async function readCoverRows(file: TextFile, { layout, column, nodes }: RowsOptions): Promise<Cover> {
  const uncommented = file.head.replace(/^(?:[#%] |```).*/gm, "").trim() || file.head;
  const lines = uncommented.match(/\S.*/g) ?? [], isOwn = OWN_HEADER.test(file.head);
  const isTabbed = 2 * lines.filter((line) => line.trim().includes("\t")).length >= lines.length;
  const sample = await takeSample(file, isOwn ? "comma" : isTabbed ? "tab" : undefined, { keepsBlanks: isOwn });
  const table = new Table(sample, {
    wanted: [column],
    namesColumns: namesBoth,
    presumesHeader,
    // We write no comments and no totals.
    isNode: isOwn ? () => true : undefined,
  });
  if (layout !== "cmty") {
    if (table.width === 1 && !table.column(0).isUnique) return await readLabels(table, nodes?.());
    const columns = findLabelColumns(table, layout === "table", column);
    if (columns) return await readTable(table, columns, nodes);
  }
  return await readLines(table, /[^\s#%] +[#%][^\s#%]/.test(uncommented));
}

async function readTable(table: Table, columns: LabelColumns, nodes: RowsOptions["nodes"]): Promise<Cover> {
  const { file } = table, { node, label, strength, level, hasSeveral } = columns;
  const width = table.names || label > 1 || node > 1 ? table.width : 2, count = memberCounter(file);
  // Our own table has strengths. The rows of any other wait until it is known how to take them.
  const grouping = new Grouping();
  let labelled: LabelledNode[] = [];
  const checkPeriod = periodChecker(table, columns);
  await table.scan([node], (row) => {
    checkPeriod?.(row);
    if (row.isEmpty(node)) throw table.missingNode(row, node);
    if (row.width > width && !hasSeveral) {
      throw table.tooWide(row, width, ", and give each label of a node its own row");
    }
    count(hasSeveral ? row.width - label : 1, row.line);
    const id = unguarded(row.cell(node)), labels = hasSeveral ? row.cells().slice(label) : [row.cell(label)];
    if (strength === undefined) labelled.push([id, labels]);
    else if (!namesGroup(labels[0])) grouping.add(id, labels);
    else grouping.add(id, labels, [strengthIn(row.cell(strength))], levelIn(file, row, level));
  });
  const isSwapped = columns.mayBeSwapped && groupsComeFirst(table, labelled, nodes);
  if (isSwapped) labelled = labelled.flatMap(([group, [id]]): LabelledNode[] => id ? [[id, [group]]] : []);
  splitLabels(labelled, count);
  for (const node of labelled) grouping.add(...node);
  const [ids, labels] = isSwapped ? [label, node] : [node, label];
  const contents = Object.entries({ nodes: ids, labels, strengths: strength, levels: level })
    .flatMap(([content, column]) => column === undefined ? [] : [`${content} in ${table.label(column)}`]);
  return grouping.cover(`a table with ${listed(contents, "and")}`);
}

/** For our own table of a log: makes a check that all rows are of one period. */
function periodChecker({ file, names = [] }: Table, { strength }: LabelColumns): ((row: Row) => void) | undefined {
  const column = names.indexOf("period");
  if (column < 0 || strength === undefined) return;
  let first: string | undefined;
  return (row) => {
    if (row.cell(column) === (first ??= row.cell(column))) return;
    const problem = `this table has several periods, such as ${quoted(first)} and ${quoted(row.cell(column))}`;
    const remedy = phrase`Keep the rows of one, or export one ${option("period")} of the json result.`;
    throw file.error("ambiguous", phrase`${problem}. ${remedy}`, row.line);
  };
}

/** Whether the second of two columns holds the nodes: it has far more different ids than the first. */
function groupsComeFirst(table: Table, labelled: LabelledNode[], nodes: RowsOptions["nodes"]): boolean {
  const firsts = new Set(labelled.map(([id]) => id)), seconds = new Set(labelled.map(([, [label]]) => label));
  if (seconds.size <= firsts.size) return false;
  const known = nodes?.(), [first, second] = [firsts, seconds].map((ids) => (known?.intersection(ids) ?? ids).size);
  if (second <= first || second >= 2 * first) return second > first;
  const [one, two] = [0, 1].map((at) => phrase`${table.label(at)} (${option("column", `${at + 1}`)})`);
  throw table.file.error("ambiguous", phrase`the groups may be in ${one} or in ${two}. Say which.`);
}

/** Makes several labels of each that is a list, such as `g0;g1`, and one label of 1 and 1.0. */
function splitLabels(labelled: LabelledNode[], count: (members: number) => void): void {
  const distinct = new Set(labelled.flatMap(([, labels]) => labels));
  const split = listSplitter(distinct.values().take(LABELS_SAMPLED).toArray());
  for (const node of labelled) {
    node[1] = (split ? node[1].flatMap(split) : node[1]).map(withoutPointZero);
    if (split) count(node[1].length);
  }
}

/** Reads a label a line. That says of which node only if the nodes are numbered, and are as many as the labels. */
async function readLabels(table: Table, nodes?: Set<string>): Promise<Cover> {
  const labels: string[] = [], count = memberCounter(table.file), ids = [...nodes ?? []].sort(compareIds);
  await table.scan([0], (row) => {
    count(1, row.line);
    labels.push(withoutPointZero(row.cell(0)));
  });
  const first = labels.length - ids.length;
  const hasHeader = first === 1 && !table.names && labels.lastIndexOf(labels[0]) === 0 && /^\p{L}/u.test(labels[0]);
  if (countsRows(ids) && Number(ids[0]) <= 1 && (first === 0 || hasHeader)) {
    const labelled = ids.map((id, at): LabelledNode => [id, [labels[first + at]]]);
    return coverOfLabels(labelled, `a label a line, for the nodes from ${ids[0]} on`);
  }
  const problem = `this has a label a line, and does not say which nodes its ${grouped(labels.length)} labels are of`;
  throw table.file.error("ambiguous", `${problem}. Put each node's id before its label, as in: alder,tall`);
}

/** NaN if the cell is no number. A spreadsheet may have saved it with a decimal comma. */
function strengthIn(cell: string): number {
  return cell !== "" && Number.isFinite(Number(cell)) ? Number(cell) : parseNumber(cell, "comma");
}

function levelIn(file: TextFile, row: Row, column?: number): number | undefined {
  if (column === undefined) return;
  const level = Number(row.cell(column));
  if (Number.isSafeInteger(level) && level >= 1) return level;
  const problem = `the level ${quoted(row.cell(column))} is not a whole number from 1`;
  throw file.error("bad-value", `${problem}. Correct it, or delete the column of levels.`, row.line);
}

/** Reads a community a line. Its ids may start with a mark, so a line is a comment only if spaces made its cells. */
async function readLines(table: Table, tagsAreIds: boolean): Promise<Cover> {
  const { file, sample, separator, titles, firstLine, names } = table;
  const pool = new IdPool(), starts = [0], count = memberCounter(file);
  const codes = new GrowingArray(new Int32Array(0));
  // Only above numbers is a line of words surely no community.
  const hasTitles = (titles > 0 || names) && sample.rows.every(({ line, mark, cells }) => {
    return line < firstLine || mark || cells.every((cell) => /^\d*$/.test(cell));
  });
  // Between the tabs of a line of members, as we write it, quotes are part of an id.
  await scanRows(file, { ...sample.dialect, quotes: separator !== "tab" }, (row) => {
    const mark = commentMark(row), isSpaced = separator === "space" && (mark !== "tight" || !tagsAreIds);
    if ((mark && (row.width === 1 || isSpaced)) || (hasTitles && row.line < firstLine)) return;
    count(row.width, row.line);
    for (let column = 0; column < row.width; column++) {
      if (!row.isEmpty(column)) codes.push(pool.table.code(row.text, row.start(column), row.end(column)));
    }
    starts.push(codes.length);
  });
  pool.number(codes.used);
  const communities = starts.slice(1).map((end, at) => {
    const members = new PackedIds(pool, starts[at], end - starts[at]);
    return new PackedCommunity({ members }, members);
  });
  return { communities, unassigned: [], reading: "a community a line" };
}

/** Makes a counter of rows and members, which refuses too many. A row takes the room of three members. */
function memberCounter(file: TextFile): (members: number, line?: number) => void {
  let values = 0;
  return (members, line) => {
    values += members + 3;
    const most = file.limits.values;
    if (values <= most) return;
    throw file.tooLarge(`its rows and members count as over ${grouped(most)} values. Use a part of it.`, line);
  };
}
