import { discard } from "../collections/buffers.ts";
import { mix } from "../collections/random.ts";
import type { Numbering } from "../graph/id_table.ts";
import { areTexts } from "../options/arguments.ts";
import { type Cover, labelOf, levelsOf } from "../result/given_cover.ts";
import type { LevelLabel } from "../result/levels.ts";
import { numberAll, placeMembers } from "../result/number_members.ts";
import { hasStrengths, heldMembers, heldStrengths } from "../result/packed_community.ts";
import { PackedIds } from "../result/packed_lists.ts";
import type { StrengthLists } from "../result/strongest.ts";
import { NodeLists } from "./node_lists.ts";

export interface NumberedLevel extends LevelLabel {
  members: NodeLists;
  /** Each member's, if every community has them. */
  strengths?: StrengthLists;
}

/** The found or the true communities. */
export interface Side {
  /** Every node that the side mentions, once or more. */
  nodes: Int32Array;
  levels: NumberedLevel[];
}

/** Numbers the nodes of both sides alike. Repeated members go, as do empty communities and small found ones. */
export function numberSides(
  found: Cover,
  truth: Cover,
  minSize: number,
): Numbering & { foundSide: Side; trueSide: Side } {
  const lists = [found, truth].map(listsOf), { count, idOf, all } = numberAll(lists.flat());
  const mentions = lists[0].reduce((sum, { length }) => sum + length, 0);
  const foundSide = sideOf(found, all.subarray(0, mentions), count, minSize);
  return { count, idOf, foundSide, trueSide: sideOf(truth, all.subarray(mentions), count, 1) };
}

/**
 * The same for one side, whose nodes are numbered by their places in `known`. The `ids` go on with those that it lacks.
 */
export function numberLevels(
  cover: Cover,
  known: readonly string[],
  minSize: number,
): { ids: readonly string[]; levels: NumberedLevel[] } {
  const { ids, all } = placeMembers(known, listsOf(cover));
  return { ids, levels: sideOf(cover, all, ids.length, minSize).levels };
}

/** The communities of all levels, without those that an earlier level has too. */
export function allCommunities(levels: NumberedLevel[]): NodeLists {
  if (levels.length === 1) return levels[0].members;
  // With a seed that no file knows, communities cannot be made to collide. No result depends on it.
  const earlier = new Map<number, Int32Array[]>(), seed = Math.random() * 2 ** 32;
  const hashOf = (nodes: Int32Array) => nodes.reduce((hash, node) => hash + mix(node ^ seed) | 0, 0);
  const bounds = new Int32Array(2 * levels.reduce((count, { members }) => count + members.length, 0));
  let end = 0;
  levels.forEach(({ members }, level) => {
    const fresh: Int32Array[] = [];
    members.forEach((nodes, place) => {
      if (earlier.get(hashOf(nodes))?.some((other) => areSame(nodes, other))) return;
      bounds[end++] = members.bounds[2 * place];
      bounds[end++] = members.bounds[2 * place + 1];
      if (level + 1 < levels.length) fresh.push(nodes);
    });
    for (const nodes of fresh) {
      const hash = hashOf(nodes);
      if (!earlier.has(hash)) earlier.set(hash, []);
      earlier.get(hash)!.push(nodes);
    }
  });
  return new NodeLists(levels[0].members.nodes, bounds.subarray(0, end));
}

function areSame(some: Int32Array, others: Int32Array): boolean {
  const sorted = others.toSorted();
  return some.length === others.length && some.toSorted().every((node, at) => node === sorted[at]);
}

/** A side's communities level by level, and then its unassigned nodes. */
function listsOf(side: Cover): (readonly string[] | PackedIds)[] {
  const lists = levelsOf(side).flatMap(({ communities }) => communities.map(heldMembers));
  return [...lists, side.unassigned ?? []].map((ids) => {
    if (ids instanceof PackedIds) return ids;
    return areTexts(ids) ? ids as string[] : ids.map(String);
  });
}

/** From the numbers of those lists, which lie one after the other. */
function sideOf(side: Cover, nodes: Int32Array, nodeCount: number, minSize: number): Side {
  const lastList = new Int32Array(nodeCount).fill(-1);
  let next = 0;
  const levels = levelsOf(side).map((level): NumberedLevel => {
    const { communities } = level, bounds = new Int32Array(2 * communities.length);
    // For each list that is kept: its place among those given, and the places of its repeats if it has any.
    const origins = new Int32Array(communities.length), repeatsIn = new Map<number, Set<number>>();
    let kept = 0;
    communities.forEach((community, origin) => {
      const start = next, repeats: number[] = [];
      const end = closeUp(nodes, start, next += heldMembers(community).length, lastList, repeats);
      if (end - start < minSize) return;
      if (repeats.length > 0) repeatsIn.set(kept, new Set(repeats));
      bounds[2 * kept] = start;
      bounds[2 * kept + 1] = end;
      origins[kept++] = origin;
    });
    const at = (place: number) => {
      const own = heldStrengths(communities[origins[place]])!, repeats = repeatsIn.get(place);
      return repeats ? own.filter((_, at) => !repeats.has(at)) : own;
    };
    const members = new NodeLists(nodes, bounds.subarray(0, 2 * kept));
    return { ...labelOf(level), members, strengths: communities.every(hasStrengths) ? { at } : undefined };
  });
  discard(lastList);
  return { nodes, levels };
}

/** Closes a list up over its repeats, notes their places, and returns its new end. `lastList` is by node. */
function closeUp(nodes: Int32Array, start: number, end: number, lastList: Int32Array, repeats: number[]): number {
  let to = start;
  for (let at = start; at < end; at++) {
    const node = nodes[at];
    if (lastList[node] === start) repeats.push(at - start);
    else nodes[to++] = node;
    lastList[node] = start;
  }
  return to;
}
