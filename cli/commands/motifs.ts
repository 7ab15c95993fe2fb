import { MOTIFS as TASK } from "../../tasks/motifs.ts";
import { type Command, OUTPUT_OPTIONS } from "../command.ts";
import { askedFormat } from "../endings.ts";
import { describeMotifs } from "../summaries/motifs.ts";
import { describeReading } from "../summaries/reading.ts";
import { taskCommand } from "../task_command.ts";

export const MOTIFS: Command = taskCommand(TASK, {
  description: "Counts the cliques of each size in GRAPH, and the nodes that they cover. Weights are ignored.\n" +
    "A count that would take more than some seconds is estimated, and marked so.",
  examples: [
    ["coterie motifs edges.csv", "cliques of 2 to 6 nodes"],
    ["coterie motifs edges.csv --size 4 --communities groups.csv", "and how they go with the groups"],
  ],
  outputs: OUTPUT_OPTIONS,
  impliedBy: ({ output }) => askedFormat(output, ["json"]) && { json: true },
  print: ({ found }) => [describeMotifs(found)],
  summarise({ files, graph, communities, found }) {
    const level = found.communities?.level, used = level ? ` Level ${level} was used; --level picks another.` : "";
    const ofCover = communities ? `Read ${files.communities!.name} as ${communities.reading}.${used}\n` : "";
    return describeReading(files.graph.name, graph) + ofCover;
  },
});
