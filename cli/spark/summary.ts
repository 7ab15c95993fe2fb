import type { Counts } from "../../algorithms/agm/sharded/sharded.ts";
import { describeSize } from "../../core/result/descriptions.ts";
import { type Message, message } from "../../core/text/message.ts";
import { counted, grouped, printable } from "../../core/text/wording.ts";
import { factLines } from "../summaries/reading.ts";
import { CAUSES_SHOWN } from "./protocol.ts";

function totalOf(counts: Counts[], name: Exclude<keyof Counts, "causes">): number {
  return counts.reduce((sum, part) => sum + (part[name] ?? 0), 0);
}

/** What was read, and how. */
export function describeTable(name: string, decisions: string[], counts: Counts[]): string {
  const size = { nodes: totalOf(counts, "nodes"), edges: totalOf(counts, "edges") };
  return `Read ${name}: ${describeSize(size, totalOf(counts, "weightedShards") > 0)}.\n` +
    factLines([["File", decisions.join("; ")], ["Edges", "direction ignored; self-loops dropped; repeats merged"]]);
}

export function describeFit(counts: Counts[], shards: number, seconds: number): string {
  const found = counted(totalOf(counts, "communities"), "community", "communities");
  const shared = counted(totalOf(counts, "overlappingNodes"), "node");
  return `Found ${found} in ${seconds.toFixed(0)} s, in ${counted(shards, "shard")}.\n` +
    `  Overlap: ${shared} in more than one community, ${grouped(totalOf(counts, "unassigned"))} in none.\n`;
}

/** A note on the malformed rows, if any were skipped. */
export function skippingNotes(counts: Counts[]): Message[] {
  const causes = counts.flatMap(({ causes = [] }) => causes).slice(0, CAUSES_SHOWN);
  if (causes.length === 0) return [];
  const heading = `Skipped ${counted(totalOf(counts, "skippedRows"), "malformed row")}, such as:`;
  return [message("rows-skipped", [heading, ...causes.map((cause) => printable(cause, 500))].join("\n  "))];
}
