// Gives communities the numbers that their matches have in an earlier result, and says what has changed.
import { listIds } from "../../core/graph/id_table.ts";
import { traceLineage } from "../../core/metrics/lineage.ts";
import { matchCovers } from "../../core/metrics/matches.ts";
import type { NumberedCover } from "../../core/metrics/overlaps.ts";
import type { Change, Move } from "../../core/result/changes.ts";
import { communitiesOfLevel, leadingLevel } from "../../core/result/levels.ts";
import { numberMembers } from "../../core/result/number_members.ts";
import type { Community, Result } from "../../core/result/result.ts";
import { strongestOfEachNode } from "../../core/result/strongest.ts";

/** One level's communities, with their members as numbers that both results share. */
interface NumberedLevel {
  communities: Community[];
  cover: NumberedCover;
}

const NO_LEVEL: NumberedLevel = { communities: [], cover: [] };

/** A later result in the numbers and names of an earlier one. A community without a match gets an unused number. */
export function numberLike(later: Result, earlier: Result): Result {
  const lists = [earlier, later].map((
    { communities, unassigned },
  ) => [...communities.map(({ members }) => members), unassigned]);
  const { count, idOf, nodes } = numberMembers(lists.flat()),
    ofEarlier = nodes.slice(0, lists[0].length),
    ofLater = nodes.slice(lists[0].length);
  const [before, after] = [levelsOf(earlier, ofEarlier), levelsOf(later, ofLater)],
    partners = pairLevels(before, after, count);

  // The number of a community that has ended is not used again.
  let lastNumber = earlier.communities.reduce(
    (most, { id }) => Math.max(most, id),
    earlier.comparison?.lastNumber ?? 0,
  );
  const forebears = new Map<number, Community>(), numbers = new Map<number, number>(), changes: Change[] = [];
  const pairs = [
    ...after.map((level, at) => [partners[at] ?? NO_LEVEL, level]),
    ...before.filter((level) => !partners.includes(level)).map((level) => [level, NO_LEVEL]),
  ];
  for (const [old, level] of pairs) {
    const lineage = traceLineage(old.cover, level.cover, count);
    level.communities.forEach(({ id }, place) => {
      const forebear = old.communities[lineage.predecessors[place]];
      if (forebear) forebears.set(id, forebear);
      numbers.set(id, forebear?.id ?? ++lastNumber);
    });
    for (const { kind, from, to } of lineage.changes) {
      changes.push({
        kind,
        from: from.map((at) => old.communities[at].id),
        to: to.map((at) => numbers.get(level.communities[at].id)!),
      });
    }
  }
  const communities = later.communities.map((community) => {
    const { id, parent } = community, name = forebears.get(id)?.name;
    return {
      ...community,
      id: numbers.get(id)!,
      ...(parent && { parent: numbers.get(parent) }),
      ...(name && { name }),
    };
  });

  const main = later.levels.indexOf(leadingLevel(later.levels));
  const [was, is] = [partners[main] ?? NO_LEVEL, after[main]].map((level) => homesIn(level, count));
  const moved = listIds({ count, idOf }).flatMap((node, at): Move[] => {
    const from = was[at], to = numbers.get(is[at]);
    return from && to && from !== to ? [{ node, from, to }] : [];
  });
  const [hadNodes, hasNodes] = [ofEarlier, ofLater].map((cover) => countNodes(cover, count));
  const turnover = { newNodes: count - hadNodes, goneNodes: count - hasNodes };
  return { ...later, comparison: { kept: forebears.size, lastNumber, ...turnover, changes, moved }, communities };
}

function levelsOf(result: Result, cover: NumberedCover): NumberedLevel[] {
  return result.levels.map((level) => ({
    communities: communitiesOfLevel(result, level),
    cover: cover.filter((_, place) => result.communities[place]?.level === level.level),
  }));
}

/** For each later level, the earlier one at its scale, if one is left. The most alike are paired first. */
function pairLevels(before: NumberedLevel[], after: NumberedLevel[], nodeCount: number): (NumberedLevel | undefined)[] {
  const pairs = before.flatMap((old) =>
    after.map((level, place) => ({ old, place, likeness: likenessOf(old.cover, level.cover, nodeCount) }))
  );
  const partners = new Array<NumberedLevel | undefined>(after.length).fill(undefined);
  for (const { old, place } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (!partners.includes(old)) partners[place] ??= old;
  }
  return partners;
}

/** The mean Jaccard index of the communities of both covers with their best matches, by their sizes. */
function likenessOf(x: NumberedCover, y: NumberedCover, nodeCount: number): number {
  const { ofX, ofY } = matchCovers(x, y, nodeCount), jaccards = [...ofX.jaccards, ...ofY.jaccards];
  const sizes = [...x, ...y].map(({ length }) => length), total = sizes.reduce((sum, size) => sum + size, 0);
  return sizes.reduce((sum, size, at) => sum + size * jaccards[at], 0) / (total || 1);
}

/** The number of each node's strongest community, or 0. */
function homesIn({ communities, cover }: NumberedLevel, nodeCount: number): Int32Array {
  const places = strongestOfEachNode(cover, communities.map(({ strengths }) => strengths), nodeCount);
  return places.map((place) => communities[place]?.id ?? 0);
}

function countNodes(cover: NumberedCover, nodeCount: number): number {
  const isHeld = new Uint8Array(nodeCount);
  for (const members of cover) for (const node of members) isHeld[node] = 1;
  return isHeld.reduce((count, held) => count + held, 0);
}
