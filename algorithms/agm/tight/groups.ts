// The groups of a partition, as communities of the tight fit.
import type { Meetings } from "../../../core/wasm/kernels.generated.ts";
import { ABSENT, inSmallChunks } from "../../../core/wasm/machine.ts";
import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { membersOf, type Partition, sumByGroup } from "../../shared/partition.ts";
import { FINE } from "../constants.ts";
import type { Fit } from "./fit.ts";

/** A partition's groups as communities for the edge weight that the fit leaves unexplained, w b / rate. */
interface WeighedGroups {
  /** A row a group, with f_u in proportion to u's unexplained weight inside the group. */
  communities: SparseRows;
  /** Side by side for each group: R, the unexplained weight on its members' edges, and I, the inner part of that. */
  sums: Float64Array;
}

/** `afresh`, they are weighed as if the fit had no communities. */
export async function weighGroups(fit: Fit, partition: Partition, afresh = false): Promise<WeighedGroups> {
  const { machine, nodeCount } = fit, { count } = partition;
  const groups = machine.copy(partition.groups), all = machine.floats(nodeCount), within = machine.floats(nodeCount);
  await fit.updateRates();
  const model = afresh || fit.communities.count === 0 ? { ...fit.model, explained: ABSENT } : fit.model;
  await machine.parallel("sumUnexplained", fit.allNodes, model, groups, all, within);

  const communities = membersOf(machine, { groups, count }, { valued: true }), sums = machine.doubles(2 * count);
  await machine.parallel("weighMembers", inSmallChunks(count), communities, all, within, sums);
  const weighed = { communities, sums: sums.slice() };
  machine.release(groups, all, within, sums);
  return weighed;
}

/** Adds the wanted groups as communities, weighed as `weighGroups` does. */
export async function addGroups(
  fit: Fit,
  partition: Partition,
  isWanted: (group: number) => boolean,
  { afresh = false } = {},
): Promise<void> {
  const { communities: newcomers, sums } = await weighGroups(fit, partition, afresh);
  const { network, backgroundShare } = fit.model, volumes = sumByGroup(network.degrees, partition);
  for (let group = 0; group < partition.count; group++) {
    // The background gives a large group much of its inner weight, and the community need give only the rest.
    const rest = 1 - backgroundShare * volumes[group] ** 2 / network.volume / sums[2 * group + 1];
    if (!isWanted(group)) newcomers.clear(group);
    else if (rest > 0) newcomers.valuesOf(group).forEach((f, at, all) => all[at] = f * Math.sqrt(rest));
  }
  await fit.renew(newcomers);
}

/** How the communities meet the groups of a division. kernels-as/agm/meetings.ts describes the parts. */
export function meetingsOf(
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
