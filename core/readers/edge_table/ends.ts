// Chooses the two columns of nodes by what whole columns hold.
import { type Column, TELLING_ROWS } from "../../table/column.ts";
import { findEnds, namesKindOfNode } from "../../table/column_names.ts";
import { countsRows, holdsTimestamps } from "../../table/sample.ts";

export type Pair = [source: Column, target: Column];

const MOST_COLUMNS_COMPARED = 20;
/** Small numbers coincide by chance, so two columns of them share nodes only from this similarity on. */
const LEAST_SIMILARITY = 0.3;
/** Weights seldom have this many different values in the very range of the ids. */
const MANY_VALUES = 30;
/** A column of more words a cell than this holds remarks. */
const MOST_WORDS = 4;

/** Of the pairs that the header names, the first whose columns share a value, or else the first. */
export function namedEnds(columns: Column[]): { pair: Pair; sure: boolean } | undefined {
  const named = findEnds(columns.map(({ name }) => name ?? ""))
    .map(({ source, target, sure }) => ({ pair: [columns[source], columns[target]] as Pair, sure }))
    .filter(({ pair, sure }, _, all) => (sure && all.length === 1) || !(pair[0].holdsDates || isSpan(pair)));
  return named.find(({ pair: [source, target] }) => source.shared(target) > 0) ?? named[0];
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

  const first = columns.slice(0, 2) as Pair, sharing = pairsOf(columns).filter(shareNodes);
  const isTwinned = (pair: Pair, at: number) =>
    sharing.slice(0, at).some((ids) => ids.every((id, end) => id !== pair[end] && areTwins(id, pair[end])));
  const likely = sharing.filter((pair, at) => !isTwinned(pair, at) && !areClasses(pair, columns));
  const isPastFirst = ([a, b]: Pair) => a !== first[0] && (!refersToKey(first) || a.coincidences(b).found === 0);
  const pastFirst = keepsBooks(first) ? likely.filter(isPastFirst) : [];
  const pairs = pastFirst.length > 0 ? pastFirst : likely, strengths = pairs.map(strengthOf);
  // The nodes tend to come before what is said of them, so a later pair must be far stronger.
  const best = pairs.find((_, at) => 2 * strengths[at] >= Math.max(...strengths));
  if (!best) return [...unsharedEnds(columns), ...first.every(({ isUnique }) => isUnique) ? sharing.slice(0, 1) : []];
  if (!best[0].isNumeric || refersToKey(best)) return [best];
  if (first.every(({ isNumeric }) => isNumeric) && best[1].at <= columns[2].at) {
    const later = likely.find(([source, target]) => source === first[1] && target === columns[2]);
    return later ? firstOrLater(first, later) : [first];
  }

  // Numbers further on may as well be two scores, unless only the books of a log come before them.
  const isPassed = (column: Column) =>
    best.some((end) => end === column || areTwins(end, column)) || column.isConstant ||
    (column.at < best[0].at ? column.rises || column.mayHoldTimes : !column.isNumeric);
  if (columns.every((column) => column.at > best[1].at || isPassed(column))) return [best];
  const others = unsharedEnds(columns);
  const mayBeNodes = avoidEachOther(best) ||
    best.every(({ isNamedAsIds, size }) => isNamedAsIds || size >= MANY_VALUES);
  return mayBeNodes ? [best, ...others.filter((pair) => pair.some((end) => !best.includes(end)))] : others;
}

/** The columns that fail a test, unless fewer than two do. */
function without(columns: Column[], test: (column: Column) => boolean): Column[] {
  const left = columns.filter((column) => !test(column));
  return left.length >= 2 ? left : columns;
}

function pairsOf(columns: Column[]): Pair[] {
  return columns.flatMap((target, at) => columns.slice(0, at).map((source): Pair => [source, target]));
}

/** Whether two columns draw on one set of values, and neither is a copy of the other. */
function shareNodes(pair: Pair): boolean {
  const [a, b] = pair, shared = a.isNumeric === b.isNumeric ? a.shared(b) : 0;
  // Flags and other labels have a few values that fill many rows, and think nothing of meeting in one.
  const fewest = Math.min(a.size, b.size), areLabels = fewest < 10 && 10 * fewest < a.cells.length;
  if (b.at > 1 && (a.isConstant || b.isConstant || (areLabels && !avoidEachOther(pair) && !refersToKey(pair)))) {
    return false;
  }
  // A gene and a disease may share a name. Among one kind of node, many that recur in one column are in the other too.
  const isShared = a.isNumeric && !pair.every((column) => column.every(/^\d{6}/))
    ? a.similarity(b) >= LEAST_SIMILARITY || refersToKey(pair)
    : shared > Math.min(a.recurring, b.recurring) / 20;
  return (isShared || spanOneRange(pair)) && (b.at === 1 || 2 * a.coincidences(b).found <= a.cells.length + 1);
}

/** Whether both hold many numbers, over much the same range. */
function spanOneRange(pair: Pair): boolean {
  if (!pair.every(({ isNumeric, size }) => isNumeric && size >= MANY_VALUES)) return false;
  const [lows, highs] = [0.02, 0.98].map((share) => pair.map((column) => column.quantile(share)));
  return Math.min(...highs) - Math.max(...lows) >= 0.7 * (Math.max(...highs) - Math.min(...lows));
}

/** Whether the second column points at other rows' keys, but for a few roots, as in an organisation chart. */
export function refersToKey([key, parent]: Pair): boolean {
  const roots = parent.cells.length - parent.filled.length;
  return key.isUnique && roots > 0 && roots < parent.filled.length / 3 && parent.shared(key) === parent.size &&
    parent.size > 1 && key.coincidences(parent).found === 0;
}

/** Whether two columns are a start and an end: both look like times, and no row has the later one first. */
function isSpan([start, end]: Pair): boolean {
  return start.mayHoldTimes && end.mayHoldTimes &&
    start.numbers.every((time, row) => !(time > end.numbers[row] || 2 * time < end.numbers[row]));
}

/** Whether two columns hold the same value in far fewer rows than chance would have it, as an edge's ends do. */
function avoidEachOther([a, b]: Pair): boolean {
  const { found, expected } = a.coincidences(b);
  return expected >= 3 && found <= expected / 10;
}

/** How much speaks for a pair. Numbers that a header does not call ids may be any two measures. */
function strengthOf(pair: Pair): number {
  const [a, b] = pair, mayBeMeasures = a.isNumeric && a.name !== undefined && !a.isNamedAsIds;
  const shared = spanOneRange(pair) ? Math.max(a.shared(b), Math.min(a.size, b.size) / 2) : a.shared(b);
  return shared * (avoidEachOther(pair) ? 3 : 1) / (mayBeMeasures ? 4 : 1);
}

/** Whether a pair only tells the classes of the nodes in two earlier columns. */
function areClasses(pair: Pair, columns: Column[]): boolean {
  const earlier = columns.filter((column) => !pair.includes(column) && !column.countsRows);
  const [ofFirst, ofSecond] = pair.map((label) => {
    return earlier.filter((node) => node.at < label.at && node.size > 2 * label.size && node.determines(label));
  });
  return ofFirst.some((node) => ofSecond.some((other) => other !== node && other.isNumeric === node.isNumeric));
}

/** Whether the first column counts the rows. Along a path or a ring, the second does so too. */
function isCounter([first, second]: Column[]): boolean {
  return first.countsRows && first.cells.length >= TELLING_ROWS && !countsRows(second.filled.slice(0, -1));
}

/** Whether the first column is a count or a time that the second has no part in. */
function keepsBooks(pair: Pair): boolean {
  const [first, second] = pair;
  if (first.isConstant) return !second.isUnique;
  if (first.mayHoldTimes) return first.shared(second) === 0;
  return isCounter(pair);
}

/**
 * Chooses between `i j weight` and `time i j`. The nodes seldom coincide in a row, where a node and another number do so
 * by chance. And a list of weighted edges has each pair once, where a log has a node twice at one time.
 */
function firstOrLater(first: Pair, later: Pair): Pair[] {
  const [time, node] = first, rows = time.cells.length, repeats = rows - time.pairsWith(node);
  if (!(time.rises || time.mayHoldTimes) || (avoidEachOther(first) && repeats === 0)) return [first];
  const counts = isCounter(first), { name = "" } = time;
  if (counts && name.length > 1 && !namesKindOfNode(name)) return [later];

  const isApart = time.quantile(0) > node.quantile(1) || time.quantile(1) < node.quantile(0) - rows;
  const isLog = isApart || repeats > rows / 10, hasMany = later.every(({ size }) => size >= MANY_VALUES);
  const { found, expected } = later[0].coincidences(later[1]);
  // A log may have self-loops too.
  if (found > expected / 10) {
    if (hasMany && holdsTimestamps(time.filled) && !node.mayHoldTimes) return [later];
    return hasMany && (isLog || counts) ? [first, later] : [first];
  }
  if (hasMany) return isLog || expected >= 3 || time.coincidences(node).found > 0 ? [later] : [first, later];

  // Few values are alike, and miss each other, by chance if they are small and the rows are few.
  const seemsLog = later[0].similarity(later[1]) > 2 * time.similarity(node) &&
    (isLog || keepsBooks(first) || 2 * time.size >= node.size);
  const isNoChance = expected >= (isLog ? 2 : 3) || node.quantile(0.5) > 100 ||
    (isApart && (time.mayHoldTimes || time.countsRows));
  if (seemsLog && isNoChance) return [later];
  return counts || (seemsLog && rows >= (isApart ? 1 : 2) * TELLING_ROWS) ? [first, later] : [first];
}

/** Whether two columns stand one to one, as an id and its name do. */
function areTwins(a: Column, b: Column): boolean {
  return !a.isUnique && a.determines(b) && b.determines(a);
}

/** The ends of a table in which no two columns share their nodes, as where those are of two kinds. */
function unsharedEnds(all: Column[]): Pair[] {
  const holdsNodes = (column: Column) => !column.isNumeric || column.isNamedAsIds;
  let columns = all;
  // From the right, since the nodes tend to come before what is said of them.
  const drop = (test: (column: Column, at: number) => boolean) => {
    for (let at = columns.length - 1; at >= 0 && columns.length > 2; at--) {
      if (test(columns[at], at)) columns = columns.toSpliced(at, 1);
    }
  };
  const leavesNodes = (at: number) => at > 1 || columns.slice(2).some(holdsNodes);
  // A second column that is constant may be the one word between two nodes, as in `a likes b`.
  drop((column, at) => column.isConstant && (at > 1 || (at === 1 && isRelation(columns))));
  drop((column, at) => columns.slice(0, at).some((id) => areTwins(id, column)) && leavesNodes(at));
  drop((column, at) => at > 0 && !column.isNamedAsIds && holdsRemarks(column) && leavesNodes(at));
  while (columns.length > 2 && isBookkeeping(columns, columns.slice(1, 3).every(holdsNodes))) {
    columns = columns.slice(1);
  }
  const named = columns.filter(({ isNamedAsIds }) => isNamedAsIds);
  if (named.length === 2 && named.every(({ name }) => namesKindOfNode(name!))) return [named as Pair];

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

/** Whether its cells are long, and no lists of names. */
function holdsRemarks({ filled }: Column): boolean {
  const text = filled.slice(0, 100).join(";");
  return text.split(/[ ;|]+/).length > MOST_WORDS * text.split(/[;|]/).length;
}

function isRelation([first, second, third]: Column[]): boolean {
  return !second.isNumeric && first.isNumeric === third.isNumeric && 2 * third.size >= first.size;
}

/** Whether the first column is a constant, a row count or a time, before two that may hold nodes. */
function isBookkeeping([first, second, third]: Column[], precedesNodes: boolean): boolean {
  const { name } = first;
  if (first.isConstant) return !second.isUnique && (precedesNodes || name !== undefined);
  if (name !== undefined && isCounter([first, second])) {
    return !first.isNamedAsIds || (precedesNodes && (/id$/i.test(name) ? !third.isUnique : !namesKindOfNode(name)));
  }
  if (first.isNamedAsIds) return false;
  if (!holdsTimestamps(first.filled)) return (first.mayHoldTimes || first.countsRows) && precedesNodes;
  // Ids of accounts are as long as Unix times, but they turn up at the other end too, and only weights are short.
  const isLong = ({ filled }: Column) => filled.some((cell) => /^\d{9,}$/.test(cell));
  return first.shared(second) === 0 && !(isLong(second) && !isLong(third));
}
