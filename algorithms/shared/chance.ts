import { ascending } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { takeCensus } from "./cliques/census.ts";
import { runLeiden } from "./leiden.ts";
import { loadNetwork, type Network, type OwnedNetwork, releaseNetwork, withOwnedEdges } from "./network.ts";
import { modularityOf } from "./partition.ts";
import { listEdges, rewired } from "./rewiring.ts";

/** Under this many edges one random graph differs too much from the next, so three are averaged. */
const FEW_EDGES = 2000;

/**
 * Whether the graph has clearly more triangles, or clearly higher modularity, than random ones of the same degrees.
 * It may release the graph, whose memory those need.
 */
export async function beatsChance(machine: Machine, graph: OwnedNetwork, random: Random): Promise<boolean> {
  const countTriangles = async ({ owned }: OwnedNetwork) => (await takeCensus(machine, owned, 3))!.counts[3];
  const modularity = async ({ network }: OwnedNetwork) =>
    modularityOf(machine, network, await runLeiden(machine, network, 1, random));
  const edgeCount = graph.owned.capacity, triangles = await countTriangles(graph);
  // With hubs, the usual kinds of random graph differ among themselves by a quarter.
  const hasMoreTrianglesThan = (chance: number) => triangles > 1.5 * chance + 5 * Math.sqrt(chance + 1);
  if (hasMoreTrianglesThan(mostTrianglesByChance(graph.network))) return true;

  const observed = await modularity(graph), edges = listEdges(graph.owned);
  const copies = edgeCount < FEW_EDGES ? 3 : 1, chance = { triangles: 0, modularity: 0 };
  for (let copy = 0; copy < copies; copy++) {
    releaseNetwork(machine, graph.network);
    graph.owned.release();
    machine.release(graph.edgeIds);
    const network = loadNetwork(machine, await rewired(machine, edges, random));
    graph = await withOwnedEdges(machine, network, ascending(new Int32Array(edges.nodeCount)));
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
