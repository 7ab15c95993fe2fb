import { withRoles } from "../../core/result/levels.ts";
import { heldMembers } from "../../core/result/packed_community.ts";
import type { Level, Result } from "../../core/result/result.ts";
import { counted, grouped, printable } from "../../core/text/wording.ts";
import { EXPORT as TASK } from "../../tasks/export.ts";
import type { Command } from "../command.ts";
import { RESULT_OUTPUT } from "../endings.ts";
import { describeMarks, describeTable } from "../summaries/marks.ts";
import { describeReading } from "../summaries/reading.ts";
import { taskCommand } from "../task_command.ts";

export const EXPORT: Command = taskCommand(TASK, {
  description:
    "Writes RESULT, the json output of detect, in another format or with less in it. Nothing is fitted again.\n" +
    "Levels and communities keep their numbers, and a node that loses all of its own stays as one in none.",
  examples: [
    ["coterie export groups.json -o groups.gexf", "for Gephi, with the graph"],
    ["coterie export groups.json --partition", "one community for each node, at the main level"],
    ["coterie export groups.json --describe nodes.csv", "with what marks each community"],
    ["coterie export groups.json --level 2", "one level, with its overlaps"],
    ["coterie export months.json --period 2024-06 -o june.gexf", "one period of a log, with its edges"],
    ["coterie export groups.json --threshold 2 --min-size 5", "strong members of larger groups"],
    ["coterie export groups.json --min-stability 0.75", "the stable communities of a resampled result"],
  ],
  ...RESULT_OUTPUT,
  summarise({ files, graph, describe: table, whole, kept }) {
    const ofGraph = files.graph ? describeReading(files.graph.name, graph!) : "";
    const ofFilter = kept.filter === whole.filter ? "" : `Kept ${describe(kept)}.\n`;
    return `${ofGraph}Read ${files.result.name}: ${describe(whole)}.\n${ofFilter}` + describeTable(table, kept) +
      describeMarks(kept);
  },
});

function describe({ levels, communities, unassigned, options, timeline }: Result): string {
  const memberships = communities.reduce((count, community) => count + heldMembers(community).length, 0);
  const found = counted(communities.length, "community", "communities"), left = grouped(unassigned.length);
  const period = options.period === undefined ? "" : `in the period ${printable(`${options.period}`)}, `;
  const span = timeline ? `${counted(timeline.periods.length, "period")}, and in the whole log ` : period;
  return `${span}${found} with ${counted(memberships, "membership")}${
    whereIn(levels)
  }, and ${left} of the nodes in none`;
}

/** Nothing for what may be the only level that the graph has. */
function whereIn(levels: Level[]): string {
  if (levels.length > 1) return ` in ${levels.length} levels`;
  return levels[0].level === 1 && levels[0].main ? "" : ` in level ${withRoles(levels[0])}`;
}
