import type { FoundLevel } from "../../core/cover.ts";
import { copyCommunities } from "../affiliations.ts";
import { type Partition, renumbered } from "../shared/partition.ts";
import type { TightEvidence } from "./divisions/divisions.ts";
import { type Evidence, type Scale, weighEvidence } from "./divisions/evidence.ts";
import { addBroadCommunities, addCores, addPeers, coveredShare, keepBest } from "./finishing.ts";
import type { Fit } from "./fit.ts";
import type { Start } from "./start.ts";
import { CONVINCING_WORTH } from "./structure.ts";
import { attachLooseNodes } from "./sweep.ts";

/** How the nodes outside the tight communities are treated. */
export interface Covering {
  /** The groups from which they get broad communities. Without it they are left out. */
  broad?: Partition;
  /** Leaves out the loose nodes of large groups, which a coarser level has. */
  mayLeaveOut?: boolean;
  /** The most communities. */
  k?: number;
}

/** A fine level whose communities are settled, but for their last members and the cliques within them. */
export interface Draft {
  firmness: number;
  /** The tight communities stand first. */
  tightCount: number;
  /** The share of the volume that lay in some community before loose nodes were attached. */
  covered: number;
  k: number;
}

/** Gives communities to the nodes outside the tight ones, which `worths` prices, and keeps the best k. */
export async function draftFineLevel(
  fit: Fit,
  worths: Float32Array,
  { broad, mayLeaveOut, k = Infinity }: Covering,
): Promise<Draft> {
  const firmness = convincingShare(fit, worths), remainders = broad ? await addBroadCommunities(fit, broad) : 0;
  const tightCount = fit.communities.count > k ? await keepBest(fit, k, worths) : worths.length;
  const covered = await coveredShare(fit);
  if (broad) await attachLooseNodes(fit);
  if (mayLeaveOut && remainders > 0) {
    // Until here they kept their nodes from being attached to tight communities far away.
    for (let at = 1; at <= remainders; at++) fit.remove(fit.communities.count - at);
    await fit.renew(1);
  }
  return { firmness, tightCount, covered, k };
}

/** Adds the last members, and the cliques that stand out if there are at most `mostCores`. */
export async function finishFineLevel(
  { fit, order }: Start,
  { firmness, tightCount, k }: Draft,
  mostCores = Infinity,
): Promise<FoundLevel> {
  await addPeers(fit);
  const { count } = fit.communities;
  if (count < k) await addCores(fit, tightCount, k - count, mostCores);
  const kinds = Array.from(
    { length: fit.communities.count },
    (_, at) => at >= tightCount && at < count ? "broad" as const : "tight" as const,
  );
  return { main: false, fine: true, firmness, kinds, ...copyCommunities(fit.communities, order) };
}

export async function weighTightCommunities(fit: Fit, worths: Float32Array, nodes: Scale): Promise<TightEvidence> {
  const worth = worths.reduce((sum, own) => sum + own, 0);
  return { homes: await weighHomes(fit, nodes), covered: await coveredShare(fit), worth };
}

/** The evidence for the partition that puts each node in its strongest community, or else alone. */
export async function weighHomes(fit: Fit, nodes: Scale): Promise<Evidence> {
  const homes = await fit.homes(), { count } = fit.communities;
  for (let node = 0; node < homes.length; node++) if (homes[node] < 0) homes[node] = count + node;
  const partition = renumbered(homes, count + homes.length);
  fit.machine.release(homes);
  return await weighEvidence(fit.machine, nodes, partition);
}

/** The share of the memberships that lie in convincing communities. */
function convincingShare({ communities }: Fit, worths: Float32Array): number {
  let convincing = 0, all = 0;
  worths.forEach((worth, community) => {
    all += communities.length(community);
    if (worth >= CONVINCING_WORTH) convincing += communities.length(community);
  });
  return convincing / Math.max(all, 1);
}
