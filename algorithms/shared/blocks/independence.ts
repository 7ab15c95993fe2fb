import { lastPlaceOf } from "../../../core/collections/indices.ts";
import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";

const LINKS_SAMPLED = 2000;

/**
 * The share of the links that say something new. One whose ends have c neighbours in common counts 1 / (1 + c / 2), so
 * a clique, such as the authors of one paper make, counts as a tree on its nodes would.
 */
export function linkIndependence(links: SparseRows): number {
  const { count, ends, indices, capacity } = links, step = Math.ceil(capacity / LINKS_SAMPLED);
  let sum = 1, sampled = 1;
  for (let node = 0, at = 0; node < count; node++) {
    for (; at < ends[node]; at += step, sampled++) {
      const [fewer, more] = [links.indicesOf(node), links.indicesOf(indices[at])].sort((a, b) => a.length - b.length);
      const common = fewer.filter((other) => more[lastPlaceOf(more, more.length, other)] === other).length;
      sum += 1 / (1 + common / 2);
    }
  }
  return sum / sampled;
}
