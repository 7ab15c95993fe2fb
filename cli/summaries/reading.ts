import type { Graph } from "../../core/graph/graph.ts";
import { describeSize, edgesFact, type Fact, fileFact } from "../../core/result/descriptions.ts";
import type { Result } from "../../core/result/result.ts";
import { type Message, spell } from "../../core/text/message.ts";
import { counted, grouped, listed, printable } from "../../core/text/wording.ts";
import { AS_FLAG } from "../spelling.ts";

const MEMBERS_SHOWN = 4;

/** What was read, and what was dropped or merged. */
export function describeReading(name: string, { counts, weights, outWeights, reading }: Graph): string {
  return `Read ${name}: ${describeSize(counts, !!weights)}.\n` +
    factLines([fileFact(reading!), edgesFact(counts, !!weights, !!outWeights)]);
}

export function factLines(facts: Fact[]): string {
  return facts.map(([label, text]) => `  ${label}: ${text}.\n`).join("");
}

export function describeFound(count: number, seconds: number, where = ""): string {
  return `Found ${counted(count, "community", "communities")}${where} in ${seconds.toFixed(2)} s.\n`;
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

export function describeNotes(notes: Message[]): string {
  return notes.map(({ phrase }) => `Note: ${spell(phrase, AS_FLAG)}\n`).join("");
}

export function strongestMembers(members: string[]): string {
  const names = members.slice(0, MEMBERS_SHOWN).map((member) => printable(member, 24));
  if (members.length > MEMBERS_SHOWN) names.push(`${grouped(members.length - MEMBERS_SHOWN)} more`);
  return listed(names, "and");
}
