import { inverse } from "../../core/collections/indices.ts";
import { BACKGROUND, type Model as ModelStruct } from "../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Network, ownEdges, releaseNetwork } from "../shared/network.ts";

/** The graph as the fit holds it; kernels-as/agm/model.ts describes the parts. */
export interface Model extends ModelStruct {
  network: Network;
  owned: SparseRows;
}

/**
 * Turns a network into a model in which no edge is explained yet, and releases it. The model's node i is the network's
 * `order[i]`: with linked nodes close together, most reads hit the cache.
 */
export async function buildModel(machine: Machine, given: Network, order: Int32Array): Promise<Model> {
  const { links: { count, valued }, volume } = given, nodes = { to: count, grain: 2048 };
  const owned = await ownEdges(machine, given.links, inverse(order)), lengths = machine.ints(count);
  const degrees = machine.doubles(count), scales = machine.floats(count), scale = Math.sqrt(BACKGROUND / volume);
  for (let node = 0; node < count; node++) {
    lengths[node] = given.links.length(order[node]);
    scales[node] = scale * (degrees[node] = given.degrees[order[node]]);
  }
  releaseNetwork(machine, given);

  const links = SparseRows.withLengths(machine, lengths, { valued });
  links.ends.set(links.starts);
  machine.release(lengths);
  const edgeIds = machine.room<Int32Array>(Int32Array, links.capacity), explained = machine.floats(owned.capacity);
  const model = { network: { links, degrees, volume }, owned, edgeIds, scales, explained };
  await machine.inOrder("mirrorEdges", nodes, model);
  return model;
}

export function releaseModel(machine: Machine, { network, owned, edgeIds, scales, explained }: Model): void {
  releaseNetwork(machine, network);
  owned.release();
  machine.release(edgeIds, scales, explained);
}
