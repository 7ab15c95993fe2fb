import { ascending, indicesWhere, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { Steps } from "../../../core/options/run.ts";
import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { moveNodes } from "../../shared/leiden.ts";
import { isTwoMode } from "../../shared/network.ts";
import { TIGHT } from "../constants.ts";
import type { Fit } from "./fit.ts";
import { findGapCommunities } from "./gap_communities.ts";
import { weighGroups } from "./groups.ts";
import { merge } from "./merges.ts";
import { sweep } from "./sweep.ts";

/** The steps that `findTightCommunities` reports. */
export const TIGHT_STEPS = 4 + 5 * TIGHT.rounds;

/** Looks for the communities that pay, by local moves. fit.ts states the model. */
export async function findTightCommunities(fit: Fit, steps: Steps, isRefit = false): Promise<void> {
  const run = async (...moves: ((fit: Fit) => Promise<void>)[]) => {
    for (const move of moves) {
      steps.begin("finding small groups");
      await move(fit);
    }
  };
  await run(start, sweep, sweep);
  for (let round = 0; round < TIGHT.rounds; round++) {
    // The start is too fine to need splitting.
    if (round > 0) await run(() => split(fit, round / TIGHT.rounds));
    await run(giveBirth, sweep, merge, removeUnprofitable);
    if (isRefit && membershipsPerNode(fit) < TIGHT.lightOverlap) break;
  }
  await run(sweep, removeGapCommunities);
}

function membershipsPerNode({ communities, nodeCount }: Fit): number {
  let memberships = 0;
  for (let community = 0; community < communities.count; community++) memberships += communities.length(community);
  return memberships / nodeCount;
}

/** Starts from Leiden's first moves. On a dense graph that may group next to nothing, and the resolution is halved. */
async function start(fit: Fit): Promise<void> {
  const { machine, model: { network }, random } = fit, linkedNodes = network.links.rowsOfAtLeast(1).length;
  let resolution = TIGHT.startResolution, partition = await moveNodes(machine, network, resolution, random);
  while (resolution > 1 && fit.nodeCount - partition.count < TIGHT.leastGrouped * linkedNodes) {
    resolution /= 2;
    partition = await moveNodes(machine, network, resolution, random);
  }
  await fit.renew((await weighGroups(fit, partition)).communities, 2);
}

/** Splits each community that gains more as two, around the member `position` (0 to 1) of the way through it. */
async function split(fit: Fit, position: number): Promise<void> {
  const { machine, model, communities } = fit, { count } = communities, { splitFade, splitDominance } = TIGHT;
  const halves = new SparseRows(machine, 2 * count, communities.capacity);
  await fit.updateRates();
  await halves.collect(() =>
    machine.parallel("trySplits", inSmallChunks(count), model, communities, position, halves, splitFade, splitDominance)
  );
  for (let community = 0; community < count; community++) {
    if (halves.length(2 * community) > 0) fit.remove(community);
  }
  await fit.renew(halves);
}

/** Lets each node found a community on its unexplained edges. A batch takes every `stride`-th node. */
async function giveBirth(fit: Fit): Promise<void> {
  const { machine, model, nodeCount } = fit, stride = Math.min(TIGHT.birthBatches, nodeCount);
  // In a two-mode graph a node and its neighbours are a bare star.
  if (isTwoMode(model.network)) return;
  const proposals = new SparseRows(machine, nodeCount, nodeCount), { mostFounders, founderStrength } = TIGHT;
  await fit.updateRates();
  for (const first of fit.random.shuffle(ascending(new Int32Array(stride)))) {
    const to = Math.ceil((nodeCount - first) / stride), batch = { to, grain: Math.ceil(to / 32) };
    await proposals.collect(() =>
      machine.parallel("proposeBirths", batch, model, first, stride, proposals, mostFounders, founderStrength)
    );
    await machine.inOrder("admitBirths", { to, grain: 1024 }, model, first, stride, proposals);
  }
  await fit.renew(proposals);
}

/** Removes the communities of negative gain, worst first, sparing any that the removals before have made pay. */
export async function removeUnprofitable(fit: Fit): Promise<void> {
  const { machine } = fit, gains = await fit.gains();
  const losing = indicesWhere(gains.length, (community) => gains[community] < 0);
  const suspects = machine.copy(sortByDescendingScore(losing, (community) => -gains[community]));
  await machine.inOrder("removeUnprofitable", { to: suspects.length, grain: 64 }, fit.model, fit.communities, suspects);
  machine.release(suspects);
  await fit.renew();
}

async function removeGapCommunities(fit: Fit): Promise<void> {
  for (const community of await findGapCommunities(fit)) fit.remove(community);
  await fit.renew();
}
