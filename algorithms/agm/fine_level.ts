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

export interface Finishing {
  /** The groups from which nodes outside the tight communities get broad ones. Without it they are left out. */
  broad?: Partition;
  /** The most communities. */
  k?: number;
  /** Cores are added only if there are at most so many. */
  mostCores?: number;
}

/** Makes a level of the tight communities, which `worths` prices. `covered` is their share of the volume. */
export async function finishFineLevel(
  { fit, order }: Start,
  worths: Float32Array,
  { broad, k = Infinity, mostCores = Infinity }: Finishing,
): Promise<FoundLevel & { covered: number }> {
  const firmness = convincingShare(fit, worths);
  if (broad) await addBroadCommunities(fit, broad);
  const tightCount = fit.communities.count > k ? await keepBest(fit, k, worths) : worths.length;
  const covered = await coveredShare(fit);
  if (broad) await attachLooseNodes(fit);
  await addPeers(fit);
  const { count } = fit.communities;
  if (count < k) await addCores(fit, tightCount, k - count, mostCores);
  const kinds = Array.from(
    { length: fit.communities.count },
    (_, at) => at >= tightCount && at < count ? "broad" as const : "tight" as const,
  );
  return { main: false, fine: true, firmness, covered, kinds, ...copyCommunities(fit.communities, order) };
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
