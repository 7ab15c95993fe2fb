import { moveNodes } from "../../shared/leiden.ts";
import { releaseNetwork } from "../../shared/network.ts";
import { aggregate, type Partition, projected, renumbered, sumByGroup } from "../../shared/partition.ts";
import { FRAGMENTS } from "../constants.ts";
import type { Rung } from "./ladder.ts";
import { type PartitionSearch, scorePartition } from "./score.ts";

/**
 * Lets single nodes move, which they could not while they were part of the base's groups, and clears away fragments.
 */
export async function polish(search: PartitionSearch, rung: Rung, base: Partition): Promise<Rung> {
  const start = projected(rung, base);
  const moved = await moveNodes(search.machine, search.network, rung.resolution, search.random, { start });
  return { ...rung, ...await scorePartition(search, await joinFragments(search, moved)) };
}

/**
 * Joins each group that is small and sparse, or has only one of two kinds of node, to the other group that it has most
 * weight to. Whole components stay.
 */
async function joinFragments(search: PartitionSearch, partition: Partition): Promise<Partition> {
  const { machine, linkedCount, dispersion } = search, sizes = sumByGroup(search.sizes, partition);
  const network = await aggregate(machine, search.network, partition), { links, degrees, leans, volume } = network;
  const typical = degrees.reduce((sum, own) => sum + own * own / volume, 0);
  const outer = links.sumRows(new Float32Array(links.count));
  const isFragment = Array.from(degrees, (own, group) => {
    const gain = (own - outer[group]) / (2 * dispersion) * Math.log(volume / own);
    return sizes[group] === 1 || Math.abs(leans[group]) === own ||
      own < FRAGMENTS.share * typical && gain < FRAGMENTS.gain * sizes[group] * Math.log(linkedCount / sizes[group]);
  });
  const hosts = new Int32Array(links.count).map((_, group) => {
    let host = group, most = 0;
    for (let at = links.starts[group]; isFragment[group] && at < links.ends[group]; at++) {
      if (isFragment[links.indices[at]] || links.values[at] <= most) continue;
      host = links.indices[at];
      most = links.values[at];
    }
    return host;
  });
  releaseNetwork(machine, network);
  return projected(renumbered(hosts), partition);
}
