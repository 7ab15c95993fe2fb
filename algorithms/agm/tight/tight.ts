import { ascending, indicesWhere, lookUp, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { Steps } from "../../../core/options/run.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { moveNodes } from "../../shared/leiden.ts";
import { isTwoMode } from "../../shared/network.ts";
import type { Partition } from "../../shared/partition.ts";
import { BACKGROUND, LADDER, MODEL, TIGHT } from "../constants.ts";
import { pays, rateBetween, type ScoredPartition } from "../divisions/score.ts";
import { cutToCores } from "./cores.ts";
import type { Fit } from "./fit.ts";
import { findGapCommunities } from "./gap_communities.ts";
import { weighGroups } from "./groups.ts";
import { merge } from "./merges.ts";
import { Scaffold } from "./scaffold.ts";
import { sweep } from "./sweep.ts";

/** The steps that `findTightCommunities` reports, at most. */
export const TIGHT_STEPS = 1 + 8 * TIGHT.mostRounds;

/**
 * Looks for the communities that pay, by local moves. fit.ts states the model. `groups` are those of Leiden's first
 * moves at the base resolution. `division` is its partition at the resolution 1, where that is known: the background
 * need not rise for edges that this explains. In a graph that `isNoise`, no larger groups are sought to start from.
 * Returns the communities' gains.
 */
export async function findTightCommunities(
  fit: Fit,
  groups: Partition,
  steps: Steps,
  { division, isNoise = false }: { division?: ScoredPartition; isNoise?: boolean } = {},
): Promise<Float32Array> {
  const between = division ? rateBetween(division) : 1;
  const scaffold = fit.isLarge && division && pays(division) ? new Scaffold(fit, division) : undefined;
  const begin = () => steps.begin("finding small groups");
  const run = async (...moves: ((fit: Fit) => Promise<unknown>)[]) => {
    for (const move of moves) {
      begin();
      await move(fit);
    }
  };
  await run(() => start(fit, groups, isNoise));
  for (let round = 1, leastBackground = BACKGROUND.least;; round++) {
    // Improve the communities. Most large graphs need one hasty round, and one that needs more is hard.
    const isHasty = fit.isLarge && round === 1, isHard = fit.isLarge && round > 1, started = fit.membershipCount;
    if (isHard) await run(cutToCores);
    await run(sweep);
    const isSettled = isHasty && Math.abs(fit.membershipCount - started) < TIGHT.leastGrowth * started;
    const before = await fit.unexplainedShare();
    await run(() => giveBirth(fit, round > 1 ? TIGHT.faintRate : 0));
    if (!isSettled) await run(sweep);
    await run(() => merge(fit, isHasty));

    // Judge what another round could explain. If a mere partition explains more, large groups may hide small ones.
    const unexplained = await fit.unexplainedShare(), isBehind = !isNoise && unexplained > between + TIGHT.behind;
    const prospect = isBehind ? unexplained : Math.min(unexplained, Math.abs(before - unexplained));
    const isLast = round === TIGHT.mostRounds, held = fit.membershipCount;
    const isIdle = (isHasty && prospect < TIGHT.leastProspect) || (isHard && prospect < TIGHT.laterProspect);
    const closes = isLast || isIdle || fit.communities.count === 0;
    const background = Math.min(BACKGROUND.slope * Math.min(unexplained, between), BACKGROUND.most);
    if (closes) {
      fit.setBackground(Math.max(background, leastBackground));
      await run(sweep, removeGapCommunities);
    }

    // If many go now, they were chance patterns, which have hidden real groups or lent members to them.
    begin();
    const gains = await removeUnprofitable(fit);
    const wasMisled = held - fit.membershipCount > TIGHT.mostLost * Math.max(held, fit.nodeCount);
    if (isLast || (closes && !wasMisled)) {
      const hasChanged = await scaffold?.takeDown();
      return hasChanged ? await removeUnprofitable(fit) : gains;
    }
    if (wasMisled) leastBackground = Math.max(leastBackground, await fit.unexplainedShare());
    fit.setBackground(Math.max(background, leastBackground));
    if (isBehind) await scaffold?.raise();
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

/**
 * Lets each node found a community on its unexplained edges, which include those that communities give less than
 * `faintRate`. A batch takes every `stride`-th node.
 */
async function giveBirth(fit: Fit, faintRate: number): Promise<void> {
  const { machine, model, nodeCount } = fit, stride = Math.min(TIGHT.birthBatches, nodeCount);
  // In a two-mode graph a node and its neighbours are a bare star.
  if (isTwoMode(model.network)) return;
  const proposals = new SparseRows(machine, nodeCount, nodeCount), { mostFounders, founderStrength } = TIGHT;
  await fit.updateRates();
  for (const first of fit.random.shuffle(ascending(new Int32Array(stride)))) {
    const to = Math.ceil((nodeCount - first) / stride), batch = { to, grain: Math.ceil(to / 32) };
    await proposals.collect(() =>
      machine.parallel(
        "proposeBirths",
        batch,
        model,
        first,
        stride,
        proposals,
        mostFounders,
        founderStrength,
        faintRate,
      )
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
