import { OptionError } from "../core/text/errors.ts";
import type { Options, Sections } from "../core/options/flags.ts";
import { type Cover, levelsOf } from "../core/result/given_cover.ts";
import type { Graph } from "../core/graph/graph.ts";
import { assess, type Quality } from "../core/metrics/assess.ts";
import { evaluate, EVALUATE_OPTIONS, type Scores } from "../core/metrics/evaluate.ts";
import { pick } from "../core/options/options.ts";
import { READ_OPTIONS } from "../core/readers/options.ts";
import { COLUMN_OPTION, LAYOUT_OPTION, readCover, type ReadCoverOptions } from "../core/readers/read_cover.ts";
import { TEXT_OPTIONS } from "../core/text/text_file.ts";
import { quoted } from "../core/text/wording.ts";
import { type InputFile, readGraphFile, READING_HEADING } from "./task.ts";

export const EVALUATE_SECTIONS: Sections = {
  "Scores": EVALUATE_OPTIONS,
  [READING_HEADING]: {
    foundLayout: LAYOUT_OPTION,
    truthLayout: LAYOUT_OPTION,
    truthColumn: COLUMN_OPTION,
    ...READ_OPTIONS,
  },
};

/** Found communities, and what they are held against: a truth, a graph or both. */
export interface Sides {
  found: Cover;
  truth?: Cover;
  graph?: Graph;
}

/** Without a truth or a graph, the graph is the one that the found communities were saved with. */
export async function readSides(
  files: { found: InputFile; truth?: InputFile; graph?: InputFile },
  options: Options,
): Promise<Sides> {
  const read = ({ source, ...hooks }: InputFile, layout: unknown, column?: unknown) => {
    const own = { ...pick(options, TEXT_OPTIONS), layout, column, labels: options.labels, ...hooks };
    return readCover(source, own as ReadCoverOptions);
  };
  const found = await read(files.found, options.foundLayout);
  const truth = files.truth && await read(files.truth, options.truthLayout, options.truthColumn);
  const graph = files.graph ? await readGraphFile(files.graph, options) : truth ? undefined : found.network;
  if (truth || graph) return { found, truth, graph };
  throw new OptionError("todo", "TRUTH is missing. Give the known groups, or the graph with --graph FILE.");
}

export function scoreSides(
  { found, truth, graph }: Sides,
  options: Options,
  maxSteps?: number,
): { scores?: Scores; quality?: Quality; notes: string[] } {
  const scoring = { ...pick(options, EVALUATE_OPTIONS), maxSteps },
    notes = [...graph !== found.network && graph?.reading?.warnings || []];
  const scores = truth && evaluate(found, truth, scoring), quality = graph && assess(found, graph, scoring);
  const alike = scores?.lookalikes?.map(quoted).join(" and ");
  if (alike) notes.push(`${alike} look alike but are different nodes. If they are one, spell them the same.`);
  return { scores, quality, notes: [...notes, ...mainLevelNotes(found, "found"), ...mainLevelNotes(truth, "true")] };
}

/** Both kinds of score as one record, in which each level has both too. */
export function joinScores(scores?: Scores, quality?: Quality): object {
  const levels = (scores ?? quality)?.levels?.map((level, at) => ({ ...level, ...quality?.levels?.[at] }));
  return { ...scores, ...quality, ...(levels && { levels }) };
}

function mainLevelNotes(cover: Cover | undefined, side: "found" | "true"): string[] {
  const levels = cover ? levelsOf(cover) : [];
  if (levels.length < 2 || levels.some(({ main }) => main)) return [];
  return [
    `The file of ${side} communities does not say which of its ${levels.length} levels is the main one, so level ` +
    `${levels[0].level} stands in for it. The json output of detect does say.`,
  ];
}
