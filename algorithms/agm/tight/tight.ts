import { ascending, indicesWhere, lookUp, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { Steps } from "../../../core/options/run.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { moveNodes } from "../../shared/leiden.ts";
import { isTwoMode } from "../../shared/network.ts";
import type { Partition } from "../../shared/partition.ts";
import { BACKGROUND, LADDER, MODEL, TIGHT } from "../constants.ts";
import type { Fit } from "./fit.ts";
import { findGapCommunities } from "./gap_communities.ts";
import { weighGroups } from "./groups.ts";
import { merge } from "./merges.ts";
import { sweep } from "./sweep.ts";

/** The steps that `findTightCommunities` reports, at most. */
export const TIGHT_STEPS = 1 + 7 * TIGHT.mostRounds;

/**
 * Looks for the communities that pay, by local moves. fit.ts states the model. `groups` are those of Leiden's first
 * moves at the base resolution. `between` is the rate of edges between a division's groups, where one is known: the
 * background need not rise for edges that those groups explain. In a graph that `isNoise`, no larger groups are sought
 * to start from. Returns the communities' gains.
 */
export async function findTightCommunities(
  fit: Fit,
  groups: Partition,
  steps: Steps,
  { between = 1, isNoise = false } = {},
): Promise<Float32Array> {
  const run = async (...moves: ((fit: Fit) => Promise<unknown>)[]) => {
    for (const move of moves) {
      steps.begin("finding small groups");
      await move(fit);
    }
  };
  await run(() => start(fit, groups, isNoise));
  for (let round = 1, least = BACKGROUND.least;; round++) {
    const started = fit.membershipCount, isLast = round === TIGHT.mostRounds;
    await run(sweep);
    const isSettled = fit.isLarge && Math.abs(fit.membershipCount - started) < TIGHT.leastGrowth * started;
    const before = await fit.unexplainedShare();
    await run(giveBirth, ...isSettled ? [] : [sweep], merge);
    const unexplained = await fit.unexplainedShare(), prospect = Math.min(unexplained, Math.abs(before - unexplained));
    const closes = isLast || (fit.isLarge && prospect < TIGHT.leastProspect) || fit.communities.count === 0;
    const share = Math.min(BACKGROUND.slope * Math.min(unexplained, between), BACKGROUND.most);
    const held = fit.membershipCount;
    if (closes) {
      fit.setBackground(Math.max(share, least));
      await run(sweep, removeGapCommunities);
    }
    steps.begin("finding small groups");
    const gains = await removeUnprofitable(fit);
    // Chance patterns, which go only now, have hidden real groups from births and lent members to those that are left.
    const wasMisled = held - fit.membershipCount > TIGHT.mostLost * Math.max(held, fit.nodeCount);
    if (isLast || (closes && !wasMisled)) return gains;
    if (wasMisled) least = Math.max(least, await fit.unexplainedShare());
    fit.setBackground(Math.max(share, least));
  }
}

/** Makes communities of the groups. On a dense graph they are too small, and grow as the resolution is halved. */
async function start(fit: Fit, groups: Partition, isNoise: boolean): Promise<void> {
  const { machine, model: { network, owned }, random } = fit, isolated = network.links.emptyRows().length;
  const linkedNodes = fit.nodeCount - isolated, leastSize = Math.min(TIGHT.startSize, owned.capacity / linkedNodes);
  const isTooFine = ({ count }: Partition) => !isNoise && linkedNodes < leastSize * (count - isolated);
  const passes = fit.isLarge ? TIGHT.startPasses : undefined;
  for (let resolution = LADDER.baseResolution / 2; resolution >= 1 && isTooFine(groups); resolution /= 2) {
    groups = await moveNodes(machine, network, resolution, random, { start: groups, passes });
  }
  await fit.renew((await weighGroups(fit, groups)).communities, 2);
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

/**
 * Removes the communities of negative gain, worst first, sparing any that the removals before have made pay. Returns
 * the gains that the others had before.
 */
export async function removeUnprofitable(fit: Fit): Promise<Float32Array> {
  const { machine } = fit, gains = await fit.gains();
  const losing = indicesWhere(gains.length, (community) => gains[community] < 0);
  const suspects = machine.copy(sortByDescendingScore(losing, (community) => -gains[community]));
  await machine.inOrder("removeUnprofitable", { to: suspects.length, grain: 64 }, fit.model, fit.communities, suspects);
  machine.release(suspects);
  const left = lookUp(gains, fit.communities.rowsOfAtLeast(MODEL.leastMembers));
  await fit.renew();
  return left;
}

async function removeGapCommunities(fit: Fit): Promise<void> {
  for (const community of await findGapCommunities(fit)) fit.remove(community);
  await fit.renew();
}
