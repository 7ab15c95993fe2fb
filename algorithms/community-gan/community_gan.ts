import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { runOnMachine, Steps } from "../../core/options/run.ts";
import { assembleResult, NO_FINDINGS, warning } from "../../core/result/findings.ts";
import { pickLevel } from "../../core/result/pick_level.ts";
import type { Result } from "../../core/result/result.ts";
import { asExpectedEdges } from "../shared/affiliations.ts";
import { COMMUNITY_GAN_OPTIONS, type CommunityGanOptions } from "./options.ts";
import { checkMotifSize, gameMemory, gameSteps, playGame, settleGame } from "./play.ts";

export { checkMotifSize, gameMemory, playGame, settleGame };

/** The options that decide a result, in the order in which it lists them. */
const RECORDED = [...Object.keys(COMMUNITY_GAN_OPTIONS), "seed"] as (keyof typeof COMMUNITY_GAN_OPTIONS | "seed")[];

/**
 * Refines affiliations by a game about cliques (Jia, Zhang, Zhang and Wang, WWW 2019). A generator proposes sets of
 * nodes by random walks, and a discriminator tells them from real cliques. The discriminator maximises, and the
 * generator minimises, Σ_v [E log D(real) + E log(1 − D(generated))]. The communities are the generator's.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { communityGan, generate, graphFromEdges } from "@coterie/coterie";
 *
 * const graph = graphFromEdges(generate({ nodes: 500, alpha: 2.5 }).edges);
 * const { learningCurve } = await communityGan(graph, { start: "neighbourhoods" });
 * assert.ok(learningCurve!.at(-1)!.memberships > learningCurve![0].memberships);
 * ```
 */
export async function communityGan(network: GraphLike, options: CommunityGanOptions = {}): Promise<Result> {
  const graph = asGraph(network);
  const settled = settleGame(options), steps = new Steps(gameSteps(settled), settled.onProgress);
  settled.signal?.throwIfAborted();
  const played = graph.counts.edges === graph.counts.zeroWeightEdges
    ? undefined
    : await runOnMachine(graph, gameMemory(graph, settled), settled, async (machine) => {
      await checkMotifSize(machine, graph, settled);
      return await playGame(machine, graph, settled, steps);
    });
  const { motifSize = settled.motifSize, learningCurve = [], trials } = played ?? {};
  const recorded = { ...Object.fromEntries(RECORDED.map((name) => [name, settled[name]])), motifSize };
  const findings = played ? { ...played, levels: played.levels.map(asExpectedEdges) } : NO_FINDINGS;
  const result = assembleResult(graph, "community-gan", recorded, findings);
  if (motifSize === 2 && settled.motifSize === undefined) {
    result.warnings.push(warning("no-triangles", "The graph has no triangle, so the game was played on its edges."));
  }
  steps.finish();
  return pickLevel({ ...result, learningCurve, ...(trials && { trials }) }, settled);
}
