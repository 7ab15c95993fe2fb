import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import type { Partition } from "../../shared/partition.ts";
import { FINE, TIGHT } from "../constants.ts";
import { cutToCores } from "./cores.ts";
import type { Fit } from "./fit.ts";
import { addGroups, meetingsOf } from "./groups.ts";

/**
 * A division's groups, lent to the tight fit. A large, sparse group can be stuck in pieces, each around a dense group
 * inside it. Once the whole is a community and explains their loose edges, the pieces shrink to their cores.
 */
export class Scaffold {
  readonly #lent = new Set<number>();

  constructor(readonly fit: Fit, readonly division: Partition) {}

  /** Adds the groups that no community matches, and cuts all to their cores. If few pieces shrink, it undoes both. */
  async raise(): Promise<void> {
    const { fit, division } = this, before = await this.#survey();
    const isLent = (group: number) => !before.matched.has(group);
    const saved = await SparseRows.stack(fit.machine, [fit.communities, fit.communities.rowsOfAtLeast(0)]);
    await addGroups(fit, division, isLent, { afresh: true });
    await cutToCores(fit);
    if ((await this.#survey()).inPieces >= (1 - TIGHT.leastCut) * before.inPieces) return fit.replace(saved);
    saved.release();
    for (let group = 0; group < division.count; group++) if (isLent(group)) this.#lent.add(group);
  }

  /**
   * Removes those whose members nearly all have another community by now, since they belong to a coarser level. Says
   * whether there were any.
   */
  async takeDown(): Promise<boolean> {
    if (this.#lent.size === 0) return false;
    const { fit, division } = this, { matches } = await meetingsOf(fit, division), { rows } = await fit.memberships();
    matches.forEach((group, community) => {
      if (!this.#lent.has(group)) return;
      const members = fit.communities.indicesOf(community), held = members.filter((node) => rows.length(node) > 1);
      if (held.length >= FINE.held * members.length) fit.remove(community);
    });
    await fit.renew();
    return fit.communities.count < matches.length;
  }

  /** The groups that some community matches, and the memberships of the communities that match none. */
  async #survey(): Promise<{ matched: Set<number>; inPieces: number }> {
    const { fit, division } = this, { matches } = await meetingsOf(fit, division);
    const inPieces = matches.reduce((sum, group, at) => group < 0 ? sum + fit.communities.length(at) : sum, 0);
    return { matched: new Set(matches), inPieces };
  }
}
