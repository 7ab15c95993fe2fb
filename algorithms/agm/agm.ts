// Terms of this folder. (sharded/ is the same method for Spark.)
// - A community or a partition "pays" if its description-length gain is positive.
// - A node's "home" is its strongest community. A node in none is "loose".
// - A rung's "persistence" is how well other rungs repeat it. Results give it as the level's firmness.
// - A "border" node lies between two groups of a division. A "boundary" node is added to a tight community last.
// - Communities form a "chain" if they hang together like a tree or a ring.
// - A "strength" is the model's f here. Results give f (S − f), the edges that the community explains.
import { Random } from "../../core/collections/random.ts";
import { type Adjacency, maxDegree } from "../../core/graph/adjacency.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import type { NumberedCover } from "../../core/metrics/overlaps.ts";
import { settleOptions } from "../../core/options/options.ts";
import { type MemoryNeed, RUN_HOOKS, RUN_OPTIONS, runOnMachine, type Sized, Steps } from "../../core/options/run.ts";
import { assembleResult, NO_FINDINGS } from "../../core/result/findings.ts";
import { pickLevel } from "../../core/result/pick_level.ts";
import type { Result } from "../../core/result/result.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { asExpectedEdges, type FittedLevels } from "../shared/affiliations.ts";
import { beatsChance } from "../shared/chance.ts";
import type { Network } from "../shared/network.ts";
import { type Partition, projected } from "../shared/partition.ts";
import { chooseLevels, somePersists } from "./divisions/choose.ts";
import { findDivisions } from "./divisions/divisions.ts";
import { dependsOnSeed } from "./divisions/repeatability.ts";
import { atResolutionOne } from "./divisions/ladder.ts";
import { pays, searchIn } from "./divisions/score.ts";
import { adoptGroups } from "./levels/against_division.ts";
import { assembleLevels } from "./levels/levels.ts";
import { AGM_OPTIONS, type AgmOptions } from "./options.ts";
import { climb, startFit } from "./start.ts";
import { summarise } from "./tight/summary.ts";
import { findTightCommunities, TIGHT_STEPS } from "./tight/tight.ts";

/** The steps that `fitLevels` reports. */
export const LEVEL_STEPS = TIGHT_STEPS + 3;

/**
 * The default method, on a graph that has an edge and with settled options. Its numbers are in constants.ts. With the
 * `sides` of a two-mode graph it compares with chance that links only across them.
 */
export async function fitLevels(
  machine: Machine,
  graph: Adjacency,
  options: AgmOptions & { isRefit?: boolean },
  steps: Steps,
  sides?: Uint8Array,
): Promise<FittedLevels> {
  // 1. Run Leiden at many resolutions. That is the ladder, and each partition is a rung.
  steps.begin("comparing resolutions");
  const random = new Random(options.seed!),
    { fit, search, ladder, groups, isTable } = await startFit(machine, graph, random, sides);

  // 2. Fit the tight communities: small, dense, overlapping groups, each of which pays for its description.
  const rung = atResolutionOne(ladder.rungs), division = { ...rung, ...projected(rung, ladder.base) };
  const tightGains = await findTightCommunities(fit, groups, steps, { division, isNoise: ladder.isNoise });

  // 3. Choose the divisions: the rungs that describe the graph well and are found again and again.
  steps.begin("choosing levels");
  const tight = await summarise(fit, search, tightGains);
  const divisions = await findDivisions(search, ladder, tight, options.isRefit);

  // 4. Let a firm main division correct the tight communities.
  const gains = await adoptGroups(fit, divisions[0], tight);

  // 5. Make a level of each division, and the fine level of the tight communities and the nodes outside them.
  steps.begin("finishing");
  const levels = await assembleLevels({ fit, search, ladder, divisions, gains, tight, isTable }, options);

  // 6. Test the graph against chance, unless it has shown structure. If it is no better, no level has a firmness.
  // The entries of a table depend on each other, so correlations of pure noise beat chance too. But no rung persists.
  const structured = (!isTable || somePersists(ladder.rungs)) &&
    (tight.isConvincing || (isTable ? ladder.rungs : divisions).some(pays) ||
      await beatsChance(machine, fit.model, random, { trianglesOnly: ladder.isNoise }));
  if (!structured) levels.forEach((level) => delete level.firmness);

  // 7. Ask whether another seed would give the same main level.
  const isChosen = structured && divisions.length > 0 && options.k === undefined && !options.tightOnly;
  const isUnstable = isChosen && !options.isRefit && await dependsOnSeed(search, ladder, divisions[0], random);
  return { levels, order: fit.model.order, structured, isUnstable };
}

/**
 * Finds a graph's communities at each scale that it has. The coarser levels are the partitions that Leiden finds again
 * and again over many resolutions. The fine level is a sparse affiliation graph model, of the family of BigCLAM (Yang
 * and Leskovec, WSDM 2013). A community or a membership is kept when it gains more likelihood than it costs to
 * describe, so no k is needed.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { agm, graphFromEdges } from "@coterie/coterie";
 *
 * const clique = (nodes: string[]) => nodes.flatMap((a, i) => nodes.slice(0, i).map((b) => [a, b]));
 * const graph = graphFromEdges([...clique([..."abcdeX"]), ...clique([..."Xfghij"])]);
 * const { communities } = await agm(graph, { seed: 1 });
 * assert.deepEqual(communities.map(({ members }) => members.toSorted().join("")), ["Xabcde", "Xfghij"]);
 * ```
 */
export async function agm(network: GraphLike, options: AgmOptions = {}): Promise<Result> {
  const graph = asGraph(network);
  const settled = settleOptions({ ...AGM_OPTIONS, ...RUN_OPTIONS }, options, RUN_HOOKS);
  const { k, level, partition, tightOnly, seed, signal } = settled, steps = new Steps(LEVEL_STEPS, settled.onProgress);
  checkAgmOptions(settled);
  signal?.throwIfAborted();
  const findings = graph.counts.edges === graph.counts.zeroWeightEdges
    ? NO_FINDINGS
    : await runOnMachine(graph, { ...agmMemory(graph), remedy: "fit it on Spark" }, settled, async (machine) => {
      const { levels, structured, isUnstable } = await fitLevels(machine, graph, settled, steps, graph.modes?.sides);
      return { levels: levels.map(asExpectedEdges), structured, isUnstable, isTwoMode: graph.modes !== undefined };
    });
  const result = pickLevel(assembleResult(graph, "agm", { k, level, partition, tightOnly, seed }, findings), settled);
  steps.finish();
  return result;
}

/**
 * For `resample`: the communities of all levels as bare nodes, or none if the graph shows no structure. It leaves out
 * the steps that barely change them.
 */
export async function refitAgm(graph: Graph, options: AgmOptions): Promise<NumberedCover> {
  const settled = { ...settleOptions({ ...AGM_OPTIONS, ...RUN_OPTIONS }, options, RUN_HOOKS), isRefit: true };
  const steps = new Steps(LEVEL_STEPS, settled.onProgress),
    hasLinks = graph.counts.edges > graph.counts.zeroWeightEdges;
  const { levels, structured } = hasLinks
    ? await runOnMachine(
      graph,
      agmMemory(graph),
      settled,
      (machine) => fitLevels(machine, graph, settled, steps, graph.modes?.sides),
    )
    : NO_FINDINGS;
  steps.finish();
  return (structured ? levels : []).flatMap(({ kinds, offsets, nodes }) => {
    return kinds.map((_, community) => nodes.subarray(offsets[community], offsets[community + 1]));
  });
}

/** For other methods to start from: the partitions into which a network clearly divides, the coarsest first. */
export async function roughDivisions(machine: Machine, network: Network, random: Random): Promise<Partition[]> {
  const { search, ladder: { base, rungs } } = await climb(searchIn(machine, network, random));
  return chooseLevels(rungs, [], search).sort((a, b) => b.expected - a.expected).map((rung) => projected(rung, base));
}

export function checkAgmOptions({ level, tightOnly }: AgmOptions): void {
  if (!tightOnly || level !== "coarse") return;
  const remedy = phrase`Use either ${option("tightOnly")} or ${option("level", level)}.`;
  throw new OptionError("conflicting-options", phrase`The coarse level has only broad communities. ${remedy}`);
}

/**
 * As measured on graphs of many shapes: the fit needs most by node, and Leiden before it by edge. A thread has tables
 * by node, a copy of one node's edges, and a copy of one community's, which is taken to have at most a few times as
 * many members as a node has neighbours.
 */
export function agmMemory(graph: Adjacency & Sized): MemoryNeed {
  const { counts: { nodes, edges }, weights } = graph;
  return {
    shared: 3 * 2 ** 20 + Math.max(200 * nodes + 30 * edges, 110 * nodes + 36 * edges) + (weights ? 32 * edges : 0),
    perThread: 2 ** 20 + 24 * nodes + 150 * maxDegree(graph) + 90 * Math.min(edges, (4 * edges / nodes) ** 2),
  };
}
