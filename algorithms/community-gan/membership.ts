import type { Rules } from "./options.ts";
import type { Support } from "./support.ts";

/** The chance of a link between two of the weakest members, in the authors' code. */
const AUTHORS_EPSILON = 1e-8;

/**
 * Under the guarded rule, a member leaves only below this share of its start, and a newcomer counts from this share of
 * the members' mean.
 */
const GUARD = 1 / 4;

/**
 * Decides from a player's strengths who is in which community. It gives those strengths, with 0 for each entry that
 * does not count. No community has just one member.
 */
export function keptStrengths(support: Support, strengths: Float32Array, threshold: Rules["threshold"]): Float32Array {
  const { links, rows: { count, starts, ends, indices }, starting, typical } = support;
  // Two members of the least strength link as often as any two nodes do (the paper's equation 12). A complete graph
  // would have no finite threshold, so half a pair is taken as missing.
  const pairs = count * (count - 1) / 2, density = Math.min(links.capacity / 2, pairs - 0.5) / pairs;
  const least = Math.sqrt(-Math.log1p(-(threshold === "authors" ? AUTHORS_EPSILON : density)));
  const isGuarded = threshold === "guarded", spared = (at: number) => strengths[at] || GUARD * starting[at];
  const guarded = (at: number) =>
    starting[at] > 0 ? Math.min(least, GUARD * starting[at]) : GUARD * typical[indices[at]];
  const kept = new Float32Array(indices.length), sizes = new Int32Array(typical.length);
  for (let node = 0; node < count; node++) {
    let strongest = -1, isMember = false;
    for (let at = starts[node]; at < ends[node]; at++) {
      if (starting[at] > 0 && (strongest < 0 || strengths[at] > strengths[strongest])) strongest = at;
      if (strengths[at] < (isGuarded ? guarded(at) : least)) continue;
      kept[at] = strengths[at];
      isMember = true;
    }
    if (isGuarded && !isMember && strongest >= 0) kept[strongest] = spared(strongest);
  }
  for (let at = 0; at < kept.length; at++) if (kept[at] > 0) sizes[indices[at]]++;
  for (let at = 0; at < kept.length; at++) {
    if (sizes[indices[at]] !== 1) continue;
    // Under the guarded rule, that member may have no other community, so those of the start are let back in.
    if (!isGuarded) kept[at] = 0;
    else if (starting[at] > 0) kept[at] = spared(at);
  }
  return kept;
}
