import { discard } from "../collections/buffers.ts";
import { groupByKey, indicesWhere, lookUp } from "../collections/indices.ts";

/** A count that is this much less likely than the likeliest adds nothing to a sum of doubles. */
const NEGLIGIBLE = 1e-20;

/**
 * Adjusted mutual information (Vinh, Epps and Bailey, JMLR 2010): (I − E[I]) / ((H(X) + H(Y)) / 2 − E[I]), where the
 * expectation is over all labellings with the same group sizes. Each side gives every node's group, or −1 for none.
 * Nodes in no true group are left out, and those in no found one are one more group.
 *
 * Every entropy is ln N − Σ n ln n / N over some counts n, so only those sums are needed.
 */
export function adjustedMutualInformation(found: Int32Array, truth: Int32Array): number {
  const labelled = indicesWhere(truth.length, (node) => truth[node] >= 0);
  const x = lookUp(found, labelled), y = lookUp(truth, labelled), nodes = labelled.length;
  for (let at = 0; at < nodes; at++) x[at]++;
  if (x.every((group) => group === 0)) return 0;
  const [rows, columns, cells] = [groupSizes(x), groupSizes(y), sharedCounts(x, y)];
  [labelled, x, y].forEach(discard);
  // The same groups on both sides. This covers 0 / 0, where chance too could give nothing else.
  if (cells.length === rows.length && cells.length === columns.length) return 1;
  const expected = expectedCellSum(rows, columns, nodes);
  return (sumOfNLogN(cells) - expected) / ((sumOfNLogN(rows) + sumOfNLogN(columns)) / 2 - expected);
}

function groupCount(groups: Int32Array): number {
  let most = 0;
  for (let at = 0; at < groups.length; at++) most = Math.max(most, groups[at]);
  return most + 1;
}

/** The sizes of the groups that have nodes. */
function groupSizes(groups: Int32Array): number[] {
  const sizes = new Array<number>(groupCount(groups)).fill(0);
  for (let at = 0; at < groups.length; at++) sizes[groups[at]]++;
  return sizes.filter((size) => size > 0);
}

/** The cells of the contingency table that are not 0. */
function sharedCounts(x: Int32Array, y: Int32Array): number[] {
  const columnCount = groupCount(y), cells: number[] = [];
  const latestRow = new Int32Array(columnCount).fill(-1), latestCell = new Int32Array(columnCount);
  const { order } = groupByKey(x, groupCount(x));
  for (let at = 0; at < order.length; at++) {
    const node = order[at], column = y[node];
    if (latestRow[column] !== x[node]) latestCell[column] = cells.push(0) - 1;
    latestRow[column] = x[node];
    cells[latestCell[column]]++;
  }
  discard(order);
  return cells;
}

function nLogN(count: number): number {
  return count > 1 ? count * Math.log(count) : 0;
}

function sumOfNLogN(counts: number[]): number {
  return counts.reduce((sum, count) => sum + nLogN(count), 0);
}

/** E[Σ n ln n] over the cells. Groups of one size are taken together, and N nodes allow under √(2N) sizes. */
function expectedCellSum(rows: number[], columns: number[], nodes: number): number {
  const columnSizes = [...tally(columns)];
  let sum = 0;
  for (const [a, rowCount] of tally(rows)) {
    for (const [b, columnCount] of columnSizes) sum += rowCount * columnCount * expectedNLogN(a, b, nodes);
  }
  return sum;
}

/** How often each size occurs. */
function tally(sizes: number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const size of sizes) counts.set(size, (counts.get(size) ?? 0) + 1);
  return counts;
}

/**
 * E[n ln n] for the hypergeometric number n of nodes that random groups of sizes a and b share. The chances are taken
 * outward from the likeliest n, each from its neighbour, so that no factorial is needed.
 */
function expectedNLogN(a: number, b: number, nodes: number): number {
  const mode = Math.floor((a + 1) * (b + 1) / (nodes + 2)), rest = nodes - a - b;
  let total = 1, sum = nLogN(mode);
  for (let n = mode + 1, chance = 1; chance > NEGLIGIBLE; n++) {
    chance *= (a - n + 1) * (b - n + 1) / (n * (rest + n));
    total += chance;
    sum += chance * nLogN(n);
  }
  for (let n = mode - 1, chance = 1; chance > NEGLIGIBLE; n--) {
    chance *= (n + 1) * (rest + n + 1) / ((a - n) * (b - n));
    total += chance;
    sum += chance * nLogN(n);
  }
  return sum / total;
}
