import { Scratch } from "../scratch";
import { countPositive, SparseRows } from "../sparse_rows";
import { Floats } from "../vector";
import { Model } from "./model";
import { Subgraph } from "./subgraph";

function fitInTurn(graph: Subgraph, a: Floats, b: Floats, rates: Floats): void {
  const mark = graph.scratch.top;
  graph.fit(a, graph.ratesWith(rates, b));
  graph.scratch.rewind(mark);
  graph.fit(b, graph.ratesWith(rates, a));
  graph.scratch.rewind(mark);
}

/**
 * Tries to split each of these communities in two, around the member that stands `position` (0 to 1) of the way
 * through it. Where that pays, the halves of community c go to rows 2c and 2c + 1 of `halves`.
 */
export function trySplits(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, position: f64, halves: SparseRows,
  fade: f32, dominance: f32,
): void {
  const mark = scratch.top;
  for (let community = lo; community < hi; community++) {
    const size = communities.length(community);
    if (size < 2 * model.leastMembers) continue;
    scratch.rewind(mark);
    const graph = Subgraph.of(model, communities.indicesOf(community), size, scratch);
    const whole = graph.copied(communities.valuesOf(community));
    graph.remove(whole);
    const rates = graph.rates(), pivot = <i32>(size * position), near = graph.filled(0);
    near[pivot] = 1;
    for (let e = 0; e < graph.edgeCount; e++) {
      if (graph.isWeak(e)) continue;
      if (graph.heads[e] == pivot) near[graph.tails[e]] = 1;
      if (graph.tails[e] == pivot) near[graph.heads[e]] = 1;
    }
    const a = graph.copied(whole), b = graph.copied(whole);
    for (let i = 0; i < size; i++) {
      if (near[i] > 0) b[i] *= fade;
      else a[i] *= fade;
    }
    fitInTurn(graph, a, b, rates);
    for (let i = 0; i < size; i++) {
      if (a[i] * dominance < b[i]) a[i] = 0;
      else if (b[i] * dominance < a[i]) b[i] = 0;
    }
    if (min(countPositive(a, size), countPositive(b, size)) < model.leastMembers) continue;
    fitInTurn(graph, a, b, rates);
    if (min(countPositive(a, size), countPositive(b, size)) < model.leastMembers) continue;
    if (graph.gain(a, rates) + graph.gain(b, graph.ratesWith(rates, a)) <= graph.gain(whole, rates)) continue;
    halves.write(2 * community, graph.members, a, size);
    halves.write(2 * community + 1, graph.members, b, size);
  }
}
