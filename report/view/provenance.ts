import { flagName } from "../../core/options/flags.ts";
import {
  columnFacts,
  describeFirmness,
  describeSize,
  edgesFact,
  type Fact,
  fileFact,
  matchFact,
} from "../../core/result/descriptions.ts";
import type { Description } from "../../core/result/marks.ts";
import type { Level } from "../../core/result/result.ts";
import { counted, listedBriefly } from "../../core/text/wording.ts";
import type { ReportData } from "../report_data.ts";
import { arcsIn } from "./arcs.ts";
import { percent } from "./percent.ts";

/** How to read an attribute that marks a community. */
export const MARKS_MEANING =
  "A mark names a column of the table of attributes, with any value. ×2 means that it is twice as common among the " +
  "community's nodes as in the whole table.";

/** Whether whole communities were left out, so that a node in none of the rest may well have been in one. */
export function wereKept({ facts: { filter } }: ReportData): boolean {
  return Boolean(filter && (filter.around || filter.minStability || filter.minSize > 1));
}

/** What is said of a node without a community. */
export function inNone(data: ReportData): string {
  return wereKept(data) ? "in no community that is kept" : "in no community";
}

/** Its nodes, and its edges or, if the fit used direction, its arcs. */
export function describeGraph(data: ReportData): string {
  const { graph, treatment } = data.facts, isWeighted = treatment.weights === "used", arcs = arcsIn(data);
  if (!arcs) return describeSize(graph, isWeighted);
  return `${counted(graph.nodes, "node")} and ${counted(arcs.count, isWeighted ? "weighted arc" : "arc")}`;
}

/** How a result was made, and how firm the level that is shown is. */
export function provenanceOf({ facts, reading, communities, timeline }: ReportData, level: Level): Fact[] {
  const { method, options, graph, treatment, attributes, description, filter, levels } = facts;
  const spelled = (options: object) =>
    Object.entries(options).map(([name, value]) => `${flagName(name)} ${value}`).join("; ");
  const strength = timeline || "period" in options
    ? "a node's edge weight inside its community, where the period's mean edge weighs 1"
    : communities[0]?.kind === "block"
    ? "the share of a node's membership that lies in its community"
    : "the number of a node's edges that a community is expected to give it";
  const all: (Fact | undefined)[] = [
    ["Method", `Coterie's ${method}; ${spelled(options)}`],
    filter && ["Kept", spelled(filter)],
    timeline ? undefined : firmnessFact(level, levels.length > 1),
    ["Strength", strength],
    reading && fileFact(reading),
    edgesFact(graph, treatment.weights === "used", treatment.direction === "used", treatment.repeatedEdges),
    ...attributes ? [...columnFacts(attributes), matchFact(graph.nodes, attributes)] : [],
    description && describingFact(description, graph.nodes),
  ];
  return all.filter((fact) => fact !== undefined);
}

function describingFact(description: Description, nodes: number): Fact {
  const columns = listedBriefly(Object.values(description.used).flat(), 12) || "no column";
  return ["Described by", `${columns}; nodes: ${matchFact(nodes, description)[1]}`];
}

function firmnessFact({ level, fine, firmness }: Level, isOneOfSeveral: boolean): Fact | undefined {
  if (firmness === undefined) return undefined;
  const meaning = fine
    ? "of the memberships lie in convincing communities"
    : "of the division is found again from other random starts at nearby resolutions";
  const label = isOneOfSeveral ? `Firmness of level ${level}` : "Firmness";
  return [label, `${describeFirmness(firmness)}; ${percent(firmness)} ${meaning}`];
}
