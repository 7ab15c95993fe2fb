// @ts-types="npm:@types/d3-hierarchy@3.1.7"
import { packEnclose, packSiblings } from "npm:d3-hierarchy@3.1.3";
import type { MembershipIndex } from "../membership_index.ts";
import type { Disc, Drawing, Position } from "../report_data.ts";
import { placeDiscs } from "./disc_layout.ts";
import { rounded } from "./geometry.ts";
import type { Region } from "./regions.ts";
import { tiesBetween } from "./ties.ts";

/** More discs than this would be too small to number. */
const MOST_INSIDE = 300;
/** More bands than this would hide each other. */
const MOST_TIES = 400;
const GAP = 1.6;

/** A map of some of a level's communities, or of the largest of them. */
export function mapInside(index: MembershipIndex, places: number[]): Drawing {
  const largest = places.toSorted((a, b) => index.sizeOf(b) - index.sizeOf(a)).slice(0, MOST_INSIDE);
  return mapRegions(index, largest.map((place) => ({ places: [place] })), false);
}

/** A disc for each community, whose area goes with its size. Those that lie close in the graph lie close here. */
export function mapRegions(
  index: MembershipIndex,
  regions: Region[],
  isGathered: boolean,
  anchors?: Position[],
): Drawing {
  const packs = regions.map((region) => pack(index, region)), radii = packs.map(({ r }) => r);
  const ties = tiesBetween(index, regions.map(({ places }) => places));
  const typical = Math.sqrt(radii.reduce((area, r) => area + r * r, 0) / radii.length);
  const margin = () => typical * (isGathered ? 0.1 : 0.36);
  const centres = placeDiscs(radii, { ties: ties.strongest(4), margin, anchors });
  const discs = packs.flatMap(({ discs }, region) => {
    return discs.map(({ x, y, r }) => rounded({ x: centres[region].x + x, y: centres[region].y + y, r }));
  });
  return {
    of: "communities",
    items: regions.flatMap(({ places }) => places),
    discs,
    ...(isGathered && { regions: centres.map((centre, region) => ({ ...centre, holder: regions[region].holder })) }),
    ties: ties.strongest(3).slice(0, MOST_TIES),
  };
}

/** The discs of a region's communities, about its middle. A holder that is one of them lies around the others. */
function pack(index: MembershipIndex, { places, holder }: Region): { discs: Disc[]; r: number } {
  const radiusOf = (place: number) => 2 * Math.sqrt(index.sizeOf(place));
  const isHeld = places.length > 1 && holder === places[0];
  const circles = packSiblings(places.slice(Number(isHeld)).map((place) => ({ r: radiusOf(place) + GAP })));
  const discs = circles.map(({ x, y, r }) => ({ x, y, r: r - GAP })), { r } = packEnclose(circles);
  if (!isHeld) return { discs, r };
  const around = { x: 0, y: 0, r: Math.max(1.07 * r + GAP, radiusOf(places[0])) };
  return { discs: [around, ...discs], r: around.r };
}
