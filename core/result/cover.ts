import { groupByKey, indicesWhere, inRuns, lookUp } from "../collections/indices.ts";
import { Holders } from "./holders.ts";
import { communitiesOfLevel } from "./levels.ts";
import { MemberLister } from "./member_lister.ts";
import { numberMembers } from "./number_members.ts";
import type { Community, CommunityKind, Level, Result } from "./result.ts";

export { inThousandths } from "./member_lister.ts";

/** One level as a method hands it over: community c has the entries `offsets[c]` to `offsets[c + 1]`. */
export interface FoundLevel extends Omit<Level, "level" | "overlappingNodes"> {
  kinds: CommunityKind[];
  offsets: Int32Array;
  /** Indices into the graph's ids, in any order. */
  nodes: Int32Array;
  strengths: Float32Array;
  /** By node: what orders members of equal strength, the greater first. Otherwise their ids do. */
  tieBreakers?: Float32Array;
}

export const EMPTY_LEVEL: FoundLevel = {
  main: true,
  fine: false,
  kinds: [],
  offsets: new Int32Array(1),
  nodes: new Int32Array(0),
  strengths: new Float32Array(0),
};

/**
 * What `countCovered` gives by level, for the communities that were made here. From their ids it would take a pass over
 * them all.
 */
const COVERED = new WeakMap<Community[], number[]>();

/** Numbers the levels and their communities, and puts those into the user's ids and the canonical order. */
export function coverOf(
  ids: readonly string[],
  found: FoundLevel[],
): Pick<Result, "levels" | "overlappingNodes" | "communities" | "unassigned"> {
  const levels: Level[] = [], communities: Community[] = [], covered: number[] = [];
  COVERED.set(communities, covered);
  // The most communities that each node has in any one level.
  const mostHeld = new Int32Array(ids.length);
  let above: Holders | undefined;
  for (const [at, current] of found.entries()) {
    const { main, fine, firmness, resolution, kinds, offsets, nodes, strengths: given } = current, level = at + 1;
    const order = canonicalOrder(current, ids.length), held = new Int32Array(ids.length);
    const largest = order.reduce((most, own) => Math.max(most, offsets[own + 1] - offsets[own]), 0);
    const lister = new MemberLister(ids, largest, current.tieBreakers);
    const holders = level < found.length ? new Holders(ids.length, communities.length + order.length) : undefined;
    order.forEach((community) => {
      const id = communities.length + 1, kind = kinds[community];
      const start = offsets[community], end = offsets[community + 1];
      const { members, strengths } = lister.list(nodes, given, start, end);
      const parent = above?.parentOf(id, nodes, start, end);
      communities.push(
        parent ? { id, level, parent, kind, members, strengths } : { id, level, kind, members, strengths },
      );
      countEach(start, end, nodes, held);
      holders?.add(id, nodes, start, end);
    });
    above = holders;
    raise(mostHeld, held);
    const [leftOut, , overlappingNodes] = tallyUpToTwo(held);
    levels.push({
      level,
      main,
      fine,
      ...(firmness !== undefined && { firmness: Number(firmness.toFixed(3)) }),
      ...(resolution !== undefined && { resolution: Number(resolution.toPrecision(4)) }),
      overlappingNodes,
    });
    covered[level] = ids.length - leftOut;
  }
  const { overlappingNodes, unassigned } = coverageOf((node) => ids[node], mostHeld);
  return { levels, overlappingNodes, communities, unassigned };
}

/** How many nodes overlap and which are in no community, from the most communities that each has in any one level. */
export function coverageOf(
  idOf: (node: number) => string,
  mostHeld: Int32Array,
): Pick<Result, "overlappingNodes" | "unassigned"> {
  const tally = tallyUpToTwo(mostHeld), unassigned: string[] = [];
  for (let node = -1; unassigned.length < tally[0];) unassigned.push(idOf(node = mostHeld.indexOf(0, node + 1)));
  return { overlappingNodes: tally[2], unassigned };
}

/** How many nodes are in several of a level's communities. Raises `mostHeld` to each node's number of them. */
export function countOverlaps(communities: readonly Int32Array[], mostHeld: Int32Array): number {
  const held = new Int32Array(mostHeld.length);
  for (const nodes of communities) inRuns(nodes.length, (first, last) => countEach(first, last, nodes, held));
  raise(mostHeld, held);
  return tallyUpToTwo(held)[2];
}

/** How many nodes are in some community of a level. */
export function countCovered(result: Result, level: Level): number {
  return COVERED.get(result.communities)?.[level.level] ??
    numberMembers(communitiesOfLevel(result, level).map(({ members }) => members)).count;
}

function countEach(first: number, last: number, nodes: Int32Array, held: Int32Array): void {
  for (let at = first; at < last; at++) held[nodes[at]]++;
}

function raise(mostHeld: Int32Array, held: Int32Array): void {
  inRuns(held.length, (first, last) => {
    for (let node = first; node < last; node++) mostHeld[node] = Math.max(mostHeld[node], held[node]);
  });
}

/** How many of the counts are 0, 1, and more. */
function tallyUpToTwo(counts: Int32Array): Int32Array {
  const tally = new Int32Array(3);
  inRuns(counts.length, (first, last) => {
    for (let at = first; at < last; at++) tally[Math.min(counts[at], 2)]++;
  });
  return tally;
}

/** The communities but for empty and repeated ones: tight before broad, then larger first, then by sorted members. */
function canonicalOrder({ kinds, offsets, nodes }: FoundLevel, nodeCount: number): Int32Array {
  const sizeOf = (own: number) => offsets[own + 1] - offsets[own], rank = (own: number) => +(kinds[own] === "broad");
  const lowest = new Int32Array(kinds.length).map((_, own) => least(nodes, offsets[own], offsets[own + 1]));
  const byLowest = sortByKey(indicesWhere(kinds.length, (own) => sizeOf(own) > 0), (own) => lowest[own], nodeCount);
  const order = sortByKey(byLowest, (own) => nodeCount - sizeOf(own), nodeCount);
  // Few communities agree in both, so few need their members sorted.
  const sorted = new Map<number, Int32Array>(), isRepeat = new Uint8Array(kinds.length);
  const membersOf = (own: number) =>
    sorted.get(own) ?? sorted.set(own, nodes.slice(offsets[own], offsets[own + 1]).sort()).get(own)!;
  const compare = (a: number, b: number) => {
    const ours = membersOf(a), theirs = membersOf(b), at = ours.findIndex((node, at) => node !== theirs[at]);
    return at < 0 ? 0 : ours[at] - theirs[at];
  };
  for (let start = 0, end = 1; start < order.length; start = end++) {
    const first = order[start];
    while (end < order.length && lowest[order[end]] === lowest[first] && sizeOf(order[end]) === sizeOf(first)) end++;
    if (end - start > 1) order.subarray(start, end).sort((a, b) => compare(a, b) || rank(a) - rank(b));
    for (let at = start + 1; at < end; at++) isRepeat[order[at]] = +(compare(order[at - 1], order[at]) === 0);
  }
  return sortByKey(order.filter((own) => !isRepeat[own]), rank, 2);
}

/** Stably, by whole numbers below `keyCount`. */
function sortByKey(items: Int32Array, keyOf: (item: number) => number, keyCount: number): Int32Array {
  return lookUp(items, groupByKey(items.map(keyOf), keyCount).order);
}

function least(nodes: Int32Array, start: number, end: number): number {
  let lowest = nodes[start];
  for (let at = start; at < end; at++) lowest = Math.min(lowest, nodes[at]);
  return lowest;
}
