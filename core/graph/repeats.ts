// What the rows that name one pair weigh together.
import { groupByKey, lookUp } from "../collections/indices.ts";
import { type Adjacency, entryOf, reverseEntries } from "./adjacency.ts";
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
  const entries = entriesOfRows(graph, rows.ends), reverse = reverseEntries(graph), along = rule ?? "sum";
  const totalsOf = (entries: Int32Array) => totalsOfRows(entries, rows.weights, reverse.length, along);
  const written = totalsOf(entries), { counts } = written;
  let sameWay = 0, bothWays = 0;
  for (let entry = 0; entry < counts.length; entry++) {
    sameWay += Math.max(counts[entry] - 1, 0);
    if (entry < reverse[entry] && counts[entry] > 0 && counts[reverse[entry]] > 0) bothWays++;
  }
  const across = rule ?? (!isMirrored && MUTUAL_PAIRS_PER_STRAY * sameWay > bothWays ? "sum" : "max");
  const undirected = (totals: Totals) => joined(totals, turned(totals, reverse), across);
  const merger = along === "once" ? "averaged" : "summed";
  const repeats = along !== "max" && sameWay > 0 ? merger : undefined;
  if (!rows.mutual) {
    const ofBothWays = across === "max" ? repeats && "summed-each-way" : merger;
    return { weights: undirected(written).weights, repeats: bothWays > 0 ? ofBothWays : repeats };
  }
  let arcs = written;
  if (rows.mutual.length > 0) {
    const oneWay = entries.slice(), twoWay = new Int32Array(entries.length).fill(reverse.length);
    for (const row of rows.mutual) {
      oneWay[row] = reverse.length;
      twoWay[row] = entries[row];
    }
    arcs = joined(totalsOf(oneWay), undirected(totalsOf(twoWay)), along);
  }
  return { weights: heavierArcs(arcs.weights, reverse), outWeights: arcs.weights, repeats };
}

/** For each entry, the greater of its weight and that of its reverse. */
export function heavierArcs(outWeights: Float64Array, reverse: Int32Array): Float64Array {
  return outWeights.map((weight, entry) => Math.max(weight, outWeights[reverse[entry]]));
}

/** Each row's entry under its source. A self-loop gets the number after the last entry. */
function entriesOfRows(graph: Adjacency, ends: Int32Array): Int32Array {
  const entries = new Int32Array(ends.length / 2);
  for (let row = 0; row < entries.length; row++) {
    const source = ends[2 * row], target = ends[2 * row + 1];
    entries[row] = source === target ? graph.neighbours.length : entryOf(graph, source, target);
  }
  return entries;
}

/** Rows whose entry is `size` are left out. */
function totalsOfRows(entries: Int32Array, given: Float64Array | undefined, size: number, rule: Rule): Totals {
  const weights = new Float64Array(size), counts = new Int32Array(size);
  const add = (entry: number, weight: number) => {
    if (weight > 0) weights[entry] = together(rule, weights[entry], counts[entry]++, weight, 1);
  };
  if (!given) {
    for (let row = 0; row < entries.length; row++) if (entries[row] < size) add(entries[row], 1);
    return { weights, counts };
  }
  const { offsets, order } = groupByKey(entries, size + 1), grouped = lookUp(given, order);
  for (let entry = 0; entry < size; entry++) {
    const start = offsets[entry], end = offsets[entry + 1];
    // Rounding makes a sum of three or more depend on their order.
    if (end - start > 2) grouped.subarray(start, end).sort();
    for (let at = start; at < end; at++) add(entry, grouped[at]);
  }
  return { weights, counts };
}

function turned({ weights, counts }: Totals, reverse: Int32Array): Totals {
  return { weights: lookUp(weights, reverse), counts: lookUp(counts, reverse) };
}

/** The totals of both, entry by entry. They overwrite `others`. */
function joined(totals: Totals, others: Totals, rule: Rule): Totals {
  const { weights, counts } = others;
  for (let entry = 0; entry < weights.length; entry++) {
    weights[entry] = together(rule, totals.weights[entry], totals.counts[entry], weights[entry], counts[entry]);
    counts[entry] += totals.counts[entry];
  }
  return others;
}

/** The weight of two sets of rows, from that of each and its size. It is finite, and the same with the two swapped. */
function together(rule: Rule, a: number, aCount: number, b: number, bCount: number): number {
  if (rule === "sum") return Math.min(a + b, Number.MAX_VALUE);
  if (rule === "max" || aCount === 0 || bCount === 0) return Math.max(a, b);
  return Math.min(a, b) + Math.abs(a - b) * ((a > b ? aCount : bCount) / (aCount + bCount));
}
