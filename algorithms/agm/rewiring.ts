import { buildAdjacency } from "../../core/adjacency.ts";
import { ascending } from "../../core/indices.ts";
import type { Fit } from "./fit.ts";
import { loadNetwork, type Network } from "./network.ts";

/** A swap moves two edges, so each is moved three times on average. */
const SWAPS_PER_EDGE = 1.5;
const MOST_SWAP_ROUNDS = 10;

/** A random simple graph with the same numbers of neighbours, by swapping the ends of edges. Weights are shuffled. */
export async function rewired({ machine, model: { owned }, random }: Fit): Promise<Network> {
  const edgeCount = owned.capacity, ends = machine.ints(2 * edgeCount), places = machine.ints(edgeCount);
  for (let node = 0; node < owned.count; node++) {
    for (let edge = owned.starts[node]; edge < owned.ends[node]; edge++) {
      ends[2 * edge] = node;
      ends[2 * edge + 1] = owned.indices[edge];
    }
  }
  const tableBits = Math.ceil(Math.log2(2.5 * edgeCount));
  const state = {
    ends,
    tableBits,
    table: machine.room<BigInt64Array>(BigInt64Array, 2 ** tableBits),
    swaps: machine.ints(1),
  };
  for (let round = 0; round < MOST_SWAP_ROUNDS && state.swaps[0] < SWAPS_PER_EDGE * edgeCount; round++) {
    random.shuffle(ascending(places));
    for (let i = 0; i < edgeCount; i++) places[i] = 2 * places[i] + random.below(2);
    state.table.fill(0n);
    await machine.inOrder("rememberEdges", { to: edgeCount, grain: 16384 }, state);
    await machine.inOrder("swapEnds", { to: edgeCount >> 1, grain: 16384 }, state, places);
    // A star or a clique is the only graph with its degrees.
    if (state.swaps[0] === 0 && edgeCount > 100) break;
  }
  const adjacency = buildAdjacency(
    owned.count,
    ends,
    owned.valued ? random.shuffle(Float64Array.from(owned.values)) : undefined,
  );
  machine.release(ends, places, state.table, state.swaps);
  return loadNetwork(machine, adjacency);
}
