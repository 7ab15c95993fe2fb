import { lookUp } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { leafOrder, runLeiden } from "../shared/leiden.ts";
import { loadNetwork, releaseNetwork, withOwnedEdges } from "../shared/network.ts";
import { type Partition, projected, reordered } from "../shared/partition.ts";
import { LADDER, WEIGHTS } from "./constants.ts";
import { mostGainful } from "./divisions/choose.ts";
import { atResolutionOne, climbLadder, type Ladder } from "./divisions/ladder.ts";
import { type PartitionSearch, pays, scorePartition, searchIn } from "./divisions/score.ts";
import { Fit } from "./tight/fit.ts";
import { hasHeavyEdges, isFullTable, sharpenWeights, weightsToFit } from "./weights.ts";

/** Settles the weights, climbs the ladder, and sets up a fit with no communities. All use the fit's node numbers. */
export async function startFit(
  machine: Machine,
  graph: Adjacency,
  random: Random,
  sides?: Uint8Array,
): Promise<{ fit: Fit; search: PartitionSearch; ladder: Ladder; groups: Partition; isTable: boolean }> {
  const tempered = weightsToFit(graph), isTable = isFullTable(graph, tempered, sides);
  const load = (weighted: Adjacency) => searchIn(machine, loadNetwork(machine, weighted, sides), random);
  // In a full table the light pairs are no ties at all.
  const { search, order, first, ladder } = isTable
    ? await climb(load(sharpenWeights(tempered, { byNode: true })))
    : await withBestWeights(tempered, load);
  const fit = new Fit(machine, await withOwnedEdges(machine, search.network, order), random);
  return {
    fit,
    isTable,
    groups: reordered(first, order),
    search: { ...search, network: fit.model.network, sizes: lookUp(search.sizes, order) },
    ladder: { ...ladder, base: reordered(ladder.base, order) },
  };
}

/** A network's ladder, Leiden's first moves toward its base, and its nodes with linked ones close together. */
interface Climb {
  first: Partition;
  search: PartitionSearch;
  ladder: Ladder;
  order: Int32Array;
}

/** Climbs with the weights as they are or, if that shows clearer groups, sharpened. */
async function withBestWeights(graph: Adjacency, load: (weighted: Adjacency) => PartitionSearch): Promise<Climb> {
  const plain = await climb(load(graph));
  if (!hasHeavyEdges(graph)) return plain;
  const sharpened = load(sharpenWeights(graph));
  const bestOf = ({ ladder }: Climb) => mostGainful(ladder.rungs);
  const best = bestOf(plain), gain = Math.max(best.gain, 0);
  const isPromising = !pays(best) ||
    (await scorePartition(sharpened, projected(best, plain.ladder.base))).gain >= WEIGHTS.sharpenedTried * gain;
  const sharp = isPromising && await climb(sharpened);
  const isClearer = sharp && pays(bestOf(sharp)) && bestOf(sharp).gain > WEIGHTS.sharpenedUsed * gain;
  releaseNetwork(sharpened.machine, isClearer ? plain.search.network : sharpened.network);
  return isClearer ? sharp : plain;
}

/** A large network is first reduced to a base. One whose nodes stand for groups is not tested for being noise. */
export async function climb(search: PartitionSearch, { mayBeNoise = true } = {}): Promise<Climb> {
  const { machine, network, random } = search, isLarge = network.links.capacity > 2 * LADDER.mostWithoutBase;
  const base = await runLeiden(machine, network, LADDER.baseResolution, random, { isRough: true, aggregates: isLarge });
  const ladder = await (isLarge ? climbLadder(search, base, mayBeNoise) : climbLadder(search));
  const above = isLarge ? [atResolutionOne(ladder.rungs)] : [];
  return { search, ladder, first: base.first, order: leafOrder([...base.steps, ...above]) };
}
