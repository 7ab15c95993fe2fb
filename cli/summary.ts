import type { Graph } from "../core/graph.ts";
import type { Community, Result } from "../core/result.ts";
import { describeSize, edgesFact, type Fact, fileFact, KIND_MEANINGS } from "../core/summaries.ts";
import { counted, grouped, listed, printable } from "../core/wording.ts";

const COMMUNITIES_SHOWN = 5;
const MEMBERS_SHOWN = 4;

/** What was read, and what was dropped or merged. */
export function describeReading(name: string, { counts, weights, outWeights, reading }: Graph): string {
  return `Read ${name}: ${describeSize(counts, !!weights)}.\n` +
    factLines([fileFact(reading!), edgesFact(counts, !!weights, !!outWeights)]);
}

export function factLines(facts: Fact[]): string {
  return facts.map(([label, text]) => `  ${label}: ${text}.\n`).join("");
}

export function describeFound({ communities }: Result, seconds: number): string {
  return `Found ${counted(communities.length, "community", "communities")} in ${seconds.toFixed(2)} s.\n`;
}

/** What was found, for a newcomer. */
export function describeResult(result: Result, seconds: number): string {
  const { communities, unassigned, overlappingNodes, graph } = result, found = describeFound(result, seconds);
  if (communities.length === 0) return found;
  const kinds = Object.entries(KIND_MEANINGS).flatMap(([kind, meaning]) => {
    const ids = communities.filter((community) => community.kind === kind).map(({ id }) => id);
    const range = ids.length > 1 ? `numbers ${ids[0]} to ${ids.at(-1)}` : `number ${ids[0]}`;
    return ids.length > 0 ? [`  ${grouped(ids.length)} ${kind} (${range}): ${meaning}.`] : [];
  });
  const largest = communities.toSorted((a, b) => b.members.length - a.members.length);
  const size = (at: number) => grouped(largest.at(at)!.members.length);
  const overlap = `${counted(overlappingNodes, "node")} (${Math.round(100 * overlappingNodes / graph.nodes)}%)`;
  return found + [
    ...kinds,
    `  Sizes: smallest ${size(-1)}, median ${size(largest.length >> 1)}, largest ${size(0)}.`,
    `  Overlap: ${overlap} in more than one community, ${grouped(unassigned.length)} in none.`,
    `${largest.length > COMMUNITIES_SHOWN ? "The largest, with their" : "Their"} strongest members:`,
    ...communityRows(largest.slice(0, COMMUNITIES_SHOWN)),
  ].map((line) => `${line}\n`).join("");
}

/** What CommunityGAN's game changed. Nothing for another method. */
export function describeGame({ learningCurve = [], trials, options }: Result): string {
  if (learningCurve.length === 0) return "";
  const first = learningCurve[0], last = learningCurve.at(-1)!;
  const tried = trials?.map(({ k, auc }) => `${auc.toFixed(3)} at ${grouped(k)}`);
  return `The game, over ${counted(last.epoch, "epoch")} on cliques of ${options.motifSize}:\n` +
    `  Generated sets that are real cliques: from ${percent(first.cliqueShare)} to ${percent(last.cliqueShare)}.\n` +
    `  Memberships: from ${grouped(first.memberships)} to ${grouped(last.memberships)}.\n` +
    (tried ? `  AUC on hidden edges, by k: ${tried.join("; ")}.\n` : "");
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function describeNotes(messages: string[]): string {
  return messages.map((message) => `Note: ${message}\n`).join("");
}

function communityRows(shown: Community[]): string[] {
  const idWidth = Math.max(...shown.map(({ id }) => `${id}`.length)),
    sizeWidth = grouped(shown[0].members.length).length;
  return shown.map(({ id, kind, members }) => {
    const size = grouped(members.length).padStart(sizeWidth);
    return `  ${String(id).padStart(idWidth)}  ${kind}  ${size} nodes  ${strongestMembers(members)}`;
  });
}

export function strongestMembers(members: string[]): string {
  const names = members.slice(0, MEMBERS_SHOWN).map((member) => printable(member, 24));
  return listed(
    members.length > MEMBERS_SHOWN ? [...names, `${grouped(members.length - MEMBERS_SHOWN)} more`] : names,
    "and",
  );
}
