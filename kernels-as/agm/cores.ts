import { Scratch } from "../scratch";
import { log4 } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Bytes, Floats } from "../vector";
import { isWeak, Model } from "./model";
import { Subgraph } from "./subgraph";

/** The cliques that are looked at in one community. */
export const CORES_EACH = 3;
const LEAST_CORE = 5;
/** Larger communities are not searched, as that takes z² steps. */
const LARGEST_SEARCHED = 300;
/** Odds of about 20,000 to 1. */
const LEAST_SURPRISE: f32 = 10;
/** The share of its weight that a core's member must, on average, have in it. */
const LEAST_SHARE: f32 = 0.35;

@inline
function log(x: f32): f32 {
  return f32x4.extract_lane(log4(f32x4.splat(x)), 0);
}

/**
 * Peels off the member of fewest links, and of those the weakest, until a clique is left or too few are. Sets `kept` to
 * 1 for those left, and returns their number.
 */
function peel(linked: Bytes, size: i32, f: Floats, kept: Floats, scratch: Scratch): i32 {
  const counts = scratch.take<i32>(size);
  let ends = 0, left = size;
  for (let i = 0; i < size; i++) {
    let count = 0;
    for (let j = 0; j < size; j++) count += linked[i * size + j];
    counts[i] = count;
    kept[i] = 1;
    ends += count;
  }
  for (; left >= LEAST_CORE && ends < left * (left - 1); left--) {
    let least = -1;
    for (let i = 0; i < size; i++) {
      if (kept[i] == 0) continue;
      if (least < 0 || counts[i] < counts[least] || (counts[i] == counts[least] && f[i] < f[least])) least = i;
    }
    kept[least] = 0;
    ends -= 2 * counts[least];
    for (let i = 0; i < size; i++) counts[i] -= linked[least * size + i];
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
 * Gives each of the k kept members f = a / √(Σa (k − 1) / k), where a is its weight among them and about what it is then
 * expected to have. Returns the mean of a / d.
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
 * Writes the cores of community c to the rows from `CORES_EACH` × c on: cliques of strong edges, none in two, that are
 * at most four fifths of it, surprising in it, and hold much of their members' weight.
 */
export function findCores(
  lo: i32, hi: i32, scratch: Scratch, model: Model, communities: SparseRows, cores: SparseRows,
): void {
  const mark = scratch.top;
  for (let community = lo; community < hi; community++) {
    const size = communities.length(community);
    if (4 * size < 5 * LEAST_CORE || size > LARGEST_SEARCHED) continue;
    scratch.rewind(mark);
    const graph = Subgraph.of(model, communities.indicesOf(community), size, scratch);
    const linked = scratch.take<u8>(size * size), kept = graph.filled(0);
    memory.fill(linked.address(0), 0, size * size);
    let edges = 0;
    for (let e = 0; e < graph.edgeCount; e++) {
      if (isWeak(graph.weights[e], graph.background[e])) continue;
      linked[graph.heads[e] * size + graph.tails[e]] = 1;
      linked[graph.tails[e] * size + graph.heads[e]] = 1;
      edges++;
    }
    for (let turn = 0; turn < CORES_EACH; turn++) {
      const count = peel(linked, size, communities.valuesOf(community), kept, scratch), f = graph.filled(0);
      if (count < LEAST_CORE || 5 * count > 4 * size || surprise(count, size, edges) <= LEAST_SURPRISE) break;
      if (weigh(graph, kept, f) > LEAST_SHARE) cores.write(CORES_EACH * community + turn, graph.members, f, size);
      for (let i = 0; i < size; i++) {
        for (let j = 0; kept[i] > 0 && j < size; j++) if (kept[j] > 0) linked[i * size + j] = 0;
      }
    }
  }
}
