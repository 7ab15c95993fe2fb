// Experiments that need more of a game than `communityGan` shows: a start of their own, or the discriminator.
import { fitLevels } from "../../algorithms/agm/agm.ts";
import { Game } from "../../algorithms/community-gan/game.ts";
import { gameMemory, settleGame } from "../../algorithms/community-gan/play.ts";
import { type Communities, fittedLevel } from "../../algorithms/shared/affiliations.ts";
import { ascending } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import { runOnMachine, Steps } from "../../core/options/run.ts";
import { type CommunityGanOptions, generate, type GenerateOptions, type Graph, graphFromEdges } from "../../mod.ts";

type Cover = string[][];

/** The communities of the generator and of the discriminator, at first and after each epoch. Some may be empty. */
export function playersByEpoch(graph: Graph, given: CommunityGanOptions, start?: Communities): Promise<Cover[][]> {
  const options = settleGame(given);
  return runOnMachine(graph, gameMemory(graph, options), options, async (machine) => {
    const fitted = start
      ? { ...start, order: ascending(new Int32Array(graph.ids.length)) }
      : fittedLevel(await fitLevels(machine, graph, options, new Steps(0)), options.level ?? "fine");
    const game = await Game.begin(machine, graph, fitted, fitted.order, options, new Random(options.seed!));
    const coverOf = async (player: "generator" | "discriminator"): Promise<Cover> => {
      const { offsets, nodes } = await game.communities(player), ids = Array.from(nodes, (node) => graph.ids[node]);
      return Array.from(offsets.subarray(1), (end, at) => ids.slice(offsets[at], end));
    };
    const both = async () => [await coverOf("generator"), await coverOf("discriminator")];
    const covers = [await both()];
    while (!game.isOver) {
      await game.trainGenerator();
      await game.trainDiscriminator();
      covers.push(await both());
    }
    return covers;
  });
}

/**
 * Plays from a generated graph's planted communities, less every seventh member. The recall is the share of those that
 * come back, and the precision is their share of all who join.
 */
export async function recoverMembers(
  model: GenerateOptions & { alpha: number },
  options: CommunityGanOptions,
): Promise<{ recall: number; precision: number }> {
  const planted = generate({ ...model, gamma: 0.5 }), graph = graphFromEdges(planted.edges);
  const places = new Map(graph.ids.map((id, node) => [id, node]));
  const truth = planted.truth.map((members) => members.map(String).filter((id) => places.has(id)));
  const start = truth.map((members) => members.filter((_, at) => at % 7 !== 3)), offsets = [0];
  for (const { length } of start) offsets.push(offsets.at(-1)! + length);
  // Members link with the chance α / √size, which is 1 − exp(−f²).
  const strengthIn = ({ length }: string[]) => Math.sqrt(-Math.log1p(-model.alpha / Math.sqrt(length)));
  const covers = await playersByEpoch(graph, options, {
    offsets: Int32Array.from(offsets),
    nodes: Int32Array.from(start.flat(), (id) => places.get(id)!),
    strengths: Float32Array.from(start.flatMap((members, at) => members.map(() => strengthIn(truth[at])))),
  });
  const beyondStart = (cover: Cover) =>
    new Set(cover.flatMap((ids, at) => ids.filter((id) => !start[at].includes(id)).map((id) => `${id} in ${at}`)));
  const joined = beyondStart(covers.at(-1)![0]), removed = beyondStart(truth);
  const recovered = joined.intersection(removed).size;
  return { recall: recovered / removed.size, precision: recovered / joined.size };
}
