import type { Cover } from "../../result/given_cover.ts";
import type { Row } from "../../table/row.ts";
import { type Dialect, scanRows } from "../../table/rows.ts";
import { type CommentMark, commentMark, sampleRows } from "../../table/sample.ts";
import { guessSeparator, SEPARATORS } from "../../table/separator.ts";
import { unguarded } from "../../table/spreadsheet_cells.ts";
import { parseNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { grouped, quoted } from "../../text/wording.ts";
import { findLabelTable, type LabelTable, namedLabelTable } from "./label_table.ts";
import { coverOfLabels, type LabelledNode, namesGroup } from "./labelled_nodes.ts";

/** The start of our own `csv`, in which the blanks inside an id's quotes are part of it. */
export const OWN_HEADER = /^node,community,strength(?:,level(?:,name)?)?\r?\n/;

type CommentTest = (mark: CommentMark, width: number) => boolean;

/** Reads a table of node and label, or a community a line. */
export async function readCoverRows(file: TextFile, layout?: "cmty" | "table", column?: string): Promise<Cover> {
  const uncommented = file.head.replace(/^(?:[#%] |```).*/gm, "").trim() || file.head;
  const lines = uncommented.match(/\S.*/g) ?? [];
  const isTabbed = 2 * lines.filter((line) => line.trim().includes("\t")).length >= lines.length;
  const dialect = OWN_HEADER.test(file.head)
    ? { separator: ",", quotes: true, keepsBlanks: true }
    : { separator: isTabbed ? "\t" : SEPARATORS[guessSeparator(file.head)], quotes: true };
  // Ids may start with a mark, so a row of several cells is a comment only where spaces made the cells.
  const tagsAreIds = /[^\s#%] +[#%][^\s#%]/.test(uncommented);
  const isComment: CommentTest = (mark, width) => {
    return mark !== undefined && (width === 1 || (dialect.separator === " " && (mark === "loose" || !tagsAreIds)));
  };
  if (layout !== "cmty") {
    const rows = (await sampleRows(file, dialect)).filter(({ mark, cells }) => !isComment(mark, cells.length));
    const table = column ? namedLabelTable(file, rows, column) : findLabelTable(file, rows, layout === "table");
    if (table) return await readTable(file, dialect, table, isComment);
  }
  // Between the tabs of a line of members, as we write it, quotes are part of an id.
  return await readLines(file, { ...dialect, quotes: !isTabbed }, isComment);
}

async function readTable(file: TextFile, dialect: Dialect, table: LabelTable, isComment: CommentTest): Promise<Cover> {
  const { firstLine, node, label, width, reading } = table;
  const labelled: LabelledNode[] = [], count = memberCounter(file);
  await scanRows(file, dialect, (row) => {
    if (row.line < firstLine || isComment(commentMark(row), row.width)) return;
    // Files that were joined end to end repeat their header.
    if (row.holds(node, "node") && row.holds(label, "community")) return;
    if (row.isEmpty(node)) {
      throw file.error("bad-value", "the node is missing. Fill it in or delete the row.", row.line);
    }
    if (row.width > (width ?? Infinity)) {
      const remedy = "Put a name that holds the separator in quotes, and give each label of a node its own row.";
      const problem = `the row has ${row.width} cells where the table has ${width}`;
      throw file.error("bad-syntax", `${problem}. ${remedy}`, row.line);
    }
    count(width ? 1 : row.width - label, row.line);
    const id = unguarded(row.cell(node)), labels = width ? [row.cell(label)] : row.cells().slice(label);
    if (table.strength === undefined || !namesGroup(labels[0])) return void labelled.push([id, labels]);
    const level = table.level === undefined ? undefined : levelIn(file, row, table.level);
    labelled.push([id, labels, [strengthIn(row.cell(table.strength))], level]);
  });
  return coverOfLabels(labelled, reading);
}

/** NaN if the cell is no number. A spreadsheet may have saved it with a decimal comma. */
function strengthIn(cell: string): number {
  return cell !== "" && Number.isFinite(Number(cell)) ? Number(cell) : parseNumber(cell, "comma");
}

function levelIn(file: TextFile, row: Row, column: number): number {
  const level = Number(row.cell(column));
  if (Number.isSafeInteger(level) && level >= 1) return level;
  const problem = `the level ${quoted(row.cell(column))} is not a whole number from 1`;
  throw file.error("bad-value", `${problem}. Correct it, or delete the column of levels.`, row.line);
}

async function readLines(file: TextFile, dialect: Dialect, isComment: CommentTest): Promise<Cover> {
  const communities: { members: string[] }[] = [], count = memberCounter(file);
  await scanRows(file, dialect, (row) => {
    if (isComment(commentMark(row), row.width)) return;
    count(row.width, row.line);
    communities.push({ members: row.cells().filter(Boolean) });
  });
  return { communities, unassigned: [], reading: "a community a line" };
}

/** Makes a counter of rows and members, which refuses too many. A row takes the room of three members. */
function memberCounter(file: TextFile): (members: number, line: number) => void {
  let values = 0;
  return (members, line) => {
    values += members + 3;
    const most = file.limits.values;
    if (values <= most) return;
    throw file.tooLarge(`its rows and members count as over ${grouped(most)} values. Use a part of it.`, line);
  };
}
