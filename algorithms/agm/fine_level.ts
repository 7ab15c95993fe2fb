import type { FoundLevel } from "../../core/result/cover.ts";
import { copyCommunities } from "../shared/affiliations.ts";
import type { Partition } from "../shared/partition.ts";
import { addBroadCommunities, addCores, addPeers, coveredShare, keepBest, type Kept } from "./finishing.ts";
import type { Fit } from "./fit.ts";
import type { Start } from "./start.ts";
import { CONVINCING_WORTH } from "./structure.ts";
import { attachLooseNodes } from "./sweep.ts";

/** A small community cannot be worth much. It counts as firm if it explains this share of its members' edges. */
const CLOSE_KNIT = 0.4;

/** How the nodes outside the tight communities are treated. */
export interface Covering {
  /** The groups from which they get broad communities. Without it they are left out. */
  broad?: Partition;
  /** What is kept of those that belong to a coarser level. By default their loose nodes. */
  kept?: Kept;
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
  { broad, kept = "loose nodes", k = Infinity }: Covering,
): Promise<Draft> {
  const firmness = firmShare(fit, worths), remainders = broad ? await addBroadCommunities(fit, broad, kept) : 0;
  const tightCount = fit.communities.count > k ? await keepBest(fit, k, worths) : worths.length;
  const covered = await coveredShare(fit);
  if (broad) await attachLooseNodes(fit);
  if (kept === "nothing" && remainders > 0) {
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

/** The share of the memberships that lie in communities which are convincing, or give their members many of their edges. */
function firmShare({ communities, model: { network: { degrees } } }: Fit, worths: Float32Array): number {
  const { starts, ends, indices, values } = communities;
  let firm = 0, all = 0;
  worths.forEach((worth, community) => {
    let total = 0, squares = 0, volume = 0;
    for (let at = starts[community]; at < ends[community]; at++) {
      total += values[at];
      squares += values[at] ** 2;
      volume += degrees[indices[at]];
    }
    all += communities.length(community);
    if (worth >= CONVINCING_WORTH || total ** 2 - squares >= CLOSE_KNIT * volume) firm += communities.length(community);
  });
  return firm / Math.max(all, 1);
}
