import { countOverlaps, type FoundLevel } from "../../../core/result/cover.ts";
import type { LevelName } from "../../../core/result/result.ts";
import { copyCommunities } from "../../shared/affiliations.ts";
import { isTwoMode } from "../../shared/network.ts";
import { type Partition, projected } from "../../shared/partition.ts";
import { FINE, FIXED_K, LEVELS } from "../constants.ts";
import { shareBorders } from "../divisions/borders.ts";
import { standApart } from "../divisions/choose.ts";
import { countGroups, divideInto } from "../divisions/fixed_count.ts";
import type { Ladder, Rung } from "../divisions/ladder.ts";
import { type PartitionSearch, pays, type ScoredPartition } from "../divisions/score.ts";
import type { AgmOptions } from "../options.ts";
import type { Fit } from "../tight/fit.ts";
import { scoreHomes, type TightSummary } from "../tight/summary.ts";
import { findUnmatched } from "./against_division.ts";
import { draftFineLevel, finishFineLevel } from "./fine_level.ts";

/** The tight communities with their gains, and the graph's divisions, the clearest first. */
interface LevelSources {
  fit: Fit;
  gains: Float32Array;
  /** As they were before a division corrected them. */
  tight: TightSummary;
  search: PartitionSearch;
  ladder: Ladder;
  divisions: Rung[];
  isTable: boolean;
}

/** All levels. With `k` or `tightOnly` there is one. */
export async function assembleLevels(sources: LevelSources, options: AgmOptions): Promise<FoundLevel[]> {
  const { fit, gains } = sources, { k, level, tightOnly } = options;
  if (tightOnly) return [{ ...await finishFineLevel(sources, await draftFineLevel(fit, gains, { k })), main: true }];
  return k === undefined ? await allLevels(sources) : [{ ...await oneLevel(sources, k, level), main: true }];
}

/**
 * The divisions, coarsest first, and the fine level. That replaces the finest division if it is at the same scale and
 * as good. Otherwise it is added if it has new communities, and dropped if it has none.
 */
async function allLevels(sources: LevelSources): Promise<FoundLevel[]> {
  const { fit, search, divisions, gains, tight } = sources, broad = broadGroups(sources.ladder);
  const finest = coarsestFirst(divisions).at(-1);
  if (!finest) return [{ ...await finishFineLevel(sources, await draftFineLevel(fit, gains, { broad })), main: true }];
  const levels = await Array.fromAsync(coarsestFirst(divisions), (division) => levelOfDivision(sources, division));
  if (isTwoMode(search.network) && tight.covered < LEVELS.twoModeCovered) return levels;

  const few = LEVELS.fewNew * finest.count, unmatched = await findUnmatched(fit, finest);
  // With one community for each group, those that do not match are only poor copies.
  const isNew = (unmatched.count > few || unmatched.share > LEVELS.littleNew) &&
    gains.length !== countGroups(search, finest);
  if (isNew && (tight.homes.gain < finest.gain || standApart(tight.homes, finest))) {
    return [...levels, await finishFineLevel(sources, await draftFineLevel(fit, gains, { broad, kept: "nothing" }))];
  }
  if (gains.length === 0) return levels;
  const draft = await draftFineLevel(fit, gains, { broad }), { gain } = await scoreHomes(fit, search);
  const fine = await finishFineLevel(sources, draft, Math.ceil(few)), last = levels.at(-1)!;
  const overlap = overlapOf(fit, fine), overlapThere = overlapOf(fit, last);
  const isAsGood = gain >= finest.gain - LEVELS.shortfall * finest.saved &&
    (isNew || overlap >= overlapThere) && overlap <= LEVELS.moreOverlap * overlapThere + LEVELS.chanceOverlap;
  const overlapPays = !isNew && pays(finest) && tight.gain > LEVELS.overlapGain * finest.gain;
  if (!isAsGood && !overlapPays) return isNew ? [...levels, fine] : levels;
  return [...levels.slice(0, -1), { ...fine, main: last.main, firmness: Math.max(draft.firmness, finest.persistence) }];
}

/**
 * At most k communities: those of the level that is asked for, of a division of that size, or of the fine level if k is
 * at its scale. Otherwise the graph is divided into k, if it can be.
 */
async function oneLevel(sources: LevelSources, k: number, level?: LevelName): Promise<FoundLevel> {
  const { fit, search, ladder, divisions, gains } = sources;
  const sizeOf = (groups: Partition) => countGroups(search, groups);
  const fitting = level === "coarse"
    ? coarsestFirst(divisions).slice(0, 1).find((division) => sizeOf(division) <= k)
    : level !== "fine" && divisions.find((division) => sizeOf(division) === k);
  if (fitting) return await levelOfDivision(sources, fitting);

  // With room for so few, a large group must stand in for the tight communities that it holds.
  const kept = level === "fine" && k < gains.length ? "whole" : "loose nodes";
  const draft = await draftFineLevel(fit, gains, { broad: broadGroups(ladder), k, kept });
  const fine = await finishFineLevel(sources, draft), isShort = fine.kinds.length < k;
  const isAtScale = k >= FIXED_K.shareOfTight * gains.length &&
    divisions.every((division) => FIXED_K.aboveDivisions * sizeOf(division) < k);
  // No partition can stand in for communities that overlap so much that the graph has no division.
  const mayBeShort = divisions.length === 0 && overlapOf(fit, fine) > LEVELS.chanceOverlap;
  const isWanted = level === "fine"
    ? draft.covered >= FIXED_K.coveredIfAsked
    : draft.covered >= FIXED_K.coveredUnasked && isAtScale && (!isShort || mayBeShort);
  if (gains.length > 0 && isWanted) return fine;
  const partition = await divideInto(search, ladder, divisions, k);
  if (sizeOf(partition) === k || !isShort) return await levelOf(sources, partition);
  const finest = coarsestFirst(divisions).at(-1);
  return finest && sizeOf(finest) > fine.kinds.length && sizeOf(finest) < k
    ? await levelOfDivision(sources, finest)
    : fine;
}

function coarsestFirst(divisions: Rung[]): Rung[] {
  return divisions.toSorted((a, b) => b.expected - a.expected);
}

/** The rung at the broad resolution. The 1% allows for rounding. */
function broadGroups({ base, rungs }: Ladder): Partition {
  return projected(rungs.findLast(({ resolution }) => resolution < 1.01 * FINE.broadResolution) ?? rungs[0], base);
}

/** The share of the nodes that are in several of a level's communities. */
function overlapOf({ nodeCount }: Fit, level: FoundLevel): number {
  return countOverlaps([level.nodes], new Int32Array(nodeCount)) / nodeCount;
}

async function levelOfDivision(sources: LevelSources, division: Rung): Promise<FoundLevel> {
  const { persistence: firmness, resolution } = division;
  return { ...await levelOf(sources, division), main: division === sources.divisions[0], firmness, resolution };
}

/** A partition's groups as broad communities that share the nodes between them. */
async function levelOf({ fit, search }: LevelSources, partition: ScoredPartition): Promise<FoundLevel> {
  const rows = await shareBorders(search, partition), communities = copyCommunities(rows, fit.model.order);
  rows.release();
  return { main: false, fine: false, kinds: Array(partition.count).fill("broad"), ...communities };
}
