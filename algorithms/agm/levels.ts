import type { Adjacency } from "../../core/graph/adjacency.ts";
import type { FoundLevel } from "../../core/result/cover.ts";
import { Random } from "../../core/collections/random.ts";
import type { Steps } from "../../core/options/run.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import type { FittedLevels } from "../shared/affiliations.ts";
import { adoptGroups } from "./against_division.ts";
import { allLevels, oneLevel, tightLevel } from "./assemble_levels.ts";
import { pays } from "./divisions/choose.ts";
import { findDivisions } from "./divisions/divisions.ts";
import type { AgmOptions } from "./options.ts";
import { startWithLadder } from "./start.ts";
import { beatsChance, hasConvincingCommunity } from "./structure.ts";
import { findTightCommunities, TIGHT_STEPS, worthsOf } from "./tight.ts";
import { weighTightCommunities } from "./tight_evidence.ts";

/** The steps that `fitLevels` reports. */
export const LEVEL_STEPS = TIGHT_STEPS + 3;
/** The main division overrules the tight fit if it has this persistence, or gains more than that does. */
const FIRM = 0.8;

/** Fits a graph that has an edge, with settled options. With `k` or `tightOnly` there is one level. */
export async function fitLevels(
  machine: Machine,
  graph: Adjacency,
  { seed, k, level, tightOnly }: AgmOptions,
  steps: Steps,
): Promise<FittedLevels> {
  steps.begin("scales");
  const random = new Random(seed!), start = await startWithLadder(machine, graph, random);
  const { fit, order, nodes, ladder } = start;
  await findTightCommunities(fit, steps);

  steps.begin("levels");
  let worths = await worthsOf(fit);
  const isConvincing = hasConvincingCommunity(fit, worths), tight = await weighTightCommunities(fit, worths, nodes);
  const divisions = await findDivisions(machine, nodes, ladder, tight, random), [main] = divisions;
  const overrules = main && pays(main) && (main.persistence >= FIRM || main.gain > tight.worth);
  if (overrules && await adoptGroups(fit, main)) worths = await worthsOf(fit);

  steps.begin("finishing");
  const found = { ...start, divisions, worths, tight }, alone = (level: FoundLevel) => [{ ...level, main: true }];
  const levels = tightOnly
    ? alone(await tightLevel(found, k))
    : k === undefined
    ? await allLevels(found)
    : alone(await oneLevel(found, k, level));
  const structured = isConvincing || divisions.some(pays) || await beatsChance(machine, fit.model, random);
  // What chance made can be found again and again, and is no firmer for that.
  return {
    levels: structured ? levels : levels.map((level) => ({ ...level, firmness: undefined })),
    order,
    structured,
  };
}
