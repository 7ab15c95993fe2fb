import { propagateLabels } from "./clusters.ts";
import { divideGroups, tellDivisions } from "./coarse_levels.ts";
import { compareClaims, dropCopies } from "./copies.ts";
import { attachLooseNodes, shareCover } from "./cover.ts";
import { fitRecruits } from "./fitting.ts";
import {
  chooseHosts,
  gatherGroups,
  linkGroups,
  listContacts,
  mergingRounds,
  renameGroups,
  tellHosts,
} from "./group_graph.ts";
import { buildPiece, linkEnds, numberNodes, spreadEdges } from "./intake.ts";
import type { Tag } from "./messages.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import { moveNodes, numberCommunities, sharePlaces } from "./placing.ts";
import { recruit } from "./recruiting.ts";
import type { Settings, Shard } from "./shard.ts";

/** What every shard does between two exchanges of messages. Those that it does not take wait for a later step. */
export interface Step {
  name: string;
  takes: Tag[];
  run(shard: Shard): void | Promise<void>;
}

/** Sent once, by the last step of the intake, and delivered again to each step that takes them. */
export const LASTING: Tag[] = ["piece", "interest"];
/** What `listRows` takes after the last step. */
export const FINAL: Tag[] = ["roster", "members", "cover", "places", "ranks", "counts"];

/** The steps after `sendBatch`. */
export const INTAKE: Step[] = [
  { name: "numbering", takes: ["names"], run: numberNodes },
  { name: "spreading edges", takes: ["batch", "numbers"], run: spreadEdges },
  { name: "merging repeats", takes: ["edges"], run: linkEnds },
  { name: "linking", takes: ["nodeCount", "links"], run: buildPiece },
];

/**
 * The rounds of label propagation before each pass. The first pass finds parts of most communities, the second
 * completes them and looks for the rest, and the third completes those.
 */
const ROUNDS = [3, 2, 0];
const MOVING_WAVES = 3;

/** The steps after those, to the result. */
export function fittingSteps(settings: Settings): Step[] {
  const passes = settings.shards > 1 ? ROUNDS : [0], steps: Step[] = [];
  passes.forEach((rounds, pass) => {
    const isFirst = pass === 0, isLast = pass === passes.length - 1;
    steps.push(
      onPiece("sharing", ["members"], (shard) => shareCover(shard, false)),
      ...Array(rounds).fill(onPiece("clustering", ["news"], (shard) => propagateLabels(shard, pass))),
      onPiece("recruiting", ["news"], (shard) => recruit(shard, isFirst || rounds > 0)),
      { name: "fitting", takes: ["recruits"], run: (shard) => fitRecruits(shard, isFirst, isLast) },
      { name: "comparing", takes: ["claims"], run: compareClaims },
      { name: "merging copies", takes: ["found", "clashes"], run: (shard) => dropCopies(shard, isLast) },
    );
  });
  if (settings.tightOnly) return steps;
  const attaching = (run: (shard: Shard, near: Neighbourhood) => void) =>
    onPiece("attaching", ["news", "cover"], (shard) => run(shard, new Neighbourhood(shard)));
  return [
    ...steps,
    onPiece("sharing", ["members"], (shard) => shareCover(shard, true)),
    attaching((shard, near) => {
      linkGroups(shard, near);
      listContacts(shard, near);
      attachLooseNodes(shard, near, false);
    }),
    attaching((shard, near) => attachLooseNodes(shard, near, true)),
    ...levelSteps(mergingRounds(settings)),
  ];
}

/** The steps from the graph of the groups to the coarser levels. */
function levelSteps(rounds: number): Step[] {
  const ofGroups: Tag[] = ["nodeGroups", "groupLinks", "groupSizes"];
  const merging = Array.from({ length: rounds }, (_, round): Step[] => [
    { name: "merging groups", takes: ofGroups, run: (shard) => chooseHosts(shard, round) },
    { name: "merging groups", takes: ["hosts", "questions"], run: tellHosts },
    { name: "merging groups", takes: ["nodeGroups", "groupRows", "answers"], run: renameGroups },
  ]);
  const moving = Array.from({ length: MOVING_WAVES }, (_, wave) => {
    return onPiece("moving nodes", ["scales", "news"], (shard) => moveNodes(shard, wave === MOVING_WAVES - 1));
  });
  return [
    ...merging.flat(),
    { name: "gathering groups", takes: ofGroups, run: gatherGroups },
    { name: "choosing levels", takes: ["groupGraph", "totals", "contacts"], run: divideGroups },
    { name: "placing groups", takes: ["divisions", "scales", "questions"], run: tellDivisions },
    onPiece("sharing", ["scales", "nodeGroups", "answers"], sharePlaces),
    ...moving,
    { name: "numbering", takes: ["inUse"], run: numberCommunities },
  ];
}

/** A piece is missing where a shard has no node. */
function onPiece(name: string, takes: Tag[], run: (shard: Shard) => void): Step {
  return {
    name,
    takes: [...LASTING, ...takes],
    run: (shard) => shard.bodies("piece").length > 0 ? run(shard) : undefined,
  };
}
