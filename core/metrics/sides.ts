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
  const table = new IdTable(), [foundSide, trueSide] = [encode(found, table), encode(truth, table)];
  const ids = table.rank(foundSide.nodes, trueSide.nodes);
  return { ids, foundSide: tidied(foundSide, ids.length, minSize), trueSide: tidied(trueSide, ids.length, 1) };
}

/** The communities of all levels, without those that an earlier level has too. */
export function allCommunities(levels: NumberedLevel[]): NumberedCover {
  if (levels.length === 1) return levels[0].members;
  const firstLevels = new Map<string, number>();
  return levels.flatMap(({ level, members }) =>
    members.filter((nodes) => {
      const key = nodes.slice().sort().join();
      if (!firstLevels.has(key)) firstLevels.set(key, level);
      return firstLevels.get(key) === level;
    })
  );
}

/** The codes of all nodes that a side mentions, and its communities as views of those. */
function encode(side: Cover, table: IdTable): Side {
  const given = levelsOf(side), { unassigned = [] } = side;
  const lists = given.flatMap(({ communities }) => communities.map(({ members }) => members));
  const nodes = new Int32Array(lists.reduce((count, { length }) => count + length, unassigned.length));
  let at = 0;
  const codesOf = (ids: typeof unassigned) => {
    for (const id of ids) nodes[at++] = table.code(`${id}`);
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
    const lastList = new Int32Array(nodeCount).fill(-1), members: NumberedCover = [], strengths: number[][] = [];
    level.members.forEach((listed, list) => {
      const own: number[] = [];
      const distinct = listed.filter((node, at) => {
        if (lastList[node] === list) return false;
        lastList[node] = list;
        if (level.strengths) own.push(level.strengths[list][at]);
        return true;
      });
      if (distinct.length < minSize) return;
      members.push(distinct);
      strengths.push(own);
    });
    return { ...level, members, strengths: level.strengths && strengths };
  });
  return { nodes, levels: tidiedLevels };
}
