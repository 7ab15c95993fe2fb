import { type Adjacency, buildAdjacency } from "../../core/graph/adjacency.ts";
import { ascending } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";

/** A swap moves two edges, so each is moved three times on average. */
const SWAPS_PER_EDGE = 1.5;
const MOST_ROUNDS = 10;
/** A round enters at most two pairs for each edge in the table. */
const SLOTS_PER_EDGE = 2.5;
const GRAIN = 16384;

/** Edge i joins `ends[2i]` and `ends[2i + 1]`. */
export interface EdgeEnds {
  nodeCount: number;
  ends: Int32Array;
  weights?: Float64Array;
}

/** A copy, outside the machine, of rows that hold each edge once. */
export function listEdges(owned: SparseRows): EdgeEnds {
  const ends = new Int32Array(2 * owned.capacity);
  for (let node = 0; node < owned.count; node++) {
    for (let edge = owned.starts[node]; edge < owned.ends[node]; edge++) {
      ends[2 * edge] = node;
      ends[2 * edge + 1] = owned.indices[edge];
    }
  }
  return { nodeCount: owned.count, ends, weights: owned.valued ? Float64Array.from(owned.values) : undefined };
}

/** A random simple graph with the same numbers of neighbours, by swapping the ends of edges. Weights are shuffled. */
export async function rewired(machine: Machine, edges: EdgeEnds, random: Random): Promise<Adjacency> {
  const edgeCount = edges.ends.length / 2, tableSize = Math.ceil(SLOTS_PER_EDGE * edgeCount);
  const table = machine.room<BigInt64Array>(BigInt64Array, tableSize), places = machine.ints(edgeCount);
  const state = { ends: machine.copy(edges.ends), table, tableSize, swaps: machine.ints(1) };
  for (let round = 0; round < MOST_ROUNDS && state.swaps[0] < SWAPS_PER_EDGE * edgeCount; round++) {
    random.shuffle(ascending(places));
    for (let i = 0; i < edgeCount; i++) places[i] = 2 * places[i] + random.below(2);
    table.fill(0n);
    await machine.inOrder("rememberEdges", { to: edgeCount, grain: GRAIN }, state);
    await machine.inOrder("swapEnds", { to: edgeCount >> 1, grain: GRAIN }, state, places);
    // A star or a clique is the only graph with its degrees.
    if (state.swaps[0] === 0 && edgeCount > 100) break;
  }
  const adjacency = buildAdjacency(edges.nodeCount, state.ends, edges.weights && random.shuffle(edges.weights));
  machine.release(state.ends, places, table, state.swaps);
  return adjacency;
}
