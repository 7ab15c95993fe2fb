import { indicesWhere, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { FoundLevel } from "../../../core/result/cover.ts";
import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { copyCommunities } from "../../shared/affiliations.ts";
import type { Partition } from "../../shared/partition.ts";
import type { Fit } from "../tight/fit.ts";
import { coveredShare, firmShare } from "../tight/summary.ts";
import { attachLooseNodes } from "../tight/sweep.ts";
import { addBroadCommunities, type Kept } from "./broad_communities.ts";
import { addEmbeddedCliques } from "./embedded_cliques.ts";

/** How the nodes outside the tight communities are treated. */
interface Covering {
  /** The groups from which they get broad communities. Without it they are left out. */
  broad?: Partition;
  /** What is kept of those that belong to a coarser level. By default their loose nodes. */
  kept?: Kept;
  /** The most communities. */
  k?: number;
}

/** A fine level whose communities are settled, but for boundary nodes and embedded cliques. */
interface Draft {
  firmness: number;
  /** The tight communities stand first. */
  tightCount: number;
  /** The share of the volume that lay in some community before loose nodes were attached. */
  covered: number;
  k: number;
}

/** Gives communities to the nodes outside the tight ones, which have these `gains`, and keeps the best k. */
export async function draftFineLevel(
  fit: Fit,
  gains: Float32Array,
  { broad, kept = "loose nodes", k = Infinity }: Covering,
): Promise<Draft> {
  const firmness = firmShare(fit, gains), remainders = broad ? await addBroadCommunities(fit, broad, kept) : 0;
  const tightCount = fit.communities.count > k ? await keepBest(fit, k, gains) : gains.length;
  const covered = await coveredShare(fit);
  if (broad) await attachLooseNodes(fit);
  if (kept === "nothing" && remainders > 0) {
    // Until here they kept their nodes from being attached to tight communities far away.
    for (let at = 1; at <= remainders; at++) fit.remove(fit.communities.count - at);
    await fit.renew(undefined, 1);
  }
  return { firmness, tightCount, covered, k };
}

/**
 * Adds the boundary nodes, and the embedded cliques unless there are more than `mostCliques`. The entries of a full
 * table depend on each other, so a clique there is no surprise.
 */
export async function finishFineLevel(
  { fit, isTable }: { fit: Fit; isTable: boolean },
  draft: Draft,
  mostCliques = Infinity,
): Promise<FoundLevel> {
  await addBoundaryNodes(fit);
  const { firmness, tightCount, k } = draft, { count } = fit.communities;
  if (count < k && !isTable) await addEmbeddedCliques(fit, tightCount, k - count, mostCliques);
  const kinds = Array(fit.communities.count).fill("tight").fill("broad", tightCount, count);
  return { main: false, fine: true, firmness, kinds, ...copyCommunities(fit.communities, fit.model.order) };
}

/** Adds to each community the outsiders that are as well linked to it as its members, such as one in two cliques. */
export async function addBoundaryNodes(fit: Fit): Promise<void> {
  const { machine, model: { network }, communities } = fit, items = inSmallChunks(communities.count);
  const widened = new SparseRows(machine, communities.count, Math.ceil(1.25 * communities.capacity));
  await widened.collect(() => machine.parallel("addBoundaryNodes", items, network, communities, widened));
  fit.replace(widened);
}

/**
 * Keeps the first k of: broad communities of 3 or more by size, tight ones by gain / z, pairs. The tight ones, which
 * have these `gains`, stand first before and after. Returns how many of them are kept.
 */
async function keepBest(fit: Fit, k: number, gains: Float32Array): Promise<number> {
  const { communities } = fit, tightCount = gains.length, size = (community: number) => communities.length(community);
  const those = (test: (community: number) => boolean) => indicesWhere(communities.count, test);
  const kept = Int32Array.from([
    ...sortByDescendingScore(those((community) => community >= tightCount && size(community) > 2), size),
    ...sortByDescendingScore(those((community) => community < tightCount), (tight) => gains[tight] / size(tight)),
    ...those((community) => size(community) === 2),
  ].slice(0, k)).sort();
  fit.replace(await SparseRows.stack(fit.machine, [communities, kept]));
  return kept.filter((community) => community < tightCount).length;
}
