import { isNumber } from "../text/numbers.ts";
import { bareName, findEnds, type Heading, type NamedEnds, namesKindOfNode, roleOf } from "./column_names.ts";
import {
  columnOf,
  countsRows,
  headerNames,
  idsIn,
  isNumeric,
  lacksRowNameHeading,
  MISSING_VALUE,
  MOST_PREAMBLE_ROWS,
  namesIn,
  numbersItsColumns,
  type SampleRow,
  uncommented,
  unmarked,
  usualWidth,
} from "./sample.ts";

/** The options that say where a table keeps its edges. */
export interface ColumnOptions {
  /** The column of each edge's first node: its name, or its number from 1. */
  source?: string;
  /** The column of each edge's second node. */
  target?: string;
  /** The column of weights, or the edges' attribute that holds them. */
  weight?: string;
  /** Whether the first row is a header and not an edge. */
  header?: boolean;
}

/** What stands above the edges. */
export interface Preamble extends Heading {
  /** Rows above the edges that are neither comments nor the header. */
  titles: SampleRow[];
  /** The sample from the first row that may be an edge on. */
  body: SampleRow[];
}

/** Tells titles and the header from the edges below them. */
export function findPreamble(rows: SampleRow[], options: ColumnOptions): Preamble {
  const plain = rows.some(({ mark }) => !mark) ? unmarked(rows) : uncommented(rows);
  const width = Math.max(2, usualWidth(plain));
  const titlesAbove = (at: number) => unmarked(rows.slice(0, at));
  const firstEdge = rows.findIndex((row, at) => row.mark !== "loose" && !isTitle(row, rows.slice(at + 1), width));

  let at = options.header === false ? -1 : findHeader(rows, width, options);
  if (at < 0 && options.header) at = rows.findIndex(({ mark }, at) => at >= firstEdge && !mark);
  if (at < 0) {
    const start = firstEdge < 0 ? rows.length : firstEdge;
    return { titles: titlesAbove(start), body: rows.slice(start), width };
  }
  const header = rows[at], body = rows.slice(at + 1);
  const names = header.mark ? namesIn(header) : headerNames(header, uncommented(body));
  return { names, headerLine: header.line, titles: titlesAbove(at), body, width: names.length };
}

/** The header's place among the rows, or −1. The further down a row is, the better the evidence must be. */
function findHeader(rows: SampleRow[], width: number, options: ColumnOptions): number {
  for (let at = 0, followsFullRow = false; at < Math.min(rows.length, MOST_PREAMBLE_ROWS); at++) {
    const row = rows[at], names = namesIn(row), next = rows[at + 1];
    // A comment names the columns only if it has a word for each and the edges follow at once.
    if (row.mark && (names.length !== width || (row.mark === "loose" && next?.mark === "loose"))) continue;
    const below = uncommented(rows.slice(at + 1)).filter(({ cells }) => `${cells}` !== `${names}`);
    const ends = findEnds(names);
    const namesWeight = names.some((name) => roleOf(name) === "weight") && !recurs(names[0], below);
    if (holdsGivenNames(names, options) || ends.some(({ sure }) => sure) || (namesWeight && names.length === width)) {
      return at;
    }
    if (!followsFullRow && ends.some((pair) => namesNoNodes(names, pair, below))) return at;
    if (row.mark) continue;
    if (!followsFullRow && isHeaderByForm(row, below, width)) return at;
    if (names.slice(0, 2).some((name) => recurs(name, below)) && !isNumber(names[1] ?? "0")) break;
    if (names.length >= width && standsOverNumbers(names, below)) return at;
    if (names.every(isNumber) && names.length === width) break;
    followsFullRow ||= names.length === width;
  }
  return -1;
}

function recurs(cell: string, below: SampleRow[]): boolean {
  return cell !== "" && below.some(({ cells }) => cells.includes(cell));
}

/** Whether a row of odd width is a title and not a faulty edge: words above numbers, or more words than any id has. */
function isTitle({ cells }: SampleRow, below: SampleRow[], width: number): boolean {
  const edges = below.filter(({ cells, mark }) => !mark && cells.length === width);
  if (cells.length === width || edges.length === 0 || cells.every(isNumber)) return false;
  const words = cells.join(" ").trim().split(" "), ids = idsIn(edges, 0, 1);
  if (recurs(cells[0], edges) || (!isNumber(words[0]) && recurs(words[0], edges))) return false;
  if (isNumeric(ids) || cells[0].startsWith("sep=")) return true;
  const isPhrase = cells.length === 1 || cells.length > width;
  return isPhrase && !recurs(cells[1] ?? "", edges) && ids.every((id) => id.split(" ").length < words.length);
}

function holdsGivenNames(names: string[], { source, target, weight }: ColumnOptions): boolean {
  const given = [source, target, weight].filter((name) => name !== undefined && !/^\d+$/.test(name)) as string[];
  return given.length > 0 && given.every((name) => names.some((other) => bareName(other) === bareName(name)));
}

/** Tells the header `node1 node2` from the first edge of a graph whose nodes are node1, node2, node3, … */
function namesNoNodes(names: string[], { source, target, stem }: NamedEnds, below: SampleRow[]): boolean {
  const ids = idsIn(below, source, target);
  if (ids.includes(names[source]) || ids.includes(names[target])) return false;
  return stem === undefined || !ids.some((id) => bareName(id).replace(/(?:\d+|.)$/, "") === stem);
}

/** Whether a row is a header as R or pandas write one, or has words for kinds of node. */
function isHeaderByForm(row: SampleRow, below: SampleRow[], width: number): boolean {
  const { cells } = row, ids = idsIn(below, 0, 1);
  if (cells.length < 2 || below.length === 0) return false;
  if (row.opensQuoted && lacksRowNameHeading(row, below)) return true;
  if (cells.length !== width) return false;
  if (numbersItsColumns(row)) return cells[0] === "" || !ids.some(isNumber);
  if (cells[0] === "" && countsRows(columnOf(below, 0)) && !cells.some((name) => recurs(name, below))) return true;
  const first = cells.filter(Boolean).slice(0, 2);
  if (first.length < 2 || first.some((name) => recurs(name, below))) return false;
  // One such word will do if the nodes below, unlike these two, mostly occur more than once.
  return first.every(namesKindOfNode) ||
    (first.some(namesKindOfNode) && new Set(ids).size < 0.75 * ids.length && !ids.some(namesKindOfNode));
}

/** Whether a row has no numbers, and a word above a column of them. */
function standsOverNumbers(names: string[], below: SampleRow[]): boolean {
  const isWord = (name: string) => /^\p{L}/u.test(name) && !MISSING_VALUE.test(name) && !/^inf(?:inity)?$/i.test(name);
  return !names.some(isNumber) && names.some((name, column) => {
    const cells = columnOf(below, column);
    return isWord(name) && cells.length > 0 && isNumber(cells[0]) && isNumeric(cells);
  });
}
