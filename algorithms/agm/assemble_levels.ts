import { countOverlaps, type FoundLevel } from "../../core/result/cover.ts";
import type { LevelName } from "../../core/result/result.ts";
import { copyCommunities } from "../shared/affiliations.ts";
import { type Partition, projected } from "../shared/partition.ts";
import { findUnmatched } from "./against_division.ts";
import { shareBorders } from "./divisions/borders.ts";
import { standApart } from "./divisions/choose.ts";
import type { Division, TightEvidence } from "./divisions/divisions.ts";
import type { Evidence, Scale } from "./divisions/evidence.ts";
import { countGroups, divideInto } from "./divisions/fixed_count.ts";
import type { Ladder } from "./divisions/ladder.ts";
import { draftFineLevel, finishFineLevel } from "./fine_level.ts";
import type { Start } from "./start.ts";
import { weighHomes } from "./tight_evidence.ts";

/** The resolution of the groups from which the fine level takes its broad communities. */
const BROAD_RESOLUTION = 1 / 4;
/**
 * The fine level repeats a division unless its new communities are more than this share of the division's groups, or
 * have twice this share of the volume.
 */
const FEW = 0.05;
/** To stand in for a division, it may fall short of that one's gain by this share of what that saves. */
const SHORTFALL = 0.03;
/** This share of the nodes can overlap by chance alone. */
const CHANCE_OVERLAP = 0.1;
/** The share of the volume that the best k of the fine level must cover, if that level is asked for and if it is not. */
const COVERED = { asked: 0.5, unasked: 0.9 };

/** A fit whose tight communities are found, and the graph's divisions, the clearest first. */
export interface Scales extends Start {
  nodes: Scale;
  ladder: Ladder;
  divisions: Division[];
  worths: Float32Array;
  tight: TightEvidence;
}

/** The divisions, coarsest first, and then the fine level. If that repeats the last division, the better one stays. */
export async function allLevels(scales: Scales): Promise<FoundLevel[]> {
  const { fit, nodes, divisions, worths, tight } = scales, broad = broadGroups(scales.ladder);
  const finest = coarsestFirst(divisions).at(-1);
  if (!finest) return [{ ...await finishFineLevel(scales, await draftFineLevel(fit, worths, { broad })), main: true }];
  const levels = await Array.fromAsync(coarsestFirst(divisions), (division) => levelOfDivision(scales, division));

  const few = FEW * finest.count, unmatched = findUnmatched(fit, finest);
  // With one community for each group, those that do not match are only poor copies.
  const isNew = (unmatched.count > few || unmatched.share > 2 * FEW) && worths.length !== countGroups(nodes, finest);
  if (isNew && (tight.homes.gain < finest.gain || standApart(tight.homes, finest))) {
    return [...levels, await finishFineLevel(scales, await draftFineLevel(fit, worths, { broad, kept: "nothing" }))];
  }
  if (worths.length === 0) return levels;
  const draft = await draftFineLevel(fit, worths, { broad }), { gain } = await weighHomes(fit, nodes);
  const fine = await finishFineLevel(scales, draft, Math.ceil(few)), last = levels.at(-1)!;
  const [overlap, overlapThere] = [overlapOf(scales, fine), overlapOf(scales, last)];
  const isAsGood = gain >= finest.gain - SHORTFALL * finest.saved &&
    (isNew || overlap >= overlapThere) && overlap <= 2 * overlapThere + CHANCE_OVERLAP;
  if (!isAsGood) return isNew ? [...levels, fine] : levels;
  return [...levels.slice(0, -1), { ...fine, main: last.main, firmness: Math.max(draft.firmness, finest.persistence) }];
}

/**
 * At most k communities: those of the level that is asked for, of a division of that size, or of the fine level if k is
 * at its scale. Otherwise the graph is divided into k, if it can be.
 */
export async function oneLevel(scales: Scales, k: number, level?: LevelName): Promise<FoundLevel> {
  const { fit, nodes, ladder, divisions, worths } = scales, sizeOf = (groups: Partition) => countGroups(nodes, groups);
  const fitting = level === "coarse"
    ? coarsestFirst(divisions).slice(0, 1).find((division) => sizeOf(division) <= k)
    : level !== "fine" && divisions.find((division) => sizeOf(division) === k);
  if (fitting) return await levelOfDivision(scales, fitting);

  // With room for so few, a large group must stand in for the tight communities that it holds.
  const kept = level === "fine" && k < worths.length ? "whole" : "loose nodes";
  const draft = await draftFineLevel(fit, worths, { broad: broadGroups(ladder), k, kept });
  const fine = await finishFineLevel(scales, draft), isShort = fine.kinds.length < k;
  const isAtScale = 2 * k >= worths.length && divisions.every((division) => 1.5 * sizeOf(division) < k);
  // No partition can stand in for communities that overlap so much that the graph has no division.
  const mayBeShort = divisions.length === 0 && overlapOf(scales, fine) > CHANCE_OVERLAP;
  const isWanted = level === "fine"
    ? draft.covered >= COVERED.asked
    : draft.covered >= COVERED.unasked && isAtScale && (!isShort || mayBeShort);
  if (worths.length > 0 && isWanted) return fine;
  const partition = await divideInto(fit.machine, nodes, ladder, divisions, k, fit.random);
  if (sizeOf(partition) === k || !isShort) return await levelOf(scales, partition);
  const finest = coarsestFirst(divisions).at(-1);
  return finest && sizeOf(finest) > fine.kinds.length && sizeOf(finest) < k
    ? await levelOfDivision(scales, finest)
    : fine;
}

/** The tight communities alone, or the best k of them. */
export async function tightLevel(scales: Scales, k?: number): Promise<FoundLevel> {
  return await finishFineLevel(scales, await draftFineLevel(scales.fit, scales.worths, { k }));
}

function coarsestFirst(divisions: Division[]): Division[] {
  return divisions.toSorted((a, b) => b.expected - a.expected);
}

function broadGroups({ base, rungs }: Ladder): Partition {
  return projected(rungs.findLast(({ resolution }) => resolution < 1.01 * BROAD_RESOLUTION) ?? rungs[0], base);
}

/** The share of the nodes that are in several of a level's communities. */
function overlapOf({ fit: { nodeCount } }: Scales, level: FoundLevel): number {
  return countOverlaps([level.nodes], new Int32Array(nodeCount)) / nodeCount;
}

async function levelOfDivision(scales: Scales, division: Division): Promise<FoundLevel> {
  const { persistence: firmness, resolution } = division;
  return { ...await levelOf(scales, division), main: division === scales.divisions[0], firmness, resolution };
}

/** A partition's groups as broad communities that share the nodes between them. */
async function levelOf({ fit, nodes, order }: Scales, partition: Partition & Evidence): Promise<FoundLevel> {
  const rows = await shareBorders(fit.machine, nodes, partition), communities = copyCommunities(rows, order);
  rows.release();
  return { main: false, fine: false, kinds: Array(partition.count).fill("broad"), ...communities };
}
