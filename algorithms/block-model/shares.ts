import { indicesWhere, lookUp } from "../../core/collections/indices.ts";
import type { Assignment } from "../shared/blocks/assignment.ts";
import type { BlockFit } from "../shared/blocks/find_partition.ts";
import type { Observations } from "../shared/blocks/observations.ts";
import { chancesOf } from "./chances.ts";
import { BlockModel } from "./model.ts";

/** A node is listed in a second community if at least this share of it is expected to lie there. */
const LEAST_SECOND = 1 / 3;
/** It stays this far below the first, so that they differ when rounded. */
const MARGIN = 0.002;
/** Rounds in which the labels become chances, so that a doubtful node does not pass for sure with its neighbours. */
const SOFTENING_ROUNDS = 6;
/** Rounds of expectation maximisation for the share of nodes that lie between two communities. */
const ROUNDS = 30;

/**
 * Gives each node the share of it that is expected to lie in its community, and a second community where it lies
 * between two. A node is either wholly in one community, or half in its own and half in its next best: then each of its
 * links and attributes comes from either, and its numbers lie half-way. How many nodes are so is learnt from all.
 */
export function shareOut(data: Observations, found: Assignment): Promise<Pick<BlockFit, "strengths" | "seconds">> {
  const { machine, nodes } = data, { labels, count } = found;
  return machine.temporarily(async () => {
    // Unlike a search, this takes the estimates as they are, and sharpens nothing.
    const plain = {
      attributeWeight: 1,
      linkWeight: data.independence,
      smoothing: data.features,
      doubt: 0,
      confidence: 0,
    };
    const model = new BlockModel(data, count, plain);
    model.start(labels);
    for (let round = 0; round < SOFTENING_ROUNDS; round++) await model.refine();
    const { rivals, own, rival, both } = await chancesOf(data, labels, await model.parameters());
    let between = 0.1;
    const posterior = (node: number) => 1 / (1 + (1 - between) / (between * both[node]));
    for (let round = 0; round < ROUNDS; round++) {
      let sum = 0;
      for (let node = 0; node < nodes; node++) sum += posterior(node);
      between = (sum + 0.5) / (nodes + 2);
    }
    const shareBy = (chances: Float32Array) => chances.map((chance, node) => chance + posterior(node) * (0.5 - chance));
    const strengths = shareBy(own), shares = shareBy(rival);
    return { strengths, seconds: secondsOf(found, strengths, rivals, shares) };
  });
}

/** Each community's strongest member stays in it alone and ahead of all guests, so no two have the same members. */
function secondsOf(
  { labels, count }: Assignment,
  strengths: Float32Array,
  rivals: Int32Array,
  shares: Float32Array,
): BlockFit["seconds"] {
  const leaders = new Int32Array(count).fill(-1);
  labels.forEach((label, node) => {
    if (leaders[label] < 0 || strengths[node] > strengths[leaders[label]]) leaders[label] = node;
  });
  const held = shares.map((share, node) => {
    return Math.min(share, Math.min(strengths[node], strengths[leaders[rivals[node]]]) - MARGIN);
  });
  const nodes = indicesWhere(labels.length, (node) => held[node] >= LEAST_SECOND && leaders[labels[node]] !== node);
  return { nodes, labels: lookUp(rivals, nodes), strengths: lookUp(held, nodes) };
}
