import { readingNotes, readInputs } from "../../algorithms/tasks/inputs.ts";
import { INFO_SECTIONS, inspect } from "../../algorithms/tasks/inspection.ts";
import { asJson } from "../../algorithms/tasks/task.ts";
import type { Options } from "../../core/flags.ts";
import { counted, grouped } from "../../core/wording.ts";
import { describeAttributes } from "../block_summary.ts";
import { type Command, JSON_OPTION } from "../command.ts";
import { inputFiles, withTableFlag } from "../inputs.ts";
import { describeNotes, describeReading } from "../summary.ts";
import { print } from "../terminal.ts";

export const INFO: Command = {
  summary: "show how a file is read",
  description: "Reads GRAPH as detect would, and shows what was decided and what the graph holds.",
  operands: ["GRAPH"],
  sections: { "Output": { json: JSON_OPTION }, ...withTableFlag(INFO_SECTIONS) },
  examples: [
    ["coterie info edges.csv", "check the columns and the counts"],
    ["coterie info mail.csv --source sender --target cc --json", "try other columns"],
    ["coterie info edges.csv --attributes nodes.csv", "and what becomes of a table's columns"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  const files = inputFiles(path, options), inputs = await readInputs(files, options), facts = inspect(inputs);
  if (options.json) return await print(asJson(facts));
  const { meanDegree, maxDegree, components, largestComponent, weights, nodes, attributes } = facts;
  await print(
    describeReading(files.graph.name, inputs.graph) +
      (weights ? `  Weights: from ${weights.min} to ${weights.max}.\n` : "") +
      `  Degree: mean ${meanDegree.toFixed(1)}, greatest ${grouped(maxDegree)}.\n` +
      `  Components: ${grouped(components)}, the largest of ${counted(largestComponent, "node")}.\n` +
      (attributes ? describeAttributes(inputs.attributes!, nodes, attributes) : "") +
      describeNotes(readingNotes(inputs)),
  );
}
