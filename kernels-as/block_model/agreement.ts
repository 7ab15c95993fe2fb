import { Dense, partStart } from "../dense";
import { Scratch } from "../scratch";
import { SparseRows, valueAt } from "../sparse_rows";
import { Floats } from "../vector";

/**
 * Adds to each of these rows of `sums` its part of Σ s_u s_v A_uv X_uj X_vj over linked pairs, for each attribute j.
 * The links are undirected, with ascending rows. Only each `step`th is read, and counts `step` times.
 */
export function sumAgreements(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, scales: Floats, x: SparseRows, step: i32, sums: Dense,
): void {
  const own = scratch.marks<f32>(sums.columns), attributes = x.indices, values = x.values;
  for (let part = lo; part < hi; part++) {
    const sum = sums.row(part), last = partStart(part + 1, sums.rows, links.count);
    for (let node = partStart(part, sums.rows, links.count); node < last; node++) {
      const start = x.starts[node], end = x.ends[node];
      for (let at = start; at < end; at++) own[attributes[at]] = scales[node] * valueAt(values, at);
      for (let link = links.starts[node] + node % step; link < links.ends[node]; link += step) {
        if (links.indices[link] >= node) break;
        const other = links.indices[link], weight = <f32>step * scales[other] * valueAt(links.values, link);
        for (let at = x.starts[other], stop = x.ends[other]; at < stop; at++) {
          const attribute = attributes[at];
          sum[attribute] += weight * own[attribute] * valueAt(values, at);
        }
      }
      for (let at = start; at < end; at++) own[attributes[at]] = 0;
    }
  }
}
