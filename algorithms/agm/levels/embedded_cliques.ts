import { indicesWhere, sortByDescendingScore } from "../../../core/collections/indices.ts";
import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { CLIQUES } from "../constants.ts";
import type { Fit } from "../tight/fit.ts";

/**
 * Appends the closer groups, such as the authors of one paper, that the first `tightCount` communities hold: cliques
 * that are well short of their host, surprising in it, and hold much of their members' weight. It takes the largest as
 * far as there is `room`, and none if there are more than `most`.
 */
export async function addEmbeddedCliques(fit: Fit, tightCount: number, room: number, most = Infinity): Promise<void> {
  const { machine, model, communities } = fit, { leastSize, mostOfHost, largestHost, mostEach } = CLIQUES;
  const canHost = (size: number) => mostOfHost * size >= leastSize && size <= largestHost;
  const hosts = machine.copy(indicesWhere(tightCount, (community) => canHost(communities.length(community))));
  const cliques = new SparseRows(machine, mostEach * hosts.length, communities.capacity);
  const surprises = machine.floats(cliques.count), shares = machine.floats(cliques.count);
  const items = inSmallChunks(hosts.length);
  await cliques.collect(() =>
    machine.parallel("peelCliques", items, model, communities, hosts, mostEach, leastSize, cliques, surprises, shares)
  );
  hosts.forEach((host, at) => {
    // Once a host's clique fails to stand out, its later ones do not count.
    for (let row = mostEach * at, standsOut = true; row < mostEach * (at + 1); row++) {
      standsOut &&= cliques.length(row) <= mostOfHost * communities.length(host) &&
        surprises[row] > CLIQUES.leastSurprise;
      if (!standsOut || shares[row] <= CLIQUES.leastShare) cliques.clear(row);
    }
  });
  machine.release(hosts, surprises, shares);
  const largestFirst = sortByDescendingScore(cliques.rowsOfAtLeast(1), (row) => cliques.length(row));
  for (const row of largestFirst.subarray(largestFirst.length > most ? 0 : room)) cliques.clear(row);
  await fit.append(cliques);
}
