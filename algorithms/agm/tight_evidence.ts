import { renumbered } from "../shared/partition.ts";
import type { TightEvidence } from "./divisions/divisions.ts";
import { type Evidence, type Scale, weighEvidence } from "./divisions/evidence.ts";
import { coveredShare } from "./finishing.ts";
import type { Fit } from "./fit.ts";

/** What the fit's communities, which `worths` prices, show of the graph. */
export async function weighTightCommunities(fit: Fit, worths: Float32Array, nodes: Scale): Promise<TightEvidence> {
  return {
    homes: await weighHomes(fit, nodes),
    covered: await coveredShare(fit),
    worth: worths.reduce((sum, own) => sum + own, 0),
    areChained: fit.communities.count > 1 && await haveFewContacts(fit),
  };
}

/** The evidence for the partition that puts each node in its strongest community, or else alone. */
export async function weighHomes(fit: Fit, nodes: Scale): Promise<Evidence> {
  const homes = await fit.homes(), { count } = fit.communities;
  for (let node = 0; node < homes.length; node++) if (homes[node] < 0) homes[node] = count + node;
  const partition = renumbered(homes, count + homes.length);
  fit.machine.release(homes);
  return await weighEvidence(fit.machine, nodes, partition);
}

/** Whether no more pairs of communities touch, by a shared node or by an edge, than there are communities. */
async function haveFewContacts(fit: Fit): Promise<boolean> {
  const { rows } = await fit.memberships(), { owned } = fit.model, { count } = fit.communities;
  const contacts = new Set<number>();
  const touch = (a: number, b: number) => contacts.add(Math.min(a, b) * count + Math.max(a, b));
  for (let node = 0; node < fit.nodeCount && contacts.size <= count; node++) {
    const own = rows.indicesOf(node);
    for (const community of own.subarray(1)) touch(own[0], community);
    for (let at = owned.starts[node]; own.length > 0 && at < owned.ends[node]; at++) {
      const other = owned.indices[at], first = rows.indices[rows.starts[other]];
      if (rows.length(other) === 0 || first === own[0]) continue;
      if (!rows.indicesOf(other).some((community) => own.includes(community))) touch(own[0], first);
    }
  }
  return contacts.size <= count;
}
