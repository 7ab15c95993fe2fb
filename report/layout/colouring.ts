import type { Hierarchy } from "../hierarchy.ts";
import { COLOURS, type Ties } from "./ties.ts";

/**
 * Colours the communities of one level, after those of the levels above. The first of `places` that lies in a community
 * keeps that one's colour, so that a switch of level changes little. A negative place stands for no community.
 */
export function colourLevel(colours: number[], hierarchy: Hierarchy, places: number[], ties: Ties): void {
  const passedOn = new Set<number>(), inherited: (number | undefined)[] = [];
  for (const [group, place] of places.entries()) {
    const parent = place < 0 ? undefined : hierarchy.parentOf(place);
    if (parent === undefined || colours[parent] < 0 || passedOn.has(parent)) continue;
    // It matters more that the largest communities differ.
    if (group < COLOURS && inherited.includes(colours[parent])) continue;
    passedOn.add(parent);
    inherited[group] = colours[parent];
  }
  for (const [group, colour] of ties.colours(inherited).entries()) {
    if (places[group] >= 0) colours[places[group]] = colour;
  }
}
