import { inSmallChunks, type Machine } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { outerWeights, type Partition, volumesOf } from "../../shared/partition.ts";
import type { Evidence, Scale } from "./evidence.ts";

/** A node is in a further group if it has this share of the weight that it has in its home, both beyond chance. */
const LEAST_SHARE = 0.6;
/** Its edges there must also gain this many nats more than it takes to name the group. */
const LEAST_GAIN = 1.5;

/**
 * A partition's groups as communities that share the nodes which lie between them. A member with the edge weight a in
 * a community has the strength f = a / √Σa. The caller releases the rows.
 */
export async function shareBorders(
  machine: Machine,
  nodes: Scale,
  partition: Partition & Evidence,
): Promise<SparseRows> {
  const { network, dispersion } = nodes, { degrees, volume, links } = network, { observed, expected } = partition;
  const outer = await outerWeights(machine, network, partition), innerShares = machine.floats(links.count);
  for (let node = 0; node < links.count; node++) innerShares[node] = 1 - outer[node] / degrees[node];
  const outsideRate = Math.max(1 - observed, 1 / volume) / Math.max(1 - expected, 1 / volume);
  const volumes = machine.copy(volumesOf(network, partition)), shares = volumes.map((own) => own / volume);
  const outsiderShares = machine.copy(shares.map((share) => outsideRate * share));
  const leastGains = machine.copy(shares.map((share) => dispersion * (LEAST_GAIN - Math.log(share))));
  const groups = machine.copy(partition.groups),
    memberships = new SparseRows(machine, links.count, Math.ceil(1.1 * links.count));
  const borders = {
    groups,
    groupCount: partition.count,
    volumes,
    innerShares,
    outsiderShares,
    leastShare: LEAST_SHARE,
    leastGains,
  };
  await memberships.collect(() =>
    machine.parallel("placeInGroups", inSmallChunks(links.count), network, borders, memberships)
  );
  const communities = await memberships.transposed(partition.count);
  memberships.release();
  machine.release(groups, volumes, innerShares, outsiderShares, leastGains);
  const { starts, ends, values } = communities, totals = communities.sumRows(new Float32Array(partition.count));
  for (let group = 0; group < partition.count; group++) {
    for (let at = starts[group]; at < ends[group]; at++) values[at] /= Math.sqrt(totals[group]);
  }
  return communities;
}
