import type { SparseRows } from "../../core/wasm/sparse_rows.ts";

/** Under the guarded rule, a membership goes only once the game has cut it to this share of its start. */
const GUARD = 1 / 4;

/**
 * Decides from the generator's strengths, `rows.values`, who is in which community. The rule gives them as they then
 * are, with 0 for each membership that does not count. No community has just one member.
 */
export function membershipRule(
  rows: SparseRows,
  communityCount: number,
  edgeCount: number,
  guarded: boolean,
): () => Float32Array {
  const { count, starts, ends, indices, values } = rows, start = guarded ? values.slice() : undefined;
  // Two members of the least strength link as often as any two nodes do (the paper's equation 12). A complete graph
  // would have no finite threshold, so half a pair is taken as missing.
  const pairs = count * (count - 1) / 2, least = Math.sqrt(-Math.log1p(-Math.min(edgeCount, pairs - 0.5) / pairs));
  return () => {
    const kept = new Float32Array(values.length), sizes = new Int32Array(communityCount);
    for (let node = 0; node < count; node++) {
      let strongest = starts[node], isMember = false;
      for (let at = starts[node]; at < ends[node]; at++) {
        if (values[at] > values[strongest]) strongest = at;
        if (values[at] < (start ? Math.min(least, GUARD * start[at]) : least)) continue;
        kept[at] = values[at];
        isMember = true;
      }
      if (start && !isMember && strongest < ends[node]) kept[strongest] = values[strongest] || GUARD * start[strongest];
    }
    for (let at = 0; at < kept.length; at++) if (kept[at] > 0) sizes[indices[at]]++;
    for (let at = 0; at < kept.length; at++) {
      // Under the guarded rule, that member may have no other community, so the rest are let back in.
      if (sizes[indices[at]] === 1) kept[at] = start ? values[at] || GUARD * start[at] : 0;
    }
    return kept;
  };
}
