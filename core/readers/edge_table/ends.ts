// Chooses the two columns of nodes by what whole columns hold.
import { type Column, TELLING_ROWS } from "../../table/column.ts";
import { findEnds, namesKindOfNode } from "../../table/column_names.ts";
import { countsRows, holdsTimestamps } from "../../table/sample.ts";

type Pair = [source: Column, target: Column];

const MOST_COLUMNS_COMPARED = 20;
/** Small numbers coincide by chance, so two columns of them share nodes only from this similarity on. */
const LEAST_SIMILARITY = 0.3;

/** Of the pairs that the header names, the first whose columns share a value, or else the first. */
export function namedEnds(columns: Column[]): { pair: Pair; sure: boolean } | undefined {
  const all = findEnds(columns.map(({ name }) => name ?? ""))
    .map(({ source, target, sure }) => ({ pair: [columns[source], columns[target]] as Pair, sure }));
  // After two other columns, `from` and `to` may say how long a tie lasted.
  const mayBeSpan = ([{ at, name }]: Pair) => at >= 2 && /from/i.test(name!);
  if (all.length === 1 && all[0].sure && !mayBeSpan(all[0].pair)) return all[0];
  const named = all.filter(({ pair: [start, end] }) => !start.holdsDates && !start.startsSpanTo(end));
  return named.find(({ pair: [source, target] }) => source.shared(target) > 0) ?? named[0];
}

/** The pairs of columns that may hold the nodes. Several are returned only where the rows cannot tell which does. */
export function possibleEnds(all: Column[]): Pair[] {
  const columns = possibleNodes(all), first = columns.slice(0, 2) as Pair;
  if (columns.length <= 2) return [first];
  const sharing = pairsOf(columns).filter(shareNodes);
  // Two columns of names say nothing new after two of their ids.
  const repeats = (pair: Pair, ids: Pair) => ids.every((id, end) => id.isTwinOf(pair[end]));
  const likely = sharing.filter((pair, at) =>
    !sharing.slice(0, at).some((ids) => repeats(pair, ids)) && !areClasses(pair, columns)
  );
  const best = strongest(likely, first);
  if (!best) return [...unsharedEnds(columns), ...first.every(({ isUnique }) => isUnique) ? sharing.slice(0, 1) : []];
  const [source, target] = best;
  if (!source.isNumeric || source.isKeyOf(target)) return [best];
  if (first.every(({ isNumeric }) => isNumeric) && target.at <= columns[2].at) {
    const later = likely.find(([a, b]) => a === first[1] && b === columns[2]);
    return later ? firstOrLater(first, later) : [first];
  }

  // Numbers further on may as well be two scores, unless no column before them may hold nodes.
  const isNoRival = (column: Column) =>
    best.some((end) => end === column || end.isTwinOf(column)) || column.isConstant ||
    (column.at < source.at ? column.rises || column.mayHoldTimes : !column.isNumeric);
  if (columns.every((column) => column.at > target.at || isNoRival(column))) return [best];
  const others = unsharedEnds(columns);
  const mayBeNodes = source.avoids(target) || best.every((end) => end.isNamedAsIds || end.hasManyValues);
  return mayBeNodes ? [best, ...others.filter((pair) => pair.some((end) => !best.includes(end)))] : others;
}

/** The first columns that are not empty, arrows, dictionaries, row numbers, times or measures, as long as two remain. */
function possibleNodes(all: Column[]): Column[] {
  const hasSpan = all.slice(1, MOST_COLUMNS_COMPARED).some((end, at) => all[at].startsSpanTo(end));
  const without = (columns: Column[], test: (column: Column) => boolean) => {
    const left = columns.filter((column) => !test(column));
    return left.length >= 2 ? left : columns;
  };
  return [
    (column: Column) => column.size === 0,
    (column: Column) => column.every(/^[-<=>]+$|^\{/),
    (column: Column) => column.role === "row number",
    (column: Column) => column.role !== undefined,
    (column: Column) => column.holdsDates,
    (column: Column) => hasSpan && column.mayHoldTimes,
    (column: Column) => column.isNumeric && column.filled.some((cell) => /^[-−]\d|\d[.,]\d/.test(cell)),
  ].reduce(without, all).slice(0, MOST_COLUMNS_COMPARED);
}

function pairsOf(columns: Column[]): Pair[] {
  return columns.flatMap((target, at) => columns.slice(0, at).map((source): Pair => [source, target]));
}

/** Whether two columns draw on one set of values, and neither is a copy of the other. */
function shareNodes([a, b]: Pair): boolean {
  // Flags and other labels have a few values that fill many rows, and often the same one in a row.
  const fewest = Math.min(a.size, b.size), hasFewValues = fewest < 10 && 10 * fewest < a.cells.length;
  const areLabels = a.isConstant || b.isConstant || (hasFewValues && !a.avoids(b) && !a.isKeyOf(b));
  if (b.at > 1 && (areLabels || 2 * a.coincidences(b).found > a.cells.length + 1)) return false;
  if (a.sharesRangeWith(b)) return true;
  const areSmallNumbers = a.isNumeric && ![a, b].every((column) => column.every(/^\d{6}/));
  if (areSmallNumbers) return a.similarity(b) >= LEAST_SIMILARITY || a.isKeyOf(b);
  // A gene and a disease may share a name. Among one kind of node, many that recur in one column are in the other too.
  return a.isNumeric === b.isNumeric && a.shared(b) > Math.min(a.recurring, b.recurring) / 20;
}

/** The pair for which most speaks. Where the table's `first` column is a time or a count, a pair without it is preferred. */
function strongest(likely: Pair[], [first, second]: Pair): Pair | undefined {
  const isTimeOrCount = first.mayHoldTimes ? first.shared(second) === 0 : isCounter(first, second);
  const isPastFirst = ([a, b]: Pair) => a !== first && (!first.isKeyOf(second) || a.coincidences(b).found === 0);
  const pairs = isTimeOrCount && likely.some(isPastFirst) ? likely.filter(isPastFirst) : likely;
  // The nodes tend to come before what is said of them, so a later pair must be far stronger.
  const strengths = pairs.map(strengthOf);
  return pairs.find((_, at) => 2 * strengths[at] >= Math.max(...strengths));
}

/** How much speaks for a pair. Numbers that a header does not call ids may be any two measures. */
function strengthOf([a, b]: Pair): number {
  const mayBeMeasures = a.isNumeric && a.name !== undefined && !a.isNamedAsIds;
  const shared = Math.max(a.shared(b), a.sharesRangeWith(b) ? Math.min(a.size, b.size) / 2 : 0);
  return shared * (a.avoids(b) ? 3 : 1) / (mayBeMeasures ? 4 : 1);
}

/** Whether a pair only tells the classes of the nodes in two earlier columns. */
function areClasses(pair: Pair, columns: Column[]): boolean {
  const [ofFirst, ofSecond] = pair.map((label) =>
    columns.filter((node) =>
      node.at < label.at && !node.countsRows && node.size > 2 * label.size && node.determines(label)
    )
  );
  return ofFirst.some((node) => ofSecond.some((other) => other !== node && other.isNumeric === node.isNumeric));
}

/** Whether the first column counts the rows. Along a path or a ring, the second does so too. */
function isCounter(first: Column, second: Column): boolean {
  return first.countsRows && first.cells.length >= TELLING_ROWS && !countsRows(second.filled.slice(0, -1));
}

/**
 * Chooses between `i j weight` and `time i j`. The nodes seldom coincide in a row, where a node and another number do so
 * by chance. And a list of weighted edges has each pair once, where a log has a node twice at one time.
 */
function firstOrLater(first: Pair, later: Pair): Pair[] {
  const [time, node] = first, rows = time.cells.length, repeats = rows - time.pairsWith(node);
  if (!(time.rises || time.mayHoldTimes) || (time.avoids(node) && repeats === 0)) return [first];
  const counts = isCounter(time, node), { name = "" } = time;
  if (counts && name.length > 1 && !namesKindOfNode(name)) return [later];

  const isApart = time.quantile(0) > node.quantile(1) || time.quantile(1) < node.quantile(0) - rows;
  const isLog = isApart || repeats > rows / 10, hasMany = later.every((end) => end.hasManyValues);
  const { found, expected } = later[0].coincidences(later[1]);
  // A log may have self-loops too.
  if (found > expected / 10) {
    if (hasMany && holdsTimestamps(time.filled) && !node.mayHoldTimes) return [later];
    return hasMany && (isLog || counts) ? [first, later] : [first];
  }
  if (hasMany) return isLog || expected >= 3 || time.coincidences(node).found > 0 ? [later] : [first, later];

  // Columns of a few small numbers are alike by chance, and in a few rows they also miss each other by chance.
  const seemsLog = later[0].similarity(later[1]) > 2 * time.similarity(node) && (isLog || 2 * time.size >= node.size);
  const isBeyondChance = expected >= (isLog ? 2 : 3) || node.quantile(0.5) > 100 ||
    (isApart && (time.mayHoldTimes || time.countsRows));
  if (seemsLog && isBeyondChance) return [later];
  return counts || (seemsLog && rows >= (isApart ? 1 : 2) * TELLING_ROWS) ? [first, later] : [first];
}

/** The ends of a table in which no two columns share their nodes, as where those are of two kinds. */
function unsharedEnds(all: Column[]): Pair[] {
  let columns = all;
  // From the right, since the nodes tend to come before what is said of them.
  const drop = (test: (column: Column, at: number) => boolean) => {
    for (let at = columns.length - 1; at >= 0 && columns.length > 2; at--) {
      if (test(columns[at], at)) columns = columns.toSpliced(at, 1);
    }
  };
  const leavesNodes = (at: number) => at > 1 || columns.slice(2).some(mayHoldNodes);
  // A second column that is constant may be the one word between two nodes, as in `a likes b`.
  drop((column, at) => column.isConstant && (at > 1 || (at === 1 && isRelation(columns))));
  drop((column, at) => columns.slice(0, at).some((id) => id.isTwinOf(column)) && leavesNodes(at));
  drop((column, at) => at > 0 && !column.isNamedAsIds && column.holdsRemarks && leavesNodes(at));
  while (columns.length > 2 && startsWithBookkeeping(columns)) columns = columns.slice(1);
  const named = columns.filter(({ isNamedAsIds }) => isNamedAsIds);
  if (named.length === 2 && named.every(({ name }) => namesKindOfNode(name!))) return [named as Pair];

  // What follows the first two may be the row's own id, a measure, a label, or a trait of either.
  const [first, second] = columns, describes = (id: Column, column: Column) => !id.isUnique && id.determines(column);
  const isLabel = (column: Column) => 2 * column.size <= Math.max(2, Math.min(first.size, second.size));
  drop((column, at) => at > 1 && column.isUnique && !first.isUnique && /id$/i.test(column.name ?? ""));
  drop((column, at) =>
    at > 1 && (first.shared(second) > 0 || !column.isNamedAsIds) &&
    (column.isNumeric || isLabel(column) || describes(first, column) || describes(second, column))
  );
  const namedIn = (pair: Pair) => pair.filter(({ isNamedAsIds }) => isNamedAsIds).length;
  return pairsOf(columns).sort((a, b) => namedIn(b) - namedIn(a));
}

function mayHoldNodes(column: Column): boolean {
  return !column.isNumeric || column.isNamedAsIds;
}

function isRelation([first, second, third]: Column[]): boolean {
  return !second.isNumeric && first.isNumeric === third.isNumeric && 2 * third.size >= first.size;
}

/** Whether the first column is a constant, a row count or a time, before two that may hold nodes. */
function startsWithBookkeeping([first, second, third]: Column[]): boolean {
  const { name } = first, precedesNodes = mayHoldNodes(second) && mayHoldNodes(third);
  if (first.isConstant) return !second.isUnique && (precedesNodes || name !== undefined);
  if (name !== undefined && isCounter(first, second)) {
    return !first.isNamedAsIds || (precedesNodes && (/id$/i.test(name) ? !third.isUnique : !namesKindOfNode(name)));
  }
  if (first.isNamedAsIds) return false;
  if (!holdsTimestamps(first.filled)) return (first.mayHoldTimes || first.countsRows) && precedesNodes;
  // Ids of accounts are as long as Unix times, but they turn up at the other end too, and only weights are short.
  const isLong = ({ filled }: Column) => filled.some((cell) => /^\d{9,}$/.test(cell));
  return first.shared(second) === 0 && !(isLong(second) && !isLong(third));
}
