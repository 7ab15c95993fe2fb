import type { Adjacency } from "../../core/adjacency.ts";
import { countOverlaps, type FoundLevel } from "../../core/cover.ts";
import type { Findings } from "../../core/findings.ts";
import { Random } from "../../core/random.ts";
import type { Steps } from "../../core/run.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { copyCommunities } from "../affiliations.ts";
import { type Partition, projected } from "../shared/partition.ts";
import { adoptGroups, countUnmatched } from "./against_division.ts";
import { shareBorders } from "./divisions/borders.ts";
import { pays } from "./divisions/choose.ts";
import { findDivisions } from "./divisions/divisions.ts";
import { type Evidence, type Scale, surprise } from "./divisions/evidence.ts";
import type { Ladder } from "./divisions/ladder.ts";
import type { Division } from "./divisions/polish.ts";
import { finishFineLevel, weighHomes, weighTightCommunities } from "./fine_level.ts";
import type { AgmOptions } from "./options.ts";
import { type Start, startWithLadder } from "./start.ts";
import { beatsChance, hasConvincingCommunity } from "./structure.ts";
import { findTightCommunities, TIGHT_STEPS, worthsOf } from "./tight.ts";
const K = (globalThis as any).K ?? {};

/** The steps that `fitLevels` reports. */
export const LEVEL_STEPS = TIGHT_STEPS + 3;
/** A main division of this persistence overrules the tight fit. */
const FIRM = K.firm ?? 0.65;
/** The resolution of the groups that hold the fine level's broad communities. */
const BROAD_RESOLUTION = K.bg ?? 1 / 2;
/** The fine level repeats a division unless it has more new communities than this share of the division's groups. */
const FEW = 0.05;
/** To stand in for a division, it must explain this share of the edges that the division does. */
const AS_GOOD = 0.97;
/** And at most this share of the nodes may overlap in it, beyond twice as many as in the division. */
const MORE_OVERLAP = 0.1;

/** Levels whose strengths are the model's own f, by which two members link at the rate f_u f_v. */
export interface FittedLevels extends Findings {
  /** The nodes, with linked ones close together. */
  order: Int32Array;
}

/** A fit whose tight communities are found, and the graph's divisions, the clearest first. */
interface Found extends Start {
  nodes: Scale;
  ladder: Ladder;
  divisions: Division[];
  worths: Float32Array;
}

/** Fits a graph that has an edge, with settled options. With `k` or `tightOnly` there is one level. */
export async function fitLevels(
  machine: Machine,
  graph: Adjacency,
  options: AgmOptions,
  steps: Steps,
): Promise<FittedLevels> {
  steps.begin("scales");
  const random = new Random(options.seed!), start = await startWithLadder(machine, graph, random);
  const { fit, order, nodes, ladder } = start;
  await findTightCommunities(fit, steps);

  steps.begin("levels");
  let worths = await worthsOf(fit);
  const isConvincing = hasConvincingCommunity(fit, worths), tight = await weighTightCommunities(fit, worths, nodes);
  const divisions = await findDivisions(machine, nodes, ladder, tight, random), [main] = divisions;
  if (main?.persistence >= FIRM && pays(main) && await adoptGroups(fit, main)) worths = await worthsOf(fit);

  steps.begin("finishing");
  const found = { ...start, divisions, worths }, { k, tightOnly } = options;
  const levels = tightOnly
    ? [{ ...await finishFineLevel(found, worths, { k }), main: true }]
    : k === undefined
    ? await allLevels(found)
    : [{ ...await oneLevel(found, k, options.level), main: true }];
  const structured = isConvincing || divisions.some(pays) || await beatsChance(machine, fit.model, random);
  return { levels, order, structured };
}

/** The divisions, coarsest first, and then the fine level. If that repeats the last division, the better of them stays. */
async function allLevels(found: Found): Promise<FoundLevel[]> {
  const { fit, nodes, divisions, worths } = found, broad = broadGroups(found.ladder);
  const coarsestFirst = divisions.toSorted((a, b) => b.expected - a.expected), finest = coarsestFirst.at(-1);
  if (!finest) return [{ ...await finishFineLevel(found, worths, { broad }), main: true }];
  const levels = await Array.fromAsync(coarsestFirst, async (division) => ({
    ...await levelOf(found, division),
    main: division === divisions[0],
    firmness: division.persistence,
    resolution: division.resolution,
  }));
  const few = FEW * finest.count;
  K.log?.(`un${countUnmatched(fit, finest)}/${worths.length}`);
  if (countUnmatched(fit, finest) > few) return [...levels, await finishFineLevel(found, worths, { broad })];

  const fine = await finishFineLevel(found, worths, { broad: finest, mostCores: few }), last = levels.at(-1)!;
  const overlapOf = (level: FoundLevel) => countOverlaps([level.nodes], new Int32Array(fit.nodeCount)) / fit.nodeCount;
  const isAsGood = worths.length > 0 && explainsAsMuch(await weighHomes(fit, nodes), finest) &&
    overlapOf(fine) <= 2 * overlapOf(last) + MORE_OVERLAP;
  if (!isAsGood) return levels;
  return levels.with(-1, { ...fine, main: last.main, firmness: Math.max(fine.firmness!, finest.persistence) });
}

/** At most k communities: the best of the fine level if they are asked for or are as good, or else a division into k. */
async function oneLevel(found: Found, k: number, level: AgmOptions["level"]): Promise<FoundLevel> {
  const { fit, nodes, ladder, divisions, worths } = found;
  const fine = await finishFineLevel(found, worths, { broad: broadGroups(ladder), k });
  if (level === "fine" && worths.length > 0 && fine.covered >= 0.5) return fine;
  const { divideInto } = await import("./divisions/fixed_count.ts");
  const division = await divideInto(fit.machine, nodes, ladder, divisions, k, fit.random);
  const divided = await levelOf(found, division), homes = await weighHomes(fit, nodes);
  K.log?.(`k: fine${fine.kinds.length} cov${fine.covered.toFixed(2)} h/d${(surprise(homes.observed,homes.expected)/surprise(division.observed,division.expected)).toFixed(2)}`);
  return K.usefine ? fine : divided;
}

function explainsAsMuch(a: Evidence, b: Evidence): boolean {
  return surprise(a.observed, a.expected) >= AS_GOOD * surprise(b.observed, b.expected);
}

function broadGroups({ base, rungs }: Ladder): Partition {
  return projected(rungs.findLast(({ resolution }) => resolution < 1.01 * BROAD_RESOLUTION) ?? rungs[0], base);
}

/** A partition's groups as broad communities that share the nodes between them. */
async function levelOf({ fit, nodes, order }: Found, partition: Partition & Evidence): Promise<FoundLevel> {
  const rows = await shareBorders(fit.machine, nodes, partition), communities = copyCommunities(rows, order);
  rows.release();
  return { main: false, fine: false, kinds: Array(partition.count).fill("broad"), ...communities };
}
