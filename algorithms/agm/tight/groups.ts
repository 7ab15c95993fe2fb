import { ABSENT, inSmallChunks } from "../../../core/wasm/machine.ts";
import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { membersOf, type Partition } from "../../shared/partition.ts";
import type { Fit } from "./fit.ts";

/** A partition's groups as communities for the edge weight that the fit leaves unexplained, w b / rate. */
interface WeighedGroups {
  /** A row a group, with f_u in proportion to u's unexplained weight inside the group. */
  communities: SparseRows;
  /** Side by side for each group: R, the unexplained weight on its members' edges, and I, the inner part of that. */
  sums: Float64Array;
}

export async function weighGroups(fit: Fit, partition: Partition): Promise<WeighedGroups> {
  const { machine, nodeCount } = fit, { count } = partition;
  const groups = machine.copy(partition.groups), all = machine.floats(nodeCount), within = machine.floats(nodeCount);
  await fit.updateRates();
  const model = fit.communities.count > 0 ? fit.model : { ...fit.model, explained: ABSENT };
  await machine.parallel("sumUnexplained", fit.allNodes, model, groups, all, within);

  const communities = membersOf(machine, { groups, count }, { valued: true }), sums = machine.doubles(2 * count);
  await machine.parallel("weighMembers", inSmallChunks(count), communities, all, within, sums);
  const weighed = { communities, sums: sums.slice() };
  machine.release(groups, all, within, sums);
  return weighed;
}
