import { discard } from "../collections/buffers.ts";
import { mix } from "../collections/random.ts";
import type { Numbering } from "../graph/id_table.ts";
import { areTexts } from "../options/arguments.ts";
import { type Cover, type CoverLevel, labelOf, levelsOf } from "../result/given_cover.ts";
import type { LevelLabel } from "../result/levels.ts";
import { numberMembers, placeMembers } from "../result/number_members.ts";
import type { NumberedCover } from "./overlaps.ts";

export interface NumberedLevel extends LevelLabel {
  members: NumberedCover;
  /** Each member's, if every community has them. */
  strengths?: (readonly number[])[];
}

/** The found or the true communities. */
export interface Side {
  /** Every node that the side mentions, as often as it does. */
  nodes: Int32Array;
  levels: NumberedLevel[];
}

/** Numbers the nodes of both sides alike. Repeated members go, as do empty communities and small found ones. */
export function numberSides(
  found: Cover,
  truth: Cover,
  minSize: number,
): Numbering & { foundSide: Side; trueSide: Side } {
  const { count, idOf, nodes } = numberMembers([found, truth].flatMap(listsOf));
  const foundSide = sideOf(found, nodes.splice(0, found.communities.length + 1), count, minSize);
  return { count, idOf, foundSide, trueSide: sideOf(truth, nodes, count, 1) };
}

/**
 * The same for one side, whose nodes are numbered by their places in `known`. The `ids` go on with those that it lacks.
 */
export function numberLevels(
  cover: Cover,
  known: readonly string[],
  minSize: number,
): { ids: readonly string[]; levels: NumberedLevel[] } {
  const { ids, nodes } = placeMembers(known, listsOf(cover));
  return { ids, levels: sideOf(cover, nodes, ids.length, minSize).levels };
}

/** The communities of all levels, without those that an earlier level has too. */
export function allCommunities(levels: NumberedLevel[]): NumberedCover {
  if (levels.length === 1) return levels[0].members;
  // With a seed that no file knows, communities cannot be made to collide. No result depends on it.
  const earlier = new Map<number, Int32Array[]>(), seed = Math.random() * 2 ** 32;
  const hashOf = (nodes: Int32Array) => nodes.reduce((hash, node) => hash + mix(node ^ seed) | 0, 0);
  return levels.flatMap(({ members }, level) => {
    const fresh = members.filter((nodes) => !earlier.get(hashOf(nodes))?.some((other) => areSame(nodes, other)));
    for (const nodes of level + 1 < levels.length ? fresh : []) {
      const hash = hashOf(nodes);
      if (!earlier.has(hash)) earlier.set(hash, []);
      earlier.get(hash)!.push(nodes);
    }
    return fresh;
  });
}

function areSame(some: Int32Array, others: Int32Array): boolean {
  const sorted = others.toSorted();
  return some.length === others.length && some.toSorted().every((node, at) => node === sorted[at]);
}

/** A side's communities level by level, and then its unassigned nodes. */
function listsOf(side: Cover): (readonly string[])[] {
  const lists = levelsOf(side).flatMap(({ communities }) => communities.map(({ members }) => members));
  return [...lists, side.unassigned ?? []].map((ids) => areTexts(ids) ? ids as string[] : ids.map(String));
}

/** From the numbers of those lists, which lie one after the other. */
function sideOf(side: Cover, lists: Int32Array[], nodeCount: number, minSize: number): Side {
  const [{ buffer, byteOffset }] = lists, mentions = lists.reduce((count, { length }) => count + length, 0);
  let next = 0;
  const levels = levelsOf(side).map((level) => {
    const members = lists.slice(next, next += level.communities.length);
    return tidied({ ...labelOf(level), members, strengths: strengthsOf(level) }, nodeCount, minSize);
  });
  return { nodes: new Int32Array(buffer, byteOffset, mentions), levels };
}

function strengthsOf({ communities }: CoverLevel): NumberedLevel["strengths"] {
  const areKnown = communities.every(({ members, strengths }) => strengths?.length === members.length);
  return areKnown ? communities.map(({ strengths }) => strengths!) : undefined;
}

function tidied(level: NumberedLevel, nodeCount: number, minSize: number): NumberedLevel {
  const lastList = new Int32Array(nodeCount).fill(-1), members: NumberedCover = [];
  const strengths: (readonly number[])[] = [];
  level.members.forEach((listed, list) => {
    const repeats: number[] = [];
    findRepeats(listed, list, lastList, repeats);
    if (listed.length - repeats.length < minSize) return;
    // Most lists have no repeat, and are not copied.
    const repeated = repeats.length > 0 ? new Set(repeats) : undefined;
    const isFirst = (_: number, at: number) => !repeated!.has(at), own = level.strengths?.[list] ?? [];
    members.push(repeated ? listed.filter(isFirst) : listed);
    strengths.push(repeated ? own.filter(isFirst) : own);
  });
  discard(lastList);
  return { ...level, members, strengths: level.strengths && strengths };
}

function findRepeats(nodes: Int32Array, list: number, lastList: Int32Array, places: number[]): void {
  for (let at = 0; at < nodes.length; at++) {
    if (lastList[nodes[at]] === list) places.push(at);
    lastList[nodes[at]] = list;
  }
}
