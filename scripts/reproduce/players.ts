import { fitLevels } from "../../algorithms/agm/agm.ts";
import { Game } from "../../algorithms/community-gan/game.ts";
import { gameMemory, settleGame } from "../../algorithms/community-gan/play.ts";
import { fittedLevel } from "../../algorithms/shared/affiliations.ts";
import { Random } from "../../core/collections/random.ts";
import { runOnMachine, Steps } from "../../core/options/run.ts";
import type { CommunityGanOptions, Graph } from "../../mod.ts";

type Cover = string[][];

/** The communities of the generator and of the discriminator, at the `agm` start and after each epoch. */
export function playersByEpoch(graph: Graph, given: CommunityGanOptions): Promise<Cover[][]> {
  const options = settleGame(given);
  return runOnMachine(graph, gameMemory(graph, options), options, async (machine) => {
    const start = fittedLevel(await fitLevels(machine, graph, options, new Steps(0)), options.level ?? "fine");
    const game = await Game.begin(machine, graph, start, start.order, options, new Random(options.seed!));
    const coverOf = async (player: "generator" | "discriminator"): Promise<Cover> => {
      const { offsets, nodes } = await game.communities(player), ids = Array.from(nodes, (node) => graph.ids[node]);
      const cover = start.kinds.map((_, at) => ids.slice(offsets[at], offsets[at + 1]));
      return cover.filter(({ length }) => length > 0);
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
