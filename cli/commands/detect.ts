import { METHODS } from "../../algorithms/methods.ts";
import { DETECT_SECTIONS, Detection } from "../../tasks/detection.ts";
import type { Options } from "../../core/options/flags.ts";
import type { Command } from "../command.ts";
import { inputFiles, withTableFlag } from "../inputs.ts";
import { Job } from "../job.ts";
import { RESULT_FLAGS, ResultOutput } from "../result_output.ts";
import { describeResult } from "../summaries/result.ts";
import { describeGame } from "../summaries/reading.ts";

export const DETECT: Command = {
  summary: "find the communities in a graph",
  description: "Finds the overlapping communities of GRAPH, in any of the usual formats. It needs no option.\n" +
    "They come in one or more levels, coarsest first. The main level is the graph's clearest division.\n" +
    "With --attributes, it finds one community for each node that explains both its links and its attributes.\n" +
    "The result has a row for each node in each of its communities, at every level. A summary goes to standard error.",
  operands: ["GRAPH"],
  sections: { ...withTableFlag(DETECT_SECTIONS), "Output": RESULT_FLAGS },
  examples: [
    ["coterie detect edges.csv -o groups.csv", "the communities of all levels, with strengths"],
    ["coterie detect edges.csv --partition", "one community for each node, at the main level"],
    ["coterie detect edges.csv -o report.html", "a picture to explore, in one file"],
    ["coterie detect edges.txt.gz -k 20 -o groups.json", "one level of at most 20, saved in full"],
    ["coterie detect network.gml -o groups.gexf", "for Gephi, with the graph"],
    ["coterie detect edges.csv --level coarse", "the broadest division"],
    ["coterie detect edges.csv --level fine", "small, dense groups that overlap"],
    ["coterie detect calls.csv --weight minutes", "with the weights of a named column"],
    ["coterie detect edges.csv --method community-gan", "refined by a game about cliques"],
    ["coterie detect edges.csv --attributes nodes.csv", "with a table about the nodes"],
    ["coterie detect sales.csv --method block-model", "groups that need not link to themselves"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  using job = new Job(options);
  const files = inputFiles(path, options, (path) => job.input(path)), detection = new Detection(files, options);
  const output = new ResultOutput(job, options, [path, options.attributes as string | undefined ?? path]);
  const inputs = await detection.read(output.formatting), { graph, attributes } = inputs;
  job.read = { name: files.graph.name, graph };
  const result = await job.work((hooks) => detection.fit(inputs, hooks));
  const notes = await output.write(result, graph);
  const blocks = METHODS[detection.method].usesAttributes && await import("../summaries/blocks.ts");
  job.report(
    () => {
      if (!blocks) return describeResult(result, job.seconds) + describeGame(result);
      return (attributes ? blocks.describeAttributes(attributes, graph.counts.nodes, result.attributes!) : "") +
        blocks.describeBlocks(result, job.seconds);
    },
    [...attributes?.reading.warnings ?? [], ...result.warnings.map(({ message }) => message), ...notes],
  );
}
