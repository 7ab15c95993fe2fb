import { Network } from "../network";
import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";

/** Weights are 32-bit floats, so sums that are equal on paper may differ by this share. */
const TOLERANCE: f64 = 1e-6;
/** Too little to change a sum, but it marks a member as met. */
const TRACE: f32 = 1e-30;

/**
 * Writes each of these communities to `widened`, with its boundary nodes: outsiders with two edges into it, whose
 * weight y reaches both the members' mean inner degree and what chance gives, d vol / W. They join with f = y / S.
 */
export function addBoundaryNodes(
  lo: i32, hi: i32, scratch: Scratch, network: Network, communities: SparseRows, widened: SparseRows,
): void {
  const links = network.links, neighbours = links.indices, weights = links.values, nodeCount = links.count;
  // Each node's y, which has a minus sign while it is that of a single edge.
  const sums = scratch.marks<f32>(nodeCount), mark = scratch.top;
  for (let community = lo; community < hi; community++) {
    scratch.rewind(mark);
    const members = communities.indicesOf(community), f = communities.valuesOf(community);
    const size = communities.length(community);
    let reach = size, volume: f64 = 0, total: f64 = 0;
    for (let i = 0; i < size; i++) reach += links.length(members[i]);
    const nodes = scratch.take<i32>(min(reach, nodeCount)), strengths = scratch.take<f32>(min(reach, nodeCount));
    for (let i = 0; i < size; i++) {
      nodes[i] = members[i];
      strengths[i] = f[i];
      sums[members[i]] = TRACE;
      volume += network.degrees[members[i]];
      total += f[i];
    }
    let count = size;
    for (let i = 0; i < size; i++) {
      for (let at = links.starts[members[i]], end = links.ends[members[i]]; at < end; at++) {
        const other = neighbours[at], sum = sums[other], isNew = <i32>(reinterpret<i32>(sum) == 0);
        nodes[count] = other;
        count += isNew;
        sums[other] = reinterpret<f32>(reinterpret<i32>(abs(sum) + valueAt(weights, at)) | isNew << 31);
      }
    }
    let inner: f64 = 0, kept = size;
    for (let i = 0; i < size; i++) {
      inner += sums[members[i]];
      sums[members[i]] = 0;
    }
    const least = inner / size / (1 + TOLERANCE);
    for (let i = size; i < count; i++) {
      const node = nodes[i], y = <f64>sums[node];
      sums[node] = 0;
      if (y < least || y * (1 + TOLERANCE) * network.volume < network.degrees[node] * volume) continue;
      nodes[kept] = node;
      strengths[kept] = <f32>(y / total);
      kept++;
    }
    widened.write(community, nodes, strengths, kept);
  }
}
