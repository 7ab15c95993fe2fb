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
  /** 10 by default. */
  epochs?: number;
  /** Passes over each epoch's samples. 3 by default. */
  passes?: number;
  /** The sets that each node generates for the generator's part of an epoch. 5 by default. */
  generatorSamples?: number;
  /** The real cliques, and as many generated sets, that each node shows the discriminator. 5 by default. */
  discriminatorSamples?: number;
  /** By default 0.02 from the `agm` start, 0.2 from `neighbourhoods`, and the paper's 0.001 with `absolute` steps. */
  generatorRate?: number;
  /** By default a tenth of the generator's default, and the paper's 0.001 with `absolute` steps. */
  discriminatorRate?: number;
  /** A `relative` step, the default, is made in the logarithm of a strength. The paper's is `absolute`. */
  step?: "relative" | "absolute";
  /** The largest step, or 0 for no limit, as in the paper. 0.1 by default. */
  clip?: number;
  /** `false` leaves the rewards as they are, as in the paper. By default their mean is taken off. */
  baseline?: boolean;
  /** The most steps of a walk. 2 by default. */
  walkLength?: number;
  /** `paper` keeps the strengths of at least √(−log(1 − density)). `guarded`, the default, spares weaker ones. */
  threshold?: "guarded" | "paper";
  /** Chooses the number of communities, up to `k`, by how well they predict a hidden fifth of the edges. */
  chooseK?: boolean;
}

/** What decides the course of a game. */
export type Rules = Required<
  Omit<CommunityGanOptions, keyof AgmOptions | "start" | "motifSize" | "threshold" | "chooseK">
>;

export const COMMUNITY_GAN_OPTIONS: Declarations<Omit<CommunityGanOptions, keyof AgmOptions>> & typeof AGM_OPTIONS = {
  ...AGM_OPTIONS,
  start: { type: "choice", choices: ["agm", "neighbourhoods"], default: "agm", help: "what the game starts from" },
  motifSize: { type: "integer", min: 2, max: 6, help: "the size of the cliques (default: 3, or 2 with no triangle)" },
  epochs: { type: "integer", min: 0, max: 10_000, default: 10, help: "rounds of the game" },
  passes: { type: "integer", min: 1, max: 100, default: 3, help: "passes over each epoch's samples" },
  generatorSamples: { type: "integer", min: 1, max: 1000, default: 5, help: "generated sets a node" },
  discriminatorSamples: { type: "integer", min: 1, max: 1000, default: 5, help: "real and generated sets a node" },
  generatorRate: { type: "number", min: 0, max: 100, help: "its learning rate (default: by the start and the step)" },
  discriminatorRate: { type: "number", min: 0, max: 100, help: "its learning rate (default: likewise)" },
  step: { type: "choice", choices: ["relative", "absolute"], default: "relative", help: "the paper's is absolute" },
  clip: { type: "number", min: 0, max: 100, default: 0.1, help: "the largest step, or 0 for no limit" },
  baseline: { type: "flag", default: true, help: "do not take the mean off the rewards" },
  walkLength: { type: "integer", min: 1, max: 1000, default: 2, help: "the most steps of a walk" },
  threshold: { type: "choice", choices: ["guarded", "paper"], default: "guarded", help: "the rule for membership" },
  chooseK: { type: "flag", default: false, help: "choose k by predicting a hidden fifth of the edges" },
};

/** A fitted start has little to gain and much to lose, and the neighbourhoods the reverse. */
export function defaultRates({ start, step }: CommunityGanOptions): Pick<Rules, "generatorRate" | "discriminatorRate"> {
  if (step === "absolute") return { generatorRate: 0.001, discriminatorRate: 0.001 };
  return start === "agm"
    ? { generatorRate: 0.02, discriminatorRate: 0.002 }
    : { generatorRate: 0.2, discriminatorRate: 0.02 };
}
