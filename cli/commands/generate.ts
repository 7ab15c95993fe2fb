import { generate } from "../../algorithms/generate/generate.ts";
import { GENERATE_OPTIONS, type GenerateOptions } from "../../algorithms/generate/options.ts";
import { pick } from "../../core/options/options.ts";
import { OptionError } from "../../core/text/errors.ts";
import { counted } from "../../core/text/wording.ts";
import { edgeListBytes } from "../../core/writers/edge_list.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { type Command, OUTPUT_OPTIONS, type OutputOptions } from "../command.ts";
import { askedFormat } from "../endings.ts";
import { Job } from "../job.ts";

type Options = GenerateOptions & OutputOptions & { truth?: string };

export const GENERATE: Command<Options> = {
  summary: "make a benchmark graph with known communities",
  description: "Makes a graph with planted overlapping communities by the CKB model, as a tab-separated edge list.\n" +
    "The same options and seed give the same graph.",
  operands: [],
  sections: [
    {
      heading: "Output",
      options: {
        output: { ...OUTPUT_OPTIONS.output, help: "write the edges here, not to standard output" },
        truth: { type: "text", placeholder: "FILE", help: "write the planted communities here, one a line" },
        quiet: OUTPUT_OPTIONS.quiet,
      },
    },
    { heading: "The graph", options: GENERATE_OPTIONS },
  ],
  examples: [
    ["coterie generate -o edges.tsv --truth truth.cmty", "1,000 nodes, with the ground truth"],
    ["coterie generate --edges 1e7 --seed 3 -o edges.tsv", "about ten million edges"],
    ["coterie generate --min-memberships 3 --alpha 4", "dense overlaps"],
  ],
  run,
};

async function run(_operands: string[], options: Options): Promise<void> {
  const [edgeSeparator, truthSeparator] = [options.output, options.truth]
    .map((path) => askedFormat(path, ["tsv", "csv"]) === "csv" ? "," : "\t");
  using job = new Job(options);
  const edgeFile = job.output(options.output, []);
  const truthFile = options.truth === undefined ? undefined : job.output(options.truth, [], "--truth");
  if (truthFile?.collidesWith(edgeFile)) {
    throw new OptionError("conflicting-options", "The edges and the truth need two different files.");
  }

  const { nodes, truth, edgeBlocks } = generate(pick(options, GENERATE_OPTIONS));
  let edges = 0;
  await job.work(async ({ onProgress }) => {
    await truthFile?.draft(inPieces(truth.values().map((members) => `${members.join(truthSeparator)}\n`)));
    await edgeFile.draft(
      Iterator.from(edgeBlocks).map((ends) => {
        edges += ends.length / 2;
        // Low nodes have the most higher ones to link to.
        if (edgeFile.path) {
          onProgress?.({ stage: "drawing edges", done: 1 - (1 - (ends[0] ?? nodes) / nodes) ** 2, total: 1 });
        }
        return edgeListBytes(ends, edgeSeparator);
      }),
    );
    await Promise.all([truthFile?.commit(), edgeFile.commit()]);
  });
  const memberships = truth.reduce((sum, { length }) => sum + length, 0) / nodes;
  const size = `${counted(nodes, "node")}, ${counted(edges, "edge")} and ${
    counted(truth.length, "community", "communities")
  }`;
  const hint = truthFile ? "" : "  For the communities, run it again with --truth FILE.\n";
  job.report(() => `Made ${size}, with ${memberships.toFixed(2)} memberships a node.\n${hint}`);
}
