import type { Drafts } from "../../../core/wasm/kernels.generated.ts";
import type { Fit } from "./fit.ts";

/** Every node forgets its memberships, and joins those of its neighbours' communities that gain more than they cost. */
export async function sweep(fit: Fit): Promise<void> {
  const { machine, model, schedule } = fit, memberships = await fit.memberships({ forDrafts: true });
  const drafts = draftsFor(fit, memberships.communityCount);
  for (const wave of schedule.waves()) {
    await memberships.rows.collect(
      () => machine.parallel("draftSweep", wave, model, memberships, schedule, drafts),
      () => drafts.shifts.fill(0n),
    );
    await machine.inOrder("commitSweep", { ...wave, grain: 64 }, memberships, schedule, drafts);
    await machine.parallel("commitShifts", { to: memberships.communityCount, grain: 8192 }, memberships, drafts);
  }
  machine.release(...Object.values(drafts));
  await fit.adoptMemberships();
  await fit.renew();
}

/**
 * The loose nodes, those in no community, choose as in a sweep, and take the best neighbouring community if none pays.
 * Those beside a community go first, then their loose neighbours, and so on.
 */
export async function attachLooseNodes(fit: Fit): Promise<void> {
  const { machine, model, nodeCount } = fit, memberships = await fit.memberships(), { rows } = memberships;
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
  const drafts = draftsFor(fit, 0);
  for (let from = 0, to = queued; from < to; from = to, to = queued) {
    const wave = { from, to, grain: 256 };
    await rows.collect(() => machine.parallel("draftAttachments", wave, model, memberships, queue, drafts));
    await machine.inOrder("commitAttachments", wave, memberships, queue, drafts);
    for (let i = from; i < to; i++) {
      for (let at = starts[queue[i]]; at < ends[queue[i]]; at++) if (waiting[neighbours[at]]) enqueue(neighbours[at]);
    }
  }
  machine.release(queue, ...Object.values(drafts));
  if (queued > 0) await fit.adoptMemberships();
}

export function draftsFor({ machine, nodeCount }: Fit, communityCount: number): Drafts {
  const starts = machine.ints(nodeCount), ends = machine.ints(nodeCount);
  return { starts, ends, shifts: machine.zeros(BigInt64Array, 2 * communityCount) };
}
