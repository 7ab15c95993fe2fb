import { ascending } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { takeCensus } from "../shared/cliques/census.ts";
import type { Fit } from "./fit.ts";
import { runLeiden } from "../shared/leiden.ts";
import { innerShares } from "../shared/partition.ts";
import { buildModel, type Model, releaseModel } from "./model.ts";
import { loadNetwork, type Network } from "../shared/network.ts";
import { listEdges, rewired } from "./rewiring.ts";

/** Odds of about 20,000 to 1. */
export const CONVINCING_WORTH = 10;
/** Under this many edges one random graph differs too much from the next, so three are averaged. */
const FEW_EDGES = 2000;

/** Whether some tight community, priced by `worths`, is convincing and at least doubles the edges that chance gives. */
export function hasConvincingCommunity({ communities, model }: Fit, worths: Float32Array): boolean {
  const { degrees, volume } = model.network;
  // Weights that vary at random make communities look worth something.
  return !model.owned.valued && worths.some((worth, community) => {
    if (worth < CONVINCING_WORTH) return false;
    const total = communities.valuesOf(community).reduce((sum, f) => sum + f, 0);
    const ownVolume = communities.indicesOf(community).reduce((sum, node) => sum + degrees[node], 0);
    return total ** 2 >= ownVolume ** 2 / volume;
  });
}

/**
 * Whether the graph has clearly more triangles, or clearly higher modularity, than random ones of the same degrees.
 * It may release the model, whose memory those need.
 */
export async function beatsChance(machine: Machine, model: Model, random: Random): Promise<boolean> {
  const edgeCount = model.owned.capacity, triangles = await triangleCount(machine, model);
  // With hubs, the usual kinds of random graph differ among themselves by a quarter.
  const hasMoreTrianglesThan = (chance: number) => triangles > 1.5 * chance + 5 * Math.sqrt(chance + 1);
  if (hasMoreTrianglesThan(mostTrianglesByChance(model.network))) return true;

  const observed = await modularity(machine, model.network, random), edges = listEdges(model.owned);
  const copies = edgeCount < FEW_EDGES ? 3 : 1, chance = { triangles: 0, modularity: 0 };
  for (let copy = 0; copy < copies; copy++) {
    releaseModel(machine, model);
    const network = loadNetwork(machine, await rewired(machine, edges, random));
    model = await buildModel(machine, network, ascending(new Int32Array(edges.nodeCount)));
    chance.triangles += await triangleCount(machine, model) / copies;
    chance.modularity += await modularity(machine, model.network, random) / copies;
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

async function triangleCount(machine: Machine, { owned }: Model): Promise<number> {
  const bySize = await takeCensus(machine, owned, 3);
  return bySize!.counts[3];
}

/** The modularity that Leiden reaches: the share of weight inside groups, less the share that chance puts there. */
async function modularity(machine: Machine, network: Network, random: Random): Promise<number> {
  const { observed, expected } = await innerShares(machine, network, await runLeiden(machine, network, 1, random));
  return observed - expected;
}
