import { warning } from "../../../core/result/findings.ts";
import type { Warning } from "../../../core/result/result.ts";
import { option, phrase } from "../../../core/text/message.ts";
import { counted, listedBriefly } from "../../../core/text/wording.ts";
import { lookalikeIds } from "../unmatched_ids.ts";
import type { Assignment } from "./assignment.ts";
import { summariseBlocks } from "./blocks.ts";
import { evidenceFor } from "./evidence.ts";
import { bestMerge } from "./merges.ts";
import type { NodeJoin } from "./node_join.ts";
import type { Observations } from "./observations.ts";

const K = option("k");

/** What to know before trusting a partition. `k` is the number that was asked for. */
export async function fitWarnings(data: Observations, found: Assignment, k?: number): Promise<Warning[]> {
  const { supported, count } = found, blocks = await summariseBlocks(data, found);
  const evidenceOf = evidenceFor(data), evidence = evidenceOf(blocks).nats, warnings: Warning[] = [];
  if (count === 1 ? k === undefined : evidence <= 0) {
    const text = count === 1
      ? "No division of these nodes was found that explains the data."
      : "The evidence for these communities is weak: random data could be fitted as well. They may mean little.";
    warnings.push(warning("no-structure", text));
  }
  if (supported < count) {
    const found = `The fit found ${counted(supported, "community", "communities")}.`;
    const filled = `To make up ${k}, the others were given the nodes that fit them best.`;
    warnings.push(warning("fewer-than-k", phrase`${found} ${filled} Give a smaller ${K}, or none to have it chosen.`));
  } else if (k !== undefined && k > 2 && (await bestMerge(data, blocks, evidenceOf)).nats > evidence) {
    const finding = `Two of the ${k} communities explain the data better as one, so it may support fewer.`;
    warnings.push(warning("fewer-than-k", phrase`${finding} Leave ${K} out to have their number chosen.`));
  }
  return warnings;
}

export function mostTriedWarning(count: number): Warning {
  return warning(
    "most-tried",
    phrase`${count} is the most communities that are tried without ${K}. Give ${K} for more.`,
  );
}

/** Of nodes that nothing is known about, and of ids that differ only in spelling. */
export function joinWarnings({ onlyInGraph, onlyInTable }: NodeJoin, unassigned: string[]): Warning[] {
  const alike = lookalikeIds(onlyInGraph, onlyInTable), warnings = alike ? [warning("unmatched-ids", alike)] : [];
  if (unassigned.length > 0) {
    const subject = counted(unassigned.length, "node has", "nodes have"), ids = listedBriefly(unassigned, 3);
    warnings.push(warning("unassigned-nodes", `${subject} no link and no attribute, and so no community: ${ids}.`));
  }
  return warnings;
}
