import { EVALUATE_SECTIONS, joinScores, readSides, scoreSides } from "../../tasks/evaluation.ts";
import { asJson } from "../../tasks/task.ts";
import type { Options } from "../../core/options/flags.ts";
import { checkInputs, type Command, JSON_OPTION } from "../command.ts";
import { inputFile } from "../files.ts";
import { describeQuality, describeScores } from "../summaries/scores.ts";
import { describeNotes, describeReading } from "../summaries/reading.ts";
import { print, tell } from "../terminal.ts";

export const EVALUATE: Command = {
  summary: "score communities against known ones, or by the graph",
  description:
    "Scores the communities in FOUND against those in TRUTH, from 0 to 1. Each may be any output of detect,\n" +
    "a file with a community a line, a table of node and label, or a graph whose nodes have their group.\n" +
    "Without TRUTH, it says how well they fit the graph: that of --graph, or the one that FOUND holds.\n" +
    "Where FOUND has several levels, each is also scored alone.",
  operands: ["FOUND", "[TRUTH]"],
  sections: {
    ...EVALUATE_SECTIONS,
    "Scores": {
      graph: {
        type: "text",
        placeholder: "FILE",
        help: "give sizes, coverage, overlap, conductance and modularity in this graph",
      },
      ...EVALUATE_SECTIONS.Scores,
      json: JSON_OPTION,
    },
  },
  examples: [
    ["coterie evaluate groups.csv truth.txt", "compare with known groups"],
    ["coterie evaluate groups.json labels.csv --min-size 3 --json", "without found pairs, for a script"],
    ["coterie evaluate groups.csv books.gml --truth-column value", "with the truth in a graph file"],
    ["coterie evaluate groups.csv --graph edges.csv", "with no truth"],
  ],
  run,
};

async function run([foundPath, truthPath]: (string | undefined)[], options: Options): Promise<void> {
  const graphPath = options.graph as string | undefined;
  checkInputs({ "FOUND": foundPath, "TRUTH": truthPath, "--graph": graphPath });
  const [found, truth, graph] = [foundPath, truthPath, graphPath].map((path) =>
    path === undefined ? path : inputFile(path)
  );
  const sides = await readSides({ found: found!, truth, graph }, options),
    { scores, quality, notes } = scoreSides(sides, options);
  tell(describeNotes(notes));
  if (options.json) return await print(asJson(joinScores(scores, quality)));
  await print(
    [
      `Read ${found!.name} as ${sides.found.reading}${
        truth ? `, and ${truth.name} as ${sides.truth!.reading}` : ""
      }.\n`,
      graph && describeReading(graph.name, sides.graph!),
      scores && describeScores(scores),
      quality && describeQuality(quality),
    ].filter(Boolean).join(""),
  );
}
