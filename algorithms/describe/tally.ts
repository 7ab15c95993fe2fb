import { groupByKey, lookUp } from "../../core/collections/indices.ts";

/** Row i's communities are `communities[offsets[i]]` to `communities[offsets[i + 1]]`. */
export interface Memberships {
  offsets: Int32Array;
  communities: Int32Array;
  /** How many of each community's members have a row. */
  sizes: Int32Array;
}

/** From each community's members as rows of a table. */
export function membershipsOf(members: Int32Array[], rowCount: number): Memberships {
  const sizes = Int32Array.from(members, ({ length }) => length);
  const rows = new Int32Array(sizes.reduce((sum, size) => sum + size, 0)), owners = new Int32Array(rows.length);
  for (let community = 0, at = 0; community < members.length; at += sizes[community++]) {
    rows.set(members[community], at);
    owners.fill(community, at, at + sizes[community]);
  }
  const { offsets, order } = groupByKey(rows, rowCount);
  return { offsets, communities: lookUp(owners, order), sizes };
}

/** Counts some rows in each community, in a time that does not depend on the communities that hold none of them. */
export class Tally {
  readonly counts: Int32Array;
  readonly #touched: Int32Array;
  #length = 0;

  constructor(readonly memberships: Memberships) {
    this.counts = new Int32Array(memberships.sizes.length);
    this.#touched = new Int32Array(memberships.sizes.length);
  }

  /** The communities whose count is not 0. */
  get touched(): Int32Array {
    return this.#touched.subarray(0, this.#length);
  }

  add(rows: Int32Array): void {
    const { counts, memberships: { offsets, communities } } = this;
    for (let at = 0; at < rows.length; at++) {
      for (let entry = offsets[rows[at]], end = offsets[rows[at] + 1]; entry < end; entry++) {
        if (counts[communities[entry]]++ === 0) this.#touched[this.#length++] = communities[entry];
      }
    }
  }

  clear(): void {
    while (this.#length > 0) this.counts[this.#touched[--this.#length]] = 0;
  }
}
