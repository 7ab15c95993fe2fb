import type { Tie } from "./atlas.ts";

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
    const { count } = this, seen = new Int32Array(count);
    const all = Array.from(this.#weights, ([key, weight]): Tie => [Math.floor(key / count), key % count, weight]);
    return all.sort((a, b) => b[2] - a[2]).filter(([a, b]) => Math.min(seen[a]++, seen[b]++) < most);
  }

  /** A colour for each group. The first ones all differ, and each other takes the one that it is least tied to. */
  colours(): number[] {
    const earlier = Array.from({ length: this.count }, (): Tie[] => []), colours: number[] = [];
    for (const tie of this.strongest(2 * COLOURS)) earlier[tie[1]].push(tie);
    for (const [group, ties] of earlier.entries()) {
      // With no tie to go by, the colours take turns.
      const clashes = Array.from({ length: COLOURS }, (_, colour): number => colour === group % COLOURS ? 0 : 1e-6);
      for (const [other, , weight] of ties) clashes[colours[other]] += weight;
      colours.push(clashes.indexOf(Math.min(...clashes)));
    }
    return colours;
  }
}
