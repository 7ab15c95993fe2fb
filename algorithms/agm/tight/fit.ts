import { sumOf } from "../../../core/collections/indices.ts";
import type { Random } from "../../../core/collections/random.ts";
import type { Memberships, Model } from "../../../core/wasm/kernels.generated.ts";
import { inSmallChunks, type Items, type Machine } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import type { OwnedNetwork } from "../../shared/network.ts";
import { Schedule } from "../../shared/schedule.ts";
import { BACKGROUND, MODEL, SWEEP, TIGHT } from "../constants.ts";

/** The communities by node, with each one's S and z. */
type ByNode = Memberships & { rows: SparseRows };

/**
 * An affiliation graph model being fitted. Node u has the weighted degree d_u, W = Σd, and u has a strength f_u > 0 in
 * each of its communities. A community has z members and the total S = Σf. An edge's weight w is a Poisson count with
 *
 *     rate_uv = b_uv + Σ_c f_uc f_vc,  where the background b_uv = backgroundShare × d_u d_v / W.
 *
 * A membership costs log(1 + W / (d_u z)) to describe. A community's description-length gain is the log-likelihood
 * that it adds, less the cost of its memberships, plus a bonus for each edge if it is a clique. What is
 * derived from the communities is brought up to date only when asked for.
 */
export class Fit {
  readonly model: Model & OwnedNetwork;
  readonly schedule: Schedule;
  #communities: SparseRows;
  #memberships?: ByNode;
  /**
   * By node: a bit for each of its communities that has changed. An edge's rate is out of date if its ends share one.
   */
  readonly #stale: Int32Array;
  #isStale = false;

  /** A fit with no communities. */
  constructor(readonly machine: Machine, graph: OwnedNetwork, readonly random: Random) {
    const { links } = graph.network, scales = machine.floats(links.count);
    const explained = machine.floats(graph.owned.capacity);
    this.model = { ...graph, ...MODEL, ...SWEEP, backgroundShare: 0, scales, explained };
    this.setBackground(BACKGROUND.least);
    this.schedule = new Schedule(machine, links, random);
    this.#communities = new SparseRows(machine, 0, 0);
    this.#stale = machine.ints(this.nodeCount);
  }

  /** Each community's members and their strengths f. */
  get communities(): SparseRows {
    return this.#communities;
  }

  get nodeCount(): number {
    return this.model.owned.count;
  }

  /** Those of emptied communities count until the next `renew`. */
  get membershipCount(): number {
    return this.#communities.claimed[0];
  }

  /** Whether a further step must promise to pay for its time. On a small graph one costs little. */
  get isLarge(): boolean {
    return this.model.owned.capacity > TIGHT.largeEdges;
  }

  get allNodes(): Items {
    return { to: this.nodeCount, grain: Math.ceil(this.nodeCount / this.schedule.blockCount) * 4 };
  }

  setBackground(share: number): void {
    this.model.backgroundShare = share;
    this.machine.atOnce("scaleBackground", this.nodeCount, this.model);
  }

  /** The share of all edge weight that falls to the background, Σ w b / rate. */
  async unexplainedShare(): Promise<number> {
    const { machine, model } = this;
    await this.updateRates();
    return await machine.temporarily(async () => {
      const items = this.allNodes, sums = machine.doubles(Math.ceil(items.to / items.grain));
      await machine.parallel("sumBackground", items, model, items.grain, sums);
      return 2 * sumOf(sums) / model.network.volume;
    });
  }

  /** Sets all communities, and releases the old ones. */
  replace(communities: SparseRows): void {
    this.#stale.fill(-1);
    this.#isStale = true;
    this.#set(communities);
  }

  /** Empties a community. `renew` or `append` must follow. */
  remove(community: number): void {
    const { starts, ends, indices } = this.#communities;
    for (let at = starts[community]; at < ends[community]; at++) this.#stale[indices[at]] |= 1 << community;
    this.#isStale = true;
    this.#communities.clear(community);
  }

  /** Keeps the communities of at least `leastSize` members, then adds such rows of `newcomers` and releases that. */
  async renew(newcomers?: SparseRows, leastSize = MODEL.leastMembers): Promise<void> {
    const communities = this.#communities;
    this.#markMembers(communities, communities.rowsBetween(1, leastSize - 1));
    await this.#stack(communities.rowsOfAtLeast(leastSize), leastSize, newcomers);
  }

  /** Adds those rows of `newcomers`, and releases it. No community changes its number. */
  async append(newcomers: SparseRows, leastSize = MODEL.leastMembers): Promise<void> {
    await this.#stack(this.#communities.rowsOfAtLeast(0), leastSize, newcomers);
  }

  /** The communities by node. */
  async memberships(): Promise<ByNode> {
    if (this.#memberships) return this.#memberships;
    const { machine, communities } = this, communityCount = communities.count;
    const rows = await communities.transposed(this.nodeCount);
    const totals = machine.doubles(communityCount), sizes = machine.ints(communityCount);
    const memberships = { rows, communityCount, totals, sizes };
    await machine.parallel("totalCommunities", { to: communityCount, grain: 2048 }, communities, memberships);
    return this.#memberships = memberships;
  }

  /** Each node's home, the community where f (S − f) is largest, or −1. The caller releases it. */
  async homes(): Promise<Int32Array> {
    const memberships = await this.memberships(), homes = this.machine.room(Int32Array, this.nodeCount);
    await this.machine.parallel("findHomes", this.allNodes, memberships, homes);
    return homes;
  }

  /** Each community's description-length gain, given all the others. */
  async gains(): Promise<Float32Array> {
    const { machine, model, communities } = this;
    await this.updateRates();
    return await machine.temporarily(async () => {
      const gains = machine.floats(communities.count);
      await machine.parallel("measureGains", inSmallChunks(communities.count), model, communities, gains);
      return gains.slice();
    });
  }

  /** Makes every edge's rate that of the current communities. */
  async updateRates(): Promise<void> {
    if (!this.#isStale) return;
    await this.machine.parallel("explainEdges", this.allNodes, this.model, await this.memberships(), this.#stale);
    this.#stale.fill(0);
    this.#isStale = false;
  }

  async #stack(kept: Int32Array, leastSize: number, newcomers?: SparseRows): Promise<void> {
    const parts: [SparseRows, Int32Array][] = [[this.#communities, kept]];
    if (newcomers) {
      const added = newcomers.rowsOfAtLeast(leastSize);
      this.#markMembers(newcomers, added);
      parts.push([newcomers, added]);
    }
    this.#set(await SparseRows.stack(this.machine, ...parts));
    newcomers?.release();
  }

  /** Makes the members of these rows stale. */
  #markMembers(rows: SparseRows, picks: Int32Array): void {
    const shared = this.machine.copy(picks);
    this.machine.atOnce("markColumns", picks.length, rows, shared, this.#stale);
    this.machine.release(shared);
    this.#isStale ||= picks.length > 0;
  }

  #set(communities: SparseRows): void {
    this.#communities.release();
    this.#communities = communities;
    this.#memberships?.rows.release();
    if (this.#memberships) this.machine.release(this.#memberships.totals, this.#memberships.sizes);
    this.#memberships = undefined;
  }
}
