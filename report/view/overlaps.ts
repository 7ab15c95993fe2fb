import type { MembershipIndex } from "../membership_index.ts";

/** Memberships that are looked at to rank the overlaps. Only a hub in thousands of communities uses them up. */
const BUDGET = 3e7;

export interface Overlap {
  places: [number, number];
  /** The number of nodes in both. */
  shared: number;
}

/** Those of one community with others of its level, largest first. */
export function overlapsOf(index: MembershipIndex, place: number): Overlap[] {
  const counts = new Map<number, number>();
  for (const node of index.communities[place].members) {
    for (const other of index.placesOf(node)) if (other !== place) counts.set(other, 1 + (counts.get(other) ?? 0));
  }
  return Array.from(counts, ([other, shared]): Overlap => ({ places: [place, other], shared })).sort(largestFirst);
}

/**
 * The largest overlaps between a level's communities of one kind, since a broad one holds tight ones as a matter of
 * course; and whether all were searched for them.
 */
export function largestOverlaps(index: MembershipIndex, most: number): { overlaps: Overlap[]; isComplete: boolean } {
  if (index.level.overlappingNodes === 0) return { overlaps: [], isComplete: true };
  const { communities } = index, done = new Set<number>();
  let overlaps: Overlap[] = [], work = 0;
  for (const place of index.largestFirst()) {
    const least = overlaps[most - 1]?.shared ?? 0;
    if (index.sizeOf(place) <= least) break;
    for (const node of communities[place].members) work += index.placesOf(node).length;
    if (work > BUDGET) return { overlaps, isComplete: false };
    const own = overlapsOf(index, place).filter(({ places, shared }) =>
      shared > least && !done.has(places[1]) && communities[places[1]].kind === communities[place].kind
    );
    if (own.length > 0) overlaps = overlaps.concat(own).sort(largestFirst).slice(0, most);
    done.add(place);
  }
  return { overlaps, isComplete: true };
}

function largestFirst(a: Overlap, b: Overlap): number {
  return b.shared - a.shared || a.places[0] - b.places[0] || a.places[1] - b.places[1];
}
