// Links between groups of nodes, as the shards hold them and send them on.
import {
  ascending,
  groupByKey,
  indicesWhere,
  lookUp,
  ownerOfEachEntry,
  sortByDescendingScore,
} from "../../../core/collections/indices.ts";
import { mix } from "../../../core/collections/random.ts";
import { interleaved } from "../../shared/network.ts";
import { type Edges, type GroupRows, joined } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import { Votes } from "./votes.ts";

/** A row for each group that a link starts from, in which the links to one group are added up. */
export function rowsOf(parts: Required<Edges>[]): GroupRows {
  const ends = joined(parts.map(({ ends }) => ends), Int32Array), near = new NumberIndex(), far = new NumberIndex();
  const given = joined(parts.map(({ weights }) => weights), Float64Array);
  const sources = new Int32Array(given.length).map((_, link) => near.add(ends[2 * link]));
  const targets = sources.map((_, link) => far.add(ends[2 * link + 1])), groups = near.numbers, others = far.numbers;
  const { offsets: starts, order } = groupByKey(sources, groups.length), votes = new Votes(others.length);
  const entries = new Int32Array(given.length), weights = new Float64Array(given.length);
  const offsets = new Int32Array(groups.length + 1), inner = new Float64Array(groups.length);
  let count = 0;
  for (let row = 0; row < groups.length; offsets[++row] = count) {
    for (let at = starts[row]; at < starts[row + 1]; at++) votes.add(targets[order[at]], given[order[at]]);
    for (const target of votes.met) {
      if (others[target] === groups[row]) inner[row] = votes.sums[target];
      else {
        entries[count] = others[target];
        weights[count++] = votes.sums[target];
      }
    }
    votes.clear();
  }
  return { groups, offsets, entries: entries.subarray(0, count), weights: weights.subarray(0, count), inner };
}

/** The rows as a list. A group's inner weight is a link to itself. */
export function linksOf({ groups, offsets, entries, weights, inner }: GroupRows): Required<Edges> {
  const filled = indicesWhere(inner.length, (row) => inner[row] > 0), selves = lookUp(groups, filled);
  const outer = interleaved(lookUp(groups, ownerOfEachEntry(offsets)), entries);
  return {
    ends: joined([outer, interleaved(selves, selves)], Int32Array),
    weights: joined([weights, lookUp(inner, filled)], Float64Array),
  };
}

/** The rows of the groups that have links to others. */
export function openRows({ groups, offsets }: GroupRows): Int32Array {
  return indicesWhere(groups.length, (row) => offsets[row] < offsets[row + 1]);
}

/**
 * At most so many links of each row, by priority sampling (Duffield, Lund and Thorup, 2007): any set of links is
 * expected to weigh what it did. `variance` estimates how far the sum of all may stray.
 */
export function sampled(rows: GroupRows, most: number, seed: number): { rows: GroupRows; variance: number } {
  const { groups } = rows, offsets = new Int32Array(groups.length + 1), entries: number[] = [], weights: number[] = [];
  let variance = 0;
  for (let row = 0; row < groups.length; offsets[++row] = entries.length) {
    const first = rows.offsets[row], length = rows.offsets[row + 1] - first, salt = mix(mix(groups[row]) + seed);
    const priority = (at: number) =>
      rows.weights[first + at] * 2 ** 32 / (1 + (mix(mix(rows.entries[first + at]) + salt) >>> 0));
    const order = length > most ? sortByDescendingScore(ascending(new Int32Array(length)), priority) : undefined;
    const least = order ? priority(order[most]) : 0;
    for (let rank = 0; rank < Math.min(length, most); rank++) {
      const at = first + (order?.[rank] ?? rank), weight = Math.max(rows.weights[at], least);
      entries.push(rows.entries[at]);
      weights.push(weight);
      variance += weight * (weight - rows.weights[at]);
    }
  }
  return { rows: { ...rows, offsets, entries: new Int32Array(entries), weights: new Float64Array(weights) }, variance };
}
