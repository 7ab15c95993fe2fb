import { indicesWhere } from "../../../core/collections/indices.ts";
import { HOLDS_SEVERAL } from "../../../core/wasm/kernels.generated.ts";
import type { Partition } from "../../shared/partition.ts";
import { DIVISIONS, FINE } from "../constants.ts";
import type { Rung } from "../divisions/ladder.ts";
import { pays } from "../divisions/score.ts";
import type { Fit } from "../tight/fit.ts";
import { addGroups, meetingsOf } from "../tight/groups.ts";
import { merge } from "../tight/merges.ts";
import type { TightSummary } from "../tight/summary.ts";
import { removeUnprofitable } from "../tight/tight.ts";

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
  await addGroups(fit, division, isWanted);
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
