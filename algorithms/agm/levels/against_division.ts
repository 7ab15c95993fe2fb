import { indicesWhere } from "../../../core/collections/indices.ts";
import { HOLDS_SEVERAL, type Meetings } from "../../../core/wasm/kernels.generated.ts";
import { type Partition, sumByGroup } from "../../shared/partition.ts";
import { DIVISIONS, FINE } from "../constants.ts";
import type { Rung } from "../divisions/ladder.ts";
import { pays } from "../divisions/score.ts";
import type { Fit } from "../tight/fit.ts";
import { weighGroups } from "../tight/groups.ts";
import { merge } from "../tight/merges.ts";
import type { TightSummary } from "../tight/summary.ts";
import { removeUnprofitable } from "../tight/tight.ts";

/** How the communities meet the groups of a division. kernels-as/agm/meetings.ts describes the parts. */
function meetingsOf(
  { machine, communities, model: { network: { degrees } } }: Fit,
  division: Partition,
): Promise<Pick<Meetings, "whole" | "reached" | "matches" | "volumes">> {
  return machine.temporarily(async () => {
    const { count } = communities, whole = sumByGroup(degrees, division), groupCount = division.count;
    const reached = machine.doubles(groupCount), matches = machine.ints(count), volumes = machine.doubles(count);
    const given = { ...FINE, degrees, groups: machine.copy(division.groups), groupCount, whole: machine.copy(whole) };
    const meetings = { ...given, reached, matches, volumes };
    await machine.inOrder("meetGroups", { to: count, grain: 4096 }, communities, meetings);
    return { whole, reached: reached.slice(), matches: matches.slice(), volumes: volumes.slice() };
  });
}

/**
 * Gives the tight fit the large, faint groups of a firm division, which its local steps cannot reach. A community that
 * holds several groups is split into them, and a group that the communities do not fill becomes one if that pays.
 * Returns the communities' gains.
 */
export async function adoptGroups(fit: Fit, division: Rung | undefined, tight: TightSummary): Promise<Float32Array> {
  if (!division || !pays(division)) return tight.gains;
  if (division.persistence < DIVISIONS.strongPersistence && division.gain <= tight.gain) return tight.gains;
  const { whole, reached, matches } = await meetingsOf(fit, division);
  const holders = indicesWhere(matches.length, (community) => matches[community] === HOLDS_SEVERAL);
  const isWanted = (group: number) => reached[group] < FINE.held * whole[group];
  if (holders.length === 0 && !whole.some((_, group) => isWanted(group))) return tight.gains;
  for (const community of holders) fit.remove(community);
  await fit.renew();
  const { communities: newcomers, sums } = await weighGroups(fit, division), { network, backgroundShare } = fit.model;
  for (let group = 0; group < division.count; group++) {
    // The background gives a large group much of its inner weight, and the community need give only the rest.
    const rest = 1 - backgroundShare * whole[group] ** 2 / network.volume / sums[2 * group + 1];
    if (!isWanted(group)) newcomers.clear(group);
    else if (rest > 0) newcomers.valuesOf(group).forEach((f, at, all) => all[at] = f * Math.sqrt(rest));
  }
  await fit.renew(newcomers);
  await merge(fit);
  return await removeUnprofitable(fit);
}

/**
 * The communities that match no group of the division, or one already matched: their number and share of W. One that
 * only unites groups is nothing new.
 */
export async function findUnmatched(fit: Fit, division: Partition): Promise<{ count: number; share: number }> {
  const { matches, volumes } = await meetingsOf(fit, division), isMatched = new Uint8Array(division.count);
  let count = 0, volume = 0;
  for (let community = 0; community < matches.length; community++) {
    const match = matches[community];
    if (match >= 0 && !isMatched[match]) isMatched[match] = 1;
    else if (match !== HOLDS_SEVERAL) {
      count++;
      volume += volumes[community];
    }
  }
  return { count, share: volume / fit.model.network.volume };
}
