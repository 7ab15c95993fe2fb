import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { NodeSets } from "../shared/cliques/sets.ts";
import { type PairFeatures, PAIRS_AT_ONCE } from "./pair_features.ts";

/** About this many steps are walked in all, unless that is under `LEAST_REACH`² a root. */
const WALKED = 1e8;
const LEAST_REACH = 32;

/** Batches of possible missing links: each root, with up to `each` unlinked nodes two or three steps from it. */
export async function* candidateLinks(
  { machine, links }: PairFeatures,
  roots: Int32Array,
  each: number,
): AsyncGenerator<NodeSets> {
  const most = Math.min(links.count, Math.ceil(each / 2)), atOnce = Math.ceil(PAIRS_AT_ONCE / most / 2);
  const reach = Math.max(LEAST_REACH, Math.ceil(Math.sqrt(WALKED / roots.length)));
  for (let first = 0; first < roots.length; first += atOnce) {
    yield await machine.temporarily(async () => {
      const batch = machine.copy(roots.subarray(first, first + atOnce));
      const items = { to: batch.length, grain: Math.ceil(batch.length / 64) };
      const lengths = new Int32Array(batch.length).fill(2 * most);
      const candidates = SparseRows.withLengths(machine, lengths, { valued: false });
      await machine.parallel("proposeLinks", items, links, batch, reach, most, candidates);
      const ends = new Int32Array(2 * candidates.capacity);
      let to = 0;
      batch.forEach((root, row) => {
        for (let at = candidates.starts[row]; at < candidates.ends[row]; at++) {
          ends[to++] = root;
          ends[to++] = candidates.indices[at];
        }
      });
      return new NodeSets(2, ends.subarray(0, to));
    });
  }
}
