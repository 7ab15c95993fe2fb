import { type Column, TELLING_ROWS } from "../../table/column.ts";
import { wordsOf } from "../../table/column_names.ts";
import { listSplitter } from "../../table/lists.ts";
import { columnOf, MOST_ROWS_SAMPLED, WHOLE } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { option, type Phrase, phrase } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import type { Input, ReaderOptions } from "../reader.ts";
import { namedEnds, possibleEnds } from "./ends.ts";

/** Names for a column that says whether a pair is tied. */
const TIE = /(?:^|[^a-z])(?:edge|link|linked|tie|tied|connected|adjacent|interacts?|interaction|exists|label)$/i;
/** A column of so few different numbers may hold codes. */
const MOST_CODES = 10;
const BIT = /^(?:[01]|true|false|yes|no)$/i;

export interface EdgeColumns {
  source: number;
  target: number;
  weight?: number;
  time?: number;
  /** Whether the options, or names that can mean nothing else, gave the ends. */
  certain: boolean;
  /** Whether the header names them as the ends, surely or not. */
  isNamed: boolean;
}

/** The table of a file. Its first rows will do if the header names the ends, or if they are the first two columns. */
export async function tableOfEdges(input: Input): Promise<Table> {
  const table = await input.table(), { pairs, certain, isNamed } = endPairs(table, input.options);
  const [sources, targets] = pairs[0].map((at) => columnOf(table.body, at));
  const isPlain = `${pairs}` === "0,1" && (table.width <= 2 || table.column(2).isNumeric && table.width <= 4);
  const mayHoldLists = [sources, targets].some((cells) => cells.some((cell) => /[;|]/.test(cell)));
  return (certain || isNamed || isPlain) && !mayHoldLists ? table : await table.widened();
}

/** Picks the columns: as the options say, or else by their names, or else by what they hold. */
export function chooseColumns(table: Table, options: ReaderOptions): EdgeColumns {
  const ends = chooseEnds(table, options), given = table.locate("weight", options.weight);
  if (new Set([ends.source, ends.target, given]).size < 3) {
    const problem = phrase`${option("source")}, ${option("target")} and ${option("weight")} must be different columns.`;
    throw table.file.error("bad-value", problem);
  }
  const time = table.locate("time", options.time?.toString());
  if (time !== undefined && [ends.source, ends.target, given].includes(time)) {
    const problem = `${table.label(time)} holds ${time === given ? "the weights" : "nodes"}`;
    throw table.file.error("bad-value", phrase`${problem}, so it cannot hold the times. Correct ${option("time")}.`);
  }
  return { ...ends, time, weight: given ?? chooseWeight(table, { ...ends, time }, options.weights !== false) };
}

export function chooseEnds(table: Table, options: ReaderOptions): Omit<EdgeColumns, "weight"> {
  const { pairs, ...naming } = endPairs(table, options), [[source, target]] = pairs;
  if (pairs.length > 1) throw twoReadings(table, pairs);
  return { source, target, ...naming };
}

/** Each pair of columns that may be the ends, with what the options say of either. */
function endPairs(table: Table, options: ReaderOptions): { pairs: number[][]; certain: boolean; isNamed: boolean } {
  const [source, target, weight, time] = (["source", "target", "weight", "time"] as const)
    .map((name) => table.locate(name, options[name]?.toString()));
  const isGiven = source !== undefined && target !== undefined;
  const columns = isGiven || (table.width <= 2 && !table.names) ? [] : table.columns, named = namedEnds(columns);
  const all = (named ? [named.pair] : possibleEnds(columns.filter(({ at }) => at !== weight && at !== time)))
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

/** The one column that may hold the weights. Rivals are refused. A few small numbers from 0 on are codes or scores. */
function chooseWeight(table: Table, ends: Omit<EdgeColumns, "weight">, isWanted: boolean): number | undefined {
  if (table.width <= 2) return;
  const [source, target] = [table.column(ends.source), table.column(ends.target)];
  const rivals = possibleWeights(table, source, target, ends.time), [weight] = rivals;
  const mayBeCodes = weight && !weight.role && hasName(weight) && weight.size <= MOST_CODES && weight.counts.has("0") &&
    weight.every(WHOLE) && !weight.every(BIT) && !hasAllPairs(source, target);
  if (rivals.length <= 1 && !mayBeCodes) return weight?.at;
  if (!isWanted) return;
  const labels = listed(rivals.slice(0, 8).map(({ at }) => table.label(at)), "or");
  if (rivals.length > 1) {
    const remedy = phrase`Name one with ${option("weight")}, or use ${option("weights", false)}.`;
    throw table.file.error("ambiguous", phrase`the weights may be in ${labels}. ${remedy}`, table.headerLine);
  }
  const choice = `The numbers in ${labels} were not taken as weights, since some are 0`;
  table.file.warn("unused-weights", phrase`${choice}. If they are, use ${option("weight", `${weight.at + 1}`)}.`);
}

/** The columns that are named as weights or else, of the other columns of numbers, those that may measure a tie. */
function possibleWeights(table: Table, source: Column, target: Column, time?: number): Column[] {
  const all = table.columns.filter((column) => column !== source && column !== target && column.at !== time);
  const sure = all.find(({ role }) => role === "weight");
  // BioGRID's "Score" is no weight: most experiments give none, and have a dash there.
  const named = sure ? [sure] : all.filter(({ role, name, at }) => {
    return role === "likely weight" && !(name === "Score" && columnOf(table.body, at).includes("-"));
  });
  // Where each node has a row, with its manager or its list of authors, the other columns describe that node.
  const listsFor = (key: Column, list: Column) =>
    key.isUnique && !!key.name && !!listSplitter(list.filled.slice(0, MOST_ROWS_SAMPLED));
  if (named.length > 0 || source.isKeyOf(target) || listsFor(source, target) || listsFor(target, source)) {
    return named;
  }

  // The pairs of a log repeat, each time later.
  const isTime = (column: Column) =>
    column.mayHoldTimes ||
    (column.size >= TELLING_ROWS && column.rises && source.pairsWith(target) < table.body.length);
  const isTrait = (column: Column) =>
    column.size > 1 &&
    [source, target].some((end) => end.filled.length - end.size >= 2 * TELLING_ROWS && end.determines(column));
  const others = all.filter((column) => column.size > 0 && !isTime(column));
  if (!all.some(hasName)) {
    const next = others.find(({ at }) => at > Math.max(source.at, target.at));
    return next && (next.every(/^\{/) || (next.isNumeric && (next.at === 2 || !isTrait(next)))) ? [next] : [];
  }
  const tellsTies = hasAllPairs(source, target);
  return withoutThoseOfEnds(others, source, target).filter((column) => {
    if (column.role || column.isConstant || column.countsRows || column.isNamedAsIds) return false;
    if (column.every(BIT)) return tellsTies || TIE.test(column.name!);
    return column.isNumeric && !isTrait(column) && !(column.at < source.at && column.rises);
  });
}

/** A column's own number, which pandas gives for a name, says as little as none. */
function hasName({ name, at }: Column): boolean {
  return !!name && name !== `${at}` && name !== `${at - 1}`;
}

/** A list of ties has no row for a pair without one. A table of all pairs has, and some column must tell which. */
function hasAllPairs(source: Column, target: Column): boolean {
  return source.pairsWith(target) >= 0.45 * source.size * target.size;
}

/** Whether a table is a matrix that was melted into rows, with its diagonal. As in a matrix, a gap is then no link. */
export function isMelted(table: Table, ends: EdgeColumns): boolean {
  const [source, target] = [table.column(ends.source), table.column(ends.target)];
  return source.coincidences(target).found >= source.size && hasAllPairs(source, target);
}

/** Leaves out what is said of each end in turn, as `home_goals` and `away_goals` are of `home_team` and `away_team`. */
function withoutThoseOfEnds(columns: Column[], ...ends: Column[]): Column[] {
  const words = ends.map(({ name }) => wordsOf(name ?? ""));
  const names = columns.map(({ name }) => wordsOf(name ?? ""));
  // Each name without the words that only one end has, if it has any of those.
  const [ofSource, ofTarget] = words.map((own, end) =>
    names.map((name) => {
      const rest = name.filter((word) => !own.includes(word) || words[1 - end].includes(word));
      return rest.length < name.length ? rest.join(" ") : undefined;
    })
  );
  const both = new Set(ofSource).intersection(new Set(ofTarget.filter(Boolean)));
  return columns.filter((_, at) => !both.has(ofSource[at]) && !both.has(ofTarget[at]));
}
