// @ts-types="npm:@types/d3-hierarchy@3.1.7"
import { packEnclose, packSiblings } from "npm:d3-hierarchy@3.1.3";
import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { MembershipIndex } from "../membership_index.ts";
import type { Disc, Drawing, Position } from "../report_data.ts";
import { colourLevel } from "./colouring.ts";
import { placeDiscs, rounded } from "./forces.ts";
import { MOST_PLACED, type Region, regionsOf } from "./regions.ts";
import { Ties } from "./ties.ts";

/** The largest communities of a level are drawn, up to this many. */
const MOST_DRAWN = 60_000;
const GAP = 1.6;

/** A map for each level, coarsest first. Each puts communities near where those before it have their parents. */
export async function mapLevels(hierarchy: Hierarchy, signal?: AbortSignal): Promise<Drawing[]> {
  const colours = hierarchy.communities.map(() => -1), maps: Drawing[] = [];
  for (const index of hierarchy.indexes()) {
    signal?.throwIfAborted();
    const places = index.largestFirst().slice(0, MOST_DRAWN);
    const isGathered = places.length > MOST_PLACED;
    const regions: Region[] = isGathered
      ? await regionsOf(hierarchy, index, places, signal)
      : places.map((place) => ({ places: [place] }));
    const ties = tiesBetween(index, regions);
    if (isGathered) colourRegions(colours, regions, ties);
    else colourLevel(colours, hierarchy, places, ties);
    const drawn = placeRegions(index, regions, ties, isGathered, anchorsOf(hierarchy, regions, maps));
    maps.push({ of: "communities", colours, ...drawn });
  }
  return maps;
}

/** A map of some of a level's communities. */
export function mapInside(hierarchy: Hierarchy, level: Level, places: number[], colours: number[]): Drawing {
  const index = hierarchy.indexOf(level), largest = places.toSorted((a, b) => index.sizeOf(b) - index.sizeOf(a));
  const regions = largest.slice(0, MOST_PLACED).map((place) => ({ places: [place] }));
  return { of: "communities", colours, ...placeRegions(index, regions, tiesBetween(index, regions), false) };
}

/** Gives each community its region's colour, which is the holder's where a coarser map has given that one. */
function colourRegions(colours: number[], regions: Region[], ties: Ties): void {
  const held = regions.map(({ holder }) => holder !== undefined && colours[holder] >= 0 ? colours[holder] : undefined);
  for (const [region, colour] of ties.colours(held).entries()) {
    for (const place of regions[region].places) colours[place] = colour;
  }
}

/** Where the coarser maps have the community that each region lies in, or else their middle. */
function anchorsOf(hierarchy: Hierarchy, regions: Region[], coarser: Drawing[]): Position[] | undefined {
  const spots = new Map<number | undefined, Position>();
  for (const { items, discs } of coarser) items.forEach((place, item) => spots.set(place, discs[item]));
  if (spots.size < 2) return undefined;
  return regions.map(({ places, holder }) => spots.get(holder ?? hierarchy.parentOf(places[0])) ?? { x: 0, y: 0 });
}

/** A disc for each community, whose area goes with its size. Those that lie close in the graph lie close here. */
function placeRegions(
  index: MembershipIndex,
  regions: Region[],
  ties: Ties,
  isGathered: boolean,
  anchors?: Position[],
): Omit<Drawing, "of" | "colours"> {
  const packs = regions.map((region) => pack(index, region)), radii = packs.map(({ r }) => r);
  const gap = Math.sqrt(radii.reduce((area, r) => area + r * r, 0) / radii.length) * (isGathered ? 0.22 : 0.8);
  const centres = placeDiscs(radii, ties.strongest(4), gap, anchors);
  const discs = packs.flatMap(({ discs }, region) => {
    return discs.map(({ x, y, r }) => rounded({ x: centres[region].x + x, y: centres[region].y + y, r }));
  });
  return {
    items: regions.flatMap(({ places }) => places),
    discs,
    ...(isGathered && { regions: centres.map((centre, region) => ({ ...centre, holder: regions[region].holder })) }),
    ties: ties.strongest(isGathered ? 3 : 8),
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

/** The edges and the shared nodes between regions, where a node counts for its strongest community. */
function tiesBetween(index: MembershipIndex, regions: Region[]): Ties {
  const regionOf = new Int32Array(index.communities.length).fill(-1);
  regions.forEach(({ places }, region) => places.forEach((place) => regionOf[place] = region));
  const ties = new Ties(regions.length), homes = index.homes.map((home) => regionOf[home] ?? -1);
  for (let node = 0; node < homes.length; node++) {
    for (const other of index.neighboursOf(node)) if (other > node) ties.add(homes[node], homes[other]);
    for (const place of index.placesOf(node)) ties.add(homes[node], regionOf[place]);
  }
  return ties;
}
