import { countOverlaps, coverageOf } from "./cover.ts";
import { numberMembers } from "./number_members.ts";
import { heldMembers, PackedCommunity } from "./packed_community.ts";
import type { Community, Level, Result } from "./result.ts";

/**
 * A result with only these of its levels and communities, which may have lost members. All that follows from them is
 * brought up to date: the parents, the overlap, the unassigned nodes and the affinities.
 */
export function narrowResult(result: Result, levels: Level[], communities: Community[]): Result {
  const lists = [...communities, ...result.communities].map(heldMembers);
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
    communities: communities.map((own) => own.parent === undefined || kept.has(own.parent) ? own : withoutParent(own)),
    ...coverageOf(idOf, mostHeld),
  };
}

function withoutParent(community: Community): Community {
  if (community instanceof PackedCommunity) return community.withoutParent() as unknown as Community;
  const { parent: _, ...orphan } = community;
  return orphan;
}

/** A community with only those of its members whose places pass the test. If all do, it is the same one. */
export function withMembersWhere(community: Community, test: (at: number) => boolean): Community {
  const { length } = heldMembers(community), places: number[] = [];
  for (let at = 0; at < length; at++) if (test(at)) places.push(at);
  if (places.length === length) return community;
  const { members, strengths } = community, pick = <Item>(items: Item[]) => places.map((at) => items[at]);
  // Its marks would count members that are gone.
  const { marks: _, ...unmarked } = community, confidences = community.confidences && pick(community.confidences);
  return { ...unmarked, members: pick(members), strengths: pick(strengths), ...(confidences && { confidences }) };
}
