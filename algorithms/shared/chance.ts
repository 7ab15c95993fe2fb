import { ascending } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { type Adjacency, buildAdjacency } from "../../core/graph/adjacency.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { takeCensus } from "./cliques/census.ts";
import { runLeiden } from "./leiden.ts";
import {
  interleaved,
  loadNetwork,
  type Network,
  type OwnedNetwork,
  ownersOf,
  releaseNetwork,
  withOwnedEdges,
} from "./network.ts";

/** Under this many edges one random graph differs too much from the next, so three are averaged. */
const FEW_EDGES = 2000;
/** A swap moves two edges, so each is moved three times on average. */
const SWAPS_PER_EDGE = 1.5;
const MOST_ROUNDS = 10;
/** A round enters at most two pairs for each edge in the table. */
const SLOTS_PER_EDGE = 2.5;
const GRAIN = 16384;

/**
 * Whether the graph has clearly more triangles, or clearly higher modularity, than random ones of the same degrees.
 * It may release the graph, whose memory those need. With `trianglesOnly` it makes none, and goes by a formula.
 */
export async function beatsChance(
  machine: Machine,
  graph: OwnedNetwork,
  random: Random,
  { trianglesOnly = false } = {},
): Promise<boolean> {
  const countTriangles = async ({ owned }: OwnedNetwork) => (await takeCensus(machine, owned, 3))!.counts[3];
  const modularity = async ({ network }: OwnedNetwork) =>
    (await runLeiden(machine, network, 1, random, { measures: true })).modularity!;
  const edgeCount = graph.owned.capacity, triangles = await countTriangles(graph);
  // With hubs, the usual kinds of random graph differ among themselves by a quarter.
  const hasMoreTrianglesThan = (chance: number) => triangles > 1.5 * chance + 5 * Math.sqrt(chance + 1);
  if (hasMoreTrianglesThan(mostTrianglesByChance(graph.network))) return true;
  if (trianglesOnly) return false;

  const observed = await modularity(graph), { count, indices, values, valued } = graph.owned;
  const ends = interleaved(ownersOf(graph.owned), indices), weights = valued ? Float64Array.from(values) : undefined;
  const { leans } = graph.network, sides = leans.length > 0 ? Uint8Array.from(leans, (lean) => +(lean < 0)) : undefined;
  const copies = edgeCount < FEW_EDGES ? 3 : 1, chance = { triangles: 0, modularity: 0 };
  for (let copy = 0; copy < copies; copy++) {
    releaseNetwork(machine, graph.network);
    graph.owned.release();
    machine.release(graph.edgeIds);
    const network = loadNetwork(machine, await rewired(machine, { count, ends, weights, sides }, random), sides);
    graph = await withOwnedEdges(machine, network, ascending(new Int32Array(count)));
    chance.triangles += await countTriangles(graph) / copies;
    chance.modularity += await modularity(graph) / copies;
  }
  // Between random graphs modularity varies by about 0.15 / √edges, and Leiden adds some noise of its own.
  return hasMoreTrianglesThan(chance.triangles) || observed > chance.modularity + 0.005 + 0.5 / Math.sqrt(edgeCount);
}

/** The configuration model's (Σd(d − 1) / Σd)³ / 6, which counts repeated edges and so errs high. */
function mostTrianglesByChance({ links }: Network): number {
  let onward = 0;
  for (let node = 0; node < links.count; node++) onward += links.length(node) * (links.length(node) - 1);
  return (onward / links.capacity) ** 3 / 6;
}

/** Edge i joins `ends[2i]` and `ends[2i + 1]`, of `count` nodes. */
type EdgeEnds = { count: number; ends: Int32Array; weights?: Float64Array; sides?: Uint8Array };

/**
 * A random simple graph with the same numbers of neighbours, by swapping the ends of edges: with `sides`, only those on
 * the first. Weights are shuffled.
 */
async function rewired(machine: Machine, edges: EdgeEnds, random: Random): Promise<Adjacency> {
  const edgeCount = edges.ends.length / 2, tableSize = Math.ceil(SLOTS_PER_EDGE * edgeCount);
  const table = machine.room(BigInt64Array, tableSize), places = machine.ints(edgeCount);
  const state = { ends: machine.copy(edges.ends), table, tableSize, swaps: machine.ints(1) };
  for (let round = 0; round < MOST_ROUNDS && state.swaps[0] < SWAPS_PER_EDGE * edgeCount; round++) {
    random.shuffle(ascending(places));
    for (let i = 0; i < edgeCount; i++) {
      places[i] = 2 * places[i] + (edges.sides?.[state.ends[2 * places[i]]] ?? random.below(2));
    }
    table.fill(0n);
    await machine.inOrder("rememberEdges", { to: edgeCount, grain: GRAIN }, state);
    await machine.inOrder("swapEnds", { to: edgeCount >> 1, grain: GRAIN }, state, places);
    // A star or a clique is the only graph with its degrees.
    if (state.swaps[0] === 0 && edgeCount > 100) break;
  }
  const adjacency = buildAdjacency(edges.count, state.ends, edges.weights && random.shuffle(edges.weights));
  machine.release(state.ends, places, table, state.swaps);
  return adjacency;
}
