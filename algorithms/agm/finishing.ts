import { indicesWhere, sortByDescendingScore } from "../../core/collections/indices.ts";
import { CORES_EACH } from "../../core/wasm/kernels.generated.ts";
import { inSmallChunks } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { Fit } from "./fit.ts";
import { weighGroups } from "./groups.ts";
import type { Partition } from "../shared/partition.ts";

/** Without it, a group that is the whole graph could pass for closed. */
const ROUNDING = 1e-6;
/** A group that holds more tight communities than this belongs to a coarser level. */
const MOST_HELD = 2;
/** So does one of more nodes than this that holds any. */
const LARGE_GROUP = 200;

/** What the fine level keeps of a group that belongs to a coarser level. */
export type Kept = "whole" | "loose nodes" | "nothing";

/**
 * Appends each group that the tight communities do not account for: one that is mostly loose nodes, or has a loose node
 * and keeps its unexplained weight to itself, I/R > (1 + R/ΣR) / 2. Groups that are not kept whole stand last, with
 * their loose nodes alone. Returns how many of those there are.
 */
export async function addBroadCommunities(fit: Fit, partition: Partition, kept: Kept): Promise<number> {
  const { communities, unexplained, inner } = await weighGroups(fit, partition), { rows } = await fit.memberships();
  const { count, groups } = partition, total = unexplained.reduce((sum, weight) => sum + weight);
  const loose = new Int32Array(count), held = new Int32Array(count), { starts, indices } = fit.communities;
  for (let node = 0; node < fit.nodeCount; node++) if (rows.length(node) === 0) loose[groups[node]]++;
  for (let tight = 0; tight < fit.communities.count; tight++) held[groups[indices[starts[tight]]]]++;
  const isCoarser = (group: number) =>
    kept !== "whole" && held[group] > (communities.length(group) > LARGE_GROUP ? 0 : MOST_HELD);
  const isMostlyLoose = (group: number) => 2 * loose[group] > communities.length(group);
  const isClosed = (group: number) =>
    loose[group] > 0 && inner[group] / unexplained[group] > (1 + unexplained[group] / total) / 2 + ROUNDING;
  const whole = indicesWhere(
    count,
    (group) => !isCoarser(group) && communities.length(group) > 1 && (isMostlyLoose(group) || isClosed(group)),
  );
  const remainders = indicesWhere(
    count,
    (group) => isCoarser(group) && (isMostlyLoose(group) || (kept === "nothing" && isClosed(group))),
  );
  for (const group of remainders) communities.keepWhere(group, (node) => rows.length(node) === 0);
  await fit.append(1, await SparseRows.stack(fit.machine, [communities, whole], [communities, remainders]));
  communities.release();
  return remainders.length;
}

/**
 * Keeps the first k of: broad communities of 3 or more by size, tight ones by worth / z, pairs. The tight ones, which
 * `worths` prices, stand first before and after. Returns how many of them are kept.
 */
export async function keepBest(fit: Fit, k: number, worths: Float32Array): Promise<number> {
  const { communities } = fit, tightCount = worths.length, size = (community: number) => communities.length(community);
  const those = (test: (community: number) => boolean) => indicesWhere(communities.count, test);
  const kept = Int32Array.from([
    ...sortByDescendingScore(those((community) => community >= tightCount && size(community) > 2), size),
    ...sortByDescendingScore(those((community) => community < tightCount), (tight) => worths[tight] / size(tight)),
    ...those((community) => size(community) === 2),
  ].slice(0, k)).sort();
  fit.replace(await SparseRows.stack(fit.machine, [communities, kept]));
  return kept.filter((community) => community < tightCount).length;
}

/** The share of W that lies on nodes in some community. */
export async function coveredShare(fit: Fit): Promise<number> {
  const { rows } = await fit.memberships(), { degrees, volume } = fit.model.network;
  return degrees.reduce((sum, degree, node) => rows.length(node) > 0 ? sum + degree : sum, 0) / volume;
}

/**
 * Adds to each community the outsiders that are as well linked to it as its members, such as one that two cliques
 * share.
 */
export async function addPeers(fit: Fit): Promise<void> {
  const { machine, communities } = fit, { count } = communities;
  const widened = new SparseRows(machine, count, Math.ceil(1.25 * communities.capacity));
  await widened.collect(() =>
    machine.parallel("addPeers", inSmallChunks(count), fit.model.network, communities, widened)
  );
  fit.replace(widened);
}

/**
 * Appends the cliques that stand out in the first `tightCount` communities: the largest, as far as there is `room`, and
 * none if there are more than `most`.
 */
export async function addCores(fit: Fit, tightCount: number, room: number, most = Infinity): Promise<void> {
  const { machine, model, communities } = fit, cores = new SparseRows(machine, CORES_EACH * tightCount, 8 * tightCount);
  await cores.collect(() => machine.parallel("findCores", inSmallChunks(tightCount), model, communities, cores));
  const largestFirst = sortByDescendingScore(cores.rowsOfAtLeast(1), (core) => cores.length(core));
  for (const core of largestFirst.subarray(largestFirst.length > most ? 0 : room)) cores.clear(core);
  await fit.append(1, cores);
}
