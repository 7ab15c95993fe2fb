import type { Player, WalkGraph } from "../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Affiliations, innerLinks } from "../shared/affiliations.ts";
import { ownersOf } from "../shared/network.ts";

/** The most entries that a node holds beyond those of the start. */
const MOST_GAINED = 8;
/** No term of a gradient counts for more. With the paper's steps, it moves a strength by 0.1. */
const MOST_PULL = 100;

/**
 * The entries of the two players' affiliations that are held in memory: those of the start, and a few that each node
 * has gained. All others are 0 for both players. It is also what the generator walks on.
 */
export class Support implements WalkGraph {
  affiliations!: Affiliations;
  inner!: SparseRows;
  guides!: Int32Array;
  owners!: Int32Array;
  generator!: Player;
  discriminator!: Player;
  /** By entry: the strength at the start, which is 0 for one that was gained. */
  starting!: Float32Array;
  /** By entry: what a relative step adds before it takes the logarithm. For a gained entry it is `typical`. */
  offsets!: Float32Array;
  /** By community: the mean strength of its members at the start. */
  readonly typical: Float32Array;

  private constructor(readonly machine: Machine, readonly links: SparseRows, communityCount: number) {
    this.typical = machine.floats(communityCount);
  }

  /** Both players start with the strengths of `start`, which becomes the support's own. */
  static async of(machine: Machine, links: SparseRows, start: Affiliations, communityCount: number): Promise<Support> {
    const support = new Support(machine, links, communityCount), { values } = start.rows;
    await support.#hold(start, values, values);
    support.typical.set(support.meansByCommunity(values));
    return support;
  }

  /** The means of numbers that go by entry. */
  meansByCommunity(numbers: Float32Array): Float64Array {
    const { indices } = this.rows, [sizes, sums] = [0, 1].map(() => new Float64Array(this.typical.length));
    for (let at = 0; at < indices.length; at++) {
      sizes[indices[at]]++;
      sums[indices[at]] += numbers[at];
    }
    return sums.map((sum, community) => sum / sizes[community]);
  }

  get rows(): SparseRows {
    return this.affiliations.rows;
  }

  /**
   * Gives each node an entry of strength 0 for its nominee, if that is not −1, and lets the walks follow the generator
   * as it is now. Gained entries that are 0 for both players go, and so does the weakest of a node that has no room.
   */
  async renew(nominees: Int32Array): Promise<void> {
    const { machine, rows, generator, discriminator, starting } = this, { count, starts, ends, indices } = rows;
    const both = (at: number) => generator.strengths[at] + discriminator.strengths[at];
    const lengths = new Int32Array(count), communities = new Int32Array(indices.length + count);
    const [g, d, start] = [0, 1, 2].map(() => new Float32Array(communities.length));
    let to = 0, longestRow = 0;
    for (let node = 0; node < count; node++) {
      let nominee = nominees[node], gained = 0, weakest = -1;
      for (let at = starts[node]; at < ends[node] && nominee >= 0; at++) {
        if (starting[at] > 0) continue;
        gained++;
        if (weakest < 0 || both(at) < both(weakest)) weakest = at;
      }
      const first = to, evicted = gained < MOST_GAINED ? -1 : weakest;
      for (let at = starts[node]; at < ends[node]; at++) {
        if (nominee >= 0 && nominee < indices[at]) {
          communities[to++] = nominee;
          nominee = -1;
        }
        if (at === evicted || starting[at] + both(at) === 0) continue;
        g[to] = generator.strengths[at];
        d[to] = discriminator.strengths[at];
        start[to] = starting[at];
        communities[to++] = indices[at];
      }
      if (nominee >= 0) communities[to++] = nominee;
      lengths[node] = to - first;
      longestRow = Math.max(longestRow, lengths[node]);
    }
    this.#release();
    const renewed = SparseRows.withLengths(machine, lengths);
    renewed.indices.set(communities.subarray(0, to));
    renewed.values.set(g.subarray(0, to));
    await this.#hold({ rows: renewed, longestRow }, d.subarray(0, to), start.subarray(0, to));
  }

  /** `affiliations` has the generator's strengths. */
  async #hold(affiliations: Affiliations, judging: Float32Array, starting: Float32Array): Promise<void> {
    const { machine, typical } = this, { indices, values } = affiliations.rows;
    // Steps are made four entries at a time.
    const padded = 4 * Math.ceil(values.length / 4);
    [this.generator, this.discriminator] = [values, judging].map((given) => {
      const strengths = machine.floats(padded);
      strengths.set(given);
      return { strengths, pulls: machine.zeros(BigInt64Array, padded), mostPull: MOST_PULL };
    });
    this.affiliations = affiliations;
    this.starting = machine.copy(starting);
    this.offsets = machine.floats(padded);
    for (let at = 0; at < indices.length; at++) {
      if (starting[at] === 0) this.offsets[at] = typical[indices[at]];
    }
    this.owners = machine.copy(ownersOf(affiliations.rows));
    this.inner = await innerLinks(machine, this.links, affiliations, true);
    this.guides = machine.room(Int32Array, this.inner.capacity);
    await machine.parallel("sumInnerStrengths", { to: values.length, grain: 4096 }, this);
  }

  #release(): void {
    for (const { strengths, pulls } of [this.generator, this.discriminator]) this.machine.release(strengths, pulls);
    this.machine.release(this.starting, this.offsets, this.guides, this.owners);
    this.rows.release();
    this.inner.release();
  }
}
