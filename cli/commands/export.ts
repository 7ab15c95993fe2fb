import { OUTPUT_FORMATS } from "../../tasks/output.ts";
import { aboutFile, InputError } from "../../core/text/errors.ts";
import { FILTER_OPTIONS, filterResult } from "../../core/result/filter_result.ts";
import type { Options } from "../../core/options/flags.ts";
import { communitiesOfLevel, withRoles } from "../../core/result/levels.ts";
import { pick } from "../../core/options/options.ts";
import { READ_OPTIONS } from "../../core/readers/options.ts";
import { readResult } from "../../core/readers/saved/read_result.ts";
import type { Level, Result } from "../../core/result/result.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { checkInputs, type Command } from "../command.ts";
import { bytesOf, displayName } from "../files.ts";
import { Job } from "../job.ts";
import { RESULT_FLAGS, ResultOutput } from "../result_output.ts";

export const EXPORT: Command = {
  summary: "write a saved result in another format",
  description:
    "Writes RESULT, the json output of detect, in another format or with less in it. Nothing is fitted again.\n" +
    "Levels and communities keep their numbers, and a node that loses all of its own stays as one in none.",
  operands: ["RESULT"],
  sections: {
    "Output": RESULT_FLAGS,
    "What to keep": FILTER_OPTIONS,
    "The graph, if the result was saved without it": {
      graph: { type: "text", placeholder: "FILE", help: "the graph that was fitted, for gexf, graphml and html" },
      ...READ_OPTIONS,
    },
  },
  examples: [
    ["coterie export groups.json -o groups.gexf", "for Gephi, with the graph"],
    ["coterie export groups.json --partition", "one community for each node, at the main level"],
    ["coterie export groups.json --level 2", "one level, with its overlaps"],
    ["coterie export groups.json --threshold 2 --min-size 5", "strong members of larger groups"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  const graphPath = options.graph as string | undefined, name = displayName(path);
  checkInputs({ "RESULT": path, "--graph": graphPath });
  using job = new Job(options);
  const output = new ResultOutput(job, options, [path, graphPath ?? path]),
    saved = await readResult(bytesOf(path), { name });
  const directed = saved.result.treatment.direction === "used", format = output.formatting.name;
  const graph = graphPath === undefined
    ? saved.graph
    : await job.readGraph(graphPath, { directed }, output.formatting.holdsProperties);
  if (!graph && OUTPUT_FORMATS[format].graph === "needed") {
    throw new InputError("todo", `this result was saved without its graph, which ${format} holds. Add --graph FILE.`, {
      file: name,
    });
  }
  const result = await aboutFile(name, () => filterResult(saved.result, pick(options, FILTER_OPTIONS)));
  const notes = await output.write(result, graph);
  if (result.communities.length === 0 && saved.result.communities.length > 0) {
    const hadSome = result.levels.some((level) => communitiesOfLevel(saved.result, level).length > 0);
    notes.push(`No community is left. ${hadSome ? "Lower --threshold or --min-size" : "Give another --level"}.`);
  }
  job.report(
    () => `Read ${name}: ${describe(saved.result)}.\n${result === saved.result ? "" : `Kept ${describe(result)}.\n`}`,
    notes,
  );
}

function describe({ levels, communities, unassigned }: Result): string {
  const memberships = communities.reduce((count, { members }) => count + members.length, 0);
  const contents = `${counted(communities.length, "community", "communities")} with ${
    counted(memberships, "membership")
  }`;
  return `${contents}${whereIn(levels)}, and ${grouped(unassigned.length)} of the nodes in none`;
}

/** Nothing for what may be the only level that the graph has. */
function whereIn(levels: Level[]): string {
  if (levels.length > 1) return ` in ${levels.length} levels`;
  return levels[0].level === 1 && levels[0].main ? "" : ` in level ${withRoles(levels[0])}`;
}
