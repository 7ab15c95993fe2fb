import { countOverlaps, coverageOf } from "./cover.ts";
import { numberMembers } from "./number_members.ts";
import type { Community, Level, Result } from "./result.ts";

/**
 * A result with only these of its levels and communities, which may have lost members. All that follows from them is
 * brought up to date: the parents, the overlap, the unassigned nodes and the affinities.
 */
export function narrowResult(result: Result, levels: Level[], communities: Community[]): Result {
  const lists = [...communities, ...result.communities].map(({ members }) => members);
  const { count, idOf, nodes } = numberMembers([...lists, result.unassigned]), mostHeld = new Int32Array(count);
  const recounted = levels.map((level) => {
    const own = nodes.filter((_, place) => communities[place]?.level === level.level);
    return { ...level, overlappingNodes: countOverlaps(own, mostHeld) };
  });
  const kept = new Set(communities.map(({ id }) => id)), { affinity } = result;
  const placeOf = new Map(affinity && result.communities.map(({ id }, place) => [id, place]));
  const inOrder = <Item>(items: Item[]) => communities.map(({ id }) => items[placeOf.get(id)!]);
  return {
    ...result,
    ...(!levels.some(({ main }) => main) && { warnings: result.warnings.filter(({ code }) => code !== "unstable") }),
    levels: recounted,
    ...(affinity && { affinity: inOrder(affinity).map(inOrder) }),
    communities: communities.map((community) => {
      const { parent, ...orphan } = community;
      return parent === undefined || kept.has(parent) ? community : orphan;
    }),
    ...coverageOf(idOf, mostHeld),
  };
}

/** A community with only those of its members whose places pass the test. */
export function withMembersWhere(community: Community, test: (at: number) => boolean): Community {
  const members: string[] = [], strengths: number[] = [];
  for (let at = 0; at < community.members.length; at++) {
    if (!test(at)) continue;
    members.push(community.members[at]);
    strengths.push(community.strengths[at]);
  }
  const confidences = community.confidences?.filter((_, at) => test(at));
  // Its marks would count members that are gone.
  const { marks: _, ...unmarked } = community, kept = members.length < community.members.length ? unmarked : community;
  return { ...kept, members, strengths, ...(confidences && { confidences }) };
}
