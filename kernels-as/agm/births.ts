import { Scratch } from "../scratch";
import { countPositive, SparseRows, valueAt } from "../sparse_rows";
import { Model } from "./model";
import { Subgraph } from "./subgraph";

/**
 * Item i is the node `first + i × stride`. Fits a community to it and the neighbours across its strong, unexplained
 * edges, and writes one of positive gain to the node's row of `proposals`. An edge that communities give less than
 * `faintRate` counts as unexplained.
 */
export function proposeBirths(
  lo: i32, hi: i32, scratch: Scratch, model: Model, first: i32, stride: i32, proposals: SparseRows,
  mostFounders: i32, strength: f32, faintRate: f32,
): void {
  const links = model.network.links, scales = model.scales, mark = scratch.top;
  for (let i = lo; i < hi; i++) {
    scratch.rewind(mark);
    const node = first + i * stride, members = scratch.take<i32>(links.length(node) + 1);
    members[0] = node;
    let size = 1;
    for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
      const other = links.indices[at];
      members[size] = other;
      const background = scales[node] * scales[other], isStrong = !model.isWeak(valueAt(links.values, at), background);
      size += <i32>isStrong & <i32>(max(background, faintRate) > model.explained[model.edgeIds[at]]);
    }
    if (size < model.leastMembers) continue;
    if (size > mostFounders) {
      // A sample of so many can show only a community so large that plenty of its members propose it.
      if (node % (size / mostFounders) != 0) continue;
      for (let j = 1; j < mostFounders; j++) members[j] = members[<i32>(<i64>j * size / mostFounders)];
      size = mostFounders;
    }
    const graph = Subgraph.of(model, members, size, scratch);
    // Without weights a bare star never pays for its members.
    if (graph.edgeCount < size && !links.values.present) continue;
    const f = graph.filled(strength), rates = graph.rates();
    graph.fit(f, rates);
    graph.prune(f, rates);
    if (countPositive(f, size) < model.leastMembers) continue;
    if (graph.gain(f, rates) > 0) proposals.write(node, members, f, size);
  }
}

/** Adds each of the same nodes' proposals to the rates if its gain is still positive, or clears it. In order. */
export function admitBirths(
  lo: i32, hi: i32, scratch: Scratch, model: Model, first: i32, stride: i32, proposals: SparseRows,
): void {
  const mark = scratch.top;
  for (let i = lo; i < hi; i++) {
    const node = first + i * stride, size = proposals.length(node);
    if (size == 0) continue;
    scratch.rewind(mark);
    const graph = Subgraph.of(model, proposals.indicesOf(node), size, scratch);
    const f = graph.copied(proposals.valuesOf(node));
    if (graph.gain(f, graph.rates()) > 0) {
      graph.explained = graph.ratesWith(graph.explained, f);
      graph.commit();
    } else proposals.clear(node);
  }
}
