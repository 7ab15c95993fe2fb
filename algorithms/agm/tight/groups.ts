import { groupByKey } from "../../../core/collections/indices.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import type { Partition } from "../../shared/partition.ts";
import type { Fit } from "./fit.ts";

/** A partition's groups as communities for the edge weight that the fit leaves unexplained, w b / rate. */
interface WeighedGroups {
  /** A row a group, with f_u = a_u / √Σa, where a_u is u's unexplained weight inside the group. */
  communities: SparseRows;
  /** R: the unexplained weight on each group's members' edges, inner ones twice. */
  unexplained: Float64Array;
  /** I: the inner part of R. */
  inner: Float64Array;
}

export async function weighGroups(fit: Fit, partition: Partition): Promise<WeighedGroups> {
  const { machine, nodeCount } = fit, { count } = partition;
  const groups = machine.copy(partition.groups), all = machine.floats(nodeCount), within = machine.floats(nodeCount);
  await fit.updateRates();
  await machine.parallel("sumUnexplained", fit.allNodes, fit.model, groups, all, within);

  const unexplained = new Float64Array(count), inner = new Float64Array(count);
  for (let node = 0; node < nodeCount; node++) {
    unexplained[groups[node]] += all[node];
    const weight = within[node] + 1e-9; // So that every strength is positive.
    within[node] = weight;
    inner[groups[node]] += weight;
  }
  const { offsets, order } = groupByKey(groups, count), strengths = new Float32Array(nodeCount);
  for (let at = 0; at < nodeCount; at++) strengths[at] = within[order[at]] / Math.sqrt(inner[groups[order[at]]]);
  machine.release(groups, all, within);
  return { communities: SparseRows.fromOffsets(machine, offsets, order, strengths), unexplained, inner };
}
