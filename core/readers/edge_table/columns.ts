import { type Column, TELLING_ROWS } from "../../table/column.ts";
import { namesIds } from "../../table/column_names.ts";
import { takeSample } from "../../table/sample.ts";
import { Table } from "../../table/table.ts";
import { option, type Phrase, phrase } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import type { Input, ReaderOptions } from "../reader.ts";
import { namedEnds, possibleEnds } from "./ends.ts";

/** Names for a column that says whether a pair is tied. */
const TIE = /(?:^|[^a-z])(?:edge|link|linked|tie|tied|connected|adjacent|interacts?|interaction|exists|label)$/i;
const MOST_ROWS_IN_DOUBT = 10_000;
const BIT = /^(?:[01]|true|false|yes|no)$/i;

export interface EdgeColumns {
  source: number;
  target: number;
  weight?: number;
  /** Whether the options, or names that can mean nothing else, gave the ends. */
  certain: boolean;
  /** Whether the header names them as the ends, surely or not. */
  isNamed: boolean;
}

/** The table of a file, from more of its rows if the first leave a doubt about its nodes. */
export async function tableOfEdges(input: Input): Promise<Table> {
  const table = await input.table();
  if (table.sample.isWhole || endPairs(table, input.options).pairs.length === 1) return table;
  return new Table(await takeSample(input.file, table.separator, {}, MOST_ROWS_IN_DOUBT), table.expected);
}

/** Picks the columns: as the options say, or else by their names, or else by what they hold. */
export function chooseColumns(table: Table, options: ReaderOptions): EdgeColumns {
  const ends = chooseEnds(table, options), given = table.locate("weight", options.weight);
  if (new Set([ends.source, ends.target, given]).size < 3) {
    const problem = phrase`${option("source")}, ${option("target")} and ${option("weight")} must be different columns.`;
    throw table.file.error("bad-value", problem);
  }
  return { ...ends, weight: given ?? chooseWeight(table, ends, options.weights !== false) };
}

export function chooseEnds(table: Table, options: ReaderOptions): Omit<EdgeColumns, "weight"> {
  const { pairs, ...naming } = endPairs(table, options), [[source, target]] = pairs;
  if (pairs.length > 1) throw twoReadings(table, pairs);
  return { source, target, ...naming };
}

/** Each pair of columns that may be the ends, with what the options say of either. */
function endPairs(table: Table, options: ReaderOptions): { pairs: number[][]; certain: boolean; isNamed: boolean } {
  const [source, target, weight] = (["source", "target", "weight"] as const)
    .map((name) => table.locate(name, options[name]));
  const isGiven = source !== undefined && target !== undefined;
  const columns = isGiven || (table.width <= 2 && !table.names) ? [] : table.columns, named = namedEnds(columns);
  const all = (named ? [named.pair] : possibleEnds(columns.filter(({ at }) => at !== weight)))
    .map((pair) => pair.map(({ at }) => at));
  const fitting = all.filter((pair) => pair.includes((source ?? target)!));
  const pairs = (fitting.length > 0 ? fitting : all).map((pair) => withGiven(pair, source, target));
  return { pairs, certain: isGiven || named?.sure === true, isNamed: named !== undefined };
}

function withGiven([first = 0, second = first + 1]: number[], source?: number, target?: number): number[] {
  source ??= first === target ? second : first;
  return [source, target ?? (second === source ? first : second)];
}

/** The options that take the nodes from these columns, which count from 0. */
export function endsIn(source: number, target: number): Phrase {
  return phrase`${option("source", `${source + 1}`)} and ${option("target", `${target + 1}`)}`;
}

function twoReadings(table: Table, pairs: number[][]): Error {
  const readings = pairs.slice(0, 3).map(([source, target]) => {
    return phrase`in ${table.label(source)} and ${table.label(target)} (${endsIn(source, target)})`;
  });
  const choices = readings.reduce((list, reading) => phrase`${list}, or ${reading}`);
  return table.file.error("ambiguous", phrase`the nodes may be ${choices}. Say which.`, table.body[0]?.line);
}

/** The column that is named as the weight or, of the other columns of numbers, the one that measures a tie. */
function chooseWeight(table: Table, ends: { source: number; target: number }, isWanted: boolean): number | undefined {
  if (table.width <= 2) return;
  const [source, target] = [table.column(ends.source), table.column(ends.target)];
  const others = table.columns.filter((column) => column !== source && column !== target && column.size > 0);
  // The pairs of a log repeat, each time later.
  const isTime = (column: Column) =>
    column.mayHoldTimes ||
    (column.size >= TELLING_ROWS && column.rises && source.pairsWith(target) < table.body.length);
  const isTrait = (column: Column) =>
    column.size > 1 &&
    [source, target].some((end) => end.filled.length - end.size >= 2 * TELLING_ROWS && end.determines(column));
  // Numbers for names, as pandas gives, say as little as none.
  if (!others.some(({ name }) => name && !/^\d+$/.test(name))) {
    const next = others.find((column) => column.at > Math.max(source.at, target.at) && !isTime(column));
    const isWeight = next && (next.every(/^\{/) || (next.isNumeric && (next.at === 2 || !isTrait(next))));
    return isWeight ? next.at : undefined;
  }
  const named = table.columns.find(({ role, at }) => role === "weight" && at !== source.at && at !== target.at);
  // BioGRID's "Score" is no weight: most experiments give none, and have a dash there.
  const likely = others.find(({ role, isNumeric, name, cells }) => {
    return role === "likely weight" && isNumeric && !(name === "Score" && cells.includes("-"));
  });
  if (named ?? likely) return (named ?? likely)!.at;

  // A list of ties has no row for a pair without one. A table of all pairs has, and some column must tell which.
  const hasAllPairs = source.pairsWith(target) >= 0.45 * source.size * target.size;
  const measures = others.filter((column) => {
    if (column.role || namesIds(column.name!) || column.isConstant || column.countsRows) return false;
    if (column.every(BIT)) return hasAllPairs || TIE.test(column.name!);
    return column.isNumeric && !isTime(column) && !isTrait(column) && !(column.at < source.at && column.rises);
  });
  if (measures.length > 1 && isWanted) {
    const rivals = listed(measures.slice(0, 8).map(({ at }) => table.label(at)), "or");
    const remedy = phrase`Name one with ${option("weight")}, or use ${option("weights", false)}.`;
    throw table.file.error("ambiguous", phrase`the weights may be in ${rivals}. ${remedy}`, table.headerLine);
  }
  const [measure] = measures;
  if (measures.length !== 1) return;
  if (hasAllPairs || measure.every(BIT) || !measure.counts.has("0") || measure.numbers.some((number) => number < 0)) {
    return measure.at;
  }
  const choice = `The numbers in ${table.label(measure.at)} were not taken as weights, since some are 0`;
  if (isWanted) {
    table.file.warn("unused-weights", phrase`${choice}. If they are, use ${option("weight", `${measure.at + 1}`)}.`);
  }
}
