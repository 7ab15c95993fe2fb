import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";
import { Doubles, Ints } from "../vector";
import { Model } from "./model";

const MEMBER: f32 = -1;

/**
 * Writes five numbers for each of these `suspects`: its members' edge weight inside and outside, their strong edges
 * inside, the cohesion of its surroundings, and the cohesion that chance gives. Inner edges count at both ends.
 */
export function measureSurroundings(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, suspects: Ints, measures: Doubles,
): void {
  const network = model.network, links = network.links, neighbours = links.indices;
  const sums = scratch.marks<f32>(links.count);
  for (let turn = lo; turn < hi; turn++) {
    const members = communities.indicesOf(suspects[turn]), size = communities.length(suspects[turn]);
    for (let i = 0; i < size; i++) sums[members[i]] = MEMBER;
    let inner: f64 = 0, outer: f64 = 0, strong: f64 = 0, shared: f64 = 0, onward: f64 = 0;
    for (let i = 0; i < size; i++) {
      const node = members[i];
      for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
        const other = neighbours[at], weight = valueAt(links.values, at), sum = sums[other];
        if (sum == MEMBER) {
          inner += weight;
          strong += <f64>!model.isWeak(weight, model.scales[node] * model.scales[other]);
          continue;
        }
        outer += weight;
        shared += 2 * weight * sum;
        onward += weight * (network.degrees[other] - weight);
        sums[other] = sum + weight;
      }
    }
    for (let i = 0; i < size; i++) {
      sums[members[i]] = 0;
      for (let at = links.starts[members[i]], end = links.ends[members[i]]; at < end; at++) sums[neighbours[at]] = 0;
    }
    measures[5 * turn] = inner;
    measures[5 * turn + 1] = outer;
    measures[5 * turn + 2] = strong;
    measures[5 * turn + 3] = shared / outer / (size - 1);
    measures[5 * turn + 4] = onward / size / (network.volume - inner - outer);
  }
}
