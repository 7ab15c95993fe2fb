import type { Random } from "../../core/collections/random.ts";
import { OptionError } from "../../core/text/errors.ts";
import { grouped } from "../../core/text/wording.ts";
import type { GenerateOptions } from "./options.ts";

const MOST_MEMBERSHIPS = 50_000_000;
/** A node dealt to a community that already has it is swapped for a later one, in at most this many tries. */
const MOST_SWAPS = 20;

export type CkbModel = Required<Omit<GenerateOptions, "nodes" | "edges">> & Pick<GenerateOptions, "nodes" | "edges">;

/** Community c has the nodes `members[offsets[c]]` to `members[offsets[c + 1]]`, ascending. */
export interface PlantedCover {
  nodeCount: number;
  offsets: Int32Array;
  members: Int32Array;
}

/** How many communities each node is to join, and how many members each community is to have. */
interface Stubs {
  memberships: number[];
  sizes: number[];
}

type Draw = () => number;

export function linkChance(size: number, { alpha, gamma }: CkbModel): number {
  return Math.min(1, alpha / size ** gamma);
}

export function expectedEdges(size: number, model: CkbModel): number {
  return linkChance(size, model) * size * (size - 1) / 2;
}

/** Matches the stubs of nodes with those of communities at random, as a bipartite configuration model does. */
export function plant(model: CkbModel, random: Random): PlantedCover {
  const { nodes, exponent, minSize, maxSize } = model;
  const drawMemberships = powerLaw(model.minMemberships, model.maxMemberships, exponent, random);
  const drawSize = powerLaw(minSize, Math.min(maxSize, nodes ?? Infinity), exponent, random);
  const { memberships, sizes } = (nodes ? stubsForNodes : stubsForEdges)(model, drawMemberships, drawSize);
  const nodeCount = memberships.length, members = new Int32Array(memberships.reduce((sum, count) => sum + count));
  for (let node = 0, at = 0; node < nodeCount; node++) members.fill(node, at, at += memberships[node]);
  random.shuffle(members);

  const offsets = [0], lastJoined = new Int32Array(nodeCount);
  let dealt = 0, kept = 0;
  for (const size of sizes) {
    const community = offsets.length, start = kept;
    for (; kept - start < size && dealt < members.length; dealt++) {
      for (let swap = 0; swap < MOST_SWAPS && lastJoined[members[dealt]] === community; swap++) {
        const other = dealt + random.below(members.length - dealt);
        [members[dealt], members[other]] = [members[other], members[dealt]];
      }
      if (lastJoined[members[dealt]] === community) continue;
      lastJoined[members[dealt]] = community;
      members[kept++] = members[dealt];
    }
    if (kept - start < minSize) break;
    members.subarray(start, kept).sort();
    offsets.push(kept);
  }
  return { nodeCount, offsets: Int32Array.from(offsets), members: members.subarray(0, offsets.at(-1)) };
}

function stubsForNodes({ nodes, minSize, maxSize }: CkbModel, drawMemberships: Draw, drawSize: Draw): Stubs {
  const memberships: number[] = [], sizes: number[] = [];
  let left = 0;
  while (memberships.length < nodes!) left = withinLimit(left + append(memberships, drawMemberships()));
  while (left > 0) {
    const size = drawSize();
    // The last community takes what would be too few for another.
    left -= append(sizes, left - size < minSize && left <= maxSize ? left : size);
  }
  return { memberships, sizes };
}

function stubsForEdges(model: CkbModel, drawMemberships: Draw, drawSize: Draw): Stubs {
  const { edges, minSize } = model, memberships: number[] = [], sizes: number[] = [];
  let stubs = 0, largest = 0;
  for (let left = edges! / (1 + model.noise); left > 0;) {
    let size = drawSize();
    // One community that was most of a small graph would leave the others few pairs of their own to link.
    while (size > minSize && expectedEdges(size - 1, model) >= Math.min(left, edges! / 8)) size--;
    stubs = withinLimit(stubs + append(sizes, size));
    largest = Math.max(largest, size);
    left -= expectedEdges(size, model);
  }
  // No node can be in more communities than there are.
  while (stubs > 0 || memberships.length < largest) {
    stubs -= append(memberships, Math.min(drawMemberships(), sizes.length, Math.max(stubs, 1)));
  }
  return { memberships, sizes };
}

function powerLaw(least: number, most: number, exponent: number, random: Random): Draw {
  const pick = random.picker(Array.from({ length: most - least + 1 }, (_, i) => (least + i) ** -exponent));
  return () => least + pick();
}

function append(list: number[], value: number): number {
  list.push(value);
  return value;
}

function withinLimit(memberships: number): number {
  if (memberships <= MOST_MEMBERSHIPS) return memberships;
  const cause = `The graph would have over ${grouped(MOST_MEMBERSHIPS)} memberships.`;
  throw new OptionError("bad-option", `${cause} Ask for a smaller graph or denser communities.`);
}
