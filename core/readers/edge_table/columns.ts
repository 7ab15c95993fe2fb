import { bareName, columnLabel, findEnds, locateColumn, type NamedEnds, roleOf } from "../../table/column_names.ts";
import type { Preamble } from "../../table/preamble.ts";
import { columnOf, countsRows, holdsTimes, isNumeric, overlap, uncommented } from "../../table/sample.ts";
import { type Message, message, option, phrase } from "../../text/message.ts";
import type { TextFile } from "../../text/text_file.ts";
import { type ReaderOptions, SOURCE_AND_TARGET } from "../reader.ts";

const MOST_COLUMNS_COMPARED = 12;
const ARROW = /^[-<=>]+$/;

export interface EdgeColumns {
  source: number;
  target: number;
  weight?: number;
  /** Whether the options, or names that can mean nothing else, gave the ends. */
  certain: boolean;
  warnings: Message[];
}

interface SampledColumn {
  at: number;
  name?: string;
  cells: string[];
}

/** Picks the columns: as the options say, or else by their names, or else by what they hold. */
export function chooseColumns(file: TextFile, preamble: Preamble, options: ReaderOptions): EdgeColumns {
  const { names, width } = preamble, rows = uncommented(preamble.body);
  const all = Array.from(
    { length: width },
    (_, at): SampledColumn => ({ at, name: names?.[at], cells: columnOf(rows, at) }),
  );
  const [givenSource, givenTarget, givenWeight] = (["source", "target", "weight"] as const)
    .map((name) => locateColumn(file, preamble, name, options[name]));
  const isGiven = givenSource !== undefined && givenTarget !== undefined;

  const named = namedEnds(all), candidates = possibleEnds(all.filter(({ at }) => at !== givenWeight), rows.length);
  const guess = named ? [named.source, named.target] : likelyEnds(candidates).map(({ at }) => at);
  const source = givenSource ?? (guess[0] === givenTarget ? guess[1] : guess[0]) ?? 0;
  const target = givenTarget ?? (guess[1] === source ? guess[0] : guess[1]) ?? source + 1;
  if (source === target || givenWeight === source || givenWeight === target) {
    const problem = phrase`${option("source")}, ${option("target")} and ${option("weight")} must be different columns.`;
    throw file.error("bad-value", problem);
  }
  const others = all.filter(({ at, cells }) => at !== source && at !== target && (names || cells.length > 0));
  const weight = givenWeight ?? likelyWeight(others, Math.max(source, target))?.at;

  const label = (column: number) => columnLabel(names, column), warnings: Message[] = [];
  const isRival = ({ at }: SampledColumn) => at !== source && at !== target && at !== weight;
  // Large ids look like timestamps, so the first column may have been skipped, or taken for nodes, by mistake.
  const mayHaveLostNodes = !names && isRival(all[0]) && all[0].cells.length > 0;
  const [sources, targets] = [source, target].map((column) => columnOf(rows, column));
  const mayBeLog = weight !== undefined && holdsTimes(sources) && !holdsTimes(targets) && !overlap(sources, targets);
  if (!isGiven && !named && (candidates.some(isRival) || mayHaveLostNodes || mayBeLog)) {
    const choice = `The nodes were taken from ${label(source)} and ${label(target)}`;
    warnings.push(message("doubtful-columns", phrase`${choice}. If that is wrong, use ${SOURCE_AND_TARGET}.`));
  }
  const spare = others.filter(({ at, name, cells }) => at > target && isNumeric(cells) && !hasRole(name));
  if (weight === undefined && options.weights && spare.length === 1) {
    const [{ at }] = spare, choice = `The numbers in ${label(at)} were not taken as weights`;
    warnings.push(message("unused-weights", phrase`${choice}. If they are, use ${option("weight", `${at + 1}`)}.`));
  }
  return { source, target, weight, certain: isGiven || Boolean(named?.sure), warnings };
}

/** Whether a column's name says that it holds something other than nodes. */
function hasRole(name?: string): boolean {
  return name !== undefined && roleOf(name) !== undefined;
}

/** Of the pairs that the header names, the first whose columns share a value, or else the first. */
function namedEnds(all: SampledColumn[]): NamedEnds | undefined {
  const pairs = findEnds(all.map(({ name }) => name ?? ""));
  const plausible = pairs.filter(({ source, sure }) => (sure && pairs.length === 1) || !holdsTimes(all[source].cells));
  return plausible.find(({ source, target }) => overlap(all[source].cells, all[target].cells) > 0) ?? plausible[0];
}

/** The columns that may hold nodes. Those that plainly do not are set aside one by one, until two remain. */
function possibleEnds(columns: SampledColumn[], rowCount: number): SampledColumn[] {
  const times = columns.filter((column) => holdsTimes(column.cells) && !holdsLongIds(column, columns));
  const tests: ((column: SampledColumn, left: SampledColumn[]) => boolean)[] = [
    ({ cells, name }) => cells.length === 0 && rowCount > 0 && !name,
    ({ cells }) => cells.length > 0 && cells.every((cell) => ARROW.test(cell) || cell.startsWith("{")),
    ({ name }) => hasRole(name),
    (column, left) => times.includes(column) && left.filter((other) => !times.includes(other)).length >= 2,
    (column, left) => column === left[0] && isKey(column, left[1], left[2]),
  ];
  const left = [...columns];
  for (const test of tests) {
    for (const column of [...left]) if (left.length > 2 && test(column, left)) left.splice(left.indexOf(column), 1);
  }
  return left;
}

/** Whether numbers as long as Unix timestamps are ids, by the evidence of the columns beside them. */
function holdsLongIds(column: SampledColumn, columns: SampledColumn[]): boolean {
  if (!isNumeric(column.cells)) return false;
  const others = columns.slice(0, MOST_COLUMNS_COMPARED).filter((other) => other !== column);
  if (others.some((other) => overlap(column.cells, other.cells) > 0 && !isInterval(column, other))) return true;
  // The first rows of a large graph may repeat no node. Then long numbers are the ends, and short ones the weights.
  const [first, second, third] = columns,
    hasLong = ({ cells }: SampledColumn) => cells.some((cell) => /^\d{9,}$/.test(cell));
  return column === first && third !== undefined && hasLong(second) && !isInterval(first, second) &&
    isNumeric(third.cells) && !hasLong(third) && overlap(second.cells, third.cells) === 0;
}

/** Whether two columns are a start and an end: both look like times, and no row has the later one first. */
function isInterval(a: SampledColumn, b: SampledColumn): boolean {
  const [start, end] = a.at < b.at ? [a.cells, b.cells] : [b.cells, a.cells];
  if (!holdsTimes(start) || !holdsTimes(end)) return false;
  return start.length !== end.length || start.every((cell, row) => Number(cell) <= Number(end[row]));
}

/** Whether a first column only numbers the rows, while the next two hold the nodes. */
function isKey({ name, cells }: SampledColumn, second: SampledColumn, third: SampledColumn): boolean {
  const isDistinct = new Set(cells).size === cells.length, shared = overlap(second.cells, third.cells);
  const hasFractions = third.cells.some((cell) => /^\d+[.,]\d/.test(cell));
  if (!isDistinct || hasFractions || isNumeric(second.cells) !== isNumeric(third.cells)) return false;
  if (name !== undefined) {
    return /id$|^row$/.test(bareName(name)) && (countsRows(cells) || shared > overlap(cells, second.cells));
  }
  return cells[0] === "0" && countsRows(cells) && shared > 0 && overlap(cells, second.cells) === 0;
}

/** The first two columns, unless they have nothing in common while two columns of text do, as in `a likes b`. */
function likelyEnds(candidates: SampledColumn[]): SampledColumn[] {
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

function likelyWeight(others: SampledColumn[], lastEnd: number): SampledColumn | undefined {
  // Numbers for names, as pandas gives, say as little as none.
  if (others.some(({ name }) => name && !/^\d+$/.test(name))) {
    const named = (role: string) => others.filter(({ name }) => roleOf(name!) === role);
    // BioGRID's "Score" is no weight: most experiments give none, and have a dash there.
    const isFilled = ({ name, cells }: SampledColumn) => isNumeric(cells) && !(name === "Score" && cells.includes("-"));
    return named("weight")[0] ?? named("likely weight").find(isFilled);
  }
  const next = others.find(({ at }) => at > lastEnd), cells = next?.cells ?? [];
  const areDictionaries = cells.length > 0 && cells.every((cell) => cell.startsWith("{"));
  return areDictionaries || (isNumeric(cells) && !holdsTimes(cells)) ? next : undefined;
}
