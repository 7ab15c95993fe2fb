import { indicesWhere } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import type { NodeIndex } from "../../core/graph/node_index.ts";
import { asCover, type CoverLike, levelsOf } from "../../core/result/given_cover.ts";
import { findLevel } from "../../core/result/levels.ts";
import type { LevelName } from "../../core/result/result.ts";
import { InputError } from "../../core/text/errors.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { cliqueRates, type Communities, innerLinks, loadAffiliations } from "../shared/affiliations.ts";
import { drawSet, missingLinks, NodeSets } from "../shared/cliques/sets.ts";
import { binomial, countCliques } from "./counts.ts";
import type { MotifOptions } from "./options.ts";

const DRAWS = 100_000;
/** Sets that share this many communities or more are one row. */
export const MOST_SHARED = 6;

/**
 * Drawn sets whose members share the same number of communities.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { motifs, readGraph, type SharedRow } from "@coterie/coterie";
 *
 * const { communities } = await motifs(await readGraph("a b\nb c\nc a\n"), { communities: [["a", "b", "c"]] });
 * const [row]: SharedRow[] = communities!.byShared[3];
 * assert.equal(row.chance, 1);
 * ```
 */
export interface SharedRow {
  /** The last row, 6, stands for 6 or more. */
  shared: number;
  sets: number;
  cliques: number;
  chance: number;
}

/**
 * How cliques go with communities. Keys are clique sizes; one that no community is large enough for is absent.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type CommunityMotifs, motifs, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const within: CommunityMotifs = (await motifs(graph, { communities: [["a", "b", "c"]] })).communities!;
 * assert.equal(within.insideChance[3], 1);
 * ```
 */
export interface CommunityMotifs {
  /** The level that was used, where the communities have several. */
  level?: number;
  count: number;
  /** Members that are not nodes of the graph, and were left out. */
  unknownMembers: number;
  /** The chance that members drawn from one random community form a clique. */
  insideChance: Record<string, number>;
  /** The sizes for which that is an estimate. */
  estimated: number[];
  /** That chance by the number of communities that the members share, from 100,000 draws. */
  byShared: Record<string, SharedRow[]>;
}

/** One level of the given communities, in the graph's indices. */
interface IndexedLevel extends Communities {
  /** Its number, if there are others. */
  level?: number;
  /** How many members the graph lacks. */
  unknown: number;
}

/** Takes one level, as a clique would otherwise count again in each community around its own. Repeats are dropped. */
export function indexCommunities(index: NodeIndex, given: CoverLike, name: LevelName = "fine"): IndexedLevel {
  const levels = levelsOf(asCover(given)), { level, communities } = findLevel(levels, name, true);
  const offsets = [0], nodes: number[] = [], unknown = new Set<string>();
  const lastJoined = new Int32Array(index.graph.ids.length);
  for (const { members } of communities) {
    for (const id of members) {
      const node = index.find(id);
      if (node < 0) unknown.add(`${id}`);
      else if (lastJoined[node] !== offsets.length) {
        lastJoined[node] = offsets.length;
        nodes.push(node);
      }
    }
    if (nodes.length > offsets.at(-1)!) offsets.push(nodes.length);
  }
  if (nodes.length === 0) {
    const [id] = unknown;
    if (id === undefined) throw new InputError("empty", "The communities have no members.");
    throw new InputError("not-found", `No member of the communities is in the graph: ${index.describeUnknown(id)}`);
  }
  const number = levels.length > 1 ? level : undefined;
  return { offsets: Int32Array.from(offsets), nodes: Int32Array.from(nodes), unknown: unknown.size, level: number };
}

/** A bound on the edges inside communities, with each counted once for every community that holds it. */
export function mostInnerEdges({ offsets, neighbours }: Adjacency, { nodes }: Communities): number {
  const held = new Int32Array(offsets.length - 1);
  for (const node of nodes) held[node]++;
  let ends = 0;
  for (let node = 0; node < held.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) ends += Math.min(held[node], held[neighbours[at]]);
  }
  return ends / 2;
}

export async function relateToCommunities(
  machine: Machine,
  graph: Adjacency,
  links: SparseRows,
  communities: IndexedLevel,
  { size: largest, effort }: MotifOptions,
  random: Random,
): Promise<CommunityMotifs> {
  const { offsets, unknown, level } = communities, count = offsets.length - 1;
  const sizeOf = (community: number) => offsets[community + 1] - offsets[community];
  const affiliations = await loadAffiliations(machine, communities, links.count), { indices } = affiliations.rows;
  const found: CommunityMotifs = { count, unknownMembers: unknown, insideChance: {}, estimated: [], byShared: {} };
  const inner = await innerLinks(machine, links, affiliations, false);
  for (const { size, partOf, standardError } of await countCliques(machine, inner, largest!, effort!, random)) {
    const eligible = indicesWhere(count, (community) => sizeOf(community) >= size), cliques = new Float64Array(count);
    if (eligible.length === 0) break;
    for (let entry = 0; entry < indices.length; entry++) cliques[indices[entry]] += partOf(entry);
    const sum = eligible.reduce((total, at) => total + cliques[at] / binomial(sizeOf(at), size), 0);
    found.insideChance[size] = Math.min(1, sum / eligible.length);
    if (standardError !== undefined) found.estimated.push(size);
    const sets = drawInside(communities, eligible, size, random);
    // Every strength is 1, so a set's rate is the number of communities that it shares.
    found.byShared[size] = tallyByShared(graph, sets, await cliqueRates(machine, affiliations, sets));
  }
  return level === undefined ? found : { level, ...found };
}

function drawInside({ offsets, nodes }: Communities, eligible: Int32Array, size: number, random: Random): NodeSets {
  const sets = new NodeSets(size, new Int32Array(size * DRAWS)), set = new Int32Array(size);
  const pools = Array.from(eligible, (community) => nodes.subarray(offsets[community], offsets[community + 1]));
  for (let draw = 0; draw < DRAWS; draw++) {
    sets.nodes.set(drawSet(pools[random.below(pools.length)], set, random), draw * size);
  }
  return sets;
}

function tallyByShared(graph: Adjacency, sets: NodeSets, sharedBySet: Float64Array): SharedRow[] {
  const rows = Array.from({ length: MOST_SHARED }, (_, at) => ({ shared: at + 1, sets: 0, cliques: 0 }));
  sharedBySet.forEach((shared, draw) => {
    const row = rows[Math.min(shared, MOST_SHARED) - 1];
    row.sets++;
    if (missingLinks(graph, sets.at(draw)) === 0) row.cliques++;
  });
  return rows.filter(({ sets }) => sets > 0).map((row) => ({ ...row, chance: row.cliques / row.sets }));
}
