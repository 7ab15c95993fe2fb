// What the rows that name one pair weigh together.
import { discard } from "../collections/buffers.ts";
import { inRuns } from "../collections/indices.ts";
import { type Adjacency, buildAdjacency, entryOf, forEachEdge, maxDegree } from "./adjacency.ts";
import type { Graph } from "./graph.ts";
import type { GraphOptions } from "./options.ts";

type Rule = NonNullable<GraphOptions["repeats"]>;

/** Row i runs from node `ends[2i]` to node `ends[2i + 1]`. */
interface Rows {
  ends: Int32Array;
  weights?: Float64Array;
  /** Those that have no direction, if direction is kept. */
  mutual?: readonly number[];
}

/** For each entry of a graph: what its rows of positive weight weigh together, and how many they are. */
interface Totals {
  weights: Float64Array;
  counts: Int32Array;
}

/**
 * In a log, a pair's second row runs the same way as its first about as often as the other way. With this many pairs
 * written both ways for each such row, the rows are strays in a list of ties, whose two directions are not added.
 */
const MUTUAL_PAIRS_PER_STRAY = 4;

/** The rows that repeat one in the same direction, and the pairs that are written both ways. */
export type RepeatTally = Record<"sameWay" | "bothWays", number>;

export function tallyRepeats(graph: Adjacency, rows: Rows): RepeatTally {
  return tallyOf(graph, totalsOfRows(graph, rows, "max").counts);
}

export function isLog({ sameWay, bothWays }: RepeatTally): boolean {
  return MUTUAL_PAIRS_PER_STRAY * sameWay > bothWays;
}

function tallyOf(graph: Adjacency, counts: Int32Array): RepeatTally {
  let sameWay = 0, bothWays = 0;
  forEachEdge(graph, (there, back) => {
    sameWay += Math.max(counts[there] - 1, 0) + Math.max(counts[back] - 1, 0);
    if (counts[there] > 0 && counts[back] > 0) bothWays++;
  });
  return { sameWay, bothWays };
}

/**
 * The weights of the graph that was built from these rows. Without a `rule` they add up, though a pair's two directions
 * do so only in a log, which a format that `isMirrored` never is. If direction is kept, a pair weighs as much as
 * its heavier arc.
 */
export function mergeRepeats(
  graph: Adjacency,
  rows: Rows,
  rule: Rule | undefined,
  isMirrored = false,
): Pick<Graph, "weights" | "outWeights" | "repeats"> {
  const along = rule ?? "sum", totals = totalsOfRows(graph, rows, along), { weights, counts } = totals;
  const tally = tallyOf(graph, counts), across = ruleAcross(tally, rule, isMirrored);
  if (rows.mutual) {
    const outWeights = rows.mutual.length > 0 ? weighMixedRows(graph, rows, along, across) : weights;
    return { weights: heavierArcs(graph, outWeights), outWeights, repeats: mergerOf({ ...tally, bothWays: 0 }, rule) };
  }
  joinDirections(graph, totals, across);
  discard(counts);
  return { weights, repeats: mergerOf(tally, rule, isMirrored) };
}

/** What became of an undirected graph's repeats, unless the heaviest were kept. */
export function mergerOf(tally: RepeatTally, rule: Rule | undefined, isMirrored = false): Graph["repeats"] {
  const merger = rule === "once" ? "averaged" : "summed",
    along = rule !== "max" && tally.sameWay > 0 ? merger : undefined;
  if (tally.bothWays === 0) return along;
  return ruleAcross(tally, rule, isMirrored) === "max" ? along && "summed-each-way" : merger;
}

/** The rule for a pair's two directions. */
function ruleAcross(tally: RepeatTally, rule: Rule | undefined, isMirrored: boolean): Rule {
  return rule ?? (!isMirrored && isLog(tally) ? "sum" : "max");
}

/** The same, sooner, for an undirected graph with few repeats. Only the rows that may be repeats are gone through. */
export function mergeFewRepeats(
  graph: Adjacency,
  all: Rows,
  rule: Rule | undefined,
  isMirrored?: boolean,
): Pick<Graph, "weights" | "repeats"> {
  const rows = rowsAmongRepeats(graph, all), part = buildAdjacency(graph.offsets.length - 1, rows.ends, rows.weights);
  const { weights: merged, repeats } = mergeRepeats(part, rows, rule, isMirrored);
  const weights = graph.weights ?? new Float64Array(graph.neighbours.length).fill(1);
  for (let at = 0; at < rows.ends.length; at++) {
    const node = rows.ends[at], other = rows.ends[at ^ 1];
    if (node !== other) weights[entryOf(graph, node, other)] = merged![entryOf(part, node, other)];
  }
  return { weights, repeats };
}

/** The rows between two nodes that each have more rows than neighbours. */
function rowsAmongRepeats({ offsets }: Adjacency, { ends, weights }: Rows): Rows {
  const surplus = new Int32Array(offsets.length - 1), picked: number[] = [];
  for (let node = 0; node < surplus.length; node++) surplus[node] = offsets[node] - offsets[node + 1];
  inRuns(ends.length, (first, last) => {
    for (let at = first; at < last; at++) surplus[ends[at]]++;
  });
  inRuns(ends.length / 2, (first, last) => {
    for (let row = first; row < last; row++) {
      if (surplus[ends[2 * row]] > 0 && surplus[ends[2 * row + 1]] > 0) picked.push(row);
    }
  });
  return {
    ends: new Int32Array(2 * picked.length).map((_, at) => ends[2 * picked[at >> 1] + (at & 1)]),
    weights: weights && new Float64Array(picked.length).map((_, at) => weights[picked[at]]),
  };
}

/** For each entry, the weight of the heavier of its edge's two arcs. */
export function heavierArcs(graph: Adjacency, outWeights: Float64Array): Float64Array {
  const weights = new Float64Array(outWeights.length);
  forEachEdge(graph, (there, back) => weights[there] = weights[back] = Math.max(outWeights[there], outWeights[back]));
  return weights;
}

/** The arcs' weights where some rows have no direction. Those are merged as an undirected graph's, and run both ways. */
function weighMixedRows(graph: Adjacency, rows: Rows, along: Rule, across: Rule): Float64Array {
  const isMutual = new Uint8Array(rows.ends.length / 2);
  for (const row of rows.mutual!) isMutual[row] = 1;
  const [oneWay, twoWay] = [0, 1].map((wanted) => {
    const weights = Float64Array.from(isMutual, (own, row) => own === wanted ? rows.weights?.[row] ?? 1 : 0);
    return totalsOfRows(graph, { ends: rows.ends, weights }, along);
  });
  joinDirections(graph, twoWay, across);
  return oneWay.weights.map((weight, at) =>
    together(along, weight, oneWay.counts[at], twoWay.weights[at], twoWay.counts[at])
  );
}

/** Each row counts toward the entry under its source. */
function totalsOfRows({ offsets, neighbours }: Adjacency, rows: Rows, rule: Rule): Totals {
  const weights = new Float64Array(neighbours.length), counts = new Int32Array(neighbours.length);
  const nodeCount = offsets.length - 1, arcs = bucketBySource(nodeCount, rows), places = new Int32Array(nodeCount);
  const sorted = arcs.weights && new Float64Array(maxDegree(arcs));
  const addRowsOf = (node: number) => {
    const start = arcs.offsets[node], end = arcs.offsets[node + 1], first = offsets[node], last = offsets[node + 1];
    for (let entry = first; entry < last; entry++) places[neighbours[entry]] = entry;
    for (let at = start; at < end; at++) counts[places[arcs.neighbours[at]]]++;
    if (!sorted) {
      for (let entry = first; entry < last; entry++) {
        weights[entry] = rule === "sum" ? counts[entry] : Math.sign(counts[entry]);
      }
      return;
    }
    for (let entry = first, filled = 0; entry < last; filled += counts[entry++]) places[neighbours[entry]] = filled;
    for (let at = start; at < end; at++) sorted[places[arcs.neighbours[at]]++] = arcs.weights![at];
    for (let entry = first, at = 0; entry < last; entry++) {
      // Rounding makes a sum of three or more depend on their order.
      if (counts[entry] > 2) sorted.subarray(at, at + counts[entry]).sort();
      for (let done = 0; done < counts[entry]; done++) {
        weights[entry] = together(rule, weights[entry], done, sorted[at++], 1);
      }
    }
  };
  for (let node = 0; node < nodeCount; node++) addRowsOf(node);
  [arcs.offsets, arcs.neighbours, arcs.weights, places, sorted].forEach(discard);
  return { weights, counts };
}

/** Each node's targets in the order of the rows, without self-loops or rows of weight 0. */
function bucketBySource(nodeCount: number, { ends, weights: given }: Rows): Adjacency {
  const offsets = new Int32Array(nodeCount + 1), rowCount = ends.length / 2;
  const isLink = (row: number) => ends[2 * row] !== ends[2 * row + 1] && (!given || given[row] > 0);
  inRuns(rowCount, (first, last) => {
    for (let row = first; row < last; row++) if (isLink(row)) offsets[ends[2 * row] + 1]++;
  });
  for (let node = 0; node < nodeCount; node++) offsets[node + 1] += offsets[node];
  const cursors = offsets.slice(), neighbours = new Int32Array(offsets[nodeCount]);
  const weights = given && new Float64Array(neighbours.length);
  inRuns(rowCount, (first, last) => {
    for (let row = first; row < last; row++) {
      if (!isLink(row)) continue;
      const at = cursors[ends[2 * row]]++;
      neighbours[at] = ends[2 * row + 1];
      if (weights) weights[at] = given[row];
    }
  });
  return { offsets, neighbours, weights };
}

/** Gives both entries of each edge the totals of its two directions. */
function joinDirections(graph: Adjacency, { weights, counts }: Totals, rule: Rule): void {
  forEachEdge(graph, (there, back) => {
    weights[there] = weights[back] = together(rule, weights[there], counts[there], weights[back], counts[back]);
    counts[there] = counts[back] += counts[there];
  });
}

/** The weight of two sets of rows, from that of each and its size. It is finite. */
function together(rule: Rule, a: number, aCount: number, b: number, bCount: number): number {
  if (rule === "sum") return Math.min(a + b, Number.MAX_VALUE);
  if (rule === "max" || aCount === 0 || bCount === 0) return Math.max(a, b);
  return Math.min(a, b) + Math.abs(a - b) * ((a > b ? aCount : bCount) / (aCount + bCount));
}
