import type { Machine } from "../../../core/wasm/machine.ts";
import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";

/** The steps that one node may take: a second or so, for which a thread cannot be stopped. */
const NODE_BUDGET = 2 ** 30;
/**
 * A census with a budget is first tried on up to `count` samples, each of one node in `spacing`. One must fit in this
 * `part` of its share, since the costliest outcome is a census that spends the whole budget and just fails.
 */
const TRIALS = { count: 3, spacing: 32, part: 0.5 };

/** Exact counts of cliques. */
export interface Census {
  /** Indexed by size. */
  counts: number[];
  /** The nodes that are in some clique, indexed by size. */
  covered: number[];
  /** The cliques of this size that a node owns. Each clique is owned by one of its members. */
  ownedBy(node: number, size: number): number;
}

/**
 * Counts the cliques of up to `largest` nodes without listing them, unless that takes more steps than `budget`, or
 * samples of the nodes show that it would. `owned` holds each edge once, as `ownEdges` gives them.
 */
export function takeCensus(
  machine: Machine,
  owned: SparseRows,
  largest: number,
  budget = Infinity,
): Promise<Census | undefined> {
  return machine.temporarily(async () => {
    const { count } = owned, stride = largest - 1, reached = machine.zeros(Uint8Array, count);
    const work = machine.zeros(BigInt64Array, 1), nodeBudget = budget < Infinity ? NODE_BUDGET : 2 ** 52;
    const census = { largest, counts: machine.doubles(stride * count), reached, work, nodeBudget };
    const isAffordable = async (first: number, spacing: number, budget: number) => {
      const to = Math.ceil((count - first) / spacing), items = { to, grain: Math.ceil(to / 4096) };
      work[0] = 0n;
      census.counts.fill(0);
      await machine.parallel("countCliques", items, owned, { ...census, budget, first, spacing });
      return work[0] <= budget;
    };
    // One sample could be over its share by chance, since a few nodes may have most of the work.
    let isPromising = budget === Infinity;
    for (let trial = 0; trial < TRIALS.count && !isPromising; trial++) {
      const { spacing, part } = TRIALS;
      isPromising = await isAffordable(Math.floor(trial * spacing / TRIALS.count), spacing, part * budget / spacing);
    }
    if (!isPromising || !await isAffordable(0, 1, budget)) return;

    const byNode = census.counts.slice(), ownedBy = (node: number, size: number) => byNode[node * stride + size - 2];
    const counts = new Array<number>(largest + 1).fill(0), covered = counts.slice();
    for (let size = 2; size <= largest; size++) {
      for (let node = 0; node < count; node++) {
        counts[size] += ownedBy(node, size);
        if (reached[node] >> size) covered[size]++;
      }
    }
    return { counts, covered, ownedBy };
  });
}
