import { Scratch } from "../scratch";
import { sumInts } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Floats, Ints } from "../vector";

/** Nodes, each with the share of a root's unit that has flowed to it. */
@unmanaged @final
class Frontier {
  nodes: Ints;
  masses: Floats;
  count: i32;

  static in(scratch: Scratch, room: i32): Frontier {
    const frontier = scratch.make<Frontier>();
    frontier.nodes = scratch.take<i32>(room + 1);
    frontier.masses = scratch.take<f32>(room + 4);
    return frontier;
  }

  /** Becomes what `before` passes on: each node splits its mass among at most `reach` of its neighbours. */
  flow(before: Frontier, links: SparseRows, reach: i32, sums: Floats): void {
    const nodes = this.nodes;
    let count = 0;
    for (let i = 0; i < before.count; i++) {
      const neighbours = links.indicesOf(before.nodes[i]), degree = links.length(before.nodes[i]);
      const taken = min(degree, reach), share = before.masses[i] / <f32>degree;
      // In 2^−32 of a place, so that evenly spaced neighbours take one division in all.
      const stride: u64 = taken == degree ? <u64>1 << 32 : ((<u64>degree << 32) - 1) / <u64>taken + 1;
      for (let j = 0; j < taken; j++) {
        const node = nodes[count] = neighbours[<i32>(stride * <u64>j >> 32)], sum = sums[node];
        count += <i32>(sum == 0);
        sums[node] = sum + share;
      }
    }
    for (let i = 0; i < count; i++) {
      this.masses[i] = sums[nodes[i]];
      sums[nodes[i]] = 0;
    }
    this.count = count;
  }

  /** Keeps in `target` the `most` heaviest of the nodes that are not `barred` and have more than the `least` mass. */
  heaviest(most: i32, least: f32, barred: Floats, target: Frontier): void {
    const nodes = target.nodes, masses = target.masses;
    let count = 0;
    for (let i = 0; i < this.count; i++) {
      if (this.masses[i] <= least) continue;
      const node = nodes[count] = this.nodes[i];
      masses[count] = this.masses[i];
      count += <i32>(!barred.present || barred[node] == 0);
    }
    target.count = count;
    if (count <= most) return;
    // The cut is found bit by bit, since positive floats sort as their bits do.
    masses.setLanes(count, f32x4.splat(0));
    let cut = 0;
    for (let bit = 1 << 30, above = count; bit > 0 && above != most; bit >>= 1) {
      above = countFrom(masses, count, cut | bit);
      if (above >= most) cut |= bit;
    }
    let ties = most - countFrom(masses, count, cut + 1), kept = 0;
    for (let i = 0; i < count; i++) {
      const bits = reinterpret<i32>(masses[i]);
      if (bits < cut || (bits == cut && ties-- <= 0)) continue;
      nodes[kept] = nodes[i];
      masses[kept++] = masses[i];
    }
    target.count = kept;
  }
}

@inline
function countFrom(masses: Floats, count: i32, least: i32): i32 {
  let sum = i32x4.splat(0);
  for (let i = 0; i < count; i += 4) sum = i32x4.sub(sum, i32x4.ge_s(masses.lanes(i), i32x4.splat(least)));
  return sumInts(sum);
}

/**
 * Lists in each root's row of `candidates` the unlinked nodes that a short walk most likely reaches: `most` in two
 * steps and, if `longest` is 3, `most` others in three. No more than `reach` nodes pass on at each step. The values are
 * those chances times the root's degree, which are the same from either end. Only values over `least` are listed.
 */
export function proposeLinks(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, roots: Ints, longest: i32, reach: i32, most: i32, least: f32,
  candidates: SparseRows,
): void {
  const sums = scratch.marks<f32>(2 * links.count), barred = sums.from(links.count);
  const room = <i32>min(<i64>reach * reach, <i64>links.count);
  const near = Frontier.in(scratch, room), far = Frontier.in(scratch, room), chosen = Frontier.in(scratch, room);
  for (let index = lo; index < hi; index++) {
    const root = roots[index], neighbours = links.indicesOf(root), degree = links.length(root);
    const listed = candidates.indicesOf(index), nearness = candidates.valuesOf(index);
    barred[root] = 1;
    for (let i = 0; i < degree; i++) barred[neighbours[i]] = 1;
    far.nodes[0] = root;
    far.masses[0] = 1;
    far.count = 1;
    near.flow(far, links, reach, sums);
    let count = 0;
    for (let steps = 2; steps <= longest; steps++) {
      far.flow(near, links, reach, sums);
      if (steps < longest) far.heaviest(reach, 0, changetype<Floats>(0), near);
      far.heaviest(most, least / <f32>degree, barred, chosen);
      for (let i = 0; i < chosen.count; i++) {
        nearness[count] = chosen.masses[i] * <f32>degree;
        listed[count++] = chosen.nodes[i];
        barred[chosen.nodes[i]] = 1;
      }
    }
    candidates.ends[index] = candidates.starts[index] + count;
    barred[root] = 0;
    for (let i = 0; i < degree; i++) barred[neighbours[i]] = 0;
    for (let i = 0; i < count; i++) barred[listed[i]] = 0;
  }
}
