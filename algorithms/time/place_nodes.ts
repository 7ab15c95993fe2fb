import type { Network } from "../shared/network.ts";
import { leansByGroup, type Partition, renumbered, sumByGroup } from "../shared/partition.ts";
import { chanceBetween, type Standard } from "./evidence.ts";
import { countUp, mostCommon, tallyByGroup } from "./tally.ts";

const MOST_PASSES = 5;
/** One edge is never more evidence than this many nats, however clean the period is. */
const MOST_NATS_AN_EDGE = 3;

/**
 * Moves single nodes between a period's groups. A node stays with its earlier group unless its own edges are evidence
 * that it has left. Otherwise, where nodes have few edges, stray ones would wear the groups away.
 */
export function placeNodes(network: Network, settled: Partition, earlier: Partition, standard: Standard): Partition {
  const { links: { starts, ends, indices, values, valued }, degrees, leans, volume } = network;
  const homes = homesOf(settled, earlier), groups = homes.slice(), start = { groups, count: settled.count };
  const volumes = sumByGroup(degrees, start), groupLeans = leansByGroup(network, start);
  const nats = Math.min(Math.max(1, Math.log(standard.inside / standard.background)), MOST_NATS_AN_EDGE);
  const loyalty = standard.margin * standard.dispersion / nats;
  // At a higher resolution, the nodes of a group that has grown would flee it for its size alone.
  const resolution = Math.min(standard.resolution, 1), weights = new Map<number, number>();
  const shift = (node: number, sign: number) => {
    volumes[groups[node]] += sign * degrees[node];
    groupLeans[groups[node]] += sign * (leans[node] ?? 0);
  };
  const isMostlyAtHome = (node: number) => {
    let inside = 0;
    for (let at = starts[node]; at < ends[node]; at++) {
      if (groups[indices[at]] === homes[node]) inside += valued ? values[at] : 1;
    }
    return groups[node] === homes[node] && 2 * inside + loyalty > degrees[node];
  };
  const move = (node: number): boolean => {
    if (isMostlyAtHome(node)) return false;
    const before = groups[node], own = { volume: degrees[node], lean: leans[node] ?? 0 };
    weights.clear();
    weights.set(before, 0).set(homes[node], 0);
    for (let at = starts[node]; at < ends[node]; at++) countUp(weights, groups[indices[at]], valued ? values[at] : 1);
    shift(node, -1);
    let best = -Infinity;
    for (const [group, weight] of weights) {
      const chance = chanceBetween(own, { volume: volumes[group], lean: groupLeans[group] }, volume);
      const score = weight - resolution * chance + (group === homes[node] ? loyalty : 0);
      if (score > best) [best, groups[node]] = [score, group];
    }
    shift(node, 1);
    return groups[node] !== before;
  };
  const isDue = new Uint8Array(groups.length).fill(1);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    for (let node = 0; node < groups.length; node++) {
      if (!isDue[node]) continue;
      isDue[node] = 0;
      if (move(node)) { for (let at = starts[node]; at < ends[node]; at++) isDue[indices[at]] = 1; }
    }
  }
  return renumbered(groups);
}

/**
 * Where each node is expected: in the group that holds most of its earlier one. A group that is no such heir to its own
 * main origin has split off or is new, and its nodes are expected there.
 */
function homesOf(settled: Partition, earlier: Partition): Int32Array {
  const heirs = tallyByGroup(earlier, settled.groups).map(mostCommon);
  const isNew = tallyByGroup(settled, earlier.groups).map((tally, group) => heirs[mostCommon(tally)] !== group);
  return settled.groups.map((group, node) => isNew[group] ? group : heirs[earlier.groups[node]]);
}
