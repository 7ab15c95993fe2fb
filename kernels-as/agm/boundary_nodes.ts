import { Network } from "../network";
import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";

/** Weights are 32-bit floats, so sums that are equal on paper may differ by this share. */
const TOLERANCE: f64 = 1e-6;

/**
 * Writes each of these communities to `widened`, with its boundary nodes: outsiders with `leastEdges` into it, whose
 * weight y reaches both the members' mean inner degree and what chance gives, d vol / W. They join with f = y / S.
 */
export function addBoundaryNodes(
  lo: i32, hi: i32, scratch: Scratch, network: Network, communities: SparseRows, widened: SparseRows, leastEdges: i32,
): void {
  const links = network.links, neighbours = links.indices, weights = links.values, nodeCount = links.count;
  const counts = scratch.marks<i32>(2 * nodeCount), sums = scratch.marks<f32>(2 * nodeCount).from(nodeCount);
  const mark = scratch.top;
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
      counts[members[i]] = 1;
      volume += network.degrees[members[i]];
      total += f[i];
    }
    let count = size;
    for (let i = 0; i < size; i++) {
      for (let at = links.starts[members[i]], end = links.ends[members[i]]; at < end; at++) {
        const other = neighbours[at], seen = counts[other];
        nodes[count] = other;
        count += <i32>(seen == 0);
        counts[other] = seen + 1;
        sums[other] += valueAt(weights, at);
      }
    }
    let inner: f64 = 0;
    for (let i = 0; i < size; i++) inner += sums[members[i]];
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (i >= size) {
        const y = <f64>sums[node], reached = y * (1 + TOLERANCE);
        const isLinkedEnough = reached * size >= inner && reached * network.volume >= network.degrees[node] * volume;
        strengths[i] = counts[node] >= leastEdges && isLinkedEnough ? <f32>(y / total) : 0;
      }
      counts[node] = 0;
      sums[node] = 0;
    }
    widened.write(community, nodes, strengths, count);
  }
}
