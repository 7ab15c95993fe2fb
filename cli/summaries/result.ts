import { countCovered } from "../../core/result/cover.ts";
import { describeFirmness, KIND_MEANINGS } from "../../core/result/descriptions.ts";
import { communitiesOfLevel, leadingLevel, withRoles } from "../../core/result/levels.ts";
import type { Community, Level, Result } from "../../core/result/result.ts";
import { counted, grouped, listed } from "../../core/text/wording.ts";
import { describeFound, memberNamer } from "./reading.ts";

const COMMUNITIES_SHOWN = 5;

/** What was found, for a newcomer: the main level in full, and a line for each other one. */
export function describeResult(result: Result, seconds: number): string {
  const main = leadingLevel(result.levels), communities = communitiesOfLevel(result, main);
  const others = result.levels.filter((level) => level !== main);
  const lines = [
    ...communities.length > 0 ? [...standingLines(result, main), ...levelLines(result, main, communities)] : [],
    ...others.length > 0 ? [`The result also holds ${others.length > 1 ? "these levels" : "this level"}:`] : [],
    ...others.map((level) => otherLevelLine(result, level, main)),
  ];
  return describeFound(communities.length, seconds, others.length > 0 ? " at the main level" : "") +
    lines.map((line) => `${line}\n`).join("");
}

/** Which level is described, and how firm it is. Nothing for a graph's only level, unless that is weak. */
function standingLines({ levels, options }: Result, level: Level): string[] {
  const firmness = level.firmness === undefined ? undefined : describeFirmness(level.firmness);
  if (levels.length > 1) {
    const standing = `the graph's clearest division${firmness ? `, and it is ${firmness}` : ""}`;
    return [`  Level ${level.level} of ${levels.length} is ${standing}. Pick it with --level main.`];
  }
  const wasPicked = options.level !== undefined || level.level > 1;
  if (wasPicked) return [`  This is level ${withRoles(level)}${firmness ? `, which is ${firmness}` : ""}.`];
  return firmness === "weak" ? ["  The evidence for these communities is weak."] : [];
}

function levelLines(result: Result, level: Level, communities: Community[]): string[] {
  const kinds = Object.entries(KIND_MEANINGS).flatMap(([kind, meaning]) => {
    const ids = communities.filter((community) => community.kind === kind).map(({ id }) => id);
    const range = ids.length > 1 ? ` (numbers ${ids[0]} to ${ids.at(-1)})` : ` (number ${ids[0]})`;
    // Numbers from an earlier result are in no order.
    return ids.length > 0 ? [`  ${grouped(ids.length)} ${kind}${result.comparison ? "" : range}: ${meaning}.`] : [];
  });
  const largest = communities.toSorted((a, b) => b.members.length - a.members.length);
  const size = (at: number) => grouped(largest.at(at)!.members.length);
  const share = Math.round(100 * level.overlappingNodes / result.graph.nodes);
  const overlap = `${counted(level.overlappingNodes, "node")} (${share}%)`;
  return [
    ...kinds,
    `  Sizes: smallest ${size(-1)}, median ${size(largest.length >> 1)}, largest ${size(0)}.`,
    `  Overlap: ${overlap} in more than one community, ${grouped(countLeftOut(result, level))} in none.`,
    `${largest.length > COMMUNITIES_SHOWN ? "The largest, with their" : "Their"} strongest members:`,
    ...communityRows(largest.slice(0, COMMUNITIES_SHOWN), memberNamer(result)),
  ];
}

function otherLevelLine(result: Result, level: Level, main: Level): string {
  const communities = communitiesOfLevel(result, level), leftOut = countLeftOut(result, level);
  const areTight = level.fine && communities.every(({ kind }) => kind === "tight");
  const scale = areTight ? "tight" : level.level < main.level ? "broader" : "finer";
  const coverage = [
    ...level.overlappingNodes > 0 ? [`${counted(level.overlappingNodes, "node")} in several`] : [],
    ...leftOut > 0 ? [`${counted(leftOut, "node")} in none`] : [],
  ];
  const facts = [
    counted(communities.length, `${scale} community`, `${scale} communities`) + describeSizeRange(communities),
    listed(coverage, "and"),
    level.firmness !== undefined && describeFirmness(level.firmness),
  ];
  const name = level.level === 1 ? "coarse" : level === result.levels.at(-1) ? "fine" : level.level;
  return `  Level ${level.level}: ${facts.filter(Boolean).join("; ")}. Pick it with --level ${name}.`;
}

function describeSizeRange(communities: Community[]): string {
  if (communities.length === 0) return "";
  const sizes = Int32Array.from(communities, ({ members }) => members.length).sort(), most = sizes.at(-1)!;
  return ` of ${sizes[0] < most ? `${grouped(sizes[0])} to ` : ""}${counted(most, "node")}`;
}

/** How many nodes are in no community of a level. Only the fine one can leave out a node that another holds. */
function countLeftOut(result: Result, level: Level): number {
  if (!level.fine || result.levels.length === 1) return result.unassigned.length;
  return result.graph.nodes - countCovered(result, level);
}

function communityRows(shown: Community[], strongestMembers: (members: string[]) => string): string[] {
  const idWidth = Math.max(...shown.map(({ id }) => `${id}`.length));
  const sizeWidth = grouped(shown[0].members.length).length;
  return shown.map(({ id, kind, members, stability }) => {
    const size = grouped(members.length).padStart(sizeWidth);
    const standing = stability === undefined ? "" : `stability ${stability.toFixed(2)}  `;
    return `  ${String(id).padStart(idWidth)}  ${kind}  ${size} nodes  ${standing}${strongestMembers(members)}`;
  });
}
