import type { Declarations } from "../../core/options/options.ts";
import { AGM_OPTIONS, type AgmOptions } from "../agm/options.ts";

/**
 * The options of `communityGan`. `k` and `tightOnly` go to its start. The game refines the level that is picked, or
 * else the finest.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { communityGan, type CommunityGanOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\n");
 * const options: CommunityGanOptions = { epochs: 2 };
 * assert.deepEqual((await communityGan(graph, options)).learningCurve?.length, 3);
 * ```
 */
export interface CommunityGanOptions extends AgmOptions {
  /** What both players start from: the `agm` fit, by default, or the locally minimal `neighbourhoods`. */
  start?: "agm" | "neighbourhoods";
  /** The size of the cliques, from 2 to 6. By default 3, or 2 in a graph with no triangle. */
  motifSize?: number;
  /** The number of epochs, or with `tolerance` the most. By default the game goes on until it converges, or for 30. */
  epochs?: number;
  /**
   * The game has converged when three epochs have moved the number of memberships by no more than this share. 0.002 by
   * default, unless `epochs` is given.
   */
  tolerance?: number;
  /** Passes over each epoch's samples. By default 1, and the paper's 3 with `absolute` steps. */
  passes?: number;
  /** The sets that each node generates for the generator's part of an epoch. 5 by default. */
  generatorSamples?: number;
  /** The real cliques, and as many generated sets, that each node shows the discriminator. 5 by default. */
  discriminatorSamples?: number;
  /** By default 0.03, and the paper's 0.001 with `absolute` steps. */
  generatorRate?: number;
  /** By default 0.05, and the paper's 0.001 with `absolute` steps. */
  discriminatorRate?: number;
  /** A `relative` step, the default, is made in the logarithm of a strength. The paper's is `absolute`. */
  step?: "relative" | "absolute";
  /** The largest step, or 0 for no limit, as in the paper. 0.3 by default. */
  clip?: number;
  /** `false` leaves the rewards as they are, as in the paper. By default their mean is taken off. */
  baseline?: boolean;
  /** The most steps of a walk. 2 by default. */
  walkLength?: number;
  /**
   * `paper` keeps the strengths of at least √(−log(1 − density)), and `authors` those of at least 0.0001, as their code
   * does. `guarded`, the default, changes the start only where the evidence is clear.
   */
  threshold?: "guarded" | "paper" | "authors";
  /** Chooses the number of communities, up to `k`, by how well they predict a hidden fifth of the edges. */
  chooseK?: boolean;
}

/** What decides the course of a game. */
export type Rules =
  & Required<Omit<CommunityGanOptions, keyof AgmOptions | "start" | "motifSize" | "tolerance" | "chooseK">>
  & Pick<CommunityGanOptions, "motifSize" | "tolerance">;

export const COMMUNITY_GAN_OPTIONS: Declarations<Omit<CommunityGanOptions, keyof AgmOptions>> & typeof AGM_OPTIONS = {
  ...AGM_OPTIONS,
  start: { type: "choice", choices: ["agm", "neighbourhoods"], default: "agm", help: "what the game starts from" },
  motifSize: { type: "integer", min: 2, max: 6, help: "the size of the cliques (default: 3, or 2 with no triangle)" },
  epochs: { type: "integer", min: 0, max: 10_000, help: "rounds of the game (default: until it converges)" },
  tolerance: { type: "number", min: 0, max: 1, help: "stop when memberships move by this share (default: 0.002)" },
  passes: { type: "integer", min: 1, max: 100, help: "passes over each epoch's samples (default: by the step)" },
  generatorSamples: { type: "integer", min: 1, max: 1000, default: 5, help: "generated sets a node" },
  discriminatorSamples: { type: "integer", min: 1, max: 1000, default: 5, help: "real and generated sets a node" },
  generatorRate: { type: "number", min: 0, max: 100, help: "its learning rate (default: by the step)" },
  discriminatorRate: { type: "number", min: 0, max: 100, help: "its learning rate (default: likewise)" },
  step: { type: "choice", choices: ["relative", "absolute"], default: "relative", help: "the paper's is absolute" },
  clip: { type: "number", min: 0, max: 100, default: 0.3, help: "the largest step, or 0 for no limit" },
  baseline: { type: "flag", default: true, help: "do not take the mean off the rewards" },
  walkLength: { type: "integer", min: 1, max: 1000, default: 2, help: "the most steps of a walk" },
  threshold: {
    type: "choice",
    choices: ["guarded", "paper", "authors"],
    default: "guarded",
    help: "the rule for membership",
  },
  chooseK: { type: "flag", default: false, help: "choose k by predicting a hidden fifth of the edges" },
};

/** Fills in the defaults that depend on other options. Those for `absolute` steps are the paper's. */
export function withRules<Options extends CommunityGanOptions>(options: Options): Options & Rules {
  const isAbsolute = options.step === "absolute", filled = { ...options };
  filled.generatorRate ??= isAbsolute ? 0.001 : 0.03;
  filled.discriminatorRate ??= isAbsolute ? 0.001 : 0.05;
  filled.passes ??= isAbsolute ? 3 : 1;
  if (options.epochs === undefined) filled.tolerance ??= 0.002;
  filled.epochs ??= 30;
  return filled as Options & Rules;
}
