import type { Result } from "../core/result/result.ts";
import { kindsIn, type ReportData } from "./report_data.ts";
import { timelineIn } from "./time/kept_timeline.ts";

/** The result that the data was made of. */
export function resultOf(data: ReportData): Result {
  const { facts, ids, communities, unassigned } = data;
  const named = (nodes: number[]) => nodes.map((node) => ids[node]);
  return {
    ...facts,
    ...facts.modes && { modes: kindsIn(data) },
    communities: communities.map((community) => ({ ...community, members: named(community.members) })),
    unassigned: named(unassigned),
    ...data.timeline && { timeline: timelineIn(data) },
  };
}
