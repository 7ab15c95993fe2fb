import { indicesWhere, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { HubRows } from "../../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";

/** A hub has more neighbours than this, and than this share of all nodes. Shorter lists are soon searched. */
const LEAST = { degree: 16, share: 1 / 1024 };

/** For the greatest hubs, a row with a bit for every node. The rows take no more room than the lists of neighbours. */
export function hubRows(machine: Machine, links: SparseRows): HubRows {
  const { count } = links, words = Math.ceil(count / 32);
  const least = Math.max(LEAST.degree, LEAST.share * count), degree = (node: number) => links.length(node);
  const hubs = sortByDescendingScore(indicesWhere(count, (node) => degree(node) > least), degree)
    .subarray(0, Math.floor(links.capacity / words));
  const starts = machine.room(Int32Array, count).fill(-1), bits = machine.ints(words * hubs.length);
  hubs.forEach((hub, row) => {
    const start = row * words, neighbours = links.indicesOf(hub);
    starts[hub] = start;
    for (let at = 0; at < neighbours.length; at++) bits[start + (neighbours[at] >> 5)] |= 1 << neighbours[at];
  });
  return { starts, bits };
}
