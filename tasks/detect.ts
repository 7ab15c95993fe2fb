import { AGM_OPTIONS } from "../algorithms/agm/options.ts";
import { ANALYSIS_OPTIONS } from "../algorithms/analyses.ts";
import { detect, type DetectOptions, METHOD_OPTION } from "../algorithms/detect.ts";
import { METHOD_NAMES, METHODS } from "../algorithms/methods.ts";
import { checkTimeOptions } from "../algorithms/time/options.ts";
import type { Attributes } from "../core/graph/attributes.ts";
import type { Section } from "../core/options/flags.ts";
import { pick } from "../core/options/options.ts";
import type { Result } from "../core/result/result.ts";
import { aboutFile } from "../core/text/errors.ts";
import { message } from "../core/text/message.ts";
import { listed } from "../core/text/wording.ts";
import { checkHoldsPeriods } from "../core/writers/cmty.ts";
import { DESCRIBE, DESCRIBE_FILE, type DescribeOptions, Describing } from "./describe.ts";
import * as input from "./inputs.ts";
import { methodOptions, methodSections } from "./method_options.ts";
import { type FormatOptions, Formatting, OUTPUT } from "./output.ts";
import { checkCost, type InputFile, type Task } from "./task.ts";

type Options = DetectOptions & input.InputOptions & DescribeOptions & FormatOptions;
type Files = input.GraphFiles & { like?: InputFile; describe?: InputFile };

const EXACT = listed(METHOD_NAMES.filter((method) => METHODS[method].findsExactlyK), "and");
const k = { ...AGM_OPTIONS.k, help: `one level of at most N communities; with ${EXACT}, exactly N (default: chosen)` };

const ANALYSES: Section = { heading: "Questions about the communities", file: "like", options: ANALYSIS_OPTIONS };

export const DETECT: Task<Files, Options, input.Inputs & { result: Result; describe?: Attributes }> = {
  summary: "find the communities in a graph",
  files: {
    ...input.GRAPH_FILES,
    like: "an earlier json result, whose numbers the matching communities keep",
    describe: DESCRIBE_FILE,
  },
  sections: [
    OUTPUT,
    input.ATTRIBUTES,
    ...methodSections(METHOD_NAMES, { k, method: METHOD_OPTION }),
    ANALYSES,
    DESCRIBE,
    input.READING,
  ],
  shape: "result",

  async run(given, asked, host) {
    const describing = await Describing.of(given, asked), { files, options } = describing;
    const fitting = methodOptions(options, input.hasAttributes(files, options)), formatting = new Formatting(options);
    checkTimeOptions({ ...options, method: fitting.method });
    if (options.every !== undefined) checkHoldsPeriods(formatting.name);
    const inputs = await input.readInputs(files, options, formatting.holdsProperties || describing.mayUseGraph);
    const { graph, attributes } = inputs, describe = await describing.read(graph);
    const like = files.like && await readEarlier(files.like);
    const cost = METHODS[fitting.method].cost?.(graph.counts, fitting);
    checkCost(cost && { ...cost, amount: cost.amount * (1 + (options.resample ?? 0)) }, host);
    return await aboutFile(files.graph.name, async () => {
      formatting.check(graph);
      const result = await host.work((run) =>
        detect(graph, { ...fitting, ...pick(options, ANALYSIS_OPTIONS), attributes, like, describe, ...run })
      );
      const answer = await formatting.write(result, graph, host.signal, describe);
      const warnings = result.warnings.map((warning) => message(warning.code, warning.phrase ?? warning.message));
      const notes = [...input.readingNotes(inputs), ...describing.notes, ...warnings, ...answer.notes];
      return { ...answer, ...inputs, describe, result, notes };
    });
  },
};

async function readEarlier({ source, ...hooks }: InputFile): Promise<Result> {
  const { readResult } = await import("../core/readers/saved/read_result.ts");
  return (await readResult(source, hooks)).result;
}
