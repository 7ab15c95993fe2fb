import { ascending, sortByDescendingScore } from "../../core/collections/indices.ts";
import type { MembershipIndex } from "../membership_index.ts";
import type { Tie } from "../report_data.ts";

/** How many colours the view has for communities. */
export const COLOURS = 12;

/** Adds up what ties pairs of groups together. */
export class Ties {
  readonly #weights = new Map<number, number>();

  constructor(readonly count: number) {}

  /** A group of −1 is none. */
  add(a: number, b: number, weight = 1): void {
    if (a === b || a < 0 || b < 0) return;
    const key = Math.min(a, b) * this.count + Math.max(a, b);
    this.#weights.set(key, weight + (this.#weights.get(key) ?? 0));
  }

  /** Those that are among the `most` strongest of either end, strongest first. */
  strongest(most: number): Tie[] {
    const { count } = this, seen = new Int32Array(count), ties: Tie[] = [];
    const keys = [...this.#weights.keys()], weights = [...this.#weights.values()];
    for (const at of sortByDescendingScore(ascending(new Int32Array(keys.length)), (at) => weights[at])) {
      const a = Math.floor(keys[at] / count), b = keys[at] % count;
      if (Math.min(seen[a]++, seen[b]++) < most) ties.push([a, b, weights[at]]);
    }
    return ties;
  }

  /**
   * A colour for each group, largest first. One that has no `given` colour takes the one that it is least tied to, and
   * of those the least used. The first groups of all, and of each family, take different ones.
   */
  colours(given: readonly (number | undefined)[], families: readonly (number | undefined)[]): number[] {
    const tied = Array.from({ length: this.count }, (): { other: number; weight: number }[] => []);
    for (const [a, b, weight] of this.strongest(COLOURS)) {
      tied[a].push({ other: b, weight });
      tied[b].push({ other: a, weight });
    }
    const colours = tied.map(() => -1), uses = new Float64Array(COLOURS);
    const taken = new Map<number | undefined, Set<number>>(families.map((family) => [family, new Set()]));
    const assign = (group: number, colour: number) => {
      colours[group] = colour;
      taken.get(families[group])!.add(colour);
      // Use by a larger group counts for more, but never as much as a tie.
      uses[colour] += 1e-6 / (COLOURS + group);
    };
    given.forEach((colour, group) => colour !== undefined && assign(group, colour));
    for (const [group, ties] of tied.entries()) {
      if (colours[group] >= 0) continue;
      const clashes = uses.slice(), ofFamily = taken.get(families[group])!;
      for (const { other, weight } of ties) if (colours[other] >= 0) clashes[colours[other]] += weight;
      const barred = group < COLOURS ? colours.slice(0, COLOURS) : ofFamily.size < COLOURS ? ofFamily : [];
      for (const colour of barred) if (colour >= 0) clashes[colour] = Infinity;
      assign(group, clashes.indexOf(Math.min(...clashes)));
    }
    return colours;
  }
}

/** The edges and the shared nodes between sets of communities, where a node counts for its strongest community. */
export function tiesBetween(index: MembershipIndex, sets: number[][]): Ties {
  const setOf = new Int32Array(index.communities.length).fill(-1), { offsets, neighbours } = index.links;
  sets.forEach((places, set) => places.forEach((place) => setOf[place] = set));
  const ties = new Ties(sets.length), homes = index.homes.map((home) => home < 0 ? -1 : setOf[home]);
  for (let node = 0; node < homes.length; node++) {
    if (homes[node] < 0) continue;
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      if (neighbours[at] > node) ties.add(homes[node], homes[neighbours[at]]);
    }
    for (const place of index.placesOf(node)) ties.add(homes[node], setOf[place]);
  }
  return ties;
}
