import type { Graph } from "../../../core/graph/graph.ts";
import { GraphBuilder } from "../../../core/graph/graph_builder.ts";
import { readEdgeTable } from "../../../core/readers/edge_table/read_edge_table.ts";
import type { ReadOptions } from "../../../core/readers/options.ts";
import { Input } from "../../../core/readers/reader.ts";
import { weightProblem } from "../../../core/readers/weights.ts";
import { InputError } from "../../../core/text/errors.ts";
import type { Phrase } from "../../../core/text/message.ts";
import { TextFile } from "../../../core/text/text_file.ts";
import { quoted } from "../../../core/text/wording.ts";

/** Is told what is wrong with a row, by its place from 0. If it returns, the row is skipped. */
export type Complaint = (row: number, cause: string | Phrase) => void;

/** How the rows of a table that comes in batches are read. */
export type Layout =
  /** Lines of text. Each batch is read behind `head`, the first lines, and so in the same way. */
  | { head: string[]; options: ReadOptions }
  /** JSON lists of two ids and perhaps a weight, all as text or null. */
  | { head?: undefined };

/** A batch holds only some of a pair's rows, so they cannot be added up here. */
const AS_LISTED = { repeats: "max", twoMode: false } as const;
const NOT_UTF8 = "the row is not valid UTF-8, which is all that Spark reads. Convert the file, as with iconv.";

/** Reads the rows of one batch. Lines that the head has are left out, so a title or a header is no edge. */
export async function readBatch(rows: string[], layout: Layout, complain: Complaint): Promise<Graph> {
  if (!layout.head) return readTuples(rows, complain);
  const { head, options } = layout, known = new Set(head);
  const lines = [...head, ...rows.map((row) => known.has(row) ? "" : row)];
  const pastHead: Complaint = (line, cause) => line < head.length || complain(line - head.length, cause);
  return (await readLines(lines, options, pastHead, (input) => void (input.lastSampledLine = head.length))).graph;
}

/** Reads lines as a table of edges. `prepare` may look at them first. */
export async function readLines(
  given: string[],
  options: ReadOptions,
  complain: Complaint,
  prepare?: (input: Input) => void | Promise<void>,
): Promise<TextFile["messages"] & { graph: Graph }> {
  const lines = given.map((line, at) => line.includes("\ufffd") ? (complain(at, NOT_UTF8), "") : line);
  for (;;) {
    const builder = new GraphBuilder(), faults: InputError[] = [];
    const read = async (file: TextFile) => {
      const input = new Input(file, builder, options);
      await prepare?.(input);
      await readEdgeTable(input, (error) => faults.push(error));
      return file.messages;
    };
    const outcome = await TextFile.use(`${lines.join("\n")}\n`, {}, read).catch((error: Error) => error);
    if (!(outcome instanceof Error)) {
      for (const fault of faults) complain(fault.line! - 1, fault.phrase);
      return { ...outcome, graph: builder.build(AS_LISTED) };
    }
    // A stray quote ends the reading, which then starts again without its row.
    if (!(outcome instanceof InputError) || !lines[outcome.line! - 1]?.includes('"')) throw faults[0] ?? outcome;
    complain(outcome.line! - 1, outcome.phrase);
    lines[outcome.line! - 1] = "";
  }
}

function readTuples(rows: string[], complain: Complaint): Graph {
  const builder = new GraphBuilder();
  rows.forEach((row, at) => {
    const [source, target, written = "1"] = JSON.parse(row) as (string | null)[];
    const weight = written?.trim() ? Number(written) : NaN;
    if (!source || !target) {
      complain(at, `a node is missing from the edge ${quoted(row)}. Fill it in or delete the row.`);
    } else if (row.includes("\ufffd")) {
      complain(at, `an id of the edge ${quoted(row)} is not valid UTF-8. Store it as text.`);
    } else if (!(weight >= 0 && weight < Infinity)) complain(at, weightProblem(`${written}`, weight, "point"));
    else builder.addEdge(builder.ids.code(source), builder.ids.code(target), weight + 0);
  });
  return builder.build(AS_LISTED);
}
