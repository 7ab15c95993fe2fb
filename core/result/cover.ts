import {
  groupByKey,
  indicesWhere,
  lookUp,
  ownerOfEachEntry,
  pickRows,
  sortByDescendingScore,
} from "../collections/indices.ts";
import type { Community, CommunityKind, Level, Result } from "./result.ts";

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

/** Numbers the levels and their communities, and puts those into the user's ids and the canonical order. */
export function coverOf(
  ids: readonly string[],
  found: FoundLevel[],
): Pick<Result, "levels" | "overlappingNodes" | "communities" | "unassigned"> {
  const ordered = found.map(inCanonicalOrder), levels: Level[] = [], communities: Community[] = [];
  // The most communities that each node has in any one level.
  const mostHeld = new Int32Array(ids.length);
  for (const [at, current] of ordered.entries()) {
    const { main, fine, firmness, resolution, kinds } = current, level = at + 1, above = ordered[at - 1];
    const parents = above && parentsOf(current, above, ids.length);
    const firstAbove = communities.length - (above?.kinds.length ?? 0) + 1;
    const listMembers = memberLister(ids, current);
    kinds.forEach((kind, community) => {
      const id = communities.length + 1, { members, strengths } = listMembers(community);
      communities.push(
        parents && parents[community] >= 0
          ? { id, level, parent: firstAbove + parents[community], kind, members, strengths }
          : { id, level, kind, members, strengths },
      );
    });
    levels.push({
      level,
      main,
      fine,
      ...(firmness !== undefined && { firmness: Number(firmness.toFixed(3)) }),
      ...(resolution !== undefined && { resolution: Number(resolution.toPrecision(4)) }),
      overlappingNodes: countOverlaps([current.nodes], mostHeld),
    });
  }
  const { overlappingNodes, unassigned } = coverageOf(ids, mostHeld);
  return { levels, overlappingNodes, communities, unassigned };
}

/** How many nodes overlap and which are in no community, from the most communities that each has in any one level. */
export function coverageOf(
  ids: readonly string[],
  mostHeld: Int32Array,
): Pick<Result, "overlappingNodes" | "unassigned"> {
  return {
    overlappingNodes: indicesWhere(ids.length, (node) => mostHeld[node] > 1).length,
    unassigned: Array.from(indicesWhere(ids.length, (node) => mostHeld[node] === 0), (node) => ids[node]),
  };
}

/** A copy without empty or repeated communities: tight before broad, and larger before smaller. */
function inCanonicalOrder(level: FoundLevel): FoundLevel {
  const { kinds, offsets } = level, compare = bySizeAndMembers(level);
  const rank = (community: number) => Number(kinds[community] === "broad");
  const distinct = Array.from(indicesWhere(kinds.length, (community) => offsets[community + 1] > offsets[community]))
    .sort((a, b) => compare(a, b) || rank(a) - rank(b))
    .filter((community, at, sorted) => at === 0 || compare(sorted[at - 1], community) !== 0)
    .sort((a, b) => rank(a) - rank(b));
  const picked = pickRows(offsets, Int32Array.from(distinct));
  return {
    ...level,
    kinds: distinct.map((community) => kinds[community]),
    offsets: picked.offsets,
    nodes: lookUp(level.nodes, picked.places),
    strengths: lookUp(level.strengths, picked.places),
  };
}

/** Makes a lister of a community's ids and rounded strengths, strongest first. It reorders the level's nodes. */
function memberLister(
  ids: readonly string[],
  { offsets, nodes, strengths, tieBreakers }: FoundLevel,
): (community: number) => Pick<Community, "members" | "strengths"> {
  const thousandths = new Float32Array(ids.length), strengthOf = (node: number) => thousandths[node];
  return (community) => {
    const start = offsets[community], size = offsets[community + 1] - start;
    for (let at = start; at < start + size; at++) thousandths[nodes[at]] = inThousandths(strengths[at]);
    const strongestFirst = sortByDescendingScore(nodes.subarray(start, start + size), strengthOf);
    if (tieBreakers) strongestFirst.sort((a, b) => thousandths[b] - thousandths[a] || tieBreakers[b] - tieBreakers[a]);
    const members = new Array<string>(size), rounded = new Array<number>(size);
    for (let i = 0; i < size; i++) {
      members[i] = ids[strongestFirst[i]];
      rounded[i] = thousandths[strongestFirst[i]] / 1000;
    }
    return { members, strengths: rounded };
  };
}

/** How many nodes are in several of a level's communities. Raises `mostHeld` to each node's number of them. */
export function countOverlaps(communities: readonly Int32Array[], mostHeld: Int32Array): number {
  const held = new Int32Array(mostHeld.length);
  let overlapping = 0;
  for (const nodes of communities) {
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if (++held[node] === 2) overlapping++;
      mostHeld[node] = Math.max(mostHeld[node], held[node]);
    }
  }
  return overlapping;
}

/** For each community, the first of those in the level above that hold most of its members, or −1 if none holds any. */
function parentsOf({ kinds, offsets, nodes }: FoundLevel, above: FoundLevel, nodeCount: number): Int32Array {
  const byNode = groupByKey(above.nodes, nodeCount), holders = lookUp(ownerOfEachEntry(above.offsets), byNode.order);
  const shared = new Int32Array(above.kinds.length), countedFor = new Int32Array(above.kinds.length).fill(-1);
  return new Int32Array(kinds.length).map((_, community) => {
    let parent = -1, most = 0;
    for (let at = offsets[community]; at < offsets[community + 1]; at++) {
      for (let entry = byNode.offsets[nodes[at]]; entry < byNode.offsets[nodes[at] + 1]; entry++) {
        const holder = holders[entry];
        shared[holder] = countedFor[holder] === community ? shared[holder] + 1 : 1;
        countedFor[holder] = community;
        if (shared[holder] < most || (shared[holder] === most && holder > parent)) continue;
        parent = holder;
        most = shared[holder];
      }
    }
    return parent;
  });
}

/** A strength as results give it: in whole thousandths, and at least one. */
export function inThousandths(strength: number): number {
  return Math.max(1, Math.round(strength * 1000));
}

/** Puts larger communities first, and those of one size in the order of their sorted members. */
function bySizeAndMembers({ kinds, offsets, nodes }: FoundLevel): (a: number, b: number) => number {
  const lowest = new Int32Array(kinds.length).fill(2 ** 31 - 1), sorted = new Array<Int32Array>(kinds.length);
  for (let community = 0; community < kinds.length; community++) {
    for (let at = offsets[community]; at < offsets[community + 1]; at++) {
      lowest[community] = Math.min(lowest[community], nodes[at]);
    }
  }
  const membersOf = (community: number) =>
    sorted[community] ??= nodes.slice(offsets[community], offsets[community + 1]).sort();
  return (a, b) => {
    const size = offsets[a + 1] - offsets[a];
    let difference = offsets[b + 1] - offsets[b] - size || lowest[a] - lowest[b];
    for (let i = 1; difference === 0 && i < size; i++) difference = membersOf(a)[i] - membersOf(b)[i];
    return difference;
  };
}
