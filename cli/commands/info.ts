import { counted, grouped } from "../../core/text/wording.ts";
import { INFO as TASK } from "../../tasks/info.ts";
import { type Command, OUTPUT_OPTIONS } from "../command.ts";
import { describeAttributes } from "../summaries/blocks.ts";
import { describeNotes, describeReading } from "../summaries/reading.ts";
import { taskCommand } from "../task_command.ts";

/** Without the last digits of a sum or a quotient, which come from rounding. */
const rounded = (weight: number) => Number(weight.toPrecision(12));

export const INFO: Command = taskCommand(TASK, {
  description: "Reads GRAPH as detect would, and shows what was decided and what the graph holds.",
  examples: [
    ["coterie info edges.csv", "check the columns and the counts"],
    ["coterie info mail.csv --source sender --target cc --json", "try other columns"],
    ["coterie info edges.csv --attributes nodes.csv", "and what becomes of a table's columns"],
  ],
  outputs: { json: OUTPUT_OPTIONS.json },
  holdsNotes: true,
  *print({ files, graph, attributes, facts, notes }) {
    const { meanDegree, maxDegree, components, largestComponent, weights } = facts;
    yield describeReading(files.graph.name, graph);
    if (weights) yield `  Weights: from ${rounded(weights.min)} to ${rounded(weights.max)}.\n`;
    yield `  Degree: mean ${meanDegree.toFixed(1)}, greatest ${grouped(maxDegree)}.\n`;
    yield `  Components: ${grouped(components)}, the largest of ${counted(largestComponent, "node")}.\n`;
    if (attributes) yield describeAttributes(attributes, facts.nodes, facts.attributes!);
    yield describeNotes(notes);
  },
});
