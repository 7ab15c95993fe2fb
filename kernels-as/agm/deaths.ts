import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Floats, Ints } from "../vector";
import { Model } from "./model";
import { Subgraph } from "./subgraph";

/** A community's worth given all the others. With `retire`, one of negative worth leaves the cover and the rates. */
function appraise(model: Model, communities: SparseRows, community: i32, retire: bool, scratch: Scratch): f64 {
  const mark = scratch.top;
  const graph = Subgraph.of(model, communities.indicesOf(community), communities.length(community), scratch);
  const f = graph.copied(communities.valuesOf(community));
  graph.remove(f);
  const worth = graph.worth(f, graph.rates());
  if (retire && worth < 0) {
    graph.commit();
    communities.clear(community);
  }
  scratch.rewind(mark);
  return worth;
}

/** Writes the worth of each of these communities. */
export function measureWorths(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, worths: Floats,
): void {
  for (let community = lo; community < hi; community++) {
    worths[community] = <f32>appraise(model, communities, community, false, scratch);
  }
}

/** Removes each of these `suspects` whose worth is still negative when its turn comes. In order. */
export function retireWorthless(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, suspects: Ints,
): void {
  for (let i = lo; i < hi; i++) appraise(model, communities, suspects[i], true, scratch);
}
