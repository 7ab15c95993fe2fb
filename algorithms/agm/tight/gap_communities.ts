import { indicesWhere } from "../../../core/collections/indices.ts";
import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { GAPS } from "../constants.ts";
import type { Fit } from "./fit.ts";

/**
 * Where a dense region thins out gradually, the model patches the gaps between its groups with further communities.
 * Such a one is home to at most half its members, holds under half their weight, is no clique, and has cohesive
 * surroundings. Cohesion is the mean weight from an outside neighbour of one member to each other member.
 */
export async function findGapCommunities(fit: Fit): Promise<Int32Array> {
  const { machine, model, communities } = fit, homes = await fit.homes(), atHome = new Int32Array(communities.count);
  for (let node = 0; node < homes.length; node++) if (homes[node] >= 0) atHome[homes[node]]++;
  const suspects = machine.copy(indicesWhere(communities.count, (at) => 2 * atHome[at] <= communities.length(at)));
  const verdicts = machine.room(Uint8Array, suspects.length), items = inSmallChunks(suspects.length);
  await machine.parallel("findGaps", items, model, communities, suspects, GAPS.leastExcess, GAPS.leastShare, verdicts);
  const gaps = suspects.filter((_, at) => verdicts[at] === 1);
  machine.release(homes, suspects, verdicts);
  return gaps;
}
