import { adjustedMutualInformation } from "../../core/metrics/adjusted_mutual_information.ts";
import { warning } from "../../core/result/findings.ts";
import type { Warning } from "../../core/result/result.ts";
import { option, phrase } from "../../core/text/message.ts";
import { counted, listedBriefly } from "../../core/text/wording.ts";
import type { Labelling } from "../shared/blocks/assignment.ts";
import { summariseBlocks } from "../shared/blocks/blocks.ts";
import { evidenceFor, type Support } from "../shared/blocks/evidence.ts";
import { bestMerge } from "../shared/blocks/merges.ts";
import type { Observations } from "../shared/blocks/observations.ts";
import { tally } from "../shared/blocks/tallies.ts";
import { withColumns, withoutLinks } from "./views.ts";
import { chooseK, FIRST_CEILING } from "./choose_k.ts";
import { quickFit } from "./fit.ts";
import { asPartition, linkLevels } from "./link_levels.ts";
import { startSource } from "./starts.ts";

/**
 * A column goes with the links' groups if its χ² is above chance by this much a node, and by this many standard
 * deviations. Among many features, as words are, each says little, so columns may also do so together.
 */
const GOES_WITH = { column: 0.25, deviations: 5, together: 0.5, manyFeatures: 250 };
/** Two partitions with less adjusted mutual information than this have next to nothing to do with each other. */
const UNRELATED = 0.15;
/**
 * The links' groups are clear if it takes this many nats to name a node's, beyond its kind; if their evidence is this
 * share of what all those names take; and if another seed finds them again with this adjusted mutual information.
 */
const CLEAR = { entropy: 0.3, surplus: 0.2, foundAgain: 0.7 };

/** Columns that divide the nodes in a way that has little to do with the groups that the links show. */
export interface Disagreement {
  columns: Set<string>;
  /** How many groups the links show. */
  groups: number;
  /** False where that is too few to make up the k that was given. */
  isLeftOut: boolean;
}

interface Question {
  levels: Labelling[];
  /** The k that was given, if any, and the most to try. */
  k?: number;
  most: number;
  seed: number;
}

/** Fits the links alone and, if they show groups, the columns that do not go with those alone. */
export function findDisagreement(whole: Observations, question: Question): Promise<Disagreement | undefined> {
  return whole.machine.temporarily(async () => {
    if (!whole.attributes || whole.sides.length === 0) return;
    const links = await withColumns(whole, () => false);
    // A rough view of the links is enough to clear most tables, but too blurred to overrule one.
    const glimpsed = await groupsOfLinks(links, question, { isRough: true });
    if (!glimpsed || !await columnsAgainst(whole, glimpsed, question)) return;
    const shown = await groupsOfLinks(links, question), columns = shown && await columnsAgainst(whole, shown, question);
    if (!columns) return;
    const seed = question.seed + 1;
    const again = await groupsOfLinks(links, { ...question, seed, levels: await linkLevels(whole, seed) });
    if (!again || adjustedMutualInformation(again.labels, shown.labels) < CLEAR.foundAgain) return;
    return { columns, groups: shown.count, isLeftOut: shown.count >= (question.k ?? 0) };
  });
}

/** The columns that do not go with these groups, if they show unrelated groups of their own. */
async function columnsAgainst(
  whole: Observations,
  groups: Labelling,
  question: Question,
): Promise<Set<string> | undefined> {
  const columns = columnsApart(whole, groups), own = columns && await groupsOfColumns(whole, columns, question);
  return own && adjustedMutualInformation(own.labels, groups.labels) < UNRELATED ? columns : undefined;
}

/** The clearest of the levels and a fit. For a rough answer, a clear level with enough groups will do. */
async function groupsOfLinks(
  links: Observations,
  { levels, k, most, seed }: Question,
  { isRough = false } = {},
): Promise<Labelling | undefined> {
  const evidenceOf = evidenceFor(links);
  const weigh = async (partition: Labelling) => {
    const blocks = await summariseBlocks(links, partition);
    return { ...blocks, ...evidenceOf(blocks) };
  };
  const least = CLEAR.entropy + entropyOf(links.kinds ?? []);
  const isClear = ({ labels, nats }: Labelling & Support) => {
    const entropy = entropyOf(labels);
    return entropy > least && nats > CLEAR.surplus * entropy * links.nodes;
  };
  const clearest = (all: (Labelling & Support)[]) => all.filter(isClear).sort((a, b) => b.nats - a.nats).at(0);
  const weighed = await Array.fromAsync(levels, (level) => weigh(asPartition(level, Math.max(most, FIRST_CEILING))));
  const level = clearest(weighed);
  if (isRough && level && level.count >= (k ?? 0)) return level;

  const source = await startSource(links, levels, seed), count = k ?? Math.min(most, FIRST_CEILING);
  let fit = await weigh(await (isRough || k ? quickFit : chooseK)(source, count));
  while (fit.count > 2) {
    const merged = await bestMerge(links, fit, evidenceOf);
    if (merged.nats < fit.nats) break;
    fit = merged;
  }
  return clearest([...weighed, fit]);
}

function entropyOf(labels: Iterable<number>): number {
  const sizes = Object.values(Object.groupBy(labels, (label) => label)).map((group) => group!.length);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return sizes.reduce((sum, size) => sum + size / total * Math.log(total / size), 0);
}

/** The columns that are spread about evenly over the groups, unless they differ between them when taken together. */
function columnsApart(whole: Observations, groups: Labelling): Set<string> | undefined {
  const { nodes, frequencies, table } = whole, tallies = tally(whole, groups);
  const totals = tallies.map(({ counts }) => counts.reduce((sum, count) => sum + count));
  const tests = new Map<string, { squares: number; freedom: number }>();
  for (const [feature, { column }] of table!.features.entries()) {
    const test = tests.get(column) ?? { squares: 0, freedom: 0 };
    tests.set(column, test);
    test.freedom += groups.count - 1;
    tallies.forEach(({ counts }, group) => {
      const expected = frequencies[feature] * totals[group];
      if (expected > 0) test.squares += (counts[feature] - expected) ** 2 / expected;
    });
  }
  const differs = (squares: number, freedom: number, least: number) =>
    squares - freedom > least * nodes + GOES_WITH.deviations * Math.sqrt(2 * freedom);
  const apart = [...tests].filter(([, { squares, freedom }]) => !differs(squares, freedom, GOES_WITH.column));
  const sum = (name: "squares" | "freedom") => apart.reduce((sum, [, test]) => sum + test[name], 0);
  const areMany = table!.features.length > GOES_WITH.manyFeatures;
  if (apart.length === 0 || (areMany && differs(sum("squares"), sum("freedom"), GOES_WITH.together))) return;
  return new Set(apart.map(([column]) => column));
}

/** The groups that these columns show by themselves. As quartiles, numbers show some if they merely correlate. */
async function groupsOfColumns(
  whole: Observations,
  columns: Set<string>,
  { most, seed }: Question,
): Promise<Labelling | undefined> {
  for (const inQuartiles of whole.numberColumns > 0 ? [false, true] : [false]) {
    const choice = await whole.machine.temporarily(async () => {
      const table = withoutLinks(await withColumns(whole, (column) => columns.has(column), { inQuartiles }));
      return await chooseK(await startSource(table, [], seed), Math.max(2, Math.min(most, FIRST_CEILING)));
    });
    if (choice.nats > 0) return choice;
  }
}

export function disagreementWarning({ columns, groups, isLeftOut }: Disagreement): Warning {
  const names = listedBriefly([...columns], 3), subject = counted(columns.size, "column");
  const problem = `The links and the table disagree: the links show clear groups, and the table has a pattern that ` +
    `has little to do with those, in ${subject} (${names}).`;
  const outcome = isLeftOut
    ? phrase`The communities follow the links, and leave that pattern out.`
    : phrase`The links show only ${groups}, so both were used. Leave ${option("k")} out to follow the links.`;
  return warning("disagreement", phrase`${problem} ${outcome}`);
}
