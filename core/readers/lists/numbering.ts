import { smallNumber } from "../../graph/id_table.ts";
import { UNMENTIONED_NODES } from "../../options/limits.ts";
import type { Row } from "../../table/row.ts";
import type { Dialect } from "../../table/rows.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, grouped, quoted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";

export const SPACED: Dialect = { separator: " ", quotes: false };
export const FROM_ONE = "nodes numbered from 1";

/** A count of nodes or edges that a header declares. One past the limit is refused before any room is made for it. */
export function countIn(file: TextFile, text: string, what: "nodes" | "edges", line: number): number {
  const most = file.limits[what], isCount = /^\d+$/.test(text);
  if (isCount && Number(text) <= most) return Number(text);
  const problem = `it declares over ${grouped(most)} ${what}, the most that are read`;
  if (isCount) throw file.tooLarge(`${problem}. Use a part of the graph.`, line);
  if (text) throw file.error("bad-value", `${quoted(text)} is not a number of ${what}. Correct the line.`, line);
  throw file.error("bad-syntax", `the number of ${what} is missing from what should be the header. Add it.`, line);
}

export function declaredCount(file: TextFile, row: Row, column: number, what: "nodes" | "edges"): number {
  return countIn(file, row.cell(column), what, row.line);
}

/** The node in a cell, where they are numbered from `first` to `last`. */
export function numberedNode(file: TextFile, row: Row, column: number, last: number, first = 1): number {
  if (row.isEmpty(column)) throw file.error("bad-value", "a node is missing. Fill it in or delete the line.", row.line);
  const node = smallNumber(row.text, row.start(column), row.end(column));
  const number = node < 0 ? Number(row.cell(column)) : node;
  if (number >= first && number <= last && Number.isInteger(number)) return number;
  const nodes = `the nodes, which the header numbers from ${first} to ${grouped(last)}`;
  throw file.error("bad-value", `${quoted(row.cell(column))} is not one of ${nodes}. Correct either.`, row.line);
}

/** Refuses a file whose header declares more or fewer items than it holds. */
export function checkCount(file: TextFile, declared: number, found: number, what: string, plural?: string): void {
  if (declared === found) return;
  const problem = `the header declares ${counted(declared, what, plural)}, but the file has ${grouped(found)}`;
  const remedy = found < declared ? "Check that the file was copied whole, or correct" : "Correct";
  throw file.error("bad-value", `${problem}. ${remedy} the header.`);
}

/** Refuses a count of nodes that is out of all proportion to what was read, before any room is made for them. */
export function checkMentioned({ file, builder }: Input, nodes: number): void {
  const most = UNMENTIONED_NODES.free + UNMENTIONED_NODES.ratio * Math.max(file.line, builder.rows);
  if (nodes <= most) return;
  const problem = `it declares ${grouped(nodes)} nodes, and a file of its length may have ${grouped(most)}`;
  throw file.error("bad-value", `${problem}. Correct the header, or use an edge list.`);
}

/** Adds the nodes from 1 to `count`, whether or not an edge names them. */
export function addNumberedNodes(input: Input, count: number): void {
  checkMentioned(input, count);
  for (let node = 1; node <= count; node++) input.builder.addNode(node);
  input.file.decide("nodes", FROM_ONE);
}

export function numberedIds(count: number, prefix = ""): string[] {
  return Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);
}

/** Names the rows and the columns of a matrix between two kinds of node. The builder keeps apart those of one name. */
export function nameTwoModes({ file, builder }: Input, rows: string[], columns: string[], columnsLead = false): void {
  builder.checkNodes(rows.length + columns.length);
  builder.rename(columnsLead ? columns.concat(rows) : rows.concat(columns));
  builder.kinds = { twoMode: true, isSecond: (place) => columnsLead ? place < columns.length : place >= rows.length };
  file.decide("two-mode", "two-mode");
}
