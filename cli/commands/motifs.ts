import { motifs } from "../../algorithms/motifs/motifs.ts";
import { MOTIF_OPTIONS } from "../../algorithms/motifs/options.ts";
import { asJson, READING_HEADING } from "../../tasks/task.ts";
import type { Options } from "../../core/options/flags.ts";
import { pick } from "../../core/options/options.ts";
import { READ_OPTIONS } from "../../core/readers/options.ts";
import { LAYOUT_OPTION, readCover, type ReadCoverOptions } from "../../core/readers/read_cover.ts";
import { RUN_OPTIONS } from "../../core/options/run.ts";
import { TEXT_OPTIONS } from "../../core/text/text_file.ts";
import { checkInputs, type Command, JSON_OPTION, OUTPUT_OPTION, QUIET_OPTION } from "../command.ts";
import { askedFormat } from "../endings.ts";
import { bytesOf, displayName } from "../files.ts";
import { Job } from "../job.ts";
import { describeMotifs, notesOnMotifs } from "../summaries/motifs.ts";

const COUNTING_OPTIONS = { ...MOTIF_OPTIONS, ...RUN_OPTIONS };

export const MOTIFS: Command = {
  summary: "count cliques, and relate them to communities",
  description: "Counts the cliques of each size in GRAPH, and the nodes that they cover. Weights are ignored.\n" +
    "A count that would take more than some seconds is estimated, and marked so.",
  operands: ["GRAPH"],
  sections: {
    "Output": { output: OUTPUT_OPTION, json: JSON_OPTION, quiet: QUIET_OPTION },
    "Counting": {
      communities: { type: "text", placeholder: "FILE", help: "also give the chance of a clique inside one of these" },
      ...COUNTING_OPTIONS,
    },
    [READING_HEADING]: { ...READ_OPTIONS, communitiesLayout: LAYOUT_OPTION },
  },
  examples: [
    ["coterie motifs edges.csv", "cliques of 2 to 6 nodes"],
    ["coterie motifs edges.csv --size 4 --communities groups.csv", "and how they go with the groups"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  const coverPath = options.communities as string | undefined, outputPath = options.output as string | undefined;
  checkInputs({ "GRAPH": path, "--communities": coverPath });
  const json = askedFormat(outputPath, ["json"]) || options.json;
  using job = new Job(options);
  const output = job.output(outputPath, [path, coverPath ?? path]), graph = await job.readGraph(path);
  const name = displayName(coverPath ?? ""),
    reading = { ...pick(options, TEXT_OPTIONS), layout: options.communitiesLayout, name };
  const communities = coverPath === undefined
    ? undefined
    : await readCover(bytesOf(coverPath), reading as ReadCoverOptions);
  const found = await job.work((hooks) => motifs(graph, { ...pick(options, COUNTING_OPTIONS), communities, ...hooks }));
  await output.write([
    json ? asJson(found) : describeMotifs(found),
  ]);
  const level = found.communities?.level, used = level ? ` Level ${level} was used; --level picks another.` : "";
  job.report(
    () => communities ? `Read ${name} as ${communities.reading}.${used}\n` : "",
    notesOnMotifs(found),
  );
}
