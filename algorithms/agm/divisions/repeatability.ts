import type { Random } from "../../../core/collections/random.ts";
import { runLeiden } from "../../shared/leiden.ts";
import { releaseNetwork } from "../../shared/network.ts";
import { aggregate, projected } from "../../shared/partition.ts";
import { SEEDS } from "../constants.ts";
import type { Ladder, Rung } from "./ladder.ts";
import { likeness } from "./likeness.ts";
import type { PartitionSearch } from "./score.ts";

/**
 * Whether another seed is likely to give another main division: a quite different one is nearly as clear, or it does
 * not persist and a second run at its resolution does not repeat it.
 */
export async function dependsOnSeed(
  search: PartitionSearch,
  { base }: Ladder,
  main: Rung,
  random: Random,
): Promise<boolean> {
  if (main.hasRival) return true;
  if (main.persistence >= SEEDS.repeated) return false;
  // Annealing has run twice already.
  if (main.plateau === Infinity) return true;
  const { machine, network } = search, groups = await aggregate(machine, network, base);
  const again = projected(await runLeiden(machine, groups, main.resolution, random), base);
  releaseNetwork(machine, groups);
  return await likeness(search, main, again) < SEEDS.repeated;
}
