import { isWeighted } from "../../core/graph/assemble_graph.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { countKinds } from "../../core/graph/info.ts";
import { describeSize, edgesFact, type Fact, fileFact, kindsFact } from "../../core/result/descriptions.ts";
import { sidesById } from "../../core/result/node_kinds.ts";
import type { Result } from "../../core/result/result.ts";
import { type Message, spell } from "../../core/text/message.ts";
import { counted, grouped, listed, printable } from "../../core/text/wording.ts";
import { AS_FLAG } from "../spelling.ts";

const MEMBERS_SHOWN = 4;

/** What was read, and what was dropped or merged. */
export function describeReading(name: string, graph: Graph): string {
  const { counts, outWeights, repeats, modes, reading } = graph, hasWeights = isWeighted(graph);
  return `Read ${name}: ${describeSize(counts, hasWeights)}.\n` + factLines([
    fileFact(reading!),
    ...modes ? [kindsFact(countKinds(modes))] : [],
    edgesFact(counts, hasWeights, !!outWeights, repeats),
  ]);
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

/** Makes a function that names a community's strongest members: those of each kind, if there are two. */
export function memberNamer({ modes }: Result): (members: string[]) => string {
  if (!modes) return (members) => firstOf(members, MEMBERS_SHOWN);
  const sides = sidesById(modes);
  return (members) =>
    [...Map.groupBy(members, (id) => sides.get(id) ?? modes.length)].sort(([a], [b]) => a - b).map(([side, own]) => {
      const kind = modes[side]?.name ?? "other", names = firstOf(own, MEMBERS_SHOWN / 2);
      return own[0].startsWith(`${kind}:`) ? names : `${printable(kind, 24)}: ${names}`;
    }).join("; ");
}

function firstOf(members: string[], shown: number): string {
  const names = members.slice(0, shown).map((member) => printable(member, 24));
  if (members.length > shown) names.push(`${grouped(members.length - shown)} more`);
  return listed(names, "and");
}
