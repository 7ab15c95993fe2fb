// @ts-types="npm:@types/d3-polygon@3.0.2"
import { polygonContains, polygonHull } from "npm:d3-polygon@3.0.2";
import type { Membership, MembershipIndex } from "../../membership_index.ts";
import type { Disc, Drawing, Position } from "../../report_data.ts";
import type { Point } from "./renderers.ts";

/**
 * A community's outline takes in the nodes that are strongest in it, and others that have this share of their strength
 * in it, as far as they lie within this many times the median distance from the middle. Where many nodes are in several
 * communities, such outlines would cover each other.
 */
const OUTLINED = { clear: { share: 0.2, reach: 6 }, tangled: { share: 1, reach: 2 } };
const OUTLINE_MARGIN = 5;

/** Where a community lies in a picture of nodes. */
export interface Outline {
  place: number;
  /** Whether it lies around other communities. */
  isAround: boolean;
  size: number;
  middle: Position;
  corners: Point[];
}

/** Largest first. `pies` has the memberships of each node that is drawn. */
export function outlinesOf(index: MembershipIndex, { items, discs }: Drawing, pies: Membership[][]): Outline[] {
  const outlines: Outline[] = [];
  const isTangled = pies.filter(({ length }) => length > 1).length > Math.min(40, items.length / 4);
  const rule = OUTLINED[isTangled ? "tangled" : "clear"];
  const outlined = pies.flatMap((slices, item) => {
    return slices.filter(({ share }, at) => at === 0 || share >= rule.share).map(({ place }) => ({ place, item }));
  });
  for (const [place, own] of Map.groupBy(outlined, ({ place }) => place)) {
    // A broad community's own nodes lie scattered between the tight ones.
    const isAround = index.isBroad(place) && index.sizeOf(place) > 2 * own.length;
    const guests = own.filter(({ item }) => pies[item][0].place !== place).map(({ item }) => discs[item]);
    const strangers = guests.length > 0 ? discs.filter((_, item) => !index.isIn(items[item], place)) : [];
    let inside = own.map(({ item }) => discs[item]), outline = outlineOf(inside, rule.reach);
    // Members that are stronger elsewhere are left out, farthest first, until no outsider lies within the outline.
    const far = ({ x, y }: Disc) => Math.hypot(x - outline.middle.x, y - outline.middle.y);
    for (const guest of guests.sort((a, b) => far(b) - far(a))) {
      if (inside.length === 1 || !strangers.some(({ x, y }) => polygonContains(outline.corners, [x, y]))) break;
      inside = inside.filter((disc) => disc !== guest);
      outline = outlineOf(inside, rule.reach);
    }
    outlines.push({ place, isAround, ...outline });
  }
  return outlines.sort((a, b) => b.size - a.size);
}

function outlineOf(discs: Disc[], medians: number): Pick<Outline, "size" | "middle" | "corners"> {
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  const x = mean(discs.map(({ x }) => x)), y = mean(discs.map(({ y }) => y));
  const distanceOf = (disc: Disc) => Math.hypot(disc.x - x, disc.y - y);
  const reach = medians * discs.map(distanceOf).sort((a, b) => a - b)[discs.length >> 1];
  const rims = discs.filter((disc) => distanceOf(disc) <= reach).flatMap(({ x, y, r }) => {
    return Array.from({ length: 24 }, (_, step): Point => {
      const angle = step * Math.PI / 12;
      return [x + (r + OUTLINE_MARGIN) * Math.cos(angle), y + (r + OUTLINE_MARGIN) * Math.sin(angle)];
    });
  });
  return { size: discs.length, middle: { x, y }, corners: polygonHull(rims)! };
}
