import type { Hierarchy } from "../hierarchy.ts";
import type { Drawing, Position } from "../report_data.ts";
import { mapRegions } from "./community_map.ts";
import { canDraw, drawingOfNodes } from "./node_layout.ts";
import { MOST_PLACED, type Region, regionsOf } from "./regions.ts";

/** The largest communities of a level are drawn, up to this many. */
const MOST_DRAWN = 60_000;

/**
 * One drawing of all nodes or, if they are too many, a map for each level, coarsest first. Each map puts communities
 * near where those before it have their parents.
 */
export async function overviewsOf(hierarchy: Hierarchy, signal?: AbortSignal): Promise<Drawing[]> {
  const { offsets, neighbours } = hierarchy.links, maps: Drawing[] = [];
  if (canDraw(offsets.length - 1, neighbours.length / 2)) return [drawingOfNodes(hierarchy)];
  for (const index of hierarchy.indexes()) {
    signal?.throwIfAborted();
    const places = index.largestFirst().slice(0, MOST_DRAWN), isGathered = places.length > MOST_PLACED;
    const regions: Region[] = isGathered
      ? await regionsOf(hierarchy, index, places, signal)
      : places.map((place) => ({ places: [place] }));
    maps.push(mapRegions(index, regions, isGathered, anchorsOf(hierarchy, regions, maps)));
  }
  return maps;
}

/** Where the coarser maps have the community that each region lies in, or else their middle. */
function anchorsOf(hierarchy: Hierarchy, regions: Region[], coarser: Drawing[]): Position[] | undefined {
  const spots = new Map<number | undefined, Position>();
  for (const { items, discs } of coarser) items.forEach((place, item) => spots.set(place, discs[item]));
  if (spots.size < 2) return undefined;
  return regions.map(({ places, holder }) => spots.get(holder ?? hierarchy.parentOf(places[0])) ?? { x: 0, y: 0 });
}
