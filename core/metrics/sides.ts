import type { NameTable } from "../collections/name_table.ts";
import { mix } from "../collections/random.ts";
import { IdTable } from "../graph/id_table.ts";
import { type Cover, type CoverLevel, labelOf, levelsOf } from "../result/given_cover.ts";
import type { LevelLabel } from "../result/levels.ts";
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
): { ids: string[]; foundSide: Side; trueSide: Side } {
  const table = new IdTable(),
    [foundSide, trueSide] = [found, truth].map((side) => encode(side, (id) => table.code(id)));
  const ids = table.rank(foundSide.nodes, trueSide.nodes);
  return { ids, foundSide: tidied(foundSide, ids.length, minSize), trueSide: tidied(trueSide, ids.length, 1) };
}

/** The same for one side, whose nodes are numbered by their places in a table. It adds those that it lacks. */
export function numberLevels(cover: Cover, table: NameTable, minSize: number): NumberedLevel[] {
  const side = encode(cover, (id) => table.indexOf(id));
  return tidied(side, table.list.length, minSize).levels;
}

/** The communities of all levels, without those that an earlier level has too. */
export function allCommunities(levels: NumberedLevel[]): NumberedCover {
  if (levels.length === 1) return levels[0].members;
  // With a seed that no file knows, communities cannot be made to collide. No result depends on it.
  const earlier = new Map<number, Int32Array[]>(), seed = Math.random() * 2 ** 32;
  const hashOf = (nodes: Int32Array) => nodes.reduce((hash, node) => hash + mix(node ^ seed) | 0, 0);
  return levels.flatMap(({ members }) => {
    const hashed = members.map((nodes) => ({ nodes, hash: hashOf(nodes) }));
    const fresh = hashed.filter(({ nodes, hash }) => !earlier.get(hash)?.some((other) => areSame(nodes, other)));
    for (const { nodes, hash } of fresh) {
      if (!earlier.has(hash)) earlier.set(hash, []);
      earlier.get(hash)!.push(nodes);
    }
    return fresh.map(({ nodes }) => nodes);
  });
}

function areSame(some: Int32Array, others: Int32Array): boolean {
  const sorted = others.toSorted();
  return some.length === others.length && some.toSorted().every((node, at) => node === sorted[at]);
}

/** The codes of all nodes that a side mentions, and its communities as views of those. */
function encode(side: Cover, codeOf: (id: string) => number): Side {
  const given = levelsOf(side), { unassigned = [] } = side;
  const lists = given.flatMap(({ communities }) => communities.map(({ members }) => members));
  const nodes = new Int32Array(lists.reduce((count, { length }) => count + length, unassigned.length));
  let at = 0;
  const codesOf = (ids: typeof unassigned) => {
    for (const id of ids) nodes[at++] = codeOf(`${id}`);
    return nodes.subarray(at - ids.length, at);
  };
  const levels = given.map((level) => ({
    ...labelOf(level),
    members: level.communities.map(({ members }) => codesOf(members)),
    strengths: strengthsOf(level),
  }));
  codesOf(unassigned);
  return { nodes, levels };
}

function strengthsOf({ communities }: CoverLevel): NumberedLevel["strengths"] {
  const areKnown = communities.every(({ members, strengths }) => strengths?.length === members.length);
  return areKnown ? communities.map(({ strengths }) => strengths!) : undefined;
}

function tidied({ nodes, levels }: Side, nodeCount: number, minSize: number): Side {
  const tidiedLevels = levels.map((level) => {
    const lastList = new Int32Array(nodeCount).fill(-1), members: NumberedCover = [];
    const strengths: (readonly number[])[] = [];
    level.members.forEach((listed, list) => {
      const repeats = new Set<number>();
      listed.forEach((node, at) => lastList[node] === list ? repeats.add(at) : lastList[node] = list);
      if (listed.length - repeats.size < minSize) return;
      // Most lists have no repeat, and are not copied.
      const isFirst = (_: number, at: number) => !repeats.has(at), own = level.strengths?.[list] ?? [];
      members.push(repeats.size > 0 ? listed.filter(isFirst) : listed);
      strengths.push(repeats.size > 0 ? own.filter(isFirst) : own);
    });
    return { ...level, members, strengths: level.strengths && strengths };
  });
  return { nodes, levels: tidiedLevels };
}
