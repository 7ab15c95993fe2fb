import FlatQueue from "npm:flatqueue@3.1.0";
import { DisjointSets } from "../../../core/disjoint_sets.ts";
import { ascending, indicesWhere } from "../../../core/indices.ts";
import type { Random } from "../../../core/random.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { type Network, releaseNetwork } from "../../network.ts";
import { moveNodes, runLeiden } from "../../shared/leiden.ts";
import { aggregate, type Partition, projected, renumbered, volumesOf } from "../../shared/partition.ts";
import { type Evidence, type Scale, weighEvidence } from "./evidence.ts";
import type { Ladder } from "./ladder.ts";

/** A group counts as one of k if it has this share of their mean volume. */
const SIZEABLE = 1 / 30;
const HIGHEST_RESOLUTION = 1024;

/** How many groups have 2 or more nodes, and at least `leastVolume`. */
export function countGroups({ network, sizes }: Scale, partition: Partition, leastVolume = 0): number {
  const members = volumesOf({ degrees: sizes }, partition);
  return volumesOf(network, partition).filter((volume, group) => volume >= leastVolume && members[group] > 1).length;
}

/** A partition into k groups of 2 or more nodes, or into as many as it can find. */
export async function divideInto(
  machine: Machine,
  nodes: Scale,
  ladder: Ladder,
  divisions: Partition[],
  k: number,
  random: Random,
): Promise<Partition & Evidence> {
  const { network } = nodes,
    mergeDown = async (partition: Partition) => {
      const groups = await aggregate(machine, network, partition);
      const merged = projected(renumbered(mergeLightest(groups, k)), partition);
      releaseNetwork(machine, groups);
      return { ...merged, ...await weighEvidence(machine, nodes, merged) };
    };
  const division = divisions.find((division) => hasSizeable(nodes, division, k));
  const merged = await mergeDown(division ?? await coarsestWith(machine, nodes, ladder, k, random));
  const moved = await mergeDown(await moveNodes(machine, network, fittedResolution(merged), random, { start: merged }));
  return countGroups(nodes, moved) >= countGroups(nodes, merged) ? moved : merged;
}

/** Leiden's partition at the lowest resolution that gives k sizeable groups, or else the one that has the most groups. */
async function coarsestWith(
  machine: Machine,
  nodes: Scale,
  { base, rungs }: Ladder,
  k: number,
  random: Random,
): Promise<Partition> {
  let fullest = { partition: base, count: -1 };
  for (let at = 0, resolution = 0; resolution < HIGHEST_RESOLUTION; at++) {
    resolution = rungs[at]?.resolution ?? 2 * resolution;
    const partition = rungs[at]
      ? projected(rungs[at], base)
      : await runLeiden(machine, nodes.network, resolution, random);
    if (hasSizeable(nodes, partition, k)) return partition;
    const count = countGroups(nodes, partition);
    if (count > fullest.count) fullest = { partition, count };
    // The groups have begun to fall apart into single nodes.
    else if (2 * count < fullest.count) break;
  }
  return fullest.partition;
}

function hasSizeable(nodes: Scale, partition: Partition, k: number): boolean {
  return countGroups(nodes, partition, SIZEABLE * nodes.network.volume / k) >= k;
}

/** The resolution at which modularity ranks partitions as the likelihood of this one's model does (Newman, 2016). */
function fittedResolution({ observed, expected }: Evidence): number {
  const inside = observed / expected, outside = (1 - observed) / (1 - expected);
  return inside > outside && outside > 0 ? (inside - outside) / Math.log(inside / outside) : 0;
}

/**
 * While over k nodes with edges remain, merges the lightest into the neighbour of highest link − vol vol / W. One with
 * no neighbour is a whole component. It is kept if there are at most k/2 of those, and otherwise joins the next lightest.
 * Returns the node that each ends in.
 */
function mergeLightest({ links, degrees, volume }: Network, k: number): Int32Array {
  const volumes = degrees.slice(), sets = new DisjointSets(links.count);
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
    if (host < 0) host = queue.peek()!;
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
  return ascending(new Int32Array(links.count)).map((node) => sets.find(node));
}
