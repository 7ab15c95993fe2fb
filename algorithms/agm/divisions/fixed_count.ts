import FlatQueue from "npm:flatqueue@3.1.0";
import { DisjointSets } from "../../../core/disjoint_sets.ts";
import { ascending, indicesWhere, lookUp } from "../../../core/indices.ts";
import type { Random } from "../../../core/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { type Network, releaseNetwork } from "../../network.ts";
import { moveNodes, runLeiden } from "../../shared/leiden.ts";
import { aggregate, type Partition, projected, volumesOf } from "../../shared/partition.ts";
import { type Evidence, type Scale, weighEvidence } from "./evidence.ts";
import type { Ladder } from "./ladder.ts";
const K = (globalThis as any).K ?? {};

/** So many rungs are merged down to k groups, and the best outcome is kept. */
const TRIALS = K.tr ?? 4;
const HIGHEST_RESOLUTION = 1024;

/** The best partition that it finds into k groups of 2 or more nodes, or into as many as there can be. */
export async function divideInto(
  machine: Machine,
  nodes: Scale,
  { base, rungs }: Ladder,
  divisions: Partition[],
  k: number,
  random: Random,
): Promise<Partition & Evidence> {
  const { network } = nodes;
  const countGroups = (partition: Partition, leastVolume = 0) => {
    const sizes = volumesOf({ degrees: nodes.sizes }, partition);
    return volumesOf(network, partition).filter((volume, group) => volume >= leastVolume && sizes[group] > 1).length;
  };
  const sizeable = (partition: Partition) => Math.min(k, countGroups(partition, network.volume / ((K.sz??10) * k)));
  const starts = rungs.map((rung) => projected(rung, base)), counts = starts.map(sizeable);
  // A base hides the finest groups, and those stop growing in number where they fall apart into single nodes.
  for (let resolution = 2 * rungs.at(-1)!.resolution; resolution <= HIGHEST_RESOLUTION; resolution *= 2) {
    if (counts.includes(k) || counts.at(-1)! < Math.max(...counts) / 2) break;
    starts.push(await runLeiden(machine, network, resolution, random));
    counts.push(sizeable(starts.at(-1)!));
  }
  const most = Math.max(...counts), mergeDown = async (partition: Partition) => {
    const groups = await aggregate(machine, network, partition), survivors = mergeLightest(groups, k);
    releaseNetwork(machine, groups);
    // A dropped group falls apart into single nodes.
    let count = partition.count;
    const merged = { groups: lookUp(survivors, partition.groups).map((group) => group < 0 ? count++ : group), count };
    return { ...merged, ...await weighEvidence(machine, nodes, merged) };
  };
  let best: (Partition & Evidence) | undefined;
  const fromRungs = starts.filter((_, at) => counts[at] === most).slice(0, TRIALS);
  for (const start of [...divisions.filter((division) => sizeable(division) >= most), ...fromRungs]) {
    const merged = await mergeDown(start);
    const moved = await mergeDown(await moveNodes(machine, network, fittedResolution(merged), random, merged));
    const trial = countGroups(moved) >= countGroups(merged) ? moved : merged;
    const score=(e:Evidence)=>K.ks==1?e.gain+e.entropy*nodes.sizes.length:K.ks==2?e.observed-e.expected:e.gain;
    if (!best || score(trial) > score(best)) best = trial;
  }
  return best!;
}

/** The resolution at which modularity ranks partitions as the likelihood of this one's model does (Newman, 2016). */
function fittedResolution({ observed, expected }: Evidence): number {
  const inside = observed / expected, outside = (1 - observed) / (1 - expected);
  return inside > outside && outside > 0 ? (inside - outside) / Math.log(inside / outside) : 0;
}

/**
 * While over k nodes with edges remain, merges the lightest into the neighbour of highest link − vol vol / W. One with
 * no neighbour is a whole component: it is kept if there are at most k/2 of those, and dropped otherwise. Returns the
 * node that each ends in, or −1.
 */
function mergeLightest({ links, degrees, volume }: Network, k: number): Int32Array {
  const volumes = degrees.slice(), sets = new DisjointSets(links.count), dropped = new Uint8Array(links.count);
  const live = indicesWhere(links.count, (node) => volumes[node] > 0), queue = new FlatQueue<number>();
  const components = new DisjointSets(links.count), ties: Map<number, number>[] = [];
  for (const node of live) {
    queue.push(node, volumes[node]);
    ties[node] = new Map(
      Array.from(links.indicesOf(node), (other, at) => [other, links.values[links.starts[node] + at]]),
    );
    for (const other of links.indicesOf(node)) components.join(node, other);
  }
  const keepsComponents = live.filter((node) => components.find(node) === node).length <= k / 2;

  for (let remaining = live.length; remaining > k && queue.length > 0;) {
    const queuedVolume = queue.peekValue(), node = queue.pop()!;
    if (queuedVolume !== volumes[node]) {
      queue.push(node, volumes[node]);
      continue;
    }
    let host = -1, best = -Infinity;
    for (const [other, link] of ties[node]) {
      const gain = link - volumes[node] * volumes[other] / volume;
      if (gain > best) [host, best] = [other, gain];
    }
    if (host < 0 && keepsComponents) continue;
    remaining--;
    if (host < 0) {
      dropped[node] = 1;
      continue;
    }
    sets.join(node, host);
    volumes[host] += volumes[node];
    for (const [other, link] of ties[node]) {
      ties[other].delete(node);
      if (other === host) continue;
      const sum = link + (ties[host].get(other) ?? 0);
      ties[host].set(other, sum);
      ties[other].set(host, sum);
    }
    ties[node].clear();
  }
  return ascending(new Int32Array(links.count)).map((node) => dropped[sets.find(node)] ? -1 : sets.find(node));
}
