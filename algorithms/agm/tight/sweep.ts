import { withCards } from "./cards.ts";
import type { Fit } from "./fit.ts";

/** Every node forgets its memberships, and joins those of its neighbours' communities that gain more than they cost. */
export async function sweep(fit: Fit): Promise<void> {
  const { machine, model, schedule } = fit;
  await withCards(fit, 1.5, async (cards) => {
    for (const wave of schedule.waves()) {
      await cards.pool.collect(
        () => machine.parallel("draftSweep", wave, model, cards, schedule),
        () => cards.shifts.fill(0n),
      );
      await machine.inOrder("commitSweep", { ...wave, grain: 64 }, cards, schedule);
      await machine.parallel("commitShifts", { to: cards.communityCount, grain: 8192 }, cards);
    }
  });
  await fit.renew();
}

/**
 * The loose nodes, those in no community, choose as in a sweep, and take the best neighbouring community if none pays.
 * Those beside a community go first, then their loose neighbours, and so on.
 */
export async function attachLooseNodes(fit: Fit): Promise<void> {
  const { machine, model, nodeCount } = fit, { rows } = await fit.memberships();
  const { starts, ends, indices: neighbours } = model.network.links;
  const loose = rows.emptyRows();
  const queue = machine.ints(loose.length), waiting = new Uint8Array(nodeCount);
  let queued = 0;
  const enqueue = (node: number) => {
    waiting[node] = 0;
    queue[queued++] = node;
  };
  for (const node of loose) {
    waiting[node] = 1;
    for (let at = starts[node]; waiting[node] && at < ends[node]; at++) {
      if (rows.length(neighbours[at]) > 0) enqueue(node);
    }
  }
  if (queued > 0) {
    await withCards(fit, 0.25, async (cards) => {
      for (let from = 0, to = queued; from < to; from = to, to = queued) {
        const wave = { from, to, grain: 256 };
        await cards.pool.collect(() => machine.parallel("draftAttachments", wave, model, cards, queue));
        await machine.inOrder("commitAttachments", wave, cards, queue);
        for (const node of queue.subarray(from, to)) {
          for (let at = starts[node]; at < ends[node]; at++) if (waiting[neighbours[at]]) enqueue(neighbours[at]);
        }
      }
    });
  }
  machine.release(queue);
}
