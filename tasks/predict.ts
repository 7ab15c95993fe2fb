import { AGM_OPTIONS } from "../algorithms/agm/options.ts";
import { METHODS } from "../algorithms/methods.ts";
import * as declared from "../algorithms/predict/options.ts";
import { predict, type Prediction, type PredictionTest, testPrediction } from "../algorithms/predict/predict.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { RunOptions } from "../core/options/run.ts";
import type { ReadOptions } from "../core/readers/options.ts";
import { readSets, type SetList } from "../core/readers/sets/read_sets.ts";
import { aboutFile, LimitError, OptionError } from "../core/text/errors.ts";
import { type Message, message, option, type Phrase, phrase } from "../core/text/message.ts";
import { grouped, listed, quoted } from "../core/text/wording.ts";
import { GRAPH_FILE, readGraphFile, READING, readingNotes, sheetOption } from "./inputs.ts";
import { methodOptions, methodSections } from "./method_options.ts";
import { withOptionNames } from "./option_names.ts";
import { checkCost, type InputFile, jsonAnswer, type Task } from "./task.ts";

type Files = { graph: InputFile; sets?: InputFile };
type Options = declared.TestPredictionOptions & ReadOptions & {
  top?: number;
  node?: string[];
  setsSheet?: ReadOptions["sheet"];
};
type Facts = { graph: Graph; test?: PredictionTest; list?: SetList; predictions: Prediction[] };

/** Fewer hidden sets than this give an AUC that may be off by 0.05 or more. */
const FEW_SETS = 100;
/** Under lowered limits, there may be a score for each 4 nodes allowed, and a byte of sets for each 8 bytes. */
const ROOM = { nodesPerScore: 4, bytesPerSetByte: 8 };

const { size, method } = declared.PREDICTOR_OPTIONS, { top, nodes: node } = declared.PREDICT_OPTIONS;
const k = { ...AGM_OPTIONS.k, help: "the most communities to use" };
const setsSheet = sheetOption("the sets");
const level = { ...AGM_OPTIONS.level, help: "the level to predict from (default: all)" };
const [fit, ...ownSections] = methodSections(declared.PREDICTOR_METHODS, { k, method, level });
const { partition: _, ...FIT_OPTIONS } = fit.options;

export const PREDICT: Task<Files, Options, Facts> = {
  summary: "find likely missing links and cliques",
  files: { graph: GRAPH_FILE, sets: "score these pairs or sets, one a row" },
  sections: [
    { heading: "What to predict", file: "sets", options: { setsSheet, size, top, node, ...declared.HOLDOUT_OPTIONS } },
    { ...fit, options: FIT_OPTIONS },
    ...ownSections,
    READING,
  ],
  shape: {
    predictions: [{ nodes: ["string"], score: "number", missingLinks: "integer" }],
    auc: "number",
    baselines: {},
  },

  async run(files, options, host) {
    const { size, top, node: nodes, holdout, disjoint } = options;
    const fitting = { ...methodOptions(options), size };
    checkMode(files, options);
    const graph = await readGraphFile(files.graph, options), notes = readingNotes({ graph });
    checkCost(METHODS[fitting.method].cost?.(graph.counts, fitting), host);
    const work = <T>(step: (run: RunOptions) => Promise<T>) =>
      withOptionNames({ nodes: "node" }, aboutFile(files.graph.name, () => host.work(step)));
    if (holdout !== undefined) {
      const test = await work((run) => testPrediction(graph, { ...fitting, holdout, disjoint, ...run }));
      return { ...jsonAnswer(test, [...notes, ...notesOnTest(test, holdout)]), graph, test, predictions: [] };
    }
    const list = files.sets && await readSetsFile(files.sets, graph, options);
    if (list) checkCount(list.sets.length, files.graph, phrase`Score fewer sets at a time.`);
    else checkCount((top ?? declared.DEFAULT_TOP) * (nodes?.length ?? 1), files.graph, phrase`Lower ${option("top")}.`);
    const { predictions } = await work((run) => predict(graph, { ...fitting, top, nodes, sets: list?.sets, ...run }));
    notes.push(...notesOnList(predictions, nodes));
    return { pieces: listAsJson(predictions), mediaType: "application/json", notes, graph, list, predictions };
  },
};

/** The task does one of three things: it tests itself, scores given sets, or lists the likeliest. */
function checkMode({ sets }: Files, { holdout, disjoint, node, top, setsSheet }: Options): void {
  if (setsSheet !== undefined && !sets) {
    throw new OptionError("missing-option", phrase`${option("setsSheet")} is about a file. Add ${option("sets")}.`);
  }
  const given = Object.entries({ holdout, sets, node, top }).filter(([, value]) => value !== undefined);
  const [mode, clash] = given.map(([name]) => name);
  if (clash && mode !== "node") {
    throw new OptionError("conflicting-options", phrase`Use either ${option(mode)} or ${option(clash)}.`);
  }
  if (disjoint && holdout === undefined) {
    const remedy = phrase`Add ${option("holdout", 0.1)}.`;
    throw new OptionError("missing-option", phrase`${option("disjoint")} belongs to the test. ${remedy}`);
  }
}

function readSetsFile({ source, ...hooks }: InputFile, graph: Graph, options: Options): Promise<SetList> {
  const { size, encoding, setsSheet: sheet } = options;
  const limits = hooks.limits && { bytes: Math.ceil(hooks.limits.bytes / ROOM.bytesPerSetByte) };
  return withOptionNames({ sheet: "setsSheet" }, readSets(source, graph, { ...hooks, limits, size, encoding, sheet }));
}

/** Predictions lie outside the fit's memory, so a host that lowers the limits has them bounded here. */
function checkCount(count: number, { limits }: InputFile, remedy: Phrase): void {
  const most = Math.ceil((limits?.nodes ?? Infinity) / ROOM.nodesPerScore);
  if (count <= most) return;
  const problem = `This asks for ${grouped(count)} scores, and ${grouped(most)} are allowed.`;
  throw new LimitError("too-large", phrase`${problem} ${remedy}`);
}

function* listAsJson(predictions: Prediction[]): Generator<string> {
  yield '{\n  "predictions": [';
  for (const [at, prediction] of predictions.entries()) yield `${at > 0 ? "," : ""}\n    ${JSON.stringify(prediction)}`;
  yield "\n  ]\n}\n";
}

function notesOnList(predictions: Prediction[], nodes: string[] = []): Message[] {
  const served = new Set(predictions.map(({ nodes }) => nodes[0])), unserved = nodes.filter((id) => !served.has(id));
  if (predictions.length > 0 && unserved.length === 0) return [];
  const whose = unserved.length > 0 ? ` of ${listed(unserved.map(quoted), "or")}` : "";
  const text = phrase`Nothing is missing within three steps${whose}. Score other sets with ${option("sets")}.`;
  return [message("nothing-missing", text)];
}

function* notesOnTest(test: PredictionTest, holdout: number): Generator<Message> {
  const { edges, hiddenEdges, size, positives, negatives } = test;
  if (hiddenEdges < Math.floor(holdout * edges)) {
    const share = (100 * hiddenEdges / edges).toFixed(1);
    yield message("few-cliques", `The ${size}-cliques that could be hidden cover only ${share}% of the edges.`);
  }
  if (Math.min(positives, negatives) < FEW_SETS) {
    yield message("few-sets", "With so few sets the AUC is rough. Try other seeds too.");
  }
}
