import type { Settings } from "../../algorithms/agm/sharded/sharded.ts";
import { GraphBuilder } from "../../core/graph/graph_builder.ts";
import { mergerOf } from "../../core/graph/repeats.ts";
import { Input } from "../../core/readers/reader.ts";
import { warnOfNegativeTies } from "../../core/readers/weights.ts";
import { describeSize, edgesFact } from "../../core/result/descriptions.ts";
import { InputError } from "../../core/text/errors.ts";
import type { Message } from "../../core/text/message.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { counted, grouped, printable } from "../../core/text/wording.ts";
import { factLines } from "../summaries/reading.ts";
import { cite, inOrder } from "./batches.ts";
import { CAUSES_SHOWN, type Report } from "./protocol.ts";
import type { TableSurvey } from "./survey.ts";

type Count = { [Name in keyof Report]-?: Report[Name] extends number | undefined ? Name : never }[keyof Report];

export function totalOf(reports: Report[], name: Count): number {
  return reports.reduce((sum, report) => sum + (report[name] ?? 0), 0);
}

/** Refuses a result of other rows than were surveyed, or of no edge. */
export function checkReading(name: string, { rows }: TableSurvey, reports: Report[]): void {
  const read = totalOf(reports, "rowsRead");
  if (read !== rows) {
    const problem = `it had ${counted(rows, "row")}, and then ${grouped(read)}`;
    const remedy = "See that nothing writes to it, and that all executors have the same files.";
    throw new InputError("unreadable", `${problem}. ${remedy}`, { file: name });
  }
  if (totalOf(reports, "edges") + totalOf(reports, "selfLoops") > 0) return;
  throw new InputError("empty", "it has no edges. Each row should name two nodes, as in: alder,birch", { file: name });
}

/** What was read, and how. */
export function describeTable(
  name: string,
  { decisions }: TableSurvey,
  { repeats }: Settings,
  reports: Report[],
): string {
  const names = [
    "nodes",
    "edges",
    "isolatedNodes",
    "selfLoops",
    "repeatedEdges",
    "zeroWeightEdges",
    "sameWay",
    "bothWays",
  ] as const;
  const counts = Object.fromEntries(names.map((name) => [name, totalOf(reports, name)])) as Record<Count, number>;
  const isWeighted = totalOf(reports, "weightedShards") > 0;
  return `Read ${name}: ${describeSize(counts, isWeighted)}.\n` +
    factLines([["File", decisions.join("; ")], edgesFact(counts, isWeighted, false, mergerOf(counts, repeats))]);
}

/** The main level, and a line for each level if there are several. */
export function describeFit(reports: Report[], { shards }: Settings, seconds: number): string {
  const parts = reports.flatMap(({ levels }) => levels ? [levels] : []), { length } = parts[0];
  const main = Math.min(totalOf(reports, "mainLevel") || 1, length);
  const communitiesOf = (level: number) => counted(parts[0][level - 1]?.communities ?? 0, "community", "communities");
  const lines = parts[0].map((_, at) => {
    const total = (name: "overlappingNodes" | "unassigned") => parts.reduce((sum, levels) => sum + levels[at][name], 0);
    const overlap = `${counted(total("overlappingNodes"), "node")} in more than one community, ${
      grouped(total("unassigned"))
    } in none`;
    if (length === 1) return `  Overlap: ${overlap}.\n`;
    return `  Level ${at + 1}${at + 1 === main ? " (main)" : ""}: ${communitiesOf(at + 1)}; ${overlap}.\n`;
  });
  const found = `${communitiesOf(main)}${length > 1 ? " at the main level" : ""}`;
  return `Found ${found} in ${seconds.toFixed(0)} s, in ${counted(shards, "shard")}.\n${lines.join("")}`;
}

/** The notes that `detect` has for the rows that made no link, and one on the malformed rows that were skipped. */
export function readingNotes({ layout, warnings }: TableSurvey, reports: Report[]): Message[] {
  const file = TextFile.ofGrid({ title: "", isNamed: false, scan: () => Promise.resolve() });
  const input = new Input(file, new GraphBuilder(), {}), negativeTies = totalOf(reports, "negativeTies");
  if (negativeTies > 0) warnOfNegativeTies(file, negativeTies);
  for (const name of ["noLinks", "blankEnds"] as const) {
    for (const tally of reports.flatMap((report) => report[name] ?? []).sort(inOrder)) {
      input[name].add(cite(tally, layout), tally.count);
    }
  }
  input.warnOfLeftOut();
  const causes = reports.flatMap(({ causes = [] }) => causes).sort(inOrder).slice(0, CAUSES_SHOWN);
  const heading = `Skipped ${counted(totalOf(reports, "skippedRows"), "malformed row")}, such as:`;
  if (causes.length > 0) {
    file.warn(
      "rows-skipped",
      [heading, ...causes.map(({ text }) => printable(text, 500))].join("\n  "),
    );
  }
  return [...warnings, ...file.messages.warnings];
}
