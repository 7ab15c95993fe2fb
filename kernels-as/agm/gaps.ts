import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";
import { Bytes, Ints } from "../vector";
import { Model } from "./model";

const MEMBER: f32 = -1;

/**
 * Writes 1 for each of these `suspects` that holds under half its members' weight, is no clique, and has surroundings
 * whose cohesion exceeds both `leastShare` of its own density, and chance by `leastExcess`.
 */
export function findGaps(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, suspects: Ints, leastExcess: f64,
  leastShare: f64, verdicts: Bytes,
): void {
  const network = model.network, links = network.links, neighbours = links.indices, weights = links.values;
  // Each outsider's weight to the members.
  const sums = scratch.marks<f32>(links.count), met = scratch.take<i32>(links.count);
  for (let turn = lo; turn < hi; turn++) {
    const members = communities.indicesOf(suspects[turn]), size = communities.length(suspects[turn]);
    for (let i = 0; i < size; i++) sums[members[i]] = MEMBER;
    let metCount = 0, inner: f64 = 0, outer: f64 = 0, strong: f64 = 0, shared: f64 = 0, squares: f64 = 0;
    for (let i = 0; i < size; i++) {
      const node = members[i];
      for (let at = links.starts[node], end = links.ends[node]; at < end; at++) {
        const other = neighbours[at], weight = valueAt(weights, at), sum = sums[other];
        if (sum == MEMBER) {
          inner += weight;
          strong += <f64>(!weights.present || !model.isWeak(weight, model.scales[node] * model.scales[other]));
          continue;
        }
        met[metCount] = other;
        metCount += <i32>(sum == 0);
        outer += weight;
        shared += 2 * weight * sum;
        squares += weight * weight;
        sums[other] = sum + weight;
      }
    }
    // Inner edges have been counted at both ends.
    const pairs = <f64>size * (size - 1), cohesion = shared / outer / (size - 1);
    const isSuspect = inner < outer && strong < pairs && cohesion > max(leastExcess, leastShare * inner / pairs);
    let onward = -squares;
    for (let i = 0; isSuspect && i < metCount; i++) onward += sums[met[i]] * network.degrees[met[i]];
    verdicts[turn] = <u8>(isSuspect && cohesion - onward / size / (network.volume - inner - outer) > leastExcess);
    for (let i = 0; i < size; i++) sums[members[i]] = 0;
    for (let i = 0; i < metCount; i++) sums[met[i]] = 0;
  }
}
