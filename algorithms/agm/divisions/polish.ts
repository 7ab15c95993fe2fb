import type { Random } from "../../../core/collections/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { releaseNetwork } from "../../shared/network.ts";
import { moveNodes } from "../../shared/leiden.ts";
import { aggregate, type Partition, projected, renumbered, volumesOf } from "../../shared/partition.ts";
import { type Evidence, type Scale, weighEvidence } from "./evidence.ts";

/** A crumb has less than this share of the volume of the group that a typical edge ends in. */
const CRUMB_SHARE = 0.03;
/** And its edges gain less than this many times what it takes to name its members. */
const CRUMB_GAIN = 3;

/** Lets single nodes move, which they could not while they were part of a base's groups, and clears away crumbs. */
export async function polish(
  machine: Machine,
  nodes: Scale,
  start: Partition,
  resolution: number,
  random: Random,
): Promise<Partition & Evidence> {
  const moved = await moveNodes(machine, nodes.network, resolution, random, { start });
  const partition = await joinCrumbs(machine, nodes, moved);
  return { ...partition, ...await weighEvidence(machine, nodes, partition) };
}

/** Joins each small and sparse group to the other group that it has most weight to. Whole components stay. */
async function joinCrumbs(machine: Machine, nodes: Scale, partition: Partition): Promise<Partition> {
  const network = await aggregate(machine, nodes.network, partition), { links, degrees, volume } = network;
  const sizes = volumesOf({ degrees: nodes.sizes }, partition), nodeCount = sizes.reduce((sum, size) => sum + size);
  const typical = degrees.reduce((sum, own) => sum + own * own / volume, 0);
  const outer = links.sumRows(new Float32Array(links.count));
  const isCrumb = Array.from(degrees, (own, group) => {
    const gain = (own - outer[group]) / (2 * nodes.dispersion) * Math.log(volume / own);
    return sizes[group] === 1 ||
      own < CRUMB_SHARE * typical && gain < CRUMB_GAIN * sizes[group] * Math.log(nodeCount / sizes[group]);
  });
  const hosts = new Int32Array(links.count).map((_, group) => {
    let host = group, most = 0;
    for (let at = links.starts[group]; isCrumb[group] && at < links.ends[group]; at++) {
      if (isCrumb[links.indices[at]] || links.values[at] <= most) continue;
      host = links.indices[at];
      most = links.values[at];
    }
    return host;
  });
  releaseNetwork(machine, network);
  return projected(renumbered(hosts), partition);
}
