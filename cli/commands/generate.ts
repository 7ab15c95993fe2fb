import { generate } from "../../algorithms/generate/generate.ts";
import { GENERATE_OPTIONS } from "../../algorithms/generate/options.ts";
import { OptionError } from "../../core/text/errors.ts";
import type { Options } from "../../core/options/flags.ts";
import { pick } from "../../core/options/options.ts";
import { counted } from "../../core/text/wording.ts";
import { edgeListBytes } from "../../core/writers/edge_list.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { type Command, OUTPUT_OPTION, QUIET_OPTION } from "../command.ts";
import { askedFormat } from "../endings.ts";
import { Job } from "../job.ts";

export const GENERATE: Command = {
  summary: "make a benchmark graph with known communities",
  description: "Makes a graph with planted overlapping communities by the CKB model, as a tab-separated edge list.\n" +
    "The same options and seed give the same graph.",
  operands: [],
  sections: {
    "Output": {
      output: { ...OUTPUT_OPTION, help: "write the edges here, not to standard output" },
      truth: { type: "text", placeholder: "FILE", help: "write the planted communities here, one a line" },
      quiet: QUIET_OPTION,
    },
    "The graph": GENERATE_OPTIONS,
  },
  examples: [
    ["coterie generate -o edges.tsv --truth truth.cmty", "1,000 nodes, with the ground truth"],
    ["coterie generate --edges 1e7 --seed 3 -o edges.tsv", "about ten million edges"],
    ["coterie generate --min-memberships 3 --alpha 4", "dense overlaps"],
  ],
  run,
};

async function run(_operands: string[], options: Options): Promise<void> {
  const [edgeSeparator, truthSeparator] = [options.output, options.truth]
    .map((path) => askedFormat(path as string | undefined, ["tsv", "csv"]) === "csv" ? "," : "\t");
  using job = new Job(options);
  const edgeFile = job.output(options.output as string | undefined, []);
  const truthFile = options.truth === undefined ? undefined : job.output(options.truth as string, [], "--truth");
  if (truthFile?.collidesWith(edgeFile)) {
    throw new OptionError("todo", "The edges and the truth need two different files.");
  }

  const { nodes, truth, edgeBlocks } = generate(pick(options, GENERATE_OPTIONS));
  let edges = 0;
  await job.work(async ({ onProgress }) => {
    await truthFile?.draft(inPieces(truth.values().map((members) => `${members.join(truthSeparator)}\n`)));
    await edgeFile.draft(
      Iterator.from(edgeBlocks).map((ends) => {
        edges += ends.length / 2;
        // Low nodes have the most higher ones to link to.
        if (edgeFile.path) onProgress({ stage: "edges", done: 1 - (1 - (ends[0] ?? nodes) / nodes) ** 2, total: 1 });
        return edgeListBytes(ends, edgeSeparator);
      }),
    );
    await Promise.all([truthFile?.commit(), edgeFile.commit()]);
  });
  const memberships = truth.reduce((sum, { length }) => sum + length, 0) / nodes;
  job.report(() =>
    `Made ${counted(nodes, "node")}, ${counted(edges, "edge")} and ${
      counted(truth.length, "community", "communities")
    }, ` +
    `with ${memberships.toFixed(2)} memberships a node.\n` +
    (truthFile ? "" : "  For the communities, run it again with --truth FILE.\n")
  );
}
