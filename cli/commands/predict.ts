import type { PredictionTest } from "../../algorithms/predict/predict.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { writePredictions } from "../../core/writers/predictions.ts";
import { PREDICT as TASK } from "../../tasks/predict.ts";
import { type Command, OUTPUT_OPTIONS } from "../command.ts";
import { askedFormat } from "../endings.ts";
import { describeReading, percent } from "../summaries/reading.ts";
import { taskCommand } from "../task_command.ts";

export const PREDICT: Command = taskCommand(TASK, {
  description:
    "Lists the links, or with --size the cliques, that GRAPH most likely lacks, with a score from 0 to 1.\n" +
    "It can also score the sets in a file, or test itself on edges that it hides.",
  examples: [
    ["coterie predict edges.csv --top 100 -o links.csv", "the likeliest missing links"],
    ["coterie predict edges.csv --node basil --size 3", "triangles that one node may be missing"],
    ["coterie predict edges.csv --sets pairs.csv", "scores for your own list"],
    ["coterie predict edges.csv --holdout 0.1", "how well it works on this graph"],
  ],
  outputs: OUTPUT_OPTIONS,
  impliedBy({ output, holdout }) {
    if (askedFormat(output, holdout === undefined ? ["csv", "tsv", "json"] : ["json"]) === "json") {
      return { json: true };
    }
  },
  print({ test, predictions }, { output, size = 2 }) {
    if (test) return [describeTest(test)];
    return writePredictions(predictions, size, askedFormat(output, ["csv", "tsv"]) === "tsv" ? "\t" : ",");
  },
  summarise({ files, graph, test, list, predictions: { length }, seconds }, { size = 2 }) {
    const read = describeReading(files.graph.name, graph), time = `in ${seconds.toFixed(2)} s.\n`;
    if (test) return `${read}Tested ${time}`;
    if (list) return `${read}Read ${files.sets!.name}: ${list.reading}.\nScored ${counted(length, "set")} ${time}`;
    return `${read}Listed ${counted(length, size === 2 ? "likely link" : `likely ${size}-clique`)} ${time}`;
  },
});

function describeTest(test: PredictionTest): string {
  const { auc, baselines, size, edges, hiddenEdges, hiddenCliques, positives, negatives } = test;
  const cliques = size === 2 ? "" : `, those of ${counted(hiddenCliques, `${size}-clique`)}`;
  const others = counted(negatives, size === 2 ? "random pair" : "random set");
  return `Hid ${grouped(hiddenEdges)} of ${counted(edges, "edge")} (${percent(hiddenEdges / edges)})${cliques}.\n` +
    `AUC of ${grouped(positives)} hidden against ${others}, where 0.5 is chance:\n` +
    `  ${auc.toFixed(4)}  coterie predict\n` +
    `  ${baselines.affiliations.toFixed(4)}  shared communities alone\n` +
    `  ${baselines.commonNeighbours.toFixed(4)}  common neighbours\n` +
    `  ${baselines.adamicAdar.toFixed(4)}  Adamic-Adar\n`;
}
