// @ts-types="npm:@types/d3-hierarchy@3.1.7"
import { packEnclose, packSiblings } from "npm:d3-hierarchy@3.1.3";
import { groupedBy } from "../../core/indices.ts";
import { Random } from "../../core/random.ts";
import { Machine } from "../../core/wasm/machine.ts";
import { coreCount } from "../../core/wasm/workers.ts";
import { runLeiden } from "../shared/leiden.ts";
import { loadNetwork } from "../network.ts";
import type { Disc, Drawing } from "./atlas.ts";
import type { Chart } from "./chart.ts";
import { placeDiscs, rounded } from "./forces.ts";
import { Ties } from "./ties.ts";

/** More communities than this are gathered into regions, and more regions than this into one. */
const MOST_PLACED = 300;
/** The largest communities are drawn, up to this many. */
const MOST_DRAWN = 60_000;
const GAP = 1.6;

/** A disc for each community, whose area goes with its size. Those that lie close in the graph lie close here. */
export async function mapCommunities(chart: Chart, signal?: AbortSignal): Promise<Drawing> {
  const { communities } = chart, sizeOf = (place: number) => communities[place].members.length;
  const items = [...communities.keys()].sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MOST_DRAWN);
  const isGathered = items.length > MOST_PLACED;
  const regions = isGathered ? await regionsOf(chart, items, signal) : items.map((place) => [place]);
  const regionOf = new Int32Array(communities.length).fill(-1);
  regions.forEach((places, region) => places.forEach((place) => regionOf[place] = region));

  const packs = regions.map((places) => pack(chart, places)), radii = packs.map(({ r }) => r);
  const ties = tiesBetween(chart, regionOf, regions.length);
  const gap = Math.sqrt(radii.reduce((area, r) => area + r * r, 0) / radii.length) * (isGathered ? 0.22 : 0.8);
  const centres = placeDiscs(radii, ties.strongest(4), gap), colours = ties.colours();
  const discs = packs.flatMap(({ discs }, region) => {
    return discs.map(({ x, y, r }) => rounded({ x: centres[region].x + x, y: centres[region].y + y, r }));
  });
  return {
    of: "communities",
    items: regions.flat(),
    discs,
    colours: Array.from(regionOf, (region) => colours[region] ?? -1),
    ...(isGathered && { regions: centres }),
    ties: ties.strongest(isGathered ? 3 : 8),
  };
}

/** The discs of a region's communities, about its middle. Its one broad community, which comes first, holds the others. */
function pack({ communities }: Chart, places: number[]): { discs: Disc[]; r: number } {
  const radiusOf = (place: number) => 2 * Math.sqrt(communities[place].members.length);
  const isHeld = places.length > 1 && places.findLastIndex((place) => communities[place].kind === "broad") === 0;
  const circles = packSiblings(places.slice(Number(isHeld)).map((place) => ({ r: radiusOf(place) + GAP })));
  const discs = circles.map(({ x, y, r }) => ({ x, y, r: r - GAP })), { r } = packEnclose(circles);
  if (!isHeld) return { discs, r };
  const holder = { x: 0, y: 0, r: Math.max(1.07 * r + GAP, radiusOf(places[0])) };
  return { discs: [holder, ...discs], r: holder.r };
}

/**
 * Gathers communities by the broad one that holds most of their members or, where there is none, by the group of
 * Louvain's. The largest region comes first.
 */
async function regionsOf(chart: Chart, places: number[], signal?: AbortSignal): Promise<number[][]> {
  const { links, communities } = chart, isBroad = (place: number) => communities[place].kind === "broad";
  const { groups, count } = await Machine.run(
    { threads: Math.min(4, coreCount()), maxMemory: 4096, signal },
    (machine) => {
      return runLeiden(machine, loadNetwork(machine, links), 1, new Random(0));
    },
  );
  for (let node = 0; node < groups.length; node++) {
    const broad = chart.placesOf(node).find(isBroad);
    if (broad !== undefined) groups[node] = count + broad;
  }
  const votes = new Int32Array(count + communities.length);
  const groupOf = (place: number) => {
    if (isBroad(place)) return count + place;
    const { members } = communities[place];
    let best = groups[members[0]];
    for (const node of members) if (++votes[groups[node]] > votes[best]) best = groups[node];
    for (const node of members) votes[groups[node]] = 0;
    return best;
  };
  const broadFirst = places.toSorted((a, b) => Number(isBroad(b)) - Number(isBroad(a)));
  const regions = [...groupedBy(broadFirst, groupOf).values()].sort((a, b) => b.length - a.length);
  return regions.length > MOST_PLACED ? [...regions.slice(0, MOST_PLACED), regions.slice(MOST_PLACED).flat()] : regions;
}

/** The edges and the shared nodes between regions, where a node counts for its strongest community. */
function tiesBetween(chart: Chart, regionOf: Int32Array, count: number): Ties {
  const ties = new Ties(count), regions = chart.homes.map((home) => regionOf[home] ?? -1);
  for (let node = 0; node < chart.nodeCount; node++) {
    for (const other of chart.neighboursOf(node)) if (other > node) ties.add(regions[node], regions[other]);
    for (const place of chart.placesOf(node)) ties.add(regions[node], regionOf[place]);
  }
  return ties;
}
