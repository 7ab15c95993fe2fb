import type { Adjacency } from "../../core/graph/adjacency.ts";
import { lookUp } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { loadNetwork, type Network, releaseNetwork } from "../shared/network.ts";
import { leafOrder, runLeiden } from "../shared/leiden.ts";
import { projected } from "../shared/partition.ts";
import { pays } from "./divisions/choose.ts";
import { type Scale, scaleOfNodes, weighEvidence } from "./divisions/evidence.ts";
import { climbLadder, type Ladder } from "./divisions/ladder.ts";
import { Fit } from "./fit.ts";
import { buildModel } from "./model.ts";
import { sharpenWeights, weightsToFit } from "./weights.ts";

/** Leiden's groups at this resolution give the order of the nodes, and the base of a large graph's ladder. */
const BASE_RESOLUTION = 32;
/** Up to this many edges, the ladder works on the nodes themselves. */
const MOST_WITHOUT_BASE = 20_000;
/** Sharpened weights are tried if the best partition keeps this share of its gain under them, and used at that. */
const SHARPENED = { tried: 0.9, used: 1.25 };

/** A fit with no communities yet, whose node i is the graph's `order[i]`. */
export interface Start {
  fit: Fit;
  order: Int32Array;
}

/** A network's partitions at many resolutions, and its nodes with linked ones close together. */
interface Survey {
  nodes: Scale;
  order: Int32Array;
  ladder: Ladder;
}

/** Turns a network into a fit. */
export async function startFit(machine: Machine, network: Network, random: Random): Promise<Start> {
  const order = leafOrder((await runLeiden(machine, network, BASE_RESOLUTION, random)).steps);
  return { fit: new Fit(machine, await buildModel(machine, network, order), random), order };
}

/** Starts a fit of a graph, and gives the ladder of its partitions too. */
export async function startWithLadder(
  machine: Machine,
  graph: Adjacency,
  random: Random,
): Promise<Start & { nodes: Scale; ladder: Ladder }> {
  const { nodes, order, ladder: { base, rungs } } = await surveyBestWeights(machine, weightsToFit(graph), random);
  const fit = new Fit(machine, await buildModel(machine, nodes.network, order), random);
  return {
    fit,
    order,
    nodes: { ...nodes, network: fit.model.network, sizes: lookUp(nodes.sizes, order) },
    ladder: { base: { groups: lookUp(base.groups, order), count: base.count }, rungs },
  };
}

/** Surveys the graph with its weights as they are or, if that shows clearer groups, sharpened. */
async function surveyBestWeights(machine: Machine, graph: Adjacency, random: Random): Promise<Survey> {
  const plain = await survey(machine, scaleOfNodes(loadNetwork(machine, graph)), random), { weights } = graph;
  if (!weights) return plain;
  const nodes = scaleOfNodes(loadNetwork(machine, sharpenWeights({ ...graph, weights })));
  const bestOf = ({ ladder }: Survey) => ladder.rungs.reduce((best, rung) => rung.gain > best.gain ? rung : best);
  const best = bestOf(plain), gain = Math.max(best.gain, 0);
  const isPromising = !pays(best) ||
    (await weighEvidence(machine, nodes, projected(best, plain.ladder.base))).gain >= SHARPENED.tried * gain;
  const sharp = isPromising && await survey(machine, nodes, random);
  const isClearer = sharp && pays(bestOf(sharp)) && bestOf(sharp).gain > SHARPENED.used * gain;
  releaseNetwork(machine, isClearer ? plain.nodes.network : nodes.network);
  return isClearer ? sharp : plain;
}

async function survey(machine: Machine, nodes: Scale, random: Random): Promise<Survey> {
  const base = await runLeiden(machine, nodes.network, BASE_RESOLUTION, random);
  const isLarge = nodes.network.links.capacity > 2 * MOST_WITHOUT_BASE;
  const ladder = await climbLadder(machine, nodes, isLarge ? base : undefined, random);
  const above = isLarge ? ladder.rungs.filter(({ resolution }) => resolution === 1) : [];
  return { nodes, order: leafOrder([...base.steps, ...above]), ladder };
}
