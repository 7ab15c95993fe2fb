import { inSmallChunks } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { leansByGroup, outerWeights, sumByGroup } from "../../shared/partition.ts";
import { BORDERS } from "../constants.ts";
import type { PartitionSearch, ScoredPartition } from "./score.ts";

/**
 * A partition's groups as communities that share the nodes which lie between them. A member with the edge weight a in
 * a community has the strength f = a / √Σa. The caller releases the rows.
 */
export async function shareBorders(search: PartitionSearch, partition: ScoredPartition): Promise<SparseRows> {
  const { machine, network, dispersion } = search, { degrees, volume, links } = network;
  const { count, observed, expected } = partition, groups = machine.copy(partition.groups);
  const outer = await outerWeights(machine, network, partition), innerShares = machine.floats(links.count);
  for (let node = 0; node < links.count; node++) innerShares[node] = 1 - outer[node] / degrees[node];
  const outsideRate = Math.max(1 - observed, 1 / volume) / Math.max(1 - expected, 1 / volume);
  const volumes = machine.copy(sumByGroup(network.degrees, partition)), shares = volumes.map((own) => own / volume);
  const leans = leansByGroup(network, partition), outsiderShares = machine.doubles(2 * count);
  shares.forEach((share, group) => {
    outsiderShares[group] = outsideRate * (share - leans[group] / volume);
    outsiderShares[count + group] = outsideRate * (share + leans[group] / volume);
  });
  const leastGains = machine.copy(shares.map((share) => dispersion * (BORDERS.leastGain - Math.log(share))));
  const memberships = new SparseRows(machine, links.count, Math.ceil(1.1 * links.count));
  const borders = { ...BORDERS, groups, groupCount: count, volumes, innerShares, outsiderShares, leastGains };
  await memberships.collect(() =>
    machine.parallel("placeInGroups", inSmallChunks(links.count), network, borders, memberships)
  );
  const communities = await memberships.transposed(count);
  memberships.release();
  machine.release(groups, volumes, innerShares, outsiderShares, leastGains);
  const { starts, ends, values } = communities, totals = communities.sumRows(new Float32Array(count));
  for (let group = 0; group < count; group++) {
    for (let at = starts[group]; at < ends[group]; at++) values[at] /= Math.sqrt(totals[group]);
  }
  return communities;
}
