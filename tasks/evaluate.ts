import type { Graph } from "../core/graph/graph.ts";
import { assess, type Quality } from "../core/metrics/assess.ts";
import { evaluate, EVALUATE_OPTIONS, type EvaluateOptions, type Scores } from "../core/metrics/evaluate.ts";
import { COLUMN_OPTION, LAYOUT_OPTION, type ReadCoverOptions } from "../core/readers/covers/read_cover.ts";
import type { ReadOptions } from "../core/readers/options.ts";
import { type Cover, levelsOf } from "../core/result/given_cover.ts";
import { OptionError } from "../core/text/errors.ts";
import { type Message, message, option, phrase } from "../core/text/message.ts";
import { quoted } from "../core/text/wording.ts";
import { readCoverFile } from "./cover_file.ts";
import { readGraphFile, READING, readingNotes, sheetOption } from "./inputs.ts";
import { type InputFile, jsonAnswer, type Task } from "./task.ts";

type Files = { found: InputFile; truth?: InputFile; graph?: InputFile };
type Facts = { found: Cover; truth?: Cover; graph?: Graph; scores?: Scores; quality?: Quality };

interface Options extends EvaluateOptions, ReadOptions {
  foundLayout?: ReadCoverOptions["layout"];
  truthLayout?: ReadCoverOptions["layout"];
  truthColumn?: string;
  foundSheet?: ReadOptions["sheet"];
  truthSheet?: ReadOptions["sheet"];
}

/** Scoring cannot be cancelled, so a host's limit on time becomes one on steps, for up to `seconds`. */
const SCORING = { stepsPerSecond: 2e7, seconds: 10 };
const COVER = "any output of detect, a community a line, or a table of node and label";
const SCORES = Object.fromEntries(
  ["f1", "nmiLfk", "nmiMax", "ami", "acc", "nmi", "pairwiseF1", "modularity"].map((name) => [name, "number"]),
);
const COVER_OPTIONS = {
  foundLayout: LAYOUT_OPTION,
  truthLayout: LAYOUT_OPTION,
  truthColumn: COLUMN_OPTION,
  foundSheet: sheetOption("FOUND"),
  truthSheet: sheetOption("TRUTH"),
};

export const EVALUATE: Task<Files, Options, Facts> = {
  summary: "score communities against known ones, or by the graph",
  files: {
    found: `the communities to score: ${COVER}`,
    truth: `the known ones: ${COVER}`,
    graph: "give sizes, coverage, overlap, conductance and modularity in this graph",
  },
  sections: [
    { heading: "Scores", file: "graph", options: EVALUATE_OPTIONS },
    { ...READING, options: { ...COVER_OPTIONS, ...READING.options } },
  ],
  shape: { ...SCORES, levels: [{ level: "integer", ...SCORES }] },

  async run(files, options, { maxSeconds }) {
    const { encoding, labels, minSize, foundLayout, truthLayout: layout, truthColumn: column } = options;
    const { foundSheet, truthSheet: sheet } = options;
    checkSheets(files, options);
    const found = await readCoverFile("found", files.found, {
      encoding,
      labels,
      layout: foundLayout,
      sheet: foundSheet,
      network: !files.truth && !files.graph,
    });
    const truth = files.truth &&
      await readCoverFile("truth", files.truth, {
        encoding,
        labels,
        layout,
        column,
        sheet,
        beside: found,
        network: false,
      });
    const given = files.graph && await readGraphFile(files.graph, options);
    // Without a truth or a graph, the graph is the one that the found communities were saved with.
    const graph = given ?? (truth ? undefined : found.network);
    if (!truth && options.matches) {
      throw new OptionError(
        "missing-option",
        phrase`TRUTH is missing. ${option("matches")} needs two sets of communities.`,
      );
    }
    if (!truth && !graph) {
      const text = phrase`TRUTH is missing. Give the known groups, or the graph with ${option("graph")}.`;
      throw new OptionError("missing-option", text);
    }
    const maxSteps = maxSeconds && Math.ceil(SCORING.stepsPerSecond * Math.min(maxSeconds, SCORING.seconds));
    const scores = truth && evaluate(found, truth, { minSize, maxSteps, matches: options.matches });
    const quality = graph && assess(found, graph, { minSize, maxSteps });
    const levels = (scores ?? quality)?.levels?.map((level, at) => ({ ...level, ...quality?.levels?.[at] }));
    const facts = { found, truth, graph, scores, quality };
    return {
      ...jsonAnswer({ ...scores, ...quality, levels }, [...readingNotes({ graph: given }), ...notesOn(facts)]),
      ...facts,
    };
  },
};

/** A sheet of a file that is not there was meant for another. */
function checkSheets({ truth, graph }: Files, { sheet, truthSheet }: Options): void {
  if (truthSheet !== undefined && !truth) {
    throw new OptionError("missing-option", phrase`${option("truthSheet")} is about TRUTH. Give the known groups.`);
  }
  if (sheet === undefined || graph) return;
  const remedy = phrase`Add ${option("graph")}, or use ${option("foundSheet")} or ${option("truthSheet")}.`;
  throw new OptionError("missing-option", phrase`${option("sheet")} is about the graph's workbook. ${remedy}`);
}

function* notesOn({ found, truth, scores }: Facts): Generator<Message> {
  const alike = scores?.lookalikes?.map(quoted).join(" and ");
  if (alike) {
    yield message("suspect-ids", `${alike} look alike but are different nodes. If they are one, spell them the same.`);
  }
  for (const [side, cover] of Object.entries({ found, true: truth })) {
    const levels = cover ? levelsOf(cover) : [];
    if (levels.length < 2 || levels.some(({ main }) => main)) continue;
    yield message(
      "no-main-level",
      `The file of ${side} communities does not say which of its ${levels.length} levels is the main one, so level ` +
        `${levels[0].level} stands in for it. The json output of detect does say.`,
    );
  }
}
