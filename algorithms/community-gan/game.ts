import type { Random } from "../../core/collections/random.ts";
import type { Adjacency } from "../../core/graph/adjacency.ts";
import type { Epoch } from "../../core/result/result.ts";
import { type Admission, type Chains, type Player, type Samples, UNIT } from "../../core/wasm/kernels.generated.ts";
import { ABSENT, type Items, type Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Communities, copyCommunities, loadAffiliations } from "../shared/affiliations.ts";
import { countCovered, startChains } from "../shared/cliques/chains.ts";
import { loadLinks } from "../shared/network.ts";
import { temperWeights } from "../shared/temper.ts";
import { admissionTo } from "./admission.ts";
import { keptStrengths } from "./membership.ts";
import type { Rules } from "./options.ts";
import { Support } from "./support.ts";

/** Samples are drawn, and steps made, for this share of the roots at a time. */
const BATCHES = 16;
/** Convergence is judged over this many epochs. A node needs two to join a community: one for each player. */
const SETTLING_EPOCHS = 3;
/** The rate that D adds to every set's, as a share of that of a set of mean strengths in one community. */
const BACKGROUND = 0.01;
const NO_TRAILS = new Int32Array(0);

/** The memory that a batch's samples take. */
export function sampleBytes(nodes: number, rules: Rules): number {
  const { generatorSamples, discriminatorSamples, walkLength, motifSize = 3 } = rules;
  return motifSize * (16 * generatorSamples * walkLength + 8 * discriminatorSamples) * Math.ceil(nodes / BATCHES);
}

/** A game between the generator and the discriminator, from a common start. */
export class Game {
  /** The start, and then each epoch. */
  readonly learningCurve: Epoch[] = [];
  readonly #generated: Samples;
  readonly #real: Samples;
  readonly #batchSize: number;
  readonly #nominees: Int32Array;
  readonly #background: number;

  private constructor(
    private readonly machine: Machine,
    private readonly order: Int32Array,
    private readonly support: Support,
    private readonly admission: () => Admission,
    private readonly chains: Chains,
    private readonly rules: Rules,
    private readonly random: Random,
  ) {
    const { size, links } = chains, { generatorSamples, discriminatorSamples, walkLength } = rules;
    const roots = this.#batchSize = Math.ceil(links.count / BATCHES);
    const samples = (perRoot: number, steps: number) => {
      const trails = machine.ints(3 * steps * roots), floors = machine.floats(steps * roots);
      return { first: 0, perRoot, size, sets: machine.ints(roots * perRoot * size), walkLength, trails, floors };
    };
    const recordedSteps = generatorSamples * (size - 1) * walkLength, { starting } = support;
    this.#generated = samples(Math.max(generatorSamples, discriminatorSamples), recordedSteps);
    this.#real = samples(discriminatorSamples, 0);
    this.#nominees = machine.ints(links.count).fill(-1);
    const meanStrength = starting.reduce((sum, strength) => sum + strength, 0) / starting.length || 1;
    this.#background = BACKGROUND * meanStrength ** size;
  }

  /**
   * Sets a game up on a graph that has an edge, with its nodes in `order`. If the graph has no clique of the motif
   * size, it is played on the largest that the graph has.
   */
  static async begin(
    machine: Machine,
    graph: Adjacency,
    start: Communities,
    order: Int32Array,
    rules: Rules,
    random: Random,
  ): Promise<Game> {
    const links = await loadLinks(machine, temperWeights(graph), order, true);
    const chains = await chainsFor(machine, links, rules.motifSize);
    const affiliations = await loadAffiliations(machine, start, links.count, order);
    const support = await Support.of(machine, links, affiliations, start.offsets.length - 1);
    const admission = await admissionTo(support, rules.threshold === "guarded");
    const game = new Game(machine, order, support, admission, chains, rules, random);
    await game.trainDiscriminator(0);
    return game;
  }

  get motifSize(): number {
    return this.chains.size;
  }

  /** Whether the last epoch has been played, or the number of memberships has settled. */
  get isOver(): boolean {
    const { learningCurve, rules: { epochs, tolerance } } = this;
    if (learningCurve.length > epochs) return true;
    if (tolerance === undefined || learningCurve.length <= SETTLING_EPOCHS) return false;
    const counts = learningCurve.slice(-1 - SETTLING_EPOCHS).map(({ memberships }) => memberships);
    return Math.max(...counts) - Math.min(...counts) <= tolerance * counts[0];
  }

  /**
   * Generates sets from every node, and moves the generator towards those that the discriminator takes for real. All
   * the sets come from the generator as it was before.
   */
  async trainGenerator(): Promise<void> {
    const { machine, rules, support } = this, { affiliations, generator, discriminator } = support;
    const { generatorSamples: perRoot, baseline } = rules, rewards = machine.doubles(this.#batchSize * perRoot);
    const seed = this.random.seed();
    for (const roots of this.#batches()) {
      const samples = { ...this.#generated, first: roots.from, perRoot };
      await machine.parallel("generateSets", roots, support, samples, seed);
      await machine.parallel("rewardSamples", roots, affiliations, discriminator.strengths, samples, baseline, rewards);
      for (let pass = 0; pass < rules.passes; pass++) {
        await machine.parallel("pullGenerator", roots, affiliations, generator, samples, rewards);
        await this.#step(generator, rules.generatorRate);
      }
    }
    machine.release(rewards);
    await support.renew(this.#nominees);
  }

  /**
   * Shows the discriminator real cliques and generated sets, and ends the epoch with a report on them as they were
   * drawn. Each node's cliques also name the community that it may join next.
   */
  async trainDiscriminator(passes = this.rules.passes): Promise<void> {
    const { machine, chains, rules, support, learningCurve } = this, { links, affiliations, discriminator } = support;
    const realSeed = this.random.seed(), generatedSeed = this.random.seed(), { strengths } = discriminator;
    const totals = [0, 1].map(() => machine.zeros(BigInt64Array, 3)), background = this.#background;
    const admission = this.admission(), k = support.typical.length, nominees = this.#nominees;
    for (const roots of this.#batches()) {
      const real = { ...this.#real, first: roots.from };
      const generated = { ...real, sets: this.#generated.sets, trails: NO_TRAILS, floors: ABSENT };
      await machine.parallel("drawCliques", roots, chains, real.perRoot, realSeed, real.first, real.sets);
      await machine.parallel("generateSets", roots, support, generated, generatedSeed);
      await machine.parallel("tallySamples", roots, links, affiliations, strengths, real, totals[0]);
      await machine.parallel("tallySamples", roots, links, affiliations, strengths, generated, totals[1]);
      for (let pass = 0; pass < passes; pass++) {
        await machine.parallel("pullDiscriminator", roots, affiliations, discriminator, background, real, generated);
        await this.#step(discriminator, rules.discriminatorRate);
      }
      await machine.parallel(
        "nominateCommunities",
        roots,
        affiliations,
        strengths,
        background,
        real,
        admission,
        k,
        nominees,
      );
    }
    const [[, realScore], [cliqueShare, generatedScore]] = totals.map(([count, ...sums]) => {
      return sums.map((sum) => Number((Number(sum) / Math.max(Number(count), UNIT)).toPrecision(4)));
    });
    machine.release(...totals);
    const kept = keptStrengths(support, support.generator.strengths, rules.threshold);
    const memberships = kept.reduce((count, strength) => count + Number(strength > 0), 0);
    learningCurve.push({ epoch: learningCurve.length, cliqueShare, realScore, generatedScore, memberships });
  }

  /** A player's communities as they are now, in the places that they had in the start. */
  async communities(player: "generator" | "discriminator" = "generator"): Promise<Required<Communities>> {
    const { support } = this, { rows, typical, generator } = support;
    rows.values.set(keptStrengths(support, support[player].strengths, this.rules.threshold));
    const byCommunity = await rows.transposed(typical.length), communities = copyCommunities(byCommunity, this.order);
    byCommunity.release();
    rows.values.set(generator.strengths.subarray(0, rows.capacity));
    return communities;
  }

  *#batches(): Generator<Required<Items>> {
    const { count } = this.support.links, size = this.#batchSize, grain = Math.min(Math.ceil(size / 16), 128);
    for (let from = 0; from < count; from += size) yield { from, to: Math.min(from + size, count), grain };
  }

  async #step(player: Player, rate: number): Promise<void> {
    const { step, clip } = this.rules, { offsets } = this.support;
    const rule = { rate, relative: step === "relative", clip: clip || Infinity, offsets };
    await this.machine.parallel("applyPulls", { to: player.strengths.length / 4, grain: 8192 }, player, rule);
  }
}

async function chainsFor(machine: Machine, links: SparseRows, size = 3): Promise<Chains> {
  const chains = await startChains(machine, links, size);
  if (countCovered(chains) > 0) return chains;
  machine.release(chains.cliques, chains.weights);
  return await chainsFor(machine, links, size - 1);
}
