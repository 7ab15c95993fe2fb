import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Floats, Ints } from "../vector";
import { Model } from "./model";
import { Subgraph } from "./subgraph";

/** A community's description-length gain, given the others. With `retire`, one of negative gain is removed. */
function appraise(model: Model, communities: SparseRows, community: i32, retire: bool, scratch: Scratch): f64 {
  const mark = scratch.top;
  const graph = Subgraph.of(model, communities.indicesOf(community), communities.length(community), scratch);
  const f = graph.copied(communities.valuesOf(community));
  graph.remove(f);
  const gain = graph.gain(f, graph.rates());
  if (retire && gain < 0) {
    graph.commit();
    communities.clear(community);
  }
  scratch.rewind(mark);
  return gain;
}

/** Writes the gain of each of these communities. */
export function measureGains(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, gains: Floats,
): void {
  for (let community = lo; community < hi; community++) {
    gains[community] = <f32>appraise(model, communities, community, false, scratch);
  }
}

/** Removes each of these `suspects` whose gain is still negative when its turn comes. In order. */
export function removeUnprofitable(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, suspects: Ints,
): void {
  for (let i = lo; i < hi; i++) appraise(model, communities, suspects[i], true, scratch);
}
