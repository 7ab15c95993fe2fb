import { ascending, groupByKey, sortByDescendingScore } from "../../core/collections/indices.ts";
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
    const { ends, weights } = this.#strongest(most);
    return Array.from(weights, (weight, tie) => [ends[2 * tie], ends[2 * tie + 1], weight]);
  }

  /** The same, with each one's two ends side by side. */
  #strongest(most: number): { ends: Int32Array; weights: Float64Array } {
    const { count } = this, { size } = this.#weights, seen = new Int32Array(count);
    const keys = new Float64Array(size), all = new Float64Array(size);
    let kept = 0, next = 0;
    this.#weights.forEach((weight, key) => {
      keys[next] = key;
      all[next++] = weight;
    });
    const ends = new Int32Array(2 * size), weights = new Float64Array(size);
    for (const at of sortByDescendingScore(ascending(new Int32Array(size)), (at) => all[at])) {
      const a = ends[2 * kept] = Math.floor(keys[at] / count), b = ends[2 * kept + 1] = keys[at] % count;
      if (Math.min(seen[a]++, seen[b]++) < most) weights[kept++] = all[at];
    }
    return { ends: ends.subarray(0, 2 * kept), weights: weights.subarray(0, kept) };
  }

  /**
   * A colour for each group, largest first. One that has no `given` colour takes the one that it is least tied to, and
   * of those the least used. The first groups of all, and of each family, take different ones.
   */
  colours(given: readonly (number | undefined)[], families: readonly (number | undefined)[]): number[] {
    const { ends, weights } = this.#strongest(COLOURS), { offsets, order } = groupByKey(ends, this.count);
    const colours = Array<number>(this.count).fill(-1), uses = new Float64Array(COLOURS);
    const clashes = Array<number>(COLOURS);
    const taken = new Map([...new Set(families)].map((family) => [family, new Set<number>()]));
    const assign = (group: number, colour: number) => {
      colours[group] = colour;
      taken.get(families[group])!.add(colour);
      // Use by a larger group counts for more, but never as much as a tie.
      uses[colour] += 1e-6 / (COLOURS + group);
    };
    given.forEach((colour, group) => colour !== undefined && assign(group, colour));
    for (let group = 0; group < this.count; group++) {
      if (colours[group] >= 0) continue;
      const ofFamily = taken.get(families[group])!;
      uses.forEach((use, colour) => clashes[colour] = use);
      for (let at = offsets[group]; at < offsets[group + 1]; at++) {
        const colour = colours[ends[order[at] ^ 1]];
        if (colour >= 0) clashes[colour] += weights[order[at] >> 1];
      }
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
