import { ascending } from "./indices.ts";

/** The numbers from 0 to `count` − 1, in sets that can be joined. */
export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = ascending(new Int32Array(count));
  }

  /** The member that names an item's set. */
  find(item: number): number {
    const parents = this.#parents;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  /** Afterwards both sets go by the name of `host`'s. */
  join(item: number, host: number): void {
    this.#parents[this.find(item)] = this.find(host);
  }
}
