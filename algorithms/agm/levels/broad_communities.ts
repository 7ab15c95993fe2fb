import { indicesWhere, sumOf } from "../../../core/collections/indices.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import type { Partition } from "../../shared/partition.ts";
import { FINE } from "../constants.ts";
import type { Fit } from "../tight/fit.ts";
import { weighGroups } from "../tight/groups.ts";

/** Without it, a group that is the whole graph could pass for closed. */
const ROUNDING = 1e-6;

/**
 * What the fine level keeps of a group that belongs to a coarser level. With "nothing", the loose nodes are added all
 * the same, and `draftFineLevel` removes them after attaching the others.
 */
export type Kept = "whole" | "loose nodes" | "nothing";

/**
 * Appends each group that the tight communities do not account for: one that is mostly loose nodes, or has a loose node
 * and keeps its unexplained weight to itself, I/R > (1 + R/ΣR) / 2. Groups that are not kept whole stand last, with
 * their loose nodes alone. Returns how many of those there are.
 */
export async function addBroadCommunities(fit: Fit, partition: Partition, kept: Kept): Promise<number> {
  const { rows } = await fit.memberships(), looseNodes = rows.emptyRows();
  if (looseNodes.length === 0) return 0;
  const { communities, sums } = await weighGroups(fit, partition);
  const { count, groups } = partition, total = sumOf(sums.filter((_, at) => at % 2 === 0));
  const loose = new Int32Array(count), held = new Int32Array(count), { starts, indices } = fit.communities;
  for (const node of looseNodes) loose[groups[node]]++;
  for (let tight = 0; tight < fit.communities.count; tight++) held[groups[indices[starts[tight]]]]++;
  const isCoarser = (group: number) =>
    kept !== "whole" && held[group] > (communities.length(group) > FINE.largeGroup ? 0 : FINE.mostHeld);
  const isMostlyLoose = (group: number) => 2 * loose[group] > communities.length(group);
  const isClosed = (group: number) =>
    loose[group] > 0 && sums[2 * group + 1] / sums[2 * group] > (1 + sums[2 * group] / total) / 2 + ROUNDING;
  const isRepeat = (group: number) => held[group] === 1 && loose[group] < FINE.leastLoose * communities.length(group);
  const isWhole = (group: number) =>
    communities.length(group) > 1 && (isMostlyLoose(group) || (isClosed(group) && !isRepeat(group)));
  const isRemainder = (group: number) => isMostlyLoose(group) || (kept === "nothing" && isClosed(group));
  const whole = indicesWhere(count, (group) => !isCoarser(group) && isWhole(group));
  const remainders = indicesWhere(count, (group) => isCoarser(group) && isRemainder(group));
  for (const group of remainders) communities.keepWhere(group, (node) => rows.length(node) === 0);
  await fit.append(await SparseRows.stack(fit.machine, [communities, whole], [communities, remainders]), 1);
  communities.release();
  return remainders.length;
}
