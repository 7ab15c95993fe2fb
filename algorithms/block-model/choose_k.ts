import type { Evidence } from "../../core/result/result.ts";
import type { Labelling } from "../shared/blocks/assignment.ts";
import { type Blocks, summariseBlocks } from "../shared/blocks/blocks.ts";
import { evidenceFor, type Support } from "../shared/blocks/evidence.ts";
import { bestMerge } from "../shared/blocks/merges.ts";
import { type Observations, RICH } from "../shared/blocks/observations.ts";
import { quickFit, refineBest } from "./fit.ts";
import { asPartition, startsFromLevels } from "./link_levels.ts";
import type { StartSource } from "./starts.ts";

/** The search starts from this many communities, and again from `GROWTH` times as many while it keeps nearly all. */
export const FIRST_CEILING = 12;
const GROWTH = 2.5, NEARLY_ALL = 0.8;
/** Merging cannot undo every accident of a finer fit, so it starts once more from this share of the best k. */
const RESTART_SHARE = 0.75;
/** Merging ends once the score is under this share of its peak, or has been below the peak so many times. */
const GIVE_UP = { share: 0.9, fits: 5 };
/** The share of the communities that may go between two refinements, while the score rises and once it falls. */
const MERGED_AT_ONCE = { rising: 1 / 5, falling: 1 / 12 };
const ROUNDS_AFTER_MERGING = 4;

/** The partition of the chosen k, and the evidence for it and for each k that was tried. */
export interface Choice extends Labelling {
  nats: number;
  evidence: Evidence[];
  /** What partitions were compared by. */
  score(partition: Labelling): Promise<number>;
}

/**
 * Makes a quick fit of too many communities, and merges two at a time. A level of the links that does better is merged
 * down too.
 */
export async function chooseK(source: StartSource, most: number): Promise<Choice> {
  const { data, levels } = source, search = new Search(data);
  await data.machine.temporarily(async () => {
    const descendFrom = async (k: number) => search.descend(await quickFit(source, k));
    // A group that holds two kinds of node takes two communities.
    const first = data.kinds ? 2 * FIRST_CEILING : FIRST_CEILING;
    let ceiling = Math.min(first, most);
    await descendFrom(ceiling);
    for (const level of levels) {
      const k = Math.min(level.count, most);
      if (k < 2 || await search.scoreOf(asPartition(level, most)) <= search.bestScore) continue;
      await search.descend(await refineBest(data, startsFromLevels([level], k), { k, rounds: ROUNDS_AFTER_MERGING }));
      if (k < NEARLY_ALL * ceiling) continue;
      // Each of its groups may be two that link to each other.
      ceiling = Math.min(2 * k, most);
      const halves = ceiling > k && await quickFit(source, ceiling);
      if (halves && await search.scoreOf(halves) > GIVE_UP.share * search.bestScore) await search.descend(halves);
    }
    while (search.best.count >= NEARLY_ALL * ceiling && ceiling < most) {
      ceiling = Math.min(Math.round(GROWTH * ceiling), most);
      await descendFrom(ceiling);
    }
    const { count } = search.best;
    if (count <= first && most > 2) await descendFrom(Math.max(2, Math.floor(RESTART_SHARE * count)));
  });
  const { labels, count, nats } = search.best;
  const evidence = Array.from(search.found, ([k, nats]) => ({ k, nats: Math.round(10 * nats) / 10 + 0 }));
  const score = (partition: Labelling) => search.scoreOf(partition);
  return { labels, count, nats, score, evidence: evidence.sort((a, b) => a.k - b.k) };
}

/** Keeps the partition of the highest score, and the highest evidence for each k. */
class Search {
  best!: Labelling & { nats: number };
  bestScore = -Infinity;
  readonly found = new Map<number, number>();
  readonly #evidenceOf: (blocks: Blocks) => Support;
  readonly #independence: number;

  constructor(readonly data: Observations) {
    this.#evidenceOf = evidenceFor(data);
    // The evidence has already counted the links by their weight, for much the same reason.
    this.#independence = Math.min(1, data.independence / data.linkWeight);
  }

  /**
   * In real data the evidence keeps rising with k, since cliques of links, words that occur together and numbers that
   * are not quite normal have reasons of their own. So the links count by their independence, and the whole is divided
   * by a penalty. With many attributes, that grows about as k to the power 0.2, and more slowly past a few dozen.
   */
  score(blocks: Blocks, { nats, ofLinks }: Support = this.#evidenceOf(blocks)): number {
    if (nats <= 0) return nats;
    const counted = nats - (1 - this.#independence) * Math.max(ofLinks, 0);
    const { richness, numberColumns } = this.data;
    return counted / Math.log(blocks.count + 3) ** (0.15 + 0.57 * Math.min(1, richness + numberColumns / RICH));
  }

  async scoreOf(partition: Labelling): Promise<number> {
    return partition.count > 1 ? this.score(await summariseBlocks(this.data, partition)) : -Infinity;
  }

  async descend(partition: Labelling): Promise<void> {
    const { data, found } = this;
    this.best ??= { ...partition, nats: 0 };
    for (let peak = 0, fitsSincePeak = 0; partition.count > 1;) {
      const { count } = partition, blocks = await summariseBlocks(data, partition);
      const support = this.#evidenceOf(blocks), { nats } = support, score = this.score(blocks, support);
      found.set(count, Math.max(nats, found.get(count) ?? -Infinity));
      if (score > this.bestScore) [this.best, this.bestScore] = [{ ...partition, nats }, score];
      peak = Math.max(peak, score);
      fitsSincePeak = peak > 0 && score < peak ? fitsSincePeak + 1 : 0;
      if (count === 2 || (peak > 0 && score < GIVE_UP.share * peak) || fitsSincePeak === GIVE_UP.fits) break;
      const { labels, count: k } = await this.#merge(blocks, score);
      partition = await refineBest(data, [labels], { k, rounds: ROUNDS_AFTER_MERGING });
    }
  }

  /** Merges for as long as that raises the score. If not even the first does, it takes a fixed step down. */
  async #merge(blocks: Blocks, score: number): Promise<Labelling> {
    const mayGo = (share: number) => merged === blocks || merged.count - 1 >= (1 - share) * blocks.count;
    let merged = blocks, isRising = true;
    while (mayGo(isRising ? MERGED_AT_ONCE.rising : MERGED_AT_ONCE.falling)) {
      const next = await bestMerge(this.data, merged, this.#evidenceOf), after = this.score(next, next);
      if (isRising && after <= score && merged !== blocks) break;
      isRising &&= after > score;
      [merged, score] = [next, after];
    }
    return merged;
  }
}
