// Sums over the members of each community.
import { Network } from "../network";
import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Doubles, Floats } from "../vector";
import { LEAST_STRENGTH, Memberships } from "./model";

/** Sets S and z of these communities. */
export function totalCommunities(
  lo: i32, hi: i32, scratch: Scratch, communities: SparseRows, memberships: Memberships,
): void {
  for (let community = lo; community < hi; community++) {
    const strengths = communities.valuesOf(community), size = communities.length(community);
    let total: f64 = 0;
    for (let i = 0; i < size; i++) total += strengths[i];
    memberships.totals[community] = total;
    memberships.sizes[community] = size;
  }
}

/**
 * Gives the members of these groups f = a / √(Σa (z − 1) / z), where a is a node's `inner` weight and about what it is
 * then expected to have. Writes each group's sums of `all` and of `inner` side by side.
 */
export function weighMembers(
  lo: i32, hi: i32, scratch: Scratch, members: SparseRows, all: Floats, inner: Floats, sums: Doubles,
): void {
  for (let group = lo; group < hi; group++) {
    const nodes = members.indicesOf(group), f = members.valuesOf(group), size = members.length(group);
    let allSum: f64 = 0, innerSum: f64 = 0;
    for (let i = 0; i < size; i++) {
      f[i] = inner[nodes[i]] + LEAST_STRENGTH;
      allSum += all[nodes[i]];
      innerSum += f[i];
    }
    const root = sqrt<f32>(<f32>(innerSum * max(size - 1, 1) / size));
    for (let i = 0; i < size; i++) f[i] /= root;
    sums[2 * group] = allSum;
    sums[2 * group + 1] = innerSum;
  }
}

/** Writes Σf, Σf² and Σd of each of these communities side by side. */
export function sumMembers(
  lo: i32, hi: i32, scratch: Scratch, network: Network, communities: SparseRows, sums: Doubles,
): void {
  for (let community = lo; community < hi; community++) {
    const nodes = communities.indicesOf(community), f = communities.valuesOf(community);
    let total: f64 = 0, squares: f64 = 0, volume: f64 = 0;
    for (let i = 0, size = communities.length(community); i < size; i++) {
      total += f[i];
      squares += f[i] * f[i];
      volume += network.degrees[nodes[i]];
    }
    sums[3 * community] = total;
    sums[3 * community + 1] = squares;
    sums[3 * community + 2] = volume;
  }
}
