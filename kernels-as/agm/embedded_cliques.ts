import { Scratch } from "../scratch";
import { log4 } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Bytes, Floats, Ints, Vector } from "../vector";
import { Model } from "./model";
import { Subgraph } from "./subgraph";

@inline
function log(x: f32): f32 {
  return f32x4.extract_lane(log4(f32x4.splat(x)), 0);
}

/** The count of links that marks a member as peeled off. No loss of links brings it near a real count. */
const GONE: i16 = 0x7fff;

/** The member of fewest links, and of those the weakest. `counts` is padded to whole lanes with `GONE`. */
@inline
function leastLinked(counts: Vector<i16>, size: i32, f: Floats): i32 {
  let fewest = i16x8.splat(GONE), least = -1;
  for (let i = 0; i < size; i += 8) fewest = i16x8.min_s(fewest, counts.lanes(i));
  fewest = i16x8.min_s(fewest, i32x4.shuffle(fewest, fewest, 2, 3, 0, 1));
  fewest = i16x8.min_s(fewest, i32x4.shuffle(fewest, fewest, 1, 0, 3, 2));
  fewest = i16x8.min_s(fewest, i16x8.shuffle(fewest, fewest, 1, 0, 3, 2, 5, 4, 7, 6));
  for (let i = 0; i < size; i += 8) {
    for (let ties = i16x8.bitmask(i16x8.eq(counts.lanes(i), fewest)); ties; ties &= ties - 1) {
      const member = i + ctz(ties);
      if (least < 0 || f[member] < f[least]) least = member;
    }
  }
  return least;
}

/**
 * Peels off the least linked member until a clique is left or too few are. Sets `kept` to 1 for those left, and returns
 * their number. `linked` has a row of `width` bytes for each member, which is a multiple of 8.
 */
function peel(linked: Bytes, size: i32, width: i32, f: Floats, kept: Floats, leastSize: i32, scratch: Scratch): i32 {
  const counts = scratch.take<i16>(width);
  for (let i = 0; i < width; i += 8) {
    let sums = i16x8.splat(0);
    for (let j = 0; j < size; j++) sums = i16x8.add(sums, v128.load8x8_u(linked.address(j * width + i)));
    counts.setLanes(i, sums);
  }
  counts.setLanes(size, i16x8.splat(GONE));
  let ends = 0, left = size;
  for (let i = 0; i < size; i++) {
    kept[i] = 1;
    ends += counts[i];
  }
  for (; left >= leastSize && ends < left * (left - 1); left--) {
    const least = leastLinked(counts, size, f), row = linked.from(least * width);
    kept[least] = 0;
    ends -= 2 * counts[least];
    counts[least] = GONE;
    for (let i = 0; i < size; i += 8) counts.setLanes(i, i16x8.sub(counts.lanes(i), v128.load8x8_u(row.address(i))));
  }
  return left;
}

/** Of a clique of k among z members: −C(k, 2) log p − log C(z, k), where p is the density of the other pairs. */
function surprise(k: i32, z: i32, edges: i32): f32 {
  const inner = k * (k - 1) / 2;
  let nats = -<f32>inner * log(<f32>max(edges - inner, 1) / <f32>(z * (z - 1) / 2 - inner));
  for (let i = 0; i < k; i++) nats -= log(<f32>(z - i) / <f32>(i + 1));
  return nats;
}

/**
 * Gives each of the k kept members f = a / √(Σa (k − 1) / k), where a is its weight among them and about what it is
 * then expected to have. Returns the mean of a / d.
 */
function weigh(graph: Subgraph, kept: Floats, f: Floats): f32 {
  for (let e = 0; e < graph.edgeCount; e++) {
    const head = graph.heads[e], tail = graph.tails[e], weight = kept[head] * kept[tail] * graph.weights[e];
    f[head] += weight;
    f[tail] += weight;
  }
  const count = <f32>graph.total(kept), root = sqrt<f32>(<f32>graph.total(f) * (count - 1) / count);
  let shares: f32 = 0;
  for (let i = 0; i < graph.size; i++) {
    shares += f[i] / graph.degrees[i];
    f[i] /= root;
  }
  return shares / count;
}

/**
 * Peels up to `turns` cliques of strong edges out of each of these `hosts`, with no edge in two. Host i's go to the
 * rows of `cliques` from `turns` × i on, each with its surprise and its members' mean share of weight in it.
 */
export function peelCliques(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, hosts: Ints, turns: i32, leastSize: i32,
  cliques: SparseRows, surprises: Floats, shares: Floats,
): void {
  const mark = scratch.top;
  for (let host = lo; host < hi; host++) {
    const community = hosts[host], size = communities.length(community);
    scratch.rewind(mark);
    const graph = Subgraph.of(model, communities.indicesOf(community), size, scratch);
    const width = (size + 7) & ~7, linked = scratch.take<u8>(size * width), kept = graph.filled(0);
    linked.clear(size * width);
    let edges = 0;
    for (let e = 0; e < graph.edgeCount; e++) {
      if (graph.isWeak(e)) continue;
      linked[graph.heads[e] * width + graph.tails[e]] = 1;
      linked[graph.tails[e] * width + graph.heads[e]] = 1;
      edges++;
    }
    for (let row = turns * host; row < turns * (host + 1); row++) {
      const count = peel(linked, size, width, communities.valuesOf(community), kept, leastSize, scratch);
      if (count < leastSize || count == size) break;
      const f = graph.filled(0);
      surprises[row] = surprise(count, size, edges);
      shares[row] = weigh(graph, kept, f);
      cliques.write(row, graph.members, f, size);
      for (let i = 0; i < size; i++) {
        for (let j = 0; kept[i] > 0 && j < size; j++) if (kept[j] > 0) linked[i * width + j] = 0;
      }
    }
  }
}
