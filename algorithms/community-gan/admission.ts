import type { Admission } from "../../core/wasm/kernels.generated.ts";
import { inSmallChunks } from "../../core/wasm/machine.ts";
import type { Support } from "./support.ts";

/** A community must explain this share of as much of a newcomer's links as it does of its mean member's. */
const LEAST_SHARE = 0.7;
/** Chance claims links at this many times the rate d_u d_v / 2E, or else busy nodes would be admitted everywhere. */
const CHANCE = 3;

/**
 * The terms on which a node may gain an entry, for a support that has gained none yet. Without `isGuarded` there are
 * none. The function gives them for the support as it is then.
 */
export async function admissionTo(support: Support, isGuarded: boolean): Promise<() => Admission> {
  const { machine, links, typical } = support, leastLinks = machine.floats(typical.length);
  const chance = CHANCE / links.capacity;
  const admission = () => ({ links, rows: support.rows, starting: support.starting, typical, leastLinks, chance });
  if (isGuarded) {
    const explained = machine.floats(support.rows.capacity);
    await machine.parallel("explainMembers", inSmallChunks(explained.length), support, admission(), explained);
    leastLinks.set(support.meansByCommunity(explained).map((mean) => LEAST_SHARE * mean));
    machine.release(explained);
  }
  return admission;
}
