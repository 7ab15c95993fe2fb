import { moveNodes, runLeiden } from "../../shared/leiden.ts";
import { modularityOf, type Partition } from "../../shared/partition.ts";
import { ANNEALING, LADDER } from "../constants.ts";
import { climbLadder, type Rung } from "./ladder.ts";
import { polish } from "./polish.ts";
import type { PartitionSearch } from "./score.ts";

/**
 * Looks for groups that are too faint for greedy moves, which get stuck on patterns that chance made. Under noise those
 * melt, while real groups grow. Of the ways to merge what is left, it takes the one of highest gain.
 */
export async function anneal(search: PartitionSearch, resolution: number): Promise<Rung> {
  const { machine, random, network, linkedCount, dispersion } = search, meanDegree = network.volume / linkedCount;
  const temperature = 1 / Math.log1p(ANNEALING.meltingGroups / Math.sqrt(dispersion * meanDegree));
  const temperatures = Array<number>(ANNEALING.hotPasses).fill(temperature);
  let partition: Partition = await runLeiden(machine, network, ANNEALING.finerStart * resolution, random);
  for (let round = 0, before = -Infinity; round < ANNEALING.mostRounds; round++) {
    partition = await moveNodes(machine, network, resolution, random, { start: partition, temperatures });
    if (round > 0) partition = await runLeiden(machine, network, resolution, random, { start: partition });
    const modularity = await modularityOf(machine, network, partition, resolution);
    if (modularity < before + ANNEALING.leastRise) break;
    before = modularity;
  }
  const { rungs } = await climbLadder(search, partition);
  const best = rungs.reduceRight((best, rung) =>
    rung.largest <= LADDER.largestShare && rung.gain > best.gain ? rung : best
  );
  return await polish(search, { ...best, resolution: Math.min(best.resolution, resolution) }, partition);
}
