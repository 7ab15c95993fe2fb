import { indicesWhere, inverse, lookUp, sortByDescendingScore } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import type { Steps } from "../../core/options/run.ts";
import { inSmallChunks, type Machine } from "../../core/wasm/machine.ts";
import type { FittedLevels } from "../shared/affiliations.ts";
import { beatsChance } from "../shared/chance.ts";
import { leafOrder, runLeiden } from "../shared/leiden.ts";
import { loadNetwork, withOwnedEdges } from "../shared/network.ts";
import { temperWeights } from "../shared/temper.ts";

/**
 * The locally minimal neighbourhoods (Gleich and Seshadhri, KDD 2012), with strength 1: each node, with its neighbours,
 * whose conductance is below that of every neighbour's. A tie goes to the first node. Of over k, the lowest are kept.
 */
export async function startFromNeighbourhoods(
  machine: Machine,
  graph: Adjacency,
  { k, seed }: { k?: number; seed?: number },
  steps: Steps,
): Promise<FittedLevels> {
  steps.begin("finding neighbourhoods");
  const random = new Random(seed!), tempered = temperWeights(graph), network = loadNetwork(machine, tempered);
  const order = leafOrder((await runLeiden(machine, network, 1, random)).steps);
  const loaded = await withOwnedEdges(machine, network, order);
  const measured = machine.floats(order.length);
  await machine.parallel("measureConductances", inSmallChunks(order.length), loaded.network, loaded.owned, measured);
  const conductances = lookUp(measured, inverse(order));

  const neighboursOf = (node: number) =>
    tempered.neighbours.subarray(tempered.offsets[node], tempered.offsets[node + 1]);
  const minimal = indicesWhere(order.length, (node) => {
    const beats = (other: number) => (conductances[node] - conductances[other] || node - other) < 0;
    return neighboursOf(node).length > 0 && neighboursOf(node).every(beats);
  });
  const centres = sortByDescendingScore(minimal, (node) => -conductances[node]).subarray(0, k);
  const offsets = new Int32Array(centres.length + 1);
  centres.forEach((centre, at) => offsets[at + 1] = offsets[at] + 1 + neighboursOf(centre).length);
  const nodes = new Int32Array(offsets[centres.length]);
  centres.forEach((centre, at) => {
    nodes[offsets[at]] = centre;
    nodes.set(neighboursOf(centre), offsets[at] + 1);
  });
  const kinds = Array.from(centres, () => "tight" as const), strengths = new Float32Array(nodes.length).fill(1);
  const levels = [{ main: true, fine: true, kinds, offsets, nodes, strengths }];
  return { levels, order, structured: await beatsChance(machine, loaded, random) };
}
