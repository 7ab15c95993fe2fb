import { AGM_OPTIONS } from "../../algorithms/agm/options.ts";
import { HOLDOUT_OPTIONS, PREDICT_OPTIONS, PREDICTOR_OPTIONS } from "../../algorithms/predict/options.ts";
import { predict, type Prediction } from "../../algorithms/predict/predict.ts";
import { testPrediction } from "../../algorithms/predict/test_prediction.ts";
import { methodOptions, methodSections } from "../../tasks/method_options.ts";
import { asJson, READING_HEADING } from "../../tasks/task.ts";
import { OptionError } from "../../core/text/errors.ts";
import type { Options } from "../../core/options/flags.ts";
import { pick } from "../../core/options/options.ts";
import { READ_OPTIONS } from "../../core/readers/options.ts";
import { readSets, type SetList } from "../../core/readers/read_sets.ts";
import { TEXT_OPTIONS } from "../../core/text/text_file.ts";
import { counted } from "../../core/text/wording.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { writePredictions } from "../../core/writers/predictions.ts";
import { checkInputs, type Command, JSON_OPTION, OUTPUT_OPTION, QUIET_OPTION } from "../command.ts";
import { askedFormat } from "../endings.ts";
import { bytesOf, displayName } from "../files.ts";
import { Job } from "../job.ts";
import { describeTest, notesOnList, notesOnTest } from "../summaries/predictions.ts";

const FIT_SECTIONS = methodSections(PREDICTOR_OPTIONS.method, {
  ...AGM_OPTIONS.k,
  help: "the most communities to use",
});
const { partition: _, ...FIT_OPTIONS } = FIT_SECTIONS["The fit"];

export const PREDICT: Command = {
  summary: "find likely missing links and cliques",
  description:
    "Lists the links, or with --size the cliques, that GRAPH most likely lacks, with a score from 0 to 1.\n" +
    "It can also score the sets in a file, or test itself on edges that it hides.",
  operands: ["GRAPH"],
  sections: {
    "Output": { output: OUTPUT_OPTION, json: JSON_OPTION, quiet: QUIET_OPTION },
    "What to predict": {
      size: PREDICTOR_OPTIONS.size,
      top: PREDICT_OPTIONS.top,
      node: PREDICT_OPTIONS.nodes,
      sets: { type: "text", placeholder: "FILE", help: "score these pairs or sets, one a row" },
      ...HOLDOUT_OPTIONS,
    },
    ...FIT_SECTIONS,
    "The fit": { ...FIT_OPTIONS, level: { ...AGM_OPTIONS.level, help: "the level to predict from (default: all)" } },
    [READING_HEADING]: READ_OPTIONS,
  },
  examples: [
    ["coterie predict edges.csv --top 100 -o links.csv", "the likeliest missing links"],
    ["coterie predict edges.csv --node basil --size 3", "triangles that one node may be missing"],
    ["coterie predict edges.csv --sets pairs.csv", "scores for your own list"],
    ["coterie predict edges.csv --holdout 0.1", "how well it works on this graph"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  const { output: outputPath, sets: setsPath, node: nodes, size, top } = options as Given;
  const fitting = { ...methodOptions(options), size }, isTest = options.holdout !== undefined;
  const format = askedFormat(outputPath, isTest ? ["json"] : ["csv", "tsv", "json"]),
    json = options.json || format === "json";
  checkMode(path, options);
  using job = new Job(options);
  const output = job.output(outputPath, [path, setsPath ?? path]), graph = await job.readGraph(path);
  if (isTest) {
    const test = await job.work((hooks) =>
      testPrediction(graph, { ...fitting, ...pick(options, HOLDOUT_OPTIONS), ...hooks })
    );
    await output.write([json ? asJson(test) : describeTest(test)]);
    return job.report(() => `Tested in ${job.seconds.toFixed(2)} s.\n`, notesOnTest(test, options.holdout as number));
  }
  const { sets, reading }: Partial<SetList> = setsPath === undefined
    ? {}
    : await readSets(bytesOf(setsPath), graph, { ...pick(options, TEXT_OPTIONS), size, name: displayName(setsPath) });
  const { predictions } = await job.work((hooks) => predict(graph, { ...fitting, top, nodes, sets, ...hooks }));
  await output.write(
    inPieces(json ? listAsJson(predictions) : writePredictions(predictions, size ?? 2, format === "tsv" ? "\t" : ",")),
  );
  const what = counted(predictions.length, sets ? "set" : (size ?? 2) === 2 ? "likely link" : `likely ${size}-clique`);
  const read = sets ? `Read ${displayName(setsPath!)}: ${reading}.\n` : "";
  job.report(
    () => `${read}${sets ? "Scored" : "Listed"} ${what} in ${job.seconds.toFixed(2)} s.\n`,
    notesOnList(predictions, nodes),
  );
}

interface Given {
  output?: string;
  sets?: string;
  node?: string[];
  size?: number;
  top?: number;
}

function checkMode(path: string, options: Options): void {
  checkInputs({ "GRAPH": path, "--sets": options.sets });
  const mode = ["holdout", "sets"].find((name) => name in options);
  const clash = ["sets", "node", "top"].find((name) => name !== mode && name in options);
  if (mode && clash) throw new OptionError("todo", `Use either --${mode} or --${clash}.`);
  if (options.disjoint && mode !== "holdout") {
    throw new OptionError("todo", "--disjoint belongs to the test. Add --holdout 0.1.");
  }
}

function* listAsJson(predictions: Prediction[]): Generator<string> {
  yield '{\n  "predictions": [';
  for (const [at, prediction] of predictions.entries()) yield `${at > 0 ? "," : ""}\n    ${JSON.stringify(prediction)}`;
  yield "\n  ]\n}\n";
}
