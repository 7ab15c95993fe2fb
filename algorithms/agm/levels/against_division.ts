import { type Partition, sumByGroup } from "../../shared/partition.ts";
import { DIVISIONS, FINE } from "../constants.ts";
import type { Rung } from "../divisions/ladder.ts";
import { pays } from "../divisions/score.ts";
import type { Fit } from "../tight/fit.ts";
import { weighGroups } from "../tight/groups.ts";
import { merge } from "../tight/merges.ts";
import type { TightSummary } from "../tight/summary.ts";
import { removeUnprofitable } from "../tight/tight.ts";

/** Calls `visit` with each community, and the volume that it has in each group that it meets. */
function forEachMeeting(
  { communities, model: { network: { degrees } } }: Fit,
  { groups, count }: Partition,
  visit: (community: number, met: number[], volumes: Float64Array) => void,
): void {
  const { starts, ends, indices } = communities, volumes = new Float64Array(count);
  for (let community = 0; community < communities.count; community++) {
    const met: number[] = [];
    for (let at = starts[community]; at < ends[community]; at++) {
      const group = groups[indices[at]];
      if (volumes[group] === 0) met.push(group);
      volumes[group] += degrees[indices[at]];
    }
    visit(community, met, volumes);
    for (const group of met) volumes[group] = 0;
  }
}

/** Whether a community, with these volumes in the groups that it meets, holds most of more than one. */
function holdsSeveral(met: number[], volumes: Float64Array, whole: Float64Array): boolean {
  return met.filter((group) => volumes[group] > FINE.held * whole[group]).length > 1;
}

/**
 * Gives the tight fit the large, faint groups of a firm division, which its local steps cannot reach. A community that
 * holds several groups is split into them, and a group that the communities do not fill becomes one if that pays.
 * Returns whether anything was tried.
 */
export async function adoptGroups(fit: Fit, division: Rung | undefined, tight: TightSummary): Promise<boolean> {
  if (!division || !pays(division)) return false;
  if (division.persistence < DIVISIONS.strongPersistence && division.gain <= tight.gain) return false;
  const whole = sumByGroup(fit.model.network.degrees, division), reached = new Float64Array(division.count);
  let isChanged = false;
  forEachMeeting(fit, division, (community, met, volumes) => {
    if (holdsSeveral(met, volumes, whole)) {
      fit.remove(community);
      isChanged = true;
    } else for (const group of met) reached[group] += volumes[group];
  });
  const isWanted = (group: number) => reached[group] < FINE.held * whole[group];
  if (!isChanged && !whole.some((_, group) => isWanted(group))) return false;
  await fit.renew();
  const { communities: newcomers } = await weighGroups(fit, division);
  for (let group = 0; group < division.count; group++) if (!isWanted(group)) newcomers.clear(group);
  await fit.renew(newcomers);
  await merge(fit);
  await removeUnprofitable(fit);
  return true;
}

/**
 * The communities that match no group of the division, or one already matched: their number and share of W. One that
 * only unites groups is nothing new.
 */
export function findUnmatched(fit: Fit, division: Partition): { count: number; share: number } {
  const { network } = fit.model, whole = sumByGroup(network.degrees, division), unmatched = { count: 0, share: 0 };
  const isMatched = new Uint8Array(division.count);
  forEachMeeting(fit, division, (_, met, volumes) => {
    if (holdsSeveral(met, volumes, whole)) return;
    const own = met.reduce((sum, group) => sum + volumes[group], 0);
    const match = met.find((group) => volumes[group] >= FINE.matching * (own + whole[group] - volumes[group]));
    if (match !== undefined && !isMatched[match]) {
      isMatched[match] = 1;
      return;
    }
    unmatched.count++;
    unmatched.share += own / network.volume;
  });
  return unmatched;
}
