import { EVALUATE as TASK } from "../../tasks/evaluate.ts";
import { type Command, OUTPUT_OPTIONS } from "../command.ts";
import { describeReading } from "../summaries/reading.ts";
import { describeQuality, describeScores } from "../summaries/scores.ts";
import { taskCommand } from "../task_command.ts";

export const EVALUATE: Command = taskCommand(TASK, {
  description:
    "Scores the communities in FOUND against those in TRUTH, from 0 to 1. Each may be any output of detect,\n" +
    "a file with a community a line, a table of node and label, or a graph whose nodes have their group.\n" +
    "Without TRUTH, it says how well they fit the graph: that of --graph, or the one that FOUND holds.\n" +
    "Where FOUND has several levels, each is also scored alone.",
  examples: [
    ["coterie evaluate groups.csv truth.txt", "compare with known groups"],
    ["coterie evaluate groups.json labels.csv --min-size 3 --json", "without found pairs, for a script"],
    ["coterie evaluate groups.csv books.gml --truth-column value", "with the truth in a graph file"],
    ["coterie evaluate june.json may.json --matches", "each community's best match in another result"],
    ["coterie evaluate groups.csv --graph edges.csv", "with no truth"],
  ],
  outputs: { json: OUTPUT_OPTIONS.json },
  *print({ files, found, truth, graph, scores, quality }) {
    const ofTruth = truth ? `, and ${files.truth!.name} as ${truth.reading}` : "";
    yield `Read ${files.found.name} as ${found.reading}${ofTruth}.\n`;
    if (files.graph) yield describeReading(files.graph.name, graph!);
    if (scores) yield describeScores(scores);
    if (quality) yield describeQuality(quality);
  },
});
