import { fetchRows, Network, ROWS_AHEAD } from "./network";
import { RowWriter } from "./row_writer";
import { Scratch } from "./scratch";
import { SparseRows, valueAt } from "./sparse_rows";
import { Doubles, Floats, Ints } from "./vector";

/**
 * Numbers these nodes' labels from 0, as they are first met. `numbers` holds 1 + each label's number, and `count` how
 * many there are; both begin as zeros. In order.
 */
export function numberGroups(lo: i32, hi: i32, scratch: Scratch, labels: Ints, numbers: Ints, count: Ints): void {
  let met = count[0];
  for (let node = lo; node < hi; node++) {
    const label = labels[node], known = numbers[label];
    met += <i32>(known == 0);
    const number = select<i32>(known, met, known);
    numbers[label] = number;
    labels[node] = number - 1;
  }
  count[0] = met;
}

/** Adds these nodes to the `sizes` of their groups. In order. */
export function countMembers(lo: i32, hi: i32, scratch: Scratch, groups: Ints, sizes: Ints): void {
  for (let node = lo; node < hi; node++) sizes[groups[node]] += 1;
}

/** Appends each of these nodes to its group's row, which has room laid out for it. In order. */
export function listMembers(lo: i32, hi: i32, scratch: Scratch, groups: Ints, members: SparseRows): void {
  const cursors = members.ends, nodes = members.indices;
  for (let node = lo; node < hi; node++) {
    const group = groups[node], at = cursors[group];
    nodes[at] = node;
    cursors[group] = at + 1;
  }
}

/** Writes the group that each of these nodes' parts lies in. */
export function findGroupsOfParts(lo: i32, hi: i32, scratch: Scratch, groups: Ints, parts: Ints, found: Ints): void {
  for (let node = lo; node < hi; node++) found[parts[node]] = groups[node];
}

/** Writes the weight of each of these nodes' edges to other groups. */
export function sumOuterWeights(
  lo: i32, hi: i32, scratch: Scratch, network: Network, groups: Ints, sums: Doubles,
): void {
  const links = network.links, neighbours = links.indices, weights = links.values;
  for (let node = lo; node < hi; node++) {
    const own = groups[node];
    let sum: f64 = 0;
    for (let at = links.starts[node], last = links.ends[node]; at < last; at++) {
      sum += valueAt(weights, at) * <f32>(groups[neighbours[at]] != own);
    }
    sums[node] = sum;
  }
}

/**
 * Makes each of these groups a node of `merged`, with its total edge weight to each other group. `members` has a row a
 * group, laid out in order.
 */
export function linkGroups(
  lo: i32, hi: i32, scratch: Scratch, network: Network, groups: Ints, members: SparseRows, merged: Network,
): void {
  const links = network.links, starts = links.starts, ends = links.ends, neighbours = links.indices;
  const weights = links.values, degrees = network.degrees, leans = network.leans, nodes = members.indices;
  const sums = scratch.marks<f64>(members.count), writer = RowWriter.of(merged.links, lo, scratch);
  const met = scratch.take<i32>(members.count), totals: Floats = scratch.take<f32>(members.count);
  for (let group = lo; group < hi; group++) {
    let metCount = 0, degree: f64 = 0, lean: f64 = 0;
    for (let member = members.starts[group], end = members.ends[group]; member < end; member++) {
      if (member % ROWS_AHEAD == 0) fetchRows(network, nodes.from(member), links.count - member, scratch);
      const node = nodes[member];
      degree += degrees[node];
      if (leans.present) lean += leans[node];
      for (let at = starts[node], last = ends[node]; at < last; at++) {
        const other = groups[neighbours[at]], sum = sums[other];
        met[metCount] = other;
        metCount += <i32>(reinterpret<i64>(sum) == 0);
        sums[other] = sum + valueAt(weights, at);
      }
    }
    sums[group] = 0;
    for (let i = 0; i < metCount; i++) {
      totals[i] = <f32>sums[met[i]];
      sums[met[i]] = 0;
    }
    writer.add(met, totals, metCount);
    merged.degrees[group] = degree;
    if (leans.present) merged.leans[group] = lean;
  }
  writer.flush();
}
