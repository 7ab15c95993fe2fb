import FlatQueue from "npm:flatqueue@3.1.0";
import { DisjointSets } from "../../core/disjoint_sets.ts";
import { ascending, indicesWhere, lookUp } from "../../core/indices.ts";
import type { Fit } from "./fit.ts";
import { runLeiden } from "../shared/leiden.ts";
import { aggregate, type Partition, volumesOf } from "../shared/partition.ts";
import { type Network, releaseNetwork } from "../network.ts";

/** A group with more than this share of W is the graph over again. */
const LARGEST_SHARE = 0.95;

/** A few large groups, at most k, given Louvain's at `resolution`. That doubles while one group is nearly everything. */
export async function coarsePartition(
  fit: Fit,
  partition: Partition,
  resolution: number,
  k = Infinity,
): Promise<Partition> {
  const { machine, model: { network }, random } = fit, volumes = () => volumesOf(network, partition);
  // Above a resolution of 1 even a clique falls apart.
  while (k > 1 && resolution < 1 && volumes().some((volume) => volume > LARGEST_SHARE * network.volume)) {
    partition = await runLeiden(machine, network, resolution *= 2, random);
  }
  return volumes().filter((volume) => volume > 0).length > k ? await kPartition(fit, k) : partition;
}

/** At most k groups of 2 or more: Louvain at the lowest resolution that gives k sizeable ones, and the rest merged in. */
export async function kPartition({ machine, model: { network }, random }: Fit, k: number): Promise<Partition> {
  const isSizeable = (volume: number) => volume >= network.volume / (10 * k);
  let partition: Partition, resolution = 0.25;
  do partition = await runLeiden(machine, network, resolution *= 2, random); while (
    resolution < 1024 && volumesOf(network, partition).filter(isSizeable).length < k
  );

  const groups = await aggregate(machine, network, partition);
  const survivors = mergeLightest(groups, k);
  releaseNetwork(machine, groups);
  // A dropped group falls apart into single nodes.
  let count = partition.count;
  return { groups: lookUp(survivors, partition.groups).map((group) => group < 0 ? count++ : group), count };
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
