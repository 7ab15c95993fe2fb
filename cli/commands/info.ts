import { readingNotes, readInputs } from "../../tasks/inputs.ts";
import { INFO_SECTIONS, inspect } from "../../tasks/inspection.ts";
import { asJson } from "../../tasks/task.ts";
import type { Options } from "../../core/options/flags.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { describeAttributes } from "../summaries/blocks.ts";
import { type Command, JSON_OPTION } from "../command.ts";
import { inputFiles, withTableFlag } from "../inputs.ts";
import { describeNotes, describeReading } from "../summaries/reading.ts";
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
