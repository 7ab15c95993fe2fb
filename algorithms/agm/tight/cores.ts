import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { TIGHT } from "../constants.ts";
import type { Fit } from "./fit.ts";

/** Drops a community's weak members together if that pays. A sweep cannot, where they hold each other in. */
export async function cutToCores(fit: Fit): Promise<void> {
  const { machine, model, communities } = fit, items = inSmallChunks(communities.count);
  const kept = new SparseRows(machine, communities.count, communities.capacity);
  await fit.updateRates();
  await machine.parallel("cutToCores", items, model, communities, TIGHT.coreShare, kept);
  fit.replace(kept);
  await fit.renew();
}
