import { ascending, indicesWhere, sortByDescendingScore } from "../../core/collections/indices.ts";
import type { Steps } from "../../core/options/run.ts";
import { LEAST_MEMBERS } from "../../core/wasm/kernels.generated.ts";
import { inSmallChunks } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { Fit } from "./fit.ts";
import { startFromGroups } from "./groups.ts";
import { moveNodes } from "../shared/leiden.ts";
import { merge } from "./merges.ts";
import { sweep } from "./sweep.ts";

/** High, so that the start is finer than the communities: merging groups is easier than splitting them. */
const START_RESOLUTION = 8;
/** The share of nodes that must have joined another for a start to be of use. */
const LEAST_GROUPED = 0.05;
const ROUNDS = 3;
const BIRTH_BATCHES = 64;

/** The steps that `findTightCommunities` reports. */
export const TIGHT_STEPS = 3 + 5 * ROUNDS;

/** Finds the communities that pay for their own description. */
export async function findTightCommunities(fit: Fit, steps: Steps): Promise<void> {
  const step = (stage: string, work: () => Promise<void>) => (steps.begin(stage), work());
  const sweepStep = () => step("sweep", () => sweep(fit));

  await step("start", () => start(fit));
  await sweepStep();
  await sweepStep();
  for (let round = 0; round < ROUNDS; round++) {
    // The start is too fine to need splitting.
    if (round > 0) await step("splits", () => split(fit, round / ROUNDS));
    await step("births", () => giveBirth(fit));
    await sweepStep();
    await step("merges", () => merge(fit));
    await step("deaths", () => retire(fit));
  }
  await sweepStep();
  await dropSeams(fit);
}

/** Each community's likelihood gain less its description length, given all the others. */
export async function worthsOf(fit: Fit): Promise<Float32Array> {
  const { machine, communities } = fit, worths = machine.floats(communities.count);
  await fit.updateRates();
  await machine.parallel("measureWorths", inSmallChunks(communities.count), fit.model, communities, worths);
  const copy = worths.slice();
  machine.release(worths);
  return copy;
}

/** Starts from Leiden's first moves. On a dense graph that may group next to nothing, and the resolution is halved. */
async function start(fit: Fit): Promise<void> {
  const { machine, model: { network }, random } = fit, linkedNodes = network.links.rowsOfAtLeast(1).length;
  let resolution = START_RESOLUTION, partition = await moveNodes(machine, network, resolution, random);
  while (resolution > 1 && fit.nodeCount - partition.count < LEAST_GROUPED * linkedNodes) {
    partition = await moveNodes(machine, network, resolution /= 2, random);
  }
  await startFromGroups(fit, partition);
}

/** Splits each community that is worth more as two, around the member `position` (0 to 1) of the way through it. */
async function split(fit: Fit, position: number): Promise<void> {
  const { machine, model, communities } = fit, { count } = communities;
  const halves = new SparseRows(machine, 2 * count, communities.capacity);
  await fit.updateRates();
  await halves.collect(() => machine.parallel("trySplits", inSmallChunks(count), model, communities, position, halves));
  for (let community = 0; community < count; community++) {
    if (halves.length(2 * community) > 0) fit.remove(community);
  }
  await fit.renew(LEAST_MEMBERS, halves);
}

/**
 * Lets each node found a community on its unexplained edges. A batch takes every 64th node, so neighbours, which would
 * propose the same one, are seldom in one batch.
 */
async function giveBirth(fit: Fit): Promise<void> {
  const { machine, model, nodeCount } = fit, stride = Math.min(BIRTH_BATCHES, nodeCount);
  const proposals = new SparseRows(machine, nodeCount, nodeCount);
  await fit.updateRates();
  for (const first of fit.random.shuffle(ascending(new Int32Array(stride)))) {
    const to = Math.ceil((nodeCount - first) / stride), batch = { to, grain: Math.ceil(to / 32) };
    await proposals.collect(() => machine.parallel("proposeBirths", batch, model, first, stride, proposals));
    await machine.inOrder("admitBirths", { to, grain: 1024 }, model, first, stride, proposals);
  }
  await fit.renew(LEAST_MEMBERS, proposals);
}

/** Removes the communities of negative worth, worst first, sparing any that the removals before have made pay. */
export async function retire(fit: Fit): Promise<void> {
  const { machine } = fit, worths = await worthsOf(fit);
  const worthless = indicesWhere(worths.length, (community) => worths[community] < 0);
  const suspects = machine.copy(sortByDescendingScore(worthless, (community) => -worths[community]));
  await machine.inOrder("retireWorthless", { to: suspects.length, grain: 64 }, fit.model, fit.communities, suspects);
  machine.release(suspects);
  await fit.renew(LEAST_MEMBERS);
}

/** Removes the communities that pay only because the model is too simple for a dense region. */
async function dropSeams(fit: Fit): Promise<void> {
  const { machine, model, communities } = fit, { count } = communities;
  const homes = await fit.homes(), seams = machine.zeros<Uint8Array>(Uint8Array, count);
  await machine.parallel("markSeams", inSmallChunks(count), model, communities, homes, seams);
  for (let community = 0; community < count; community++) if (seams[community]) fit.remove(community);
  machine.release(homes, seams);
  await fit.renew(LEAST_MEMBERS);
}
