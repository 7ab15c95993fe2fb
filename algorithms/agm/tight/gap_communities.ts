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
  const measures = machine.doubles(5 * suspects.length);
  await machine.parallel("measureSurroundings", inSmallChunks(suspects.length), model, communities, suspects, measures);
  const gaps = suspects.filter((community, at) => {
    const [inner, outer, strong, cohesion, chance] = measures.subarray(5 * at);
    const size = communities.length(community), pairs = size * (size - 1);
    const isCohesive = cohesion - chance > GAPS.leastExcess && cohesion > GAPS.leastShare * inner / pairs;
    return inner < outer && strong < pairs && isCohesive;
  });
  machine.release(homes, suspects, measures);
  return gaps;
}
