import FlatQueue from "npm:flatqueue@3.1.0";
import { DisjointSets } from "../../../core/collections/disjoint_sets.ts";
import { ascending, indicesWhere } from "../../../core/collections/indices.ts";
import type { Network } from "../../shared/network.ts";

/**
 * While over k nodes with edges remain, merges the linked pair that loses least modularity, chance − link
 * (Clauset, Newman and Moore, 2004). A node with no link left pairs with the lightest other one. Nodes that are
 * too small to be a group go first. Returns the node that each ends in.
 */
export function mergeGreedily(
  network: Network,
  k: number,
  isTooSmall: (node: number) => boolean,
): Int32Array {
  const { links, degrees, volume } = network, leans = new Float64Array(links.count);
  leans.set(network.leans);
  const volumes = degrees.slice(), sets = new DisjointSets(links.count), ties: Map<number, number>[] = [];
  const live = indicesWhere(links.count, (node) => volumes[node] > 0);
  // Both queues hold outdated entries, which are dropped or renewed when they come up.
  const byLoss = new FlatQueue<number>(), byVolume = new FlatQueue<number>();

  const lightestBut = (node: number): number => {
    let lightest = byVolume.peek()!;
    while (lightest === node || byVolume.peekValue() !== volumes[lightest]) {
      byVolume.pop();
      lightest = byVolume.peek()!;
    }
    byVolume.push(node, volumes[node]);
    return lightest;
  };
  const bestPartner = (node: number): { partner: number; loss: number } => {
    let partner = -1, loss = Infinity;
    for (const [other, link] of ties[node].size > 0 ? ties[node] : [[lightestBut(node), 0]]) {
      const own = (volumes[node] * volumes[other] - leans[node] * leans[other]) / volume - link;
      if (own >= loss) continue;
      partner = other;
      loss = own;
    }
    return { partner, loss };
  };
  const merge = (node: number, host: number) => {
    sets.join(node, host);
    volumes[host] += volumes[node];
    leans[host] += leans[node];
    volumes[node] = 0;
    for (const [other, link] of ties[node]) {
      ties[other].delete(node);
      if (other === host) continue;
      const sum = link + (ties[host].get(other) ?? 0);
      ties[host].set(other, sum);
      ties[other].set(host, sum);
    }
    byVolume.push(host, volumes[host]);
    byLoss.push(host, -Infinity);
  };

  for (const node of live) {
    const weights = links.valuesOf(node);
    ties[node] = new Map(Array.from(links.indicesOf(node), (other, at) => [other, weights[at]]));
    byVolume.push(node, volumes[node]);
    byLoss.push(node, -Infinity);
  }
  let remaining = live.length;
  for (const node of live) {
    if (!isTooSmall(node) || volumes[node] !== degrees[node]) continue;
    merge(node, bestPartner(node).partner);
    remaining--;
  }
  while (remaining > k) {
    const queuedLoss = byLoss.peekValue()!, node = byLoss.pop()!;
    if (volumes[node] === 0) continue;
    const { partner, loss } = bestPartner(node);
    if (loss > queuedLoss) {
      byLoss.push(node, loss);
      continue;
    }
    if (ties[node].size < ties[partner].size) merge(node, partner);
    else merge(partner, node);
    remaining--;
  }
  return ascending(new Int32Array(links.count)).map((node) => sets.find(node));
}
