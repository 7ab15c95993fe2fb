import { lookalikePairsOf } from "../../../core/graph/node_index.ts";
import type { Warning } from "../../../core/result/result.ts";
import { counted, listedBriefly, quoted } from "../../../core/text/wording.ts";
import { evidenceFor } from "./evidence.ts";
import { bestMerge } from "./merges.ts";
import type { Observations } from "./observations.ts";
import { MOST_CHOSEN } from "./options.ts";
import type { Assignment } from "./assignment.ts";
import type { NodeJoin } from "./node_join.ts";
import type { Tally } from "./tallies.ts";

/** What to know before trusting a partition. `k` is the number that was asked for. */
export function fitWarnings(
  data: Observations,
  { supported, count }: Assignment,
  tallies: Tally[],
  k?: number,
): Warning[] {
  const evidenceOf = evidenceFor(data), evidence = evidenceOf(tallies), warnings: Warning[] = [];
  if (count === 1 ? k === undefined : evidence <= 0) {
    warnings.push({
      code: "no-structure",
      message: count === 1
        ? "No division of these nodes was found that explains the data."
        : "The evidence for these communities is weak: random data could be fitted as well. They may mean little.",
    });
  }
  if (supported < count) {
    warnings.push({
      code: "fewer-than-k",
      message: `The fit found ${counted(supported, "community", "communities")}. To make up ${k}, the others were ` +
        "given the nodes that fit them best. Give a smaller -k, or none to have it chosen.",
    });
  } else if (k !== undefined && k > 2 && bestMerge(data, tallies, evidenceOf).nats > evidence) {
    warnings.push({
      code: "fewer-than-k",
      message: `Two of the ${k} communities explain the data better as one, so it may support fewer. ` +
        "Leave -k out to have their number chosen.",
    });
  }
  if (k === undefined && count === MOST_CHOSEN) {
    warnings.push({
      code: "most-tried",
      message: `${count} is the most communities that are tried without -k. Give -k for more.`,
    });
  }
  return warnings;
}

/** Tells of nodes that nothing is known about, and of ids that only their spelling keeps from matching. */
export function joinWarnings({ onlyInGraph, onlyInTable }: NodeJoin, unassigned: string[]): Warning[] {
  const warnings: Warning[] = [], alike = lookalikePairsOf(onlyInGraph, onlyInTable);
  if (alike.length > 0) {
    const more = alike.length > 1 ? `, as are ${counted(alike.length - 1, "more pair")}` : "";
    warnings.push({
      code: "unmatched-ids",
      message: `${quoted(alike[0][0])} in the graph and ${quoted(alike[0][1])} in the table look ` +
        `alike but are different nodes${more}. If they are one, spell them the same.`,
    });
  }
  if (unassigned.length > 0) {
    warnings.push({
      code: "unassigned-nodes",
      message:
        `${counted(unassigned.length, "node has", "nodes have")} no link and no attribute, and so no community: ` +
        `${listedBriefly(unassigned, 3)}.`,
    });
  }
  return warnings;
}
