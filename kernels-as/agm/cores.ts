import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Model } from "./model";
import { Subgraph } from "./subgraph";

/**
 * Writes each of these communities to `kept`, or its fitted core if that gains more: the members whose f is at least
 * `leastShare` of the mean by strength, Σf² / Σf.
 */
export function cutToCores(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, leastShare: f32, kept: SparseRows,
): void {
  const mark = scratch.top;
  for (let community = lo; community < hi; community++) {
    scratch.rewind(mark);
    const size = communities.length(community);
    const graph = Subgraph.of(model, communities.indicesOf(community), size, scratch);
    const f = graph.copied(communities.valuesOf(community)), core = graph.copied(f);
    let squares: f64 = 0;
    for (let i = 0; i < size; i++) squares += f[i] * f[i];
    const least = leastShare * squares / graph.total(f);
    for (let i = 0; i < size; i++) if (f[i] < least) core[i] = 0;
    graph.remove(f);
    const rates = graph.rates();
    graph.fit(core, rates);
    kept.write(community, graph.members, graph.gain(core, rates) > graph.gain(f, rates) ? core : f, size);
  }
}
