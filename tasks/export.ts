import type { Attributes } from "../core/graph/attributes.ts";
import type { Graph } from "../core/graph/graph.ts";
import { pick } from "../core/options/options.ts";
import { READ_OPTIONS } from "../core/readers/options.ts";
import { readPackedResult } from "../core/readers/saved/read_result.ts";
import { FILTER_OPTIONS, type FilterOptions, filterResult } from "../core/result/filter_result.ts";
import { communitiesOfLevel } from "../core/result/levels.ts";
import { unpack } from "../core/result/packed_community.ts";
import { PERIOD_OPTION, pickPeriod } from "../core/result/periods.ts";
import type { Result } from "../core/result/result.ts";
import { aboutFile, InputError, OptionError } from "../core/text/errors.ts";
import { type Message, message, option, phrase } from "../core/text/message.ts";
import { DESCRIBE, DESCRIBE_FILE, type DescribeOptions, Describing, nodesOf, notesOnMarks } from "./describe.ts";
import { ATTRIBUTES, type InputOptions, readGraphFile, readingNotes } from "./inputs.ts";
import { type FormatOptions, Formatting, OUTPUT, OUTPUT_FORMATS } from "./output.ts";
import type { InputFile, Task } from "./task.ts";

type Files = { result: InputFile; graph?: InputFile; describe?: InputFile };
type Options = FilterOptions & InputOptions & DescribeOptions & FormatOptions & { period?: string };

export const EXPORT: Task<Files, Options, { whole: Result; kept: Result; graph?: Graph; describe?: Attributes }> = {
  summary: "write a saved result in another format",
  files: {
    result: "the json output of detect",
    graph: "the graph that was fitted, for gexf, graphml and html",
    describe: DESCRIBE_FILE,
  },
  sections: [
    OUTPUT,
    { heading: "What to keep", options: { period: PERIOD_OPTION, ...FILTER_OPTIONS } },
    DESCRIBE,
    { heading: "The same, under the names that detect has for a single table", options: ATTRIBUTES.options },
    { heading: "The graph, if the result was saved without it", file: "graph", options: READ_OPTIONS },
  ],
  shape: "result",

  async run(given, asked, host) {
    const describing = await Describing.of(given, asked, true), { files, options } = describing;
    const formatting = new Formatting(options), { source, ...hooks } = files.result;
    const network = !files.graph && (formatting.holdsGraph || describing.isAsked);
    const saved = await readPackedResult(source, { ...hooks, network }), { period } = options;
    // The filters and the writers of text go through the communities one by one, and so need no plain ones.
    if (describing.isAsked || formatting.name === "html") unpack(saved.result);
    const reading = { ...options, directed: saved.result.treatment.direction === "used" };
    const keepsProperties = formatting.holdsProperties || describing.mayUseGraph;
    const log = files.graph ? await readGraphFile(files.graph, reading, keepsProperties) : saved.graph;
    const { result: whole, graph } = period === undefined
      ? { result: saved.result, graph: log }
      : await aboutFile(hooks.name, () => pickPeriod(saved.result, period, log));
    if (files.graph && !graph) {
      throw new OptionError(
        "missing-option",
        phrase`A period's edges are found by their times. Add ${option("time")}.`,
      );
    }
    if (!graph && OUTPUT_FORMATS[formatting.name].graph === "needed") {
      const text = phrase`this result was saved without its graph, which ${formatting.name} holds. Add ${
        option("graph")
      }.`;
      throw new InputError("unsuitable", text, { file: hooks.name });
    }
    const filtered = await aboutFile(hooks.name, () => filterResult(whole, pick(options, FILTER_OPTIONS)));
    const nodes = describing.isAsked ? graph ?? nodesOf(whole) : undefined,
      describe = nodes && await describing.read(nodes);
    const kept = describe
      ? await (await import("../algorithms/describe/describe.ts")).describeCommunities(filtered, describe, {
        graph: nodes,
        signal: host.signal,
      })
      : filtered;
    const answer = await formatting.write(kept, graph, host.signal, describe);
    const ofMarks = [...describing.notes, ...notesOnMarks(kept, describe !== undefined)];
    const notes = [...readingNotes({ graph: log }), ...ofMarks, ...answer.notes, ...notesOnFilter(whole, kept)];
    return { ...answer, notes, whole, kept, graph: log, describe };
  },
};

function notesOnFilter(whole: Result, kept: Result): Message[] {
  if (kept.communities.length > 0 || whole.communities.length === 0) return [];
  const { minStability, minConfidence } = kept.filter ?? {};
  const lowest = option(minStability ? "minStability" : minConfidence ? "minConfidence" : "threshold");
  const remedy = kept.levels.some((level) => communitiesOfLevel(whole, level).length > 0)
    ? phrase`Lower ${lowest} or ${option("minSize")}`
    : phrase`Give another ${option("level")}`;
  return [message("nothing-kept", phrase`No community is left. ${remedy}.`)];
}
