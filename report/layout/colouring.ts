import type { Hierarchy } from "../hierarchy.ts";
import type { MembershipIndex } from "../membership_index.ts";
import type { Disc, Drawing } from "../report_data.ts";
import { lengthOf } from "./geometry.ts";
import { COLOURS, type Ties, tiesBetween } from "./ties.ts";

/** Among this many of a level's largest communities, those that lie side by side get different colours. */
const MOST_COMPARED = 300;

/**
 * The colour of each community of every level, which it has in every view. The largest community that lies in another
 * keeps that one's colour, so that a switch of level changes little.
 */
export function coloursOf(hierarchy: Hierarchy, drawings: Drawing[]): number[] {
  const colours = hierarchy.communities.map(() => -1);
  for (const [at, index] of hierarchy.indexes().entries()) {
    const places = index.largestFirst(), parents = places.map((place) => hierarchy.parentOf(place));
    const passedOn = new Set<number>(), inherited: (number | undefined)[] = [];
    for (const [rank, parent] of parents.entries()) {
      if (parent === undefined || passedOn.has(parent)) continue;
      // It matters more that the largest communities differ.
      if (rank < COLOURS && inherited.includes(colours[parent])) continue;
      passedOn.add(parent);
      inherited[rank] = colours[parent];
    }
    const ties = tiesBetween(index, places.map((place) => [place]));
    tieNeighbours(ties, discsOf(index, places.slice(0, MOST_COMPARED), drawings[at] ?? drawings[0]));
    ties.colours(inherited, parents).forEach((colour, rank) => colours[places[rank]] = colour);
  }
  return colours;
}

/** About where each of these communities is drawn. */
function discsOf(index: MembershipIndex, places: number[], { of, items, discs }: Drawing): Disc[] {
  if (of === "communities") return places.map((place) => discs[items.indexOf(place)]);
  return places.map((place) => {
    const own = index.communities[place].members.map((node) => discs[node]);
    const mean = (of: (disc: Disc) => number) => own.reduce((sum, disc) => sum + of(disc), 0) / own.length;
    const x = mean(({ x }) => x), y = mean(({ y }) => y);
    return { x, y, r: mean((disc) => disc.r + 1.5 * lengthOf(disc.x - x, disc.y - y)) };
  });
}

/** Ties each two discs by how close they lie, which counts for more than the edges between them. */
function tieNeighbours(ties: Ties, discs: Disc[]): void {
  for (let a = 0; a < discs.length; a++) {
    for (let b = 0; b < a; b++) {
      const closeness = (discs[a].r + discs[b].r) / (1 + lengthOf(discs[a].x - discs[b].x, discs[a].y - discs[b].y));
      if (closeness > 0.3) ties.add(a, b, 1e6 * closeness ** 4);
    }
  }
}
