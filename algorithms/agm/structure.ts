import { buildAdjacency } from "../../core/adjacency.ts";
import { ascending } from "../../core/indices.ts";
import type { Fit } from "./fit.ts";
import { aggregate, louvain, type Partition, volumesOf } from "./louvain.ts";
import { loadNetwork, type Network, releaseNetwork } from "./network.ts";

/** Odds of about 20,000 to 1. */
const CONVINCING_WORTH = 10;
const SWAPS_PER_EDGE = 1.5;
const MOST_SWAP_ROUNDS = 24;

/** Whether a tight community, priced by `worths`, is both convincing and at least twice as dense as chance would make it. */
export function hasConvincingCommunity({ communities, model }: Fit, worths: Float32Array): boolean {
  const { degrees, volume } = model.network;
  return worths.some((worth, community) => {
    if (worth < CONVINCING_WORTH) return false;
    const total = communities.valuesOf(community).reduce((sum, f) => sum + f, 0);
    return total ** 2 >= communities.indicesOf(community).reduce((sum, node) => sum + degrees[node], 0) ** 2 / volume;
  });
}

/**
 * Whether the graph falls into groups better than a random one of the same degrees. A partition that shortens the
 * graph's description settles it. Otherwise Louvain's modularity is compared with that of rewired copies.
 */
export async function isModular(fit: Fit, partition: Partition): Promise<boolean> {
  const { machine, model, random } = fit, edgeCount = model.owned.capacity;
  if (await shortensDescription(fit, partition)) return true;
  const modularity = async (network: Network): Promise<number> => {
    const { inner, expected } = await innerShares(fit, network, await louvain(machine, network, 1, random));
    return inner - expected;
  };
  const observed = await modularity(model.network), copies = edgeCount < 2000 ? 3 : 1;
  let chance = 0;
  for (let copy = 0; copy < copies; copy++) {
    const network = await rewired(fit);
    chance += await modularity(network) / copies;
    releaseNetwork(machine, network);
  }
  // Between random graphs, modularity has a standard deviation of about 0.15 / √edges, and Louvain adds its own.
  return observed > chance + 0.005 + 0.5 / Math.sqrt(edgeCount);
}

/** Whether knowing the groups saves more on saying where the edges are than it costs to name each node's group. */
async function shortensDescription(fit: Fit, partition: Partition): Promise<boolean> {
  const { network, owned } = fit.model, volumes = volumesOf(network, partition);
  const { inner, expected } = await innerShares(fit, network, partition);
  const surprise = (share: number, chance: number) => share > 0 ? share * Math.log(share / chance) : 0;
  const saved = owned.capacity * (surprise(inner, expected) + surprise(1 - inner, 1 - expected));
  const nameCosts = volumes.map((volume) => volume > 0 ? Math.log(network.volume / volume) : 0);
  const cost = partition.groups.reduce((sum, group) => sum + nameCosts[group], 0);
  // Edge weights vary for other reasons than groups, so with them this is no fair test.
  return !owned.valued && saved > 1.1 * cost + CONVINCING_WORTH;
}

/** The share of edge weight inside groups, and the share that chance would put there. */
async function innerShares(
  { machine }: Fit,
  network: Network,
  partition: Partition,
): Promise<{ inner: number; expected: number }> {
  const groups = await aggregate(machine, network, partition), { links, degrees, volume } = groups;
  let between = 0, expected = 0;
  for (let group = 0; group < links.count; group++) {
    for (let at = links.starts[group]; at < links.ends[group]; at++) between += links.values[at];
    expected += (degrees[group] / volume) ** 2;
  }
  releaseNetwork(machine, groups);
  return { inner: 1 - between / volume, expected };
}

/** A random simple graph with the same numbers of neighbours and the same weights, by swapping the ends of edges. */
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
  }
  const adjacency = buildAdjacency(owned.count, ends, owned.valued ? Float64Array.from(owned.values) : undefined);
  machine.release(ends, places, state.table, state.swaps);
  return loadNetwork(machine, adjacency);
}
