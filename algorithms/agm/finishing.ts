import { indicesWhere, sortByDescendingScore } from "../../core/indices.ts";
import { CORES_EACH } from "../../core/wasm/kernels.generated.ts";
import { inSmallChunks } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { Fit } from "./fit.ts";
import { weighGroups } from "./groups.ts";
import type { Partition } from "../shared/partition.ts";

const K = (globalThis as any).K ?? {};
/** Without it, a group that is the whole graph could pass for closed. */
const ROUNDING = 1e-6;

/**
 * Appends each group that the tight communities do not account for: one that is mostly loose nodes, or has a loose node
 * and keeps its unexplained weight to itself, I/R > (1 + R/ΣR) / 2.
 */
export async function addBroadCommunities(fit: Fit, partition: Partition): Promise<void> {
  const { communities, unexplained, inner } = await weighGroups(fit, partition), { rows } = await fit.memberships();
  const loose = new Int32Array(partition.count), total = unexplained.reduce((sum, weight) => sum + weight);
  for (let node = 0; node < fit.nodeCount; node++) if (rows.length(node) === 0) loose[partition.groups[node]]++;
  const tights = new Int32Array(partition.count);
  for (let c = 0; c < fit.communities.count; c++) tights[partition.groups[fit.communities.indicesOf(c)[0]]]++;
  for (let group = 0; group < partition.count; group++) {
    const closed = inner[group] / unexplained[group] > (1 + unexplained[group] / total) / 2 + ROUNDING;
    const size = communities.length(group), isLoose = 2 * loose[group] > size;
    if (!(isLoose || (loose[group] > 0 && closed && !K.noclosed))) communities.clear(group);
    else if (K.trim && (K.trim==1 || tights[group] > 1)) {
      let to = communities.starts[group];
      for (let at = to; at < communities.ends[group]; at++) {
        if (rows.length(communities.indices[at]) > 0) continue;
        communities.indices[to] = communities.indices[at];
        communities.values[to++] = communities.values[at];
      }
      communities.ends[group] = isLoose ? to : communities.starts[group];
    }
  }
  await fit.renew(2, communities);
}

/**
 * Keeps the first k of: broad communities of 3 or more by size, tight ones by worth / z, pairs. The tight ones, which
 * `worths` prices, stand first before and after. Returns how many of them are kept.
 */
export async function keepBest(fit: Fit, k: number, worths: Float32Array): Promise<number> {
  const { communities } = fit, tightCount = worths.length, size = (community: number) => communities.length(community);
  const those = (test: (community: number) => boolean) => indicesWhere(communities.count, test);
  const kept = Int32Array.from([
    ...sortByDescendingScore(those((community) => community >= tightCount && size(community) > 2), size),
    ...sortByDescendingScore(those((community) => community < tightCount), (tight) => worths[tight] / size(tight)),
    ...those((community) => size(community) === 2),
  ].slice(0, k)).sort();
  fit.replace(await SparseRows.stack(fit.machine, [communities, kept]));
  return kept.filter((community) => community < tightCount).length;
}

/** The share of W that lies on nodes in some community. */
export async function coveredShare(fit: Fit): Promise<number> {
  const { rows } = await fit.memberships(), { degrees, volume } = fit.model.network;
  return degrees.reduce((sum, degree, node) => rows.length(node) > 0 ? sum + degree : sum, 0) / volume;
}

/**
 * Adds to each community the outsiders that are as well linked to it as its members, such as one that two cliques
 * share.
 */
export async function addPeers(fit: Fit): Promise<void> {
  const { machine, communities } = fit, { count } = communities;
  const widened = new SparseRows(machine, count, Math.ceil(1.25 * communities.capacity));
  await widened.collect(() =>
    machine.parallel("addPeers", inSmallChunks(count), fit.model.network, communities, widened)
  );
  fit.replace(widened);
}

/** Appends the cliques that stand out in the first `tightCount` communities: the largest, as far as there is `room`. */
export async function addCores(fit: Fit, tightCount: number, room: number, most = Infinity): Promise<void> {
  const { machine, model, communities } = fit, cores = new SparseRows(machine, CORES_EACH * tightCount, 8 * tightCount);
  await cores.collect(() => machine.parallel("findCores", inSmallChunks(tightCount), model, communities, cores));
  const largestFirst = sortByDescendingScore(cores.rowsOfAtLeast(1), (core) => cores.length(core));
  for (const core of largestFirst.subarray(largestFirst.length > most ? 0 : room)) cores.clear(core);
  await fit.append(1, cores);
}
