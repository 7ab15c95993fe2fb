import { LEAST_MEMBERS } from "../../core/wasm/kernels.generated.ts";
import { type Partition, volumesOf } from "../shared/partition.ts";
import type { Fit } from "./fit.ts";
import { weighGroups } from "./groups.ts";
import { merge } from "./merges.ts";
import { retire } from "./tight.ts";

/** A community holds a group if it has this share of the group's volume. */
const HELD = 0.8;
/** With a lower Jaccard index, a community and a group are two different things. */
const MATCHING = 0.5;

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

/**
 * Gives the tight fit the large, faint groups of a firm division, which its local steps cannot reach. A community that
 * holds several groups is split into them, and a group that the communities do not fill becomes one if that pays. Returns
 * whether anything was tried.
 */
export async function adoptGroups(fit: Fit, division: Partition): Promise<boolean> {
  const whole = volumesOf(fit.model.network, division), reached = new Float64Array(division.count);
  let isChanged = false;
  forEachMeeting(fit, division, (community, met, volumes) => {
    if (met.filter((group) => volumes[group] > HELD * whole[group]).length > 1) {
      fit.remove(community);
      isChanged = true;
    } else for (const group of met) reached[group] += volumes[group];
  });
  const isWanted = (group: number) => reached[group] < HELD * whole[group];
  if (!isChanged && !whole.some((_, group) => isWanted(group))) return false;
  await fit.renew(LEAST_MEMBERS);
  const { communities: newcomers } = await weighGroups(fit, division);
  for (let group = 0; group < division.count; group++) if (!isWanted(group)) newcomers.clear(group);
  await fit.renew(LEAST_MEMBERS, newcomers);
  await merge(fit);
  await retire(fit);
  return true;
}

/** How many of the fit's communities are not the first to match one of the division's groups, and their share of the volume. */
export function findUnmatched(fit: Fit, division: Partition): { count: number; share: number } {
  const { network } = fit.model, whole = volumesOf(network, division), unmatched = { count: 0, share: 0 };
  const isMatched = new Uint8Array(division.count);
  forEachMeeting(fit, division, (_, met, volumes) => {
    const own = met.reduce((sum, group) => sum + volumes[group], 0);
    const match = met.find((group) => volumes[group] >= MATCHING * (own + whole[group] - volumes[group]));
    if (match !== undefined && !isMatched[match]) {
      isMatched[match] = 1;
      return;
    }
    unmatched.count++;
    unmatched.share += own / network.volume;
  });
  return unmatched;
}
