import { isNumber } from "../../text/numbers.ts";
import { commonest } from "../../text/separator.ts";
import type { ReadOptions } from "../options.ts";
import { bareName, findEnds, type NamedEnds, namesKindOfNode, namesWeight } from "./column_names.ts";
import { columnOf, type SampleRow } from "./sample.ts";

/** A header is looked for among this many rows. */
const MOST_PREAMBLE_ROWS = 30;

/** What stands above the edges. */
export interface Preamble {
  /** The columns' names, if there is a header. */
  names?: string[];
  /** The ends, if the header names them in words that we know. */
  ends?: NamedEnds;
  /** The header's line. */
  headerLine?: number;
  /** Rows above the edges that are neither comments nor the header. */
  titles: SampleRow[];
  /** The sample from the first row that may be an edge on. */
  body: SampleRow[];
  /** The number of cells in an edge's row. */
  width: number;
}

/** Tells titles and the header from the edges below them. */
export function findPreamble(rows: SampleRow[], options: ReadOptions): Preamble {
  const unmarked = rows.filter(({ mark }) => !mark),
    plain = unmarked.length > 0 ? unmarked : rows.filter(({ mark }) => mark !== "loose");
  const widths = plain.map(({ cells }) => cells.length),
    width = Math.max(2, commonest(widths.filter((width) => width > 1)));
  const split = (at: number, isHeader: boolean, ends?: NamedEnds): Preamble => {
    const body = rows.slice(isHeader ? at + 1 : at), titles = rows.slice(0, at).filter(({ mark }) => !mark);
    if (!isHeader) return { titles, body, width };
    const names = namesIn(rows[at]), filled = body.filter(({ mark }) => mark !== "loose");
    // R writes row names under no heading.
    const shift = filled.length > 1 && names.length >= 2 && hasRowNames(filled, names.length) ? 1 : 0;
    return {
      names: shift ? ["", ...names] : names,
      ends: ends && { ...ends, source: ends.source + shift, target: ends.target + shift },
      headerLine: rows[at].line,
      titles,
      body,
      width: Math.max(names.length + shift, rows[at].mark ? width : 0),
    };
  };

  const first = rows.findIndex((row, at) => row.mark !== "loose" && !isTitle(row, rows.slice(at + 1), width));
  if (options.header === false || first < 0) return split(first < 0 ? rows.length : first, false);
  for (let at = 0; at < Math.min(rows.length, MOST_PREAMBLE_ROWS); at++) {
    const { mark } = rows[at], names = namesIn(rows[at]), below = rows.slice(at + 1);
    // A comment names the columns only if it has a word for each and the edges follow at once.
    if (mark && (names.length !== width || (mark === "loose" && below[0]?.mark === "loose"))) continue;
    const ends = findEnds(names);
    if (holdsGivenNames(names, options) || (ends && namesNoNodes(names, ends, below))) return split(at, true, ends);
    if (
      mark
        ? !below[0]?.mark && names.some((name) => namesWeight(name) === "surely")
        : headsItsColumns(names, below, width)
    ) {
      return split(at, true);
    }
    if (!mark && at >= first && isEdge(rows[at], below)) break;
  }
  const firstUnmarked = rows.findIndex(({ mark }, at) => at >= first && !mark);
  return options.header && firstUnmarked >= 0 ? split(firstUnmarked, true) : split(first, false);
}

function namesIn({ cells, mark }: SampleRow): string[] {
  if (!mark) return cells;
  const first = cells[0].replace(/^[#%/]+\s*/, "");
  return first === "" && mark === "loose" && cells.length > 2 ? cells.slice(1) : [first, ...cells.slice(1)];
}

function hasRowNames(body: SampleRow[], nameCount: number): boolean {
  return body.every(({ cells }) => cells.length === nameCount + 1 && /^\d+$/.test(cells[0])) &&
    body.every(({ cells }, at) => at === 0 || Number(cells[0]) > Number(body[at - 1].cells[0]));
}

function recurs(cell: string, below: SampleRow[], except?: readonly string[]): boolean {
  return below.some(({ cells }) => cells.includes(cell) && `${cells}` !== `${except}`);
}

/** Whether a row starts with a number or with something that the rows below also hold. */
function isEdge({ cells }: SampleRow, below: SampleRow[]): boolean {
  return isNumber(cells[0]) ||
    cells.slice(0, 2).some((cell) => cell !== "" && recurs(cell, below.filter(({ mark }) => !mark)));
}

/** A title has another width than an edge, and does not start as an edge would. */
function isTitle({ cells }: SampleRow, below: SampleRow[], width: number): boolean {
  const firstWord = cells[0].split(" ")[0];
  return cells.length !== width && below.some(({ cells }) => cells.length === width) &&
    !(cells.length === 1 ? isNumber(cells[0]) : cells.every(isNumber)) &&
    !cells.slice(0, 2).some((cell, at) => (at === 0 || !isNumber(cell)) && cell !== "" && recurs(cell, below)) &&
    (isNumber(firstWord) || !recurs(firstWord, below));
}

function holdsGivenNames(names: string[], { source, target, weight }: ReadOptions): boolean {
  const given = [source, target, weight].filter((name) => name !== undefined && !/^\d+$/.test(name)) as string[];
  return given.length > 0 && given.every((name) => names.some((other) => bareName(other) === bareName(name)));
}

/** Tells the header `node1 node2` from the first edge of a graph whose nodes are node1, node2, node3, … */
function namesNoNodes(names: string[], { source, target, sure, stem }: NamedEnds, below: SampleRow[]): boolean {
  if (sure) return true;
  const others = below.filter(({ cells }) => `${cells}` !== `${names}`),
    ids = [...columnOf(others, source), ...columnOf(others, target)];
  if (names.some((name) => namesWeight(name) === "surely")) return true;
  if (ids.includes(names[source]) || ids.includes(names[target])) return false;
  return stem === undefined || !ids.some((id) => bareName(id).replace(/(?:\d+|.)$/, "") === stem);
}

/** Whether words that we do not know are a header all the same: by their place over numbers, or as kinds of node. */
function headsItsColumns(names: string[], below: SampleRow[], width: number): boolean {
  const rows = below.filter(({ mark }) => mark !== "loose");
  if (names.length < width - 1 || names.length < 2 || rows.length === 0) return false;
  if (names.slice(0, 2).some((name) => name !== "" && recurs(name, rows, names))) return false;
  if (rows[0].cells.length !== width && names.length !== width) return false;
  if (names.filter(Boolean).length < 2 || names.filter(Boolean).some(isNumber)) return false;
  const overNumbers = names.some((name, column) => {
    const cells = columnOf(rows.filter(({ cells }) => `${cells}` !== `${names}`), column);
    return name !== "" && !/^(?:nan?|n\/a|null|none|-?inf(?:inity)?)$/i.test(name) && cells.length > 0 &&
      isNumber(cells[0]) && cells.filter(isNumber).length >= 0.9 * cells.length;
  });
  return (overNumbers && names.length >= width) || namesKinds(names.slice(0, 2), rows);
}

/** Both words are kinds of node, or one is and the nodes below, unlike these words, mostly occur more than once. */
function namesKinds(names: string[], rows: SampleRow[]): boolean {
  if (names.every(namesKindOfNode)) return true;
  const ids = [...columnOf(rows, 0), ...columnOf(rows, 1)];
  return names.some((name) => name.length > 2 && namesKindOfNode(name)) && new Set(ids).size < 0.75 * ids.length &&
    !ids.some(namesKindOfNode);
}
