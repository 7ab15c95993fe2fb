import { runLeiden } from "../../algorithms/shared/leiden.ts";
import { loadNetwork } from "../../algorithms/shared/network.ts";
import { Random } from "../../core/collections/random.ts";
import { Machine } from "../../core/wasm/machine.ts";
import { coreCount } from "../../core/wasm/workers.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { MembershipIndex } from "../membership_index.ts";

/** More communities than this are gathered into regions, and more regions than this into one. */
export const MOST_PLACED = 300;
/** The share of communities that may be left without an ancestor's region. */
const MOST_LEFT_OVER = 0.1;

/** Communities that a map draws together. */
export interface Region {
  places: number[];
  /** The community that they lie in, if any: one of a coarser level, or else the first of `places`. */
  holder?: number;
}

/**
 * Gathers communities by their ancestors in the finest level of which few enough hold nearly all of them or, where no
 * level will do, by the graph. The largest region comes first.
 */
export async function regionsOf(
  hierarchy: Hierarchy,
  index: MembershipIndex,
  places: number[],
  signal?: AbortSignal,
): Promise<Region[]> {
  for (const above of hierarchy.levels.filter(({ level }) => level < index.level.level).reverse()) {
    const byAncestor = Map.groupBy(places, (place) => hierarchy.ancestorOf(place, above));
    const regions = largestFirst(Array.from(byAncestor, ([holder, places]) => ({ holder, places })));
    const leftOver = regions.filter(({ holder }) => holder === undefined).flatMap(({ places }) => places);
    if (leftOver.length <= MOST_LEFT_OVER * places.length) return regions;
  }
  return largestFirst(await byPartOfGraph(index, places, signal));
}

/** Regions beyond `MOST_PLACED` are joined into one. */
function largestFirst(regions: Region[]): Region[] {
  const sorted = regions.toSorted((a, b) => b.places.length - a.places.length);
  const rest = sorted.splice(MOST_PLACED).flatMap(({ places }) => places);
  return rest.length > 0 ? [...sorted, { places: rest }] : sorted;
}

/** By the broad community of the same level that holds most of their members or, where there is none, by modularity. */
async function byPartOfGraph(index: MembershipIndex, places: number[], signal?: AbortSignal): Promise<Region[]> {
  const { links, communities } = index, isBroad = (place: number) => index.isBroad(place);
  const options = { threads: Math.min(4, coreCount()), maxMemory: 4096, signal };
  const divide = (machine: Machine) => runLeiden(machine, loadNetwork(machine, links), 1, new Random(0));
  const { groups, count } = await Machine.run(options, divide);
  for (let node = 0; node < groups.length; node++) {
    const broad = index.placesOf(node).find(isBroad);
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
  return Array.from(Map.groupBy(broadFirst, groupOf).values(), (places) => {
    return { places, holder: isBroad(places[0]) ? places[0] : undefined };
  });
}
