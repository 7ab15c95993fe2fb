import type { Cards as CardsStruct } from "../../../core/wasm/kernels.generated.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import type { Fit } from "./fit.ts";

/** The memberships while nodes choose them; kernels-as/agm/cards.ts describes the parts. */
export type Cards = CardsStruct & { pool: SparseRows };

/** Deals a card to each node, with room for `spare` times as many words, and lets `choose` change the communities. */
export async function withCards(fit: Fit, spare: number, choose: (cards: Cards) => Promise<void>): Promise<void> {
  const { machine, model, nodeCount, schedule } = fit, memberships = await fit.memberships();
  const { communityCount } = memberships, words = 2 * (nodeCount + memberships.rows.claimed[0]);
  const slabs = 4 * (1 + model.mostMemberships) * schedule.blockCount;
  const pool = new SparseRows(machine, 0, Math.ceil(words + spare * (words + slabs)), false);
  const arrays = {
    places: machine.room(Int32Array, nodeCount),
    drafts: machine.room(Int32Array, nodeCount),
    totals: machine.copy(memberships.totals),
    sizes: machine.copy(memberships.sizes),
    shifts: machine.zeros(BigInt64Array, 2 * communityCount),
  };
  const cards = { pool, communityCount, ...arrays };
  pool.claimed[0] = words;
  await machine.parallel("dealCards", fit.allNodes, model, memberships, cards);
  fit.replace(new SparseRows(machine, 0, 0));
  await choose(cards);

  const communities = SparseRows.withLengths(machine, cards.sizes);
  communities.ends.set(communities.starts);
  await machine.inOrder("collectCards", { to: nodeCount, grain: 8192 }, cards, communities);
  pool.release();
  machine.release(...Object.values(arrays));
  fit.replace(communities);
}
