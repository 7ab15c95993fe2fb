import { propagateLabels } from "./clusters.ts";
import { compareClaims, dropCopies } from "./copies.ts";
import { attachLooseNodes, shareCover } from "./cover.ts";
import { fitRecruits } from "./fitting.ts";
import { buildPiece, linkEnds, numberNodes, spreadEdges } from "./intake.ts";
import type { Tag } from "./messages.ts";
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
export const FINAL: Tag[] = ["roster", "members", "cover", "counts"];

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
const ATTACHING_WAVES = 2;

/** The steps after those, to the result. */
export function fittingSteps({ shards, tightOnly }: Settings): Step[] {
  // A piece is missing where a shard has no node.
  const onPiece = (name: string, takes: Tag[], run: (shard: Shard) => void): Step => ({
    name,
    takes: [...LASTING, ...takes],
    run: (shard) => shard.bodies("piece").length > 0 ? run(shard) : undefined,
  });
  const passes = shards > 1 ? ROUNDS : [0], steps: Step[] = [];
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
  if (tightOnly) return steps;
  steps.push(onPiece("sharing", ["members"], (shard) => shareCover(shard, true)));
  for (let wave = 1; wave <= ATTACHING_WAVES; wave++) {
    steps.push(onPiece("attaching", ["news", "cover"], (shard) => attachLooseNodes(shard, wave === ATTACHING_WAVES)));
  }
  return steps;
}
