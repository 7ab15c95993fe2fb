import { Network } from "../network";
import { RowWriter } from "../row_writer";
import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";
import { Doubles, Floats, Ints } from "../vector";

/** A partition, and the rules by which its groups come to share the nodes that lie between them. */
@unmanaged @final
export class Borders {
  groups: Ints;
  groupCount: i32;
  /** By group: its Σd. */
  volumes: Doubles;
  /** By node: the share of its edge weight that lies in its group. */
  innerShares: Floats;
  /**
   * By group: the share of a node's edge weight that it is expected to get if the node is no member. The shares for a
   * node of the second kind follow those for the first.
   */
  outsiderShares: Doubles;
  /** By group: the log-likelihood ratio against chance that a further member also needs. */
  leastGains: Doubles;
  // `BORDERS` of algorithms/agm/constants.ts.
  leastShare: f64;
  leastWeight: f32;
  belowHome: f32;
  minorMember: f64;
}

/**
 * Writes each of these nodes' groups, with its edge weight in each. Its home is the partition's group, unless another
 * holds as much of its weight and the neighbours there are more firmly inside. The home gets the highest value.
 */
export function placeInGroups(
  lo: i32, hi: i32, scratch: Scratch, network: Network, borders: Borders, memberships: SparseRows,
): void {
  const links = network.links, neighbours = links.indices, weights = links.values;
  const groups = borders.groups, innerShares = borders.innerShares, leans = network.leans;
  // Side by side for each group: the node's weight in it, and the same with each edge scaled by its far end's share.
  const tallies = scratch.marks<f32>(2 * borders.groupCount), writer = RowWriter.of(memberships, lo, scratch);
  const mark = scratch.top;
  for (let node = lo; node < hi; node++) {
    scratch.rewind(mark);
    const met = scratch.take<i32>(links.length(node) + 1), kept = scratch.take<f32>(links.length(node) + 1);
    const own = groups[node], degree = network.degrees[node];
    const outsiderShares = borders.outsiderShares.from(leans.present && leans[node] < 0 ? borders.groupCount : 0);
    let metCount = 0;
    for (let at = links.starts[node], last = links.ends[node]; at < last; at++) {
      const other = neighbours[at], group = groups[other], weight = valueAt(weights, at);
      met[metCount] = group;
      metCount += <i32>(tallies[2 * group] == 0);
      tallies[2 * group] += weight;
      tallies[2 * group + 1] += weight * innerShares[other];
    }
    let home = own;
    const mayLeave = degree < borders.minorMember * borders.volumes[own];
    for (let i = 0; mayLeave && i < metCount; i++) {
      const group = met[i];
      if (tallies[2 * group] == tallies[2 * own] && tallies[2 * group + 1] > tallies[2 * home + 1]) home = group;
    }
    if (tallies[2 * home] == 0 && metCount > 0) home = met[0];
    const inHome = tallies[2 * home], needed = borders.leastShare * (inHome - degree * outsiderShares[home]);
    for (let i = 0; i < metCount; i++) {
      const group = met[i], weight = tallies[2 * group], chance = degree * outsiderShares[group];
      tallies[2 * group] = 0;
      tallies[2 * group + 1] = 0;
      const belongs = weight > borders.leastWeight && weight - chance >= max(needed, 0) &&
        weight * Math.log(weight / chance) - weight + chance >= borders.leastGains[group];
      kept[i] = group == home ? weight : belongs ? min(weight, inHome * borders.belowHome) : 0;
    }
    writer.add(met, kept, metCount);
  }
  writer.flush();
}
