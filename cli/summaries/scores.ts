import type { CoverScores } from "../../core/metrics/agreement.ts";
import type { LevelQuality, Quality } from "../../core/metrics/assess.ts";
import type { LevelScores, Scores } from "../../core/metrics/evaluate.ts";
import type { Match } from "../../core/metrics/list_matches.ts";
import { leadingLevel, type LevelLabel, withRoles } from "../../core/result/levels.ts";
import { counted, grouped, printable } from "../../core/text/wording.ts";
import { percent } from "./reading.ts";
import { table } from "./table.ts";

/** The columns of a table of levels, by their headings. One in which no level has a value is left out. */
type LevelColumns<Level> = Record<string, (level: Level) => string | undefined>;

const SCORE_COLUMNS: LevelColumns<LevelScores> = {
  "communities": ({ foundCommunities }) => grouped(foundCommunities),
  "F1": ({ f1 }) => f1.toFixed(4),
  "NMI (LFK)": ({ nmiLfk }) => nmiLfk.toFixed(4),
  "NMI (McDaid)": ({ nmiMax }) => nmiMax.toFixed(4),
  "AMI": ({ ami }) => ami?.toFixed(4),
  "accuracy": ({ acc }) => acc?.toFixed(4),
};

const QUALITY_COLUMNS: LevelColumns<LevelQuality> = {
  "communities": ({ communities }) => grouped(communities),
  "median size": ({ sizes }) => grouped(Math.round(sizes.median)),
  "coverage": ({ coverage }) => percent(coverage),
  "overlap": ({ overlap }) => percent(overlap),
  "mean conductance": ({ conductance }) => conductance.mean.toFixed(4),
  "modularity": ({ modularity }) => modularity.toFixed(4),
};

/** How found communities compare with true ones, and what became of the nodes that the truth leaves out. */
export function describeScores(scores: Scores): string {
  const { foundCommunities, trueCommunities, nodes, sharedNodes, unlabelledNodes, labelledOnly, levels } = scores;
  const found = counted(foundCommunities, "found community", "found communities");
  return [
    `Compared ${found}${levels ? ` of ${levels.length} levels` : ""} with ${counted(trueCommunities, "true one")}, `,
    `over ${counted(nodes, "node")} (${grouped(sharedNodes)} on both sides).\n`,
    coverLines(scores),
    labelledOnly &&
    `The truth has no label for ${counted(unlabelledNodes, "node")}. ` +
      "Above, those stay in the found communities and count as in no true one.\n" +
      `With them left out:\n${coverLines(labelledOnly)}`,
    partitionLines(scores),
    levels && levelTable(levels, SCORE_COLUMNS),
    scores.matches && matchTable(scores.matches),
  ].filter(Boolean).join("");
}

function matchTable(matches: Match[]): string {
  const rows = matches.map(({ found, size, match = "none", matchSize = 0, shared, jaccard }) => {
    return [
      printable(`${found}`, 24),
      grouped(size),
      printable(`${match}`, 24),
      grouped(matchSize),
      grouped(shared),
      jaccard.toFixed(3),
    ];
  });
  return `Best matches:\n${table([["found", "nodes", "match", "nodes", "shared", "Jaccard"], ...rows])}`;
}

/** The scores that need one community a node. */
function partitionLines({ ami, acc, nmi, pairwiseF1, levels }: Scores): string {
  if (ami === undefined) return "";
  const where = levels ? ` at level ${withRoles(leadingLevel(levels))}` : "";
  const lines = `With each node in its strongest community${where}, over the nodes that have a true one:\n` +
    line(ami, "AMI, mutual information adjusted for chance");
  if (acc === undefined) return lines;
  return lines +
    line(acc, "accuracy, under the best one-to-one matching") + line(nmi!, "NMI, normalised by the mean entropy") +
    line(pairwiseF1!, "F1 over pairs of nodes");
}

/** How communities fit their graph. */
export function describeQuality(quality: Quality): string {
  const { communities, sizes, conductance, modularity, meanMemberships, unknownNodes, levels } = quality;
  const [nodes, edges, overlap] = [quality.coverage, quality.edgeCoverage, quality.overlap].map(percent);
  const [smallest, middle, largest] = [sizes.min, Math.round(sizes.median), sizes.max].map(grouped);
  const unknown = `  Not in the graph, and counted in the sizes alone: ${counted(unknownNodes, "member")}.\n`;
  const [least, median, mean, most] = Object.values(conductance).map((value) => value.toFixed(4));
  const where = levels ? ` of level ${withRoles(leadingLevel(levels))}` : "";
  return `How the ${counted(communities, `community${where} fits`, `communities${where} fit`)} the graph:\n` +
    `  Sizes: smallest ${smallest}, median ${middle}, largest ${largest}.\n` +
    `  Coverage: ${nodes} of the nodes are in a community, and ${edges} of the edges inside one.\n` +
    `  Overlap: ${overlap} of the nodes are in several; those in any are in ${
      meanMemberships.toFixed(2)
    } on average.\n` +
    `  Conductance (lower is better): mean ${mean}, median ${median}, from ${least} to ${most}.\n` +
    `  Overlapping modularity (Shen, Cheng, Cai and Hu): ${modularity.toFixed(4)}.\n` +
    (unknownNodes > 0 ? unknown : "") +
    (levels ? levelTable(levels, QUALITY_COLUMNS) : "");
}

function levelTable<Level extends LevelLabel>(levels: Level[], columns: LevelColumns<Level>): string {
  const filled = Object.entries(columns).filter(([, cellOf]) => levels.some((level) => cellOf(level) !== undefined));
  const rows = levels.map((level) => [withRoles(level), ...filled.map(([, cellOf]) => cellOf(level) ?? "-")]);
  return `Each level alone:\n${table([["level", ...filled.map(([heading]) => heading)], ...rows])}`;
}

function coverLines({ f1, nmiLfk, nmiMax }: CoverScores): string {
  return line(f1, "best-match F1, mean of both directions") +
    line(nmiLfk, "overlapping NMI, Lancichinetti-Fortunato-Kertész") +
    line(nmiMax, "overlapping NMI, McDaid (normalised by the larger entropy)");
}

function line(score: number, meaning: string): string {
  return `  ${score.toFixed(4)}  ${meaning}\n`;
}
