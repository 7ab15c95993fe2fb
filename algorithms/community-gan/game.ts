import type { Random } from "../../core/collections/random.ts";
import type { Epoch } from "../../core/result/result.ts";
import { type Chains, type Player, type Samples, UNIT, type WalkGraph } from "../../core/wasm/kernels.generated.ts";
import type { Items, Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Affiliations, innerLinks } from "../shared/affiliations.ts";
import { ownersOf } from "../shared/network.ts";
import type { Rules } from "./options.ts";

/** Samples are drawn, and steps made, for this share of the roots at a time. */
const BATCHES = 16;
const NO_TRAILS = new Int32Array(0);

/** The memory that a batch's samples take. */
export function sampleBytes(nodes: number, size: number, rules: Rules): number {
  const { generatorSamples, discriminatorSamples, walkLength } = rules;
  return 8 * size * (generatorSamples * walkLength + discriminatorSamples) * Math.ceil(nodes / BATCHES);
}

/** The two players, on the memberships of their common start. */
export class Game {
  readonly generator: Player;
  readonly discriminator: Player;
  readonly #generated: Samples;
  readonly #real: Samples;
  readonly #batchSize: number;

  private constructor(
    readonly machine: Machine,
    readonly graph: WalkGraph,
    readonly chains: Chains,
    readonly rules: Rules,
    readonly random: Random,
  ) {
    const { values } = graph.affiliations.rows, padded = 4 * Math.ceil(values.length / 4);
    [this.generator, this.discriminator] = [0, 1].map(() => {
      const strengths = machine.floats(padded);
      strengths.set(values);
      return { strengths, pulls: machine.zeros(BigInt64Array, padded) };
    });
    const { size } = chains, { generatorSamples, discriminatorSamples, walkLength } = rules;
    const roots = this.#batchSize = Math.ceil(graph.links.count / BATCHES);
    const samples = (perRoot: number, steps: number) => {
      const sets = machine.ints(roots * perRoot * size);
      return { first: 0, perRoot, size, sets, walkLength, trails: machine.ints(2 * steps * roots) };
    };
    const recordedSteps = generatorSamples * (size - 1) * walkLength;
    this.#generated = samples(Math.max(generatorSamples, discriminatorSamples), recordedSteps);
    this.#real = samples(discriminatorSamples, 0);
  }

  static async begin(
    machine: Machine,
    chains: Chains,
    affiliations: Affiliations,
    rules: Rules,
    random: Random,
  ): Promise<Game> {
    const links = chains.links as SparseRows, owners = machine.copy(ownersOf(affiliations.rows));
    const inner = await innerLinks(machine, links, affiliations, true);
    const game = new Game(machine, { links, affiliations, inner, owners }, chains, rules, random);
    await game.#publish();
    return game;
  }

  /** Generates sets from every node, and moves the generator towards those that the discriminator takes for real. */
  async trainGenerator(): Promise<void> {
    const { machine, graph, rules, generator, discriminator } = this, seed = this.random.seed();
    const { affiliations } = graph, { generatorSamples: perRoot, baseline } = rules;
    const rewards = machine.doubles(this.#batchSize * perRoot);
    for (const roots of this.#batches()) {
      const samples = { ...this.#generated, first: roots.from, perRoot };
      await machine.parallel("generateSets", roots, graph, samples, seed);
      await machine.parallel("rewardSamples", roots, affiliations, discriminator.strengths, samples, baseline, rewards);
      for (let pass = 0; pass < rules.passes; pass++) {
        await machine.parallel("pullGenerator", roots, affiliations, generator, samples, rewards);
        await this.#step(generator, rules.generatorRate);
      }
    }
    machine.release(rewards);
    await this.#publish();
  }

  /** Shows the discriminator real cliques and generated sets, and reports on them as they were drawn. */
  async trainDiscriminator(passes: number): Promise<Omit<Epoch, "epoch" | "memberships">> {
    const { machine, graph, chains, rules, discriminator } = this, { links, affiliations } = graph;
    const realSeed = this.random.seed(), generatedSeed = this.random.seed(), { strengths } = discriminator;
    const totals = [0, 1].map(() => machine.zeros(BigInt64Array, 3));
    for (const roots of this.#batches()) {
      const real = { ...this.#real, first: roots.from };
      const generated = { ...real, sets: this.#generated.sets, trails: NO_TRAILS };
      await machine.parallel("drawCliques", roots, chains, real.perRoot, realSeed, real.first, real.sets);
      await machine.parallel("generateSets", roots, graph, generated, generatedSeed);
      await machine.parallel("tallySamples", roots, links, affiliations, strengths, real, totals[0]);
      await machine.parallel("tallySamples", roots, links, affiliations, strengths, generated, totals[1]);
      for (let pass = 0; pass < passes; pass++) {
        await machine.parallel("pullDiscriminator", roots, affiliations, discriminator, real, generated);
        await this.#step(discriminator, rules.discriminatorRate);
      }
    }
    const [[, realScore], [cliqueShare, generatedScore]] = totals.map(([count, ...sums]) => {
      return sums.map((sum) => Number((Number(sum) / Math.max(Number(count), UNIT)).toPrecision(4)));
    });
    machine.release(...totals);
    return { cliqueShare, realScore, generatedScore };
  }

  *#batches(): Generator<Required<Items>> {
    const { count } = this.graph.links, size = this.#batchSize, grain = Math.min(Math.ceil(size / 16), 128);
    for (let from = 0; from < count; from += size) yield { from, to: Math.min(from + size, count), grain };
  }

  async #step(player: Player, rate: number): Promise<void> {
    const { step, clip } = this.rules, rule = { rate, relative: step === "relative", clip: clip || Infinity };
    await this.machine.parallel("applyPulls", { to: player.strengths.length / 4, grain: 8192 }, player, rule);
  }

  /** Lets the walks follow the generator as it is now. All samples of one training pass come from one generator. */
  async #publish(): Promise<void> {
    const { graph } = this, { values } = graph.affiliations.rows;
    values.set(this.generator.strengths.subarray(0, values.length));
    await this.machine.parallel("sumInnerStrengths", { to: values.length, grain: 4096 }, graph);
  }
}
