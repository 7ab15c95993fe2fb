import { bareName, findEnds, namesKindOfNode, roleOf, sharedStem } from "../../table/column_names.ts";
import { columnOf } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";

/** Over this many rows, a column of only 0 and 1 may be labels, and one that counts may be row numbers. */
const TELLING_ROWS = 4;
const POSITION = /^(?:[a-z]|first|second|third|fourth|fifth|sixth|left|right|one|two|three|other)$/;
const NOT_A_NODE = /^(?:id|row|label|class|truth|exists|link|linked|pair|pairid|set|setid|rank|prob.*|missinglinks)$/;

/** The columns of nodes. Nothing where every filled cell of a row is one. */
export function findSetColumns(table: Table, size?: number): number[] | undefined {
  const { names, body } = table, width = body[0]?.cells.length ?? 0;
  const columns = names ? nodeColumns(table, names, size) : [...Array(size ?? width).keys()];
  if (names ? names.every((name) => !/\d$/.test(name)) && !size : size !== width) refuseDoubtful(table, columns);
  return names || size ? columns : undefined;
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

/** Whether cells name columns of nodes, and are unlike these ids. */
export function namesColumns(cells: string[], ids: readonly string[]): boolean {
  // Where the graph's own ids are such, `user1,user2` is a pair.
  const [first] = numberedColumns(cells), digitless = (text: string) => text.replace(/\d+/, "#");
  if (first !== undefined) return !ids.some((id) => digitless(id) === digitless(cells[first]));
  return findEnds(cells).length > 0 ||
    cells.filter((cell) => POSITION.test(bareName(cell)) || namesKindOfNode(cell)).length >= 2;
}

function nodeColumns(table: Table, names: string[], size?: number): number[] {
  const { body: rows, expected } = table;
  const [ends] = findEnds(names), numbered = numberedColumns(names);
  const named = ends && !sharedStem(names[ends.source], names[ends.target]) ? [ends.source, ends.target] : numbered;
  if (named.length >= (size ?? 2)) return named.slice(0, size);

  const isNumeric = (column: number) => columnOf(rows, column).every(isNumber);
  const saysOtherwise = (name: string) =>
    name === "" || (name.length > 1 && (roleOf(name) || NOT_A_NODE.test(bareName(name))));
  const filled = [...names.keys()].filter((column) =>
    names[column] !== "" && columnOf(rows, column).some(expected.isNode!)
  );
  const likely = filled.filter((column) => !(isNumeric(column) && saysOtherwise(names[column])));
  const columns = likely.length >= (size ?? 2) ? likely : filled.length >= 2 ? filled : [...names.keys()];
  const vague = columns.slice(2).find((column) => isNumeric(column) && roleOf(names[column]));
  if (vague !== undefined && !size) throw doubt(table, vague, "a number about the set");
  return columns.slice(0, size);
}

/** Where nodes are numbers, a column of labels or of row numbers would pass for one of nodes. */
function refuseDoubtful(table: Table, columns: number[]): void {
  const { file, names, body: rows } = table;
  if (rows.length < TELLING_ROWS || rows[0].cells.length < 3) return;
  const last = columns.at(-1)!;
  if (!names && table.column(0).countsRows && Number(rows[0].cells[0]) <= 1) {
    const remedy = "Add a header such as id,source,target or node1,node2,node3.";
    throw file.error("ambiguous", `column 1 may be nodes or row numbers. ${remedy}`, rows[0].line);
  }
  if (columns.length > 2 && rows.every(({ cells }) => /^-?[01]$/.test(cells[last]))) {
    throw doubt(table, last, "labels");
  }
}

function doubt(table: Table, column: number, otherwise: string): Error {
  const remedy = phrase`Say how many nodes a set has with ${option("size")}.`;
  const problem = `${table.label(column)} may hold nodes or ${otherwise}`;
  return table.file.error("ambiguous", phrase`${problem}. ${remedy}`, table.body[0].line);
}
