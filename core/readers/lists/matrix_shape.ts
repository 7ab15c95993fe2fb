import { repeated } from "../../collections/indices.ts";
import { mayBeAside } from "../../table/asides.ts";
import { bareName } from "../../table/column_names.ts";
import {
  columnOf,
  countsRows,
  isNumeric,
  MISSING_VALUE,
  type Sample,
  type SampleRow,
  unmarked,
  WHOLE,
  widest,
} from "../../table/sample.ts";
import { phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { useFormat } from "../reader.ts";
import { folded } from "../suspect_ids.ts";

const NO_LINK = /^(?:[-–.]|false|no|-?0*(?:[.,]0*)?(?:e[+-]?\d+)?)$/i;
/** What people and R put for a link that has no weight. */
export const MARK = /^(?:x|true|yes)$/i;

interface MatrixLayout {
  /** The columns' labels. */
  labels?: string[];
  /** Whether each row starts with its label. */
  hasHeads: boolean;
  /** Whether a column of row numbers stands before those, as R and pandas write one. `body` is without it. */
  hasIndex?: boolean;
  body: SampleRow[];
  columns: number;
}

export function isNoLink(cell: string): boolean {
  return NO_LINK.test(cell) || MISSING_VALUE.test(cell);
}

function isWord(cell: string): boolean {
  return !isNoLink(cell) && !isNumber(cell) && !MARK.test(cell);
}

/** Whether a column's label is a row's, what R makes of that, or only the column's number. */
export function standsFor(label: string, head: string, at: number): boolean {
  return [head, `V${at + 1}`, `${at}`, `${at + 1}`, head.replace(/[^\p{L}\p{N}_.]/gu, ".").replace(/^(?=[\d_])/, "X")]
    .includes(label) || (isWord(head) && bareName(label) === bareName(head));
}

/** The layout of a file's first rows as a matrix, which starts at the first row of about full width. */
export function matrixLayout({ rows: all }: Pick<Sample, "rows">, header?: boolean): MatrixLayout {
  const plain = unmarked(all), width = widest(plain.slice(Math.min(10, plain.length >> 1)));
  const rows = plain.slice(Math.max(0, plain.findIndex(({ cells }) => cells.length >= Math.max(2, width - 1))));
  const hasSubheader = rows[1]?.cells[0] === "" && !rows[1].cells.some(isNumber) && rows[2]?.cells[0];
  const cells = rows[0]?.cells ?? [], below = rows.slice(hasSubheader ? 2 : 1), heads = columnOf(below, 0);
  const isShort = cells.length < widest(below), hasCorner = cells[0] === "" && heads.length === below.length;
  if (hasCorner && countsRows(heads) && cells.length > 4 && columnOf(below, 1).every(isWord)) {
    const bare = rows.map((row) => ({ ...row, cells: row.cells.slice(1), span: row.span - 1 }));
    return { ...matrixLayout({ rows: bare }, true), hasIndex: true };
  }
  header ??= hasCorner || areNumbersLabels(cells, below) || cells.slice(1).some(isWord) ||
    (isWord(cells[0] ?? "") && isNumeric(heads)) || (isShort && heads[0] === cells[0]);
  if (!header) {
    const hasHeads = 2 * columnOf(rows, 0).filter(isWord).length > rows.length;
    return { hasHeads, body: rows, columns: widest(rows) - Number(hasHeads) };
  }
  const areLabels = new Set(heads).size === below.length &&
    (heads[0] === cells[1] || (below.length > 2 && countsRows(heads)));
  const hasHeads = hasCorner || isShort || heads.some(isWord) || areLabels;
  const labels = hasHeads && !isShort ? cells.slice(1) : cells;
  return { labels, hasHeads, body: below, columns: labels.length };
}

/** Whether a first row of different whole numbers stands beside the rows too, or above a diagonal of zeros. */
function areNumbersLabels(cells: string[], below: SampleRow[]): boolean {
  const labels = cells.slice(1), areWhole = labels.every((cell) => WHOLE.test(cell));
  if (cells.length < 4 || below.length < 3 || !areWhole || repeated(labels).length > 0) return false;
  const hasZeros = (shift: number) => below.every((row, at) => isNoLink(row.cells[at + shift] ?? ""));
  if (hasZeros(0) && (below.length === cells.length || !hasZeros(1) || (cells.length > 8 && countsRows(cells)))) {
    return true;
  }
  // The first column of a symmetric matrix repeats its first row as well, but then the rest is as full as those.
  const inner = below.flatMap((row) => row.cells.slice(1));
  return cells.length > 8 && below.every((row, at) => row.cells[0] === cells[at + 1]) &&
    2 * inner.filter(isNoLink).length >= inner.length;
}

/** Whether a table of numbers has like labels on both sides, is plainly square, or has too many zeros to be edges. */
export function isMatrix(sample: Sample, header?: boolean): boolean {
  if (sample.rows.every(({ cells }) => cells.length < 3)) return false;
  const { labels, hasHeads, body: all, columns } = matrixLayout(sample, header);
  const body = all.filter((row) => !mayBeAside(row)), heads = hasHeads ? columnOf(body, 0) : [];
  const rows = body.map(({ cells }) => cells.slice(Number(hasHeads)));
  if (rows.length < 2 || rows.some(({ length }) => length > columns)) return false;
  const isTriangle = rows.every(({ length }, r) => Math.abs(length - r) <= 1) && rows.length >= columns;
  const isFull = body.every(({ span }) => span >= columns + Number(hasHeads));
  if (new Set(heads).size < heads.length - 1 || !(isFull || (isTriangle && hasHeads && columns > 3))) return false;
  const at = (row: number, column: number) => isNoLink(rows[row][column] ?? "") ? "0" : rows[row][column];
  const allBelow = (test: (row: number, column: number) => boolean) =>
    rows.every((_, r) => rows.every((_, c) => c >= r || test(r, c)));
  const isSquare = rows.length === columns || (!sample.isWhole && rows.length < columns);
  const isSymmetric = isSquare &&
    (allBelow((r, c) => at(r, c) === at(c, r)) ||
      (columns > 4 && (allBelow((r, c) => !rows[r][c]) || allBelow((r, c) => !rows[c][r]))));
  const hasDiagonal = isSquare && rows.every((_, r) => at(r, r) === at(0, 0)) && (columns > 3 || at(0, 0) === "0");
  const known = new Set(labels?.map(folded)), named = heads.filter((head) => known.has(folded(head))).length;
  const areNamedAlike = labels && !isNumeric(labels) && 4 * named >= 3 * rows.length;
  // Where the labels leave no doubt, a few words are faults for the reader to point at.
  const words = rows.reduce((count, cells) => count + cells.filter(isWord).length, 0);
  if (areNamedAlike && 4 * words < rows.length * columns) return true;
  // So are they in a wide table of numbers, but for a first column of them, which holds an edge's second end.
  const mayBeFaults = columns > 7 && words <= rows.length && rows.filter(([first = ""]) => isWord(first)).length < 2;
  if (columns < 3 || (words > 0 && !mayBeFaults)) return false;

  const zerosIn = (column: number) => rows.filter((_, r) => at(r, column) === "0").length / rows.length;
  const isBit = (cell: string) => isNoLink(cell) || MARK.test(cell) || parseFloat(cell) === 1 || isWord(cell);
  const areBits = rows.every((cells) => cells.every(isBit));
  if (isSymmetric || (areBits && (columns > 3 || hasHeads || isSquare))) return true;
  if (hasDiagonal && (columns > 3 || labels || hasHeads)) return true;
  if (hasDiagonal) {
    const asMatrix = phrase`this may be an adjacency matrix (${useFormat("matrix")})`;
    throw sample.file.error("ambiguous", phrase`${asMatrix}, or three weighted edges (${useFormat("edges")}).`);
  }
  // Where an edge list has its nodes, there are fractions or many zeros.
  const ends = hasHeads && heads.some(isWord) ? [0] : [0, 1];
  const hasFractions = (column: number) => rows.some((_, r) => /[.,]\d*[1-9]/.test(at(r, column)));
  if (isSquare && ends.every(hasFractions)) return true;
  const zeros = rows.reduce((count, cells) => count + columns - cells.filter((cell) => !isNoLink(cell)).length, 0);
  return (columns > 3 || (hasHeads && labels !== undefined)) && 3 * zeros >= rows.length * columns &&
    ends.every((column) => zerosIn(column) >= 0.2);
}
