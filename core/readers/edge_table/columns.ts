import type { TextFile } from "../../text/text_file.ts";
import { bareName, columnLabel, findEnds, locateColumn, type NamedEnds, roleOf } from "../../table/column_names.ts";
import type { ReadOptions } from "../options.ts";
import { columnOf, countsRows, holdsTimes, isNumeric, overlap, uncommented } from "../../table/sample.ts";
import type { Preamble } from "../../table/preamble.ts";

const MOST_COLUMNS_COMPARED = 12;
const ARROW = /^[-<=>]+$/;

/** Which cell of a row holds what. */
export interface Columns {
  source: number;
  target: number;
  /** Absent if the table has no weights. */
  weight?: number;
  /** Whether the options, or names that can mean nothing else, gave the ends. */
  certain: boolean;
  /** Each choice that was open to doubt. */
  warnings: string[];
}

/** A column of the sample. */
interface Column {
  at: number;
  name?: string;
  cells: string[];
}

/** Picks the columns: as the options say, or else by their names, or else by what they hold. */
export function chooseColumns(file: TextFile, preamble: Preamble, options: ReadOptions): Columns {
  const { names, width } = preamble, rows = uncommented(preamble.body);
  const all = Array.from({ length: width }, (_, at): Column => ({ at, name: names?.[at], cells: columnOf(rows, at) }));
  const [givenSource, givenTarget, givenWeight] = (["source", "target", "weight"] as const)
    .map((flag) => locateColumn(file, names, width, flag, options[flag]));
  const isGiven = givenSource !== undefined && givenTarget !== undefined;

  const named = namedEnds(all), candidates = possibleEnds(all.filter(({ at }) => at !== givenWeight), rows.length);
  const guess = named ? [named.source, named.target] : likelyEnds(candidates).map(({ at }) => at);
  const source = givenSource ?? (guess[0] === givenTarget ? guess[1] : guess[0]) ?? 0;
  const target = givenTarget ?? (guess[1] === source ? guess[0] : guess[1]) ?? source + 1;
  if (source === target || givenWeight === source || givenWeight === target) {
    throw file.error("--source, --target and --weight must be different columns.");
  }
  const others = all.filter(({ at, cells }) => at !== source && at !== target && (names || cells.length > 0));
  const weight = givenWeight ?? likelyWeight(others, Math.max(source, target))?.at;

  const label = (column: number) => columnLabel(names, column), warnings: string[] = [];
  const isRival = ({ at }: Column) => at !== source && at !== target && at !== weight;
  // Large ids look like timestamps, so a first column that was set aside may be nodes, and one that was kept, times.
  const mayHaveLostNodes = !names && isRival(all[0]) && all[0].cells.length > 0;
  const [sources, targets] = [source, target].map((column) => columnOf(rows, column));
  const mayBeLog = weight !== undefined && holdsTimes(sources) && !holdsTimes(targets) && !overlap(sources, targets);
  if (!isGiven && !named && (candidates.some(isRival) || mayHaveLostNodes || mayBeLog)) {
    warnings.push(
      `The nodes were taken from ${label(source)} and ${label(target)}. If that is wrong, use --source and --target.`,
    );
  }
  const spare = others.filter(({ at, name, cells }) =>
    at > target && isNumeric(cells) && (name === undefined || !roleOf(name))
  );
  if (weight === undefined && options.weights && spare.length === 1) {
    warnings.push(
      `The numbers in ${label(spare[0].at)} were not taken as weights. If they are, use --weight ${spare[0].at + 1}.`,
    );
  }
  return { source, target, weight, certain: isGiven || Boolean(named?.sure), warnings };
}

/** Of the pairs that the header names, the first whose columns share a value, or else the first. */
function namedEnds(all: Column[]): NamedEnds | undefined {
  const pairs = findEnds(all.map(({ name }) => name ?? ""));
  const plausible = pairs.filter(({ source, sure }) => (sure && pairs.length === 1) || !holdsTimes(all[source].cells));
  return plausible.find(({ source, target }) => overlap(all[source].cells, all[target].cells) > 0) ?? plausible[0];
}

/** The columns that are left when, for as long as two remain, those that plainly hold something else are set aside. */
function possibleEnds(columns: Column[], rowCount: number): Column[] {
  const times = columns.filter((column) => holdsTimes(column.cells) && !holdsLongIds(column, columns));
  const tests: ((column: Column, left: Column[]) => boolean)[] = [
    ({ cells, name }) => cells.length === 0 && rowCount > 0 && !name,
    ({ cells }) => cells.length > 0 && cells.every((cell) => ARROW.test(cell) || cell.startsWith("{")),
    ({ name }) => name !== undefined && roleOf(name) !== undefined,
    (column, left) => times.includes(column) && left.filter((other) => !times.includes(other)).length >= 2,
    (column, left) => column === left[0] && isKey(column, left[1], left[2]),
  ];
  return tests.reduce((left, test) => {
    for (const column of [...left]) if (left.length > 2 && test(column, left)) left.splice(left.indexOf(column), 1);
    return left;
  }, [...columns]);
}

/** Whether numbers as long as Unix timestamps are ids, by the evidence of the columns beside them. */
function holdsLongIds(column: Column, columns: Column[]): boolean {
  if (!isNumeric(column.cells)) return false;
  const others = columns.slice(0, MOST_COLUMNS_COMPARED).filter((other) => other !== column);
  if (others.some((other) => overlap(column.cells, other.cells) > 0 && !isInterval(column, other))) return true;
  // The first rows of a large graph may repeat no node. Then long numbers are the ends, and short ones the weights.
  const [first, second, third] = columns, hasLong = ({ cells }: Column) => cells.some((cell) => /^\d{9,}$/.test(cell));
  return column === first && third !== undefined && hasLong(second) && !isInterval(first, second) &&
    isNumeric(third.cells) && !hasLong(third) && overlap(second.cells, third.cells) === 0;
}

/** Whether two columns are a start and an end: both look like times, and no row has the later one first. */
function isInterval(a: Column, b: Column): boolean {
  const [start, end] = a.at < b.at ? [a.cells, b.cells] : [b.cells, a.cells];
  if (!holdsTimes(start) || !holdsTimes(end)) return false;
  return start.length !== end.length || start.every((cell, row) => Number(cell) <= Number(end[row]));
}

/** Whether a first column only numbers the rows, while the next two hold the nodes. */
function isKey({ name, cells }: Column, second: Column, third: Column): boolean {
  const isDistinct = new Set(cells).size === cells.length, shared = overlap(second.cells, third.cells);
  if (
    !isDistinct || isNumeric(second.cells) !== isNumeric(third.cells) ||
    third.cells.some((cell) => /^\d+[.,]\d/.test(cell))
  ) {
    return false;
  }
  if (name !== undefined) {
    return /id$|^row$/.test(bareName(name)) && (countsRows(cells) || shared > overlap(cells, second.cells));
  }
  return cells[0] === "0" && countsRows(cells) && shared > 0 && overlap(cells, second.cells) === 0;
}

/** The first two columns, unless they have nothing in common while two columns of text do, as in `a likes b`. */
function likelyEnds(candidates: Column[]): Column[] {
  const [first, second, third] = candidates;
  let ends = candidates.slice(0, 2), most = 0;
  if (!third || overlap(first.cells, second.cells) > 0) return ends;
  const isRelation = !isNumeric(second.cells) && new Set(second.cells).size === 1 && new Set(third.cells).size > 1;
  if (isRelation && isNumeric(first.cells) === isNumeric(third.cells)) return [first, third];
  const texts = candidates.slice(0, MOST_COLUMNS_COMPARED).filter(({ cells }) => !isNumeric(cells));
  for (const a of texts) {
    for (const b of texts.filter(({ at }) => at > a.at)) {
      if (overlap(a.cells, b.cells) > most) [ends, most] = [[a, b], overlap(a.cells, b.cells)];
    }
  }
  return ends;
}

function likelyWeight(others: Column[], lastEnd: number): Column | undefined {
  // Numbers for names, as pandas gives, say as little as none.
  if (others.some(({ name }) => name && !/^\d+$/.test(name))) {
    const named = (role: string) => others.filter(({ name }) => roleOf(name!) === role);
    // BioGRID's "Score" is no weight: most experiments give none, and have a dash there.
    const isFilled = ({ name, cells }: Column) => isNumeric(cells) && !(name === "Score" && cells.includes("-"));
    return named("weight")[0] ?? named("likely weight").find(isFilled);
  }
  const next = others.find(({ at }) => at > lastEnd), cells = next?.cells ?? [];
  const areDictionaries = cells.length > 0 && cells.every((cell) => cell.startsWith("{"));
  return areDictionaries || (isNumeric(cells) && !holdsTimes(cells)) ? next : undefined;
}
