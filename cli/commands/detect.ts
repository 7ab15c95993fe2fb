import { DETECT as TASK } from "../../tasks/detect.ts";
import type { Command } from "../command.ts";
import { RESULT_OUTPUT } from "../endings.ts";
import { describeAnalyses, describeAround } from "../summaries/analyses.ts";
import { describeAttributes, describeBlocks } from "../summaries/blocks.ts";
import { describeMarks, describeTable } from "../summaries/marks.ts";
import { describeGame, describeReading } from "../summaries/reading.ts";
import { describeResult } from "../summaries/result.ts";
import { describeTimeline } from "../summaries/timeline.ts";
import { taskCommand } from "../task_command.ts";

export const DETECT: Command = taskCommand(TASK, {
  description: "Finds the overlapping communities of GRAPH, in any of the usual formats. It needs no option.\n" +
    "They come in one or more levels, coarsest first. The main level is the graph's clearest division.\n" +
    "With --attributes, it finds communities that explain both the nodes' links and their attributes.\n" +
    "The result has a row for each node in each of its communities, at every level. A summary goes to standard error.",
  examples: [
    ["coterie detect edges.csv -o groups.csv", "the communities of all levels, with strengths"],
    ["coterie detect edges.csv --partition", "one community for each node, at the main level"],
    ["coterie detect edges.csv -o report.html", "a picture to explore, in one file"],
    ["coterie detect edges.txt.gz -k 20 -o groups.json", "one level of at most 20, saved in full"],
    ["coterie detect network.gml -o groups.gexf", "for Gephi, with the graph"],
    ["coterie detect edges.csv --level coarse", "the broadest division"],
    ["coterie detect edges.csv --level fine", "small, dense groups that overlap"],
    ["coterie detect calls.csv --weight minutes", "with the weights of a named column"],
    ["coterie detect edges.csv --resample 20", "with each community's stability"],
    ["coterie detect edges.csv --describe nodes.csv", "with what marks each community"],
    ["coterie detect log.csv --time date --every month", "for each month, with what changed"],
    ["coterie detect june.csv --like may.json", "with the numbers of an earlier result"],
    ["coterie detect genes.tsv --around TP53,MDM2", "only the communities of these nodes"],
    ["coterie detect edges.csv --method community-gan", "refined by a game about cliques"],
    ["coterie detect edges.csv --attributes nodes.csv", "with a table about the nodes"],
    ["coterie detect sales.csv --method block-model", "groups that need not link to themselves"],
  ],
  ...RESULT_OUTPUT,
  summarise({ files, graph, attributes, describe: labels, result, seconds }) {
    const read = describeReading(files.graph.name, graph);
    const table = attributes ? describeAttributes(attributes, graph.counts.nodes, result.attributes!) : "";
    const areBlocks = result.communities[0]?.kind === "block" || attributes;
    const describe = result.filter?.around ? describeAround : areBlocks ? describeBlocks : describeResult;
    return read + table + describeTable(labels, result) + describe(result, seconds) + describeGame(result) +
      describeAnalyses(result) + describeMarks(result) + describeTimeline(result);
  },
});
