import { ascending, inverse, lookUp } from "../../core/collections/indices.ts";
import { type Adjacency, withoutZeros } from "../../core/graph/adjacency.ts";
import type { Network as NetworkStruct } from "../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";

export { withoutZeros };

/** An undirected graph in a machine's memory, with weighted degrees d and their sum W. */
export interface Network extends NetworkStruct {
  links: SparseRows;
}

/** The leans of a network of one kind of node. Kernels see them as absent. */
export const NO_LEANS: Float64Array = new Float64Array(0);

/** Copies a graph whose weights are all positive into the machine. With `sides`, chance links only across them. */
export function loadNetwork(
  machine: Machine,
  { offsets, neighbours, weights }: Adjacency,
  sides?: Uint8Array,
): Network {
  return networkOf(machine, SparseRows.fromOffsets(machine, offsets, neighbours, weights), sides);
}

/** The network of links that are in the machine already. */
export function networkOf(machine: Machine, links: SparseRows, sides?: Uint8Array): Network {
  const degrees = machine.doubles(links.count), sum = machine.doubles(1);
  machine.atOnce("sumDegrees", links.count, links, degrees, sum);
  const [volume] = sum;
  machine.release(sum);
  const leans = sides ? machine.copy(degrees.map((degree, node) => sides[node] ? -degree : degree)) : NO_LEANS;
  return { links, degrees, leans, volume };
}

export function isTwoMode({ leans }: Network): boolean {
  return leans.length > 0;
}

export function releaseNetwork(machine: Machine, { links, degrees, leans }: Network): void {
  links.release();
  machine.release(degrees, leans);
}

/** Each edge once, at its end with fewer neighbours, and with each node renamed `places[node]`. */
export async function ownEdges(
  machine: Machine,
  links: SparseRows,
  places: Int32Array = ascending(new Int32Array(links.count)),
): Promise<SparseRows> {
  const nodes = { to: links.count, grain: 2048 }, names = machine.copy(places), lengths = machine.ints(links.count);
  await machine.parallel("countOwnedEdges", nodes, links, names, lengths);
  const owned = SparseRows.withLengths(machine, lengths, { valued: links.valued });
  await machine.parallel("listOwnedEdges", nodes, links, names, owned);
  machine.release(names, lengths);
  return owned;
}

/** A network that also holds each edge once, as `ownEdges` gives them. Its node i is the graph's `order[i]`. */
export interface OwnedNetwork {
  network: Network;
  owned: SparseRows;
  /** The place in `owned` of each entry of `network.links`. */
  edgeIds: Int32Array;
  order: Int32Array;
}

/** Renumbers a network, and releases it. With linked nodes close together in `order`, most reads hit the cache. */
export async function withOwnedEdges(machine: Machine, given: Network, order: Int32Array): Promise<OwnedNetwork> {
  const { links: { count, valued }, volume } = given, owned = await ownEdges(machine, given.links, inverse(order));
  const lengths = machine.copy(order);
  given.links.measure(lengths, lengths);
  const degrees = machine.copy(lookUp(given.degrees, order));
  const leans = isTwoMode(given) ? machine.copy(lookUp(given.leans, order)) : NO_LEANS;
  releaseNetwork(machine, given);
  const links = SparseRows.withLengths(machine, lengths, { valued });
  machine.release(lengths);
  links.ends.set(links.starts);
  const edgeIds = machine.room(Int32Array, links.capacity);
  await machine.inOrder("mirrorEdges", { to: count, grain: 2048 }, owned, links, edgeIds);
  return { network: { links, degrees, leans, volume }, owned, edgeIds, order };
}

/**
 * Each node's neighbours, ascending, without edges of weight 0, and without weights unless `isWeighted`. Node i is the
 * graph's `order[i]`.
 */
export async function loadLinks(
  machine: Machine,
  graph: Adjacency,
  order?: Int32Array,
  isWeighted = false,
): Promise<SparseRows> {
  const { offsets, neighbours, weights } = withoutZeros(graph);
  const links = SparseRows.fromOffsets(machine, offsets, neighbours, isWeighted ? weights : undefined);
  if (!order) return links;
  const places = inverse(order), { starts, ends, indices } = links;
  for (let at = 0; at < indices.length; at++) indices[at] = places[indices[at]];
  for (let node = 0; node < order.length; node++) {
    starts[node] = offsets[order[node]];
    ends[node] = offsets[order[node] + 1];
  }
  // The matrix is symmetric, so transposing it only sorts its rows.
  const sorted = await links.transposed(links.count);
  links.release();
  return sorted;
}

/** Pairs, such as the ends of edges, as kernels take them: [a₀, b₀, a₁, b₁, …]. */
export function interleaved(a: Int32Array, b: Int32Array): Int32Array {
  const pairs = new Int32Array(2 * a.length);
  for (let i = 0; i < a.length; i++) {
    pairs[2 * i] = a[i];
    pairs[2 * i + 1] = b[i];
  }
  return pairs;
}

/** The row of each entry. */
export function ownersOf({ count, capacity, starts, ends }: SparseRows): Int32Array {
  const owners = new Int32Array(capacity);
  for (let row = 0; row < count; row++) owners.fill(row, starts[row], ends[row]);
  return owners;
}
