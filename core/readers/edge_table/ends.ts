// Chooses the two columns of nodes by what whole columns hold.
import { type Column, TELLING_ROWS } from "../../table/column.ts";
import { findEnds, namesIds, namesKindOfNode } from "../../table/column_names.ts";
import { countsRows, holdsTimestamps } from "../../table/sample.ts";

export type Pair = [source: Column, target: Column];

const MOST_COLUMNS_COMPARED = 16;
/** Small numbers coincide by chance, so two columns of them share nodes only from this similarity on. */
const LEAST_SIMILARITY = 0.3;
/** Weights seldom have this many different values in the very range of the ids. */
const MANY_VALUES = 30;
/** A column of more words a cell than this holds remarks. */
const MOST_WORDS = 4;

/** Of the pairs that the header names, the first whose columns share a value, or else the first. */
export function namedEnds(columns: Column[]): { pair: Pair; sure: boolean } | undefined {
  const named = findEnds(columns.map(({ name }) => name ?? ""));
  const plausible = named.map(({ source, target, sure }) => ({
    pair: [columns[source], columns[target]] as Pair,
    sure,
  }))
    .filter(({ pair, sure }) => (sure && named.length === 1) || !(pair[0].holdsDates || isSpan(pair)));
  return plausible.find(({ pair: [source, target] }) => source.shared(target) > 0) ?? plausible[0];
}

/** The pairs of columns that may hold the nodes. Several are returned only where the rows cannot tell which does. */
export function possibleEnds(all: Column[]): Pair[] {
  const hasSpan = all.slice(1, MOST_COLUMNS_COMPARED).some((end, at) => isSpan([all[at], end]));
  const columns = [
    (column: Column) => column.size === 0,
    (column: Column) => column.every(/^[-<=>]+$|^\{/),
    (column: Column) => column.role === "row number",
    (column: Column) => column.role !== undefined,
    (column: Column) => column.holdsDates,
    (column: Column) => hasSpan && column.mayHoldTimes,
    (column: Column) => column.isNumeric && column.filled.some((cell) => /^[-−]\d|\d[.,]\d/.test(cell)),
  ].reduce(without, all).slice(0, MOST_COLUMNS_COMPARED);
  if (columns.length <= 2) return [columns as Pair];

  const first = columns.slice(0, 2) as Pair, pairs = pairsOf(columns).filter((pair) => shareNodes(pair, columns));
  const likely = pairs.filter((pair) => !areClasses(pair, columns));
  const pastCounter = isCounter(first) ? likely.filter(([source]) => source !== first[0]) : [];
  const best = (pastCounter.length > 0 ? pastCounter : likely)
    .reduce<Pair | undefined>((best, pair) => best && sharing(best) >= sharing(pair) ? best : pair, undefined);
  if (!best) {
    const rivals = pairs.length > 0 && first.every(({ isUnique }) => isUnique) ? pairs.slice(0, 1) : [];
    return [...unsharedEnds(columns), ...rivals];
  }
  if (best[1] === first[1]) return orLog(columns);
  if (!best[0].isNumeric) return [pairs[0][1] === first[1] && 2 * sharing(first) > sharing(best) ? first : best];
  return amongNumbers(first, best, columns);
}

/** The columns that fail a test, unless fewer than two do. */
function without(columns: Column[], test: (column: Column) => boolean): Column[] {
  const left = columns.filter((column) => !test(column));
  return left.length >= 2 ? left : columns;
}

function pairsOf(columns: Column[]): Pair[] {
  return columns.flatMap((source, at) => columns.slice(at + 1).map((target): Pair => [source, target]));
}

/** Whether two columns draw on one set of values, and neither is a copy of the other. */
function shareNodes(pair: Pair, columns: Column[]): boolean {
  const [a, b] = pair, isLate = b !== columns[1];
  if (a.isNumeric !== b.isNumeric) return false;
  if (isLate && (2 * a.coincidences(b).found > a.cells.length + 1 || a.isConstant || b.isConstant)) return false;
  return a.isNumeric ? a.similarity(b) >= LEAST_SIMILARITY : a.shared(b) > 0;
}

/** Whether two columns are a start and an end: both look like times, and no row has the later one first. */
function isSpan([start, end]: Pair): boolean {
  return start.mayHoldTimes && end.mayHoldTimes && start.numbers.every((time, row) => !(time > end.numbers[row]));
}

/** Whether two columns hold the same value in far fewer rows than chance would have it, as an edge's ends do. */
function avoidEachOther([a, b]: Pair): boolean {
  const { found, expected } = a.coincidences(b);
  return expected >= 3 && found <= expected / 10;
}

function sharing(pair: Pair): number {
  return pair[0].shared(pair[1]) * (avoidEachOther(pair) ? 3 : 1);
}

/** Whether a pair only tells the classes of the nodes in two earlier columns. */
function areClasses(pair: Pair, columns: Column[]): boolean {
  const earlier = columns.filter((column) => !pair.includes(column) && !column.countsRows);
  const [ofFirst, ofSecond] = pair.map((label) => {
    return earlier.filter((node) => node.at < label.at && node.size > 2 * label.size && node.determines(label));
  });
  return ofFirst.some((node) => ofSecond.some((other) => other !== node));
}

/** Whether a column keeps the books of a log: it is constant, or counts the rows, or tells the time. */
function keepsBooks(column: Column): boolean {
  return column.isConstant || column.rises || column.mayHoldTimes;
}

/**
 * Chooses between the first two columns and a `later` pair of numbers. That may as well be a node and a weight, so it
 * must be clearly more alike, and what stands before it must be no column of nodes.
 */
function amongNumbers(first: Pair, later: Pair, columns: Column[]): Pair[] {
  const likeness = (pair: Pair) => pair[0].similarity(pair[1]) * (avoidEachOther(pair) ? 3 : 1);
  const isTwin = (column: Column) => later.some((end) => areTwins(end, column));
  const passed = columns.filter((column) => column.at < later[1].at && column !== later[0] && !isTwin(column));
  const isPassable = (column: Column) =>
    column.at < later[0].at ? keepsBooks(column) : column.isConstant || !column.isNumeric;
  const isAsAlike = later[0].similarity(later[1]) >= first[0].similarity(first[1]);
  const isBetter = isAsAlike && likeness(later) > 2 * likeness(first);
  if (!passed.every(isPassable)) return isBetter && avoidEachOther(later) ? [first, later] : unsharedEnds(columns);
  const { numbers } = first[1], middle = first[0].numbers[first[0].filled.length >> 1];
  const mayBeSorted = numbers.some((id) => id <= middle) && numbers.some((id) => id >= middle) &&
    mayBeLog(...first, columns[2]);
  if (isBetter && (avoidEachOther(later) || !mayBeSorted)) return [later];
  if (!isCounter(first) || !isAsAlike) return orLog(columns);
  return first[0].name === undefined ? [first, later] : [later];
}

/** Whether the first column counts the rows. Along a path or a ring, the second does so too. */
function isCounter([first, second]: Column[]): boolean {
  return first.countsRows && first.cells.length >= TELLING_ROWS && !countsRows(second.filled.slice(0, -1));
}

/** Whether two columns stand one to one, as an id and its name do. */
function areTwins(a: Column, b: Column): boolean {
  return !a.isUnique && a.determines(b) && b.determines(a);
}

/** The ends of a table in which no two columns share their nodes, as where those are of two kinds. */
function unsharedEnds(all: Column[]): Pair[] {
  const isNamed = ({ name }: Column) => name !== undefined && namesIds(name);
  let columns = all;
  // From the right, since the nodes tend to come before what is said of them.
  const drop = (test: (column: Column, at: number) => boolean) => {
    for (let at = columns.length - 1; at >= 0 && columns.length > 2; at--) {
      if (test(columns[at], at)) columns = columns.toSpliced(at, 1);
    }
  };
  drop((column, at) => column.isConstant && at > 0 && (at > 1 || isRelation(columns)));
  drop((column, at) => columns.slice(0, at).some((id) => areTwins(id, column)));
  while (columns.length > 2 && isBookkeeping(columns)) columns = columns.slice(1);
  const nouns = columns.filter(({ name }) => name !== undefined && namesKindOfNode(name));
  if (nouns.length === 2 && columns.filter(isNamed).length === 2) return [nouns as Pair];

  const [first, second, third] = columns;
  if (third && mayBeLog(first, second, third)) return orLog(columns);
  const describes = (id: Column, column: Column) => !id.isUnique && id.determines(column);
  const isLabel = (column: Column) => 2 * column.size <= Math.max(2, Math.min(first.size, second.size));
  const isRemark = ({ filled }: Column) => filled.join(" ").split(" ").length > MOST_WORDS * filled.length;
  drop((column, at) => at > 1 && isNamed(column) && column.isUnique && !first.isUnique && /id$/i.test(column.name!));
  drop((column, at) =>
    at > 1 && (first.shared(second) > 0 || !isNamed(column)) &&
    (column.isNumeric || isLabel(column) || isRemark(column) || describes(first, column) || describes(second, column))
  );
  return pairsOf(columns);
}

/** Whether the second column holds the one word between two nodes, as in `a likes b`. */
function isRelation([first, second, third]: Column[]): boolean {
  return !second.isNumeric && first.isNumeric === third.isNumeric && 2 * third.size >= first.size;
}

/** Whether the first column is a constant, a row count or a time, before two that may hold nodes. */
function isBookkeeping([first, second, third]: Column[]): boolean {
  const holdsNodes = ({ isNumeric, name }: Column) => !isNumeric || (name !== undefined && namesIds(name));
  const precedesNodes = holdsNodes(second) && holdsNodes(third);
  if (first.isConstant) return !second.isUnique && (precedesNodes || first.name !== undefined);
  if (first.name !== undefined && isCounter([first, second])) {
    return !namesIds(first.name) || (precedesNodes && !namesKindOfNode(first.name) && first.shared(second) === 0) ||
      (/id$/i.test(first.name) && precedesNodes && !third.isUnique);
  }
  if (first.name !== undefined && namesIds(first.name)) return false;
  if (!holdsTimestamps(first.filled)) return (first.mayHoldTimes || first.countsRows) && precedesNodes;
  // Ids of accounts are as long as Unix times, but they turn up at the other end too, and only weights are short.
  const isLong = ({ filled }: Column) => filled.some((cell) => /^\d{9,}$/.test(cell));
  return first.shared(second) === 0 && !(isLong(second) && !isLong(third));
}

/** Whether a first column that rises may be the time, since the next two hold many numbers of one size. */
function mayBeLog(first: Column, second: Column, third: Column): boolean {
  if (third.size < MANY_VALUES || !first.rises || !second.isNumeric || !third.isNumeric) return false;
  const [b, c] = [second, third].map(({ numbers }) => numbers.toSorted((x, y) => x - y));
  const areAlike = (share: number) => {
    const ratio = b[Math.floor(share * b.length)] / c[Math.floor(share * c.length)];
    return Math.max(ratio, 1 / ratio) < 1.5;
  };
  return [0.5, 0.9].every(areAlike) && 2 * second.size > third.size && 2 * third.size > second.size;
}

/**
 * The first two columns, unless the table may be a log. Then the pair is the one that never has one value twice in a
 * row, as a node and a time or a weight have by chance.
 */
function orLog([first, second, third]: Column[]): Pair[] {
  const pairs: Pair[] = [[first, second], [second, third]];
  if (!mayBeLog(first, second, third)) return pairs.slice(0, 1);
  const apart = pairs.filter(([a, b]) => a.coincidences(b).found === 0);
  return apart.length > 0 ? apart : pairs.slice(0, 1);
}
