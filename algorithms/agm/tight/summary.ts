import { lookUp, sumOf } from "../../../core/collections/indices.ts";
import { renumbered } from "../../shared/partition.ts";
import { DIVISIONS, TIGHT } from "../constants.ts";
import { type PartitionSearch, type ScoredPartition, scorePartition } from "../divisions/score.ts";
import type { Fit } from "./fit.ts";

/** What the tight communities show of the graph. */
export interface TightSummary {
  /** Each one's description-length gain, and their sum. */
  gains: Float32Array;
  gain: number;
  homes: ScoredPartition;
  /** The share of the volume that lies in some. */
  covered: number;
  /** Whether they cover the graph, and hang together like a tree or a ring, if at all. */
  areChained: boolean;
  /** Whether one gains much, and at least doubles the edges that chance gives. */
  isConvincing: boolean;
}

export async function summarise(fit: Fit, search: PartitionSearch, gains: Float32Array): Promise<TightSummary> {
  const { network, owned } = fit.model;
  const covered = await coveredShare(fit), sumsOf = sumCommunities(fit);
  const doublesChance = ({ total, volume }: Sums) => total ** 2 >= volume ** 2 / network.volume;
  return {
    gains,
    gain: gains.reduce((sum, gain) => sum + gain, 0),
    homes: await scoreHomes(fit, search),
    covered,
    areChained: covered >= DIVISIONS.chainCovered && fit.communities.count > 1 && await haveFewContacts(fit),
    // Weights that vary at random make communities seem to gain.
    isConvincing: !owned.valued &&
      gains.some((gain, at) => gain >= TIGHT.convincingGain && doublesChance(sumsOf(at))),
  };
}

/** The share of the memberships in communities that gain much, or give their members many of their edges. */
export function firmShare(fit: Fit, gains: Float32Array): number {
  const sumsOf = sumCommunities(fit);
  let firm = 0, all = 0;
  gains.forEach((gain, community) => {
    const { total, squares, volume } = sumsOf(community), size = fit.communities.length(community);
    all += size;
    if (gain >= TIGHT.convincingGain || total ** 2 - squares >= TIGHT.closeKnit * volume) firm += size;
  });
  return firm / Math.max(all, 1);
}

/** A community's Σf, Σf² and Σd. */
type Sums = Record<"total" | "squares" | "volume", number>;

/** Gives the sums of any community, as they are now. */
function sumCommunities({ machine, model, communities }: Fit): (community: number) => Sums {
  const room = machine.doubles(3 * communities.count);
  machine.atOnce("sumMembers", communities.count, model.network, communities, room);
  const sums = room.slice();
  machine.release(room);
  return (at) => ({ total: sums[3 * at], squares: sums[3 * at + 1], volume: sums[3 * at + 2] });
}

/** The share of W that lies on nodes in some community. */
export async function coveredShare(fit: Fit): Promise<number> {
  const { rows } = await fit.memberships(), { degrees, volume } = fit.model.network;
  return 1 - sumOf(lookUp(degrees, rows.emptyRows())) / volume;
}

/** The partition that puts each node in its home, or else alone. */
export async function scoreHomes(fit: Fit, search: PartitionSearch): Promise<ScoredPartition> {
  const homes = await fit.homes(), { count } = fit.communities;
  for (const node of (await fit.memberships()).rows.emptyRows()) homes[node] = count + node;
  const partition = renumbered(homes, count + homes.length);
  fit.machine.release(homes);
  return await scorePartition(search, partition);
}

/** Whether no more pairs of communities touch, by a shared node or by an edge, than there are communities. */
async function haveFewContacts(fit: Fit): Promise<boolean> {
  const { rows } = await fit.memberships(), { owned } = fit.model, { count } = fit.communities;
  const contacts = new Set<number>();
  const touch = (a: number, b: number) => contacts.add(Math.min(a, b) * count + Math.max(a, b));
  for (let node = 0; node < fit.nodeCount && contacts.size <= count; node++) {
    const own = rows.indicesOf(node);
    for (const community of own.subarray(1)) touch(own[0], community);
    for (let at = owned.starts[node]; own.length > 0 && at < owned.ends[node]; at++) {
      const other = owned.indices[at], first = rows.indices[rows.starts[other]];
      if (rows.length(other) === 0 || first === own[0]) continue;
      if (!rows.indicesOf(other).some((community) => own.includes(community))) touch(own[0], first);
    }
  }
  return contacts.size <= count;
}
