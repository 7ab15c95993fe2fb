import { inverse, lookUp } from "../../core/collections/indices.ts";
import type { FoundLevel } from "../../core/result/cover.ts";
import type { Findings } from "../../core/result/findings.ts";
import { placeOfLevel } from "../../core/result/pick_level.ts";
import type { LevelName } from "../../core/result/result.ts";
import type { Affiliations as AffiliationsStruct } from "../../core/wasm/kernels.generated.ts";
import { inSmallChunks, type Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { NodeSets } from "./cliques/sets.ts";

/** Communities outside any machine. Without strengths, each is 1. */
export type Communities = Pick<FoundLevel, "offsets" | "nodes"> & { strengths?: Float32Array };

/** Findings whose strengths are a model's own f, by which two members link at the rate f_u f_v. */
export interface FittedLevels extends Findings {
  /** The nodes, with linked ones close together. */
  order: Int32Array;
}

/** One of those levels. */
export type Fitted = FoundLevel & Pick<FittedLevels, "order">;

export function fittedLevel({ levels, order }: FittedLevels, name: LevelName): Fitted {
  return { ...levels[placeOfLevel(levels, name)], order };
}

/** Who is in which community, by node; kernels-as/affiliations.ts describes the parts. */
export interface Affiliations extends AffiliationsStruct {
  rows: SparseRows;
}

/** The same findings with f (S − f) as strengths: the edges that a community is expected to give a member. */
export function asExpectedEdges<T extends Pick<FoundLevel, "offsets" | "strengths">>(findings: T): T {
  const { offsets } = findings, strengths = findings.strengths.slice();
  for (let community = 0; community + 1 < offsets.length; community++) {
    const start = offsets[community], end = offsets[community + 1];
    let total = 0;
    for (let at = start; at < end; at++) total += strengths[at];
    for (let at = start; at < end; at++) strengths[at] *= total - strengths[at];
  }
  return { ...findings, strengths };
}

/** Copies out the positive entries of a row for each community. The machine's node i is the graph's `order[i]`. */
export function copyCommunities(communities: SparseRows, order: Int32Array): Required<Communities> {
  const { count, starts, ends, indices, values } = communities, offsets = new Int32Array(count + 1);
  const nodes = new Int32Array(communities.claimed[0]), strengths = new Float32Array(nodes.length);
  let to = 0;
  for (let community = 0; community < count; offsets[++community] = to) {
    for (let at = starts[community]; at < ends[community]; at++) {
      if (values[at] === 0) continue;
      nodes[to] = order[indices[at]];
      strengths[to++] = values[at];
    }
  }
  return { offsets, nodes: nodes.subarray(0, to), strengths: strengths.subarray(0, to) };
}

/** Puts communities into the machine, by node. With `order`, its node i is the graph's `order[i]`. */
export async function loadAffiliations(
  machine: Machine,
  { offsets, nodes, strengths = new Float32Array(nodes.length).fill(1) }: Communities,
  nodeCount: number,
  order?: Int32Array,
): Promise<Affiliations> {
  const members = order ? lookUp(inverse(order), nodes) : nodes;
  const communities = SparseRows.fromOffsets(machine, offsets, members, strengths);
  const rows = await communities.transposed(nodeCount);
  communities.release();
  let longestRow = 0;
  for (let node = 0; node < rows.count; node++) longestRow = Math.max(longestRow, rows.length(node));
  return { rows, longestRow };
}

/** The graphs within all communities, side by side: a row for each membership. Any values are still to be set. */
export async function innerLinks(
  machine: Machine,
  links: SparseRows,
  { rows }: Affiliations,
  valued: boolean,
): Promise<SparseRows> {
  const nodes = inSmallChunks(links.count), counter = new SparseRows(machine, rows.capacity, 0, false);
  await machine.parallel("linkMemberships", nodes, links, rows, counter);
  const inner = SparseRows.withLengths(machine, counter.ends, { valued });
  counter.release();
  inner.ends.set(inner.starts);
  await machine.parallel("linkMemberships", nodes, links, rows, inner);
  return inner;
}

/** x = Σ_c Π_v f_vc of each set, which is a clique with the chance 1 − exp(−x). */
export function cliqueRates(machine: Machine, affiliations: Affiliations, sets: NodeSets): Promise<Float64Array> {
  return machine.temporarily(async () => {
    const rates = machine.doubles(sets.count), items = { to: sets.count, grain: 1024 };
    await machine.parallel("rateSets", items, affiliations, machine.copy(sets.nodes), sets.size, rates);
    return rates.slice();
  });
}
