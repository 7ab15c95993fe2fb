import type { OptionDeclaration } from "../options/options.ts";

export const SEED_OPTION: OptionDeclaration = {
  type: "integer",
  min: 0,
  max: 2 ** 32 - 1,
  default: 0,
  help: "the same seed gives the same result",
};

/** A seeded stream of random numbers, the same on every runtime: a Weyl sequence through an integer hash. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = mix(seed);
  }

  /** Uniform in [0, 1). */
  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return (mix(this.#state) >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** A seed for another stream. */
  seed(): number {
    return this.below(2 ** 32);
  }

  /** Draws an index with a chance in proportion to its weight. */
  picker(weights: ArrayLike<number>): () => number {
    let total = 0;
    const sums = Float64Array.from(weights, (weight) => total += weight);
    return () => {
      const point = this.next() * total;
      let low = 0;
      for (let high = sums.length - 1; low < high;) {
        const middle = (low + high) >> 1;
        if (sums[middle] > point) high = middle;
        else low = middle + 1;
      }
      return low;
    };
  }

  /** Shuffles the items from `start` to `end` in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(
    items: Items,
    start = 0,
    end = items.length,
  ): Items {
    for (let last = end - 1; last > start; last--) {
      const pick = start + this.below(last - start + 1), item = items[pick];
      items[pick] = items[last];
      items[last] = item;
    }
    return items;
  }
}

/** A hash of a 32-bit number. */
export function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}
