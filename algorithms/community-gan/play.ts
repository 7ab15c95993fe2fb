import { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { settleOptions } from "../../core/options/options.ts";
import { type MemoryNeed, RUN_HOOKS, RUN_OPTIONS, Steps } from "../../core/options/run.ts";
import { placeOfLevel } from "../../core/result/pick_level.ts";
import type { Epoch, Trial } from "../../core/result/result.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { agmMemory, checkAgmOptions, fitLevels, LEVEL_STEPS } from "../agm/agm.ts";
import { fittedLevel, type FittedLevels } from "../shared/affiliations.ts";
import { requireCliques } from "../shared/cliques/chains.ts";
import { TRIALS, tryKs } from "./choose_k.ts";
import { Game, sampleBytes } from "./game.ts";
import { startFromNeighbourhoods } from "./neighbourhoods.ts";
import { COMMUNITY_GAN_OPTIONS, type CommunityGanOptions, type Rules, withRules } from "./options.ts";

type Settled = CommunityGanOptions & Rules;

interface Played extends FittedLevels {
  motifSize: number;
  learningCurve: Epoch[];
  trials?: Trial[];
}

export function settleGame(options: CommunityGanOptions): Settled {
  const settled = settleOptions({ ...COMMUNITY_GAN_OPTIONS, ...RUN_OPTIONS }, options, RUN_HOOKS);
  if (settled.start !== "agm" && settled.tightOnly) {
    throw new OptionError(
      "conflicting-options",
      phrase`${option("tightOnly")} belongs to the agm start. Leave it out, or use ${option("start", "agm")}.`,
    );
  }
  checkAgmOptions(settled);
  return withRules(settled);
}

/** The most steps that `playGame` reports. */
export function gameSteps(options: Settled): number {
  return (options.chooseK ? TRIALS : 0) + (options.start === "agm" ? LEVEL_STEPS : 1) + 1 + 2 * options.epochs;
}

/** The game reuses the start's memory, and needs more for the graph within each community and for its samples. */
export function gameMemory(graph: Graph, options: Settled): MemoryNeed {
  const { shared, perThread } = agmMemory(graph), { nodes, edges } = graph.counts;
  return { shared: shared + 32 * edges + sampleBytes(nodes, options), perThread };
}

export async function checkMotifSize(machine: Machine, graph: Adjacency, { motifSize }: Settled): Promise<void> {
  if (motifSize !== undefined) await requireCliques(machine, graph, motifSize, "motifSize");
}

/**
 * Fits a graph that has an edge. The game refines one level: the one that the options pick, or else the finest. If the
 * graph has no clique of the motif size, it is played on the largest that the graph has.
 */
export async function playGame(machine: Machine, graph: Adjacency, options: Settled, steps: Steps): Promise<Played> {
  const random = new Random(options.seed!), played = options.level ?? (options.partition ? "main" : "fine");
  // A k that is being chosen bounds the level that is played.
  const level = options.chooseK ? played : options.level;
  const method = options.start === "agm" ? fitLevels : startFromNeighbourhoods;
  const fitStart = (graph: Adjacency, k?: number, told = new Steps(0)) =>
    machine.temporarily(() => method(machine, graph, { ...options, k, level }, told));
  const fitTrial = async (part: Adjacency, k?: number) =>
    fittedLevel(await fitStart(part, k), k === undefined ? played : "main");
  const trials = options.chooseK ? await tryKs(machine, graph, options.k, fitTrial, random, steps) : undefined;
  const best = trials?.reduce((best, trial) => trial.auc > best.auc ? trial : best);
  // The first trial had no bound of its own, and the whole graph may support more communities than its part.
  const fitted = await fitStart(graph, best === trials?.[0] ? options.k : best!.k, steps), { levels, order } = fitted;
  const start = levels[placeOfLevel(levels, played)];

  steps.begin("finding cliques");
  const game = await Game.begin(machine, graph, start, order, options, random), { learningCurve, motifSize } = game;
  for (let epoch = 1; !game.isOver; epoch++) {
    steps.begin(`epoch ${epoch}, generator`);
    await game.trainGenerator();
    steps.begin(`epoch ${epoch}, discriminator`);
    await game.trainDiscriminator();
  }
  const communities = await game.communities();
  const refined = levels.map((level) => level === start ? { ...start, ...communities } : level);
  return { ...fitted, levels: refined, motifSize, learningCurve, trials };
}
