import type { Graph } from "../graph/graph.ts";
import { GraphBuilder } from "../graph/graph_builder.ts";
import { settleModes } from "../graph/options.ts";
import { reshape } from "../graph/reshape.ts";
import { MOST_PROPERTIES } from "../options/limits.ts";
import { settleOptions } from "../options/options.ts";
import type { Source } from "../text/bytes.ts";
import { aboutFile, OptionError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { TEXT_HOOKS, TextFile } from "../text/text_file.ts";
import { requireTime } from "../time/options.ts";
import { declaredFormat, formatByShape, FORMATS } from "./formats.ts";
import { checkWeightOptions, LIBRARY_READ_OPTIONS, type ReadOptions } from "./options.ts";
import { Input, readingOf } from "./reader.ts";
import { warnOfSuspectIds } from "./suspect_ids.ts";

/**
 * Reads a graph from a file's content, gzipped or not: an edge list or table, an adjacency list or matrix, SIF, METIS,
 * Matrix Market, DIMACS, Pajek, DL, LGL, GDF, GML, GraphML, GEXF, XGMML, DOT, JSON, a workbook or Parquet. The content
 * decides how, and `graph.reading` says what was decided. A string is the text itself, not a path.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("From;To;Weight\noak;elm;1,5\nelm;fir;2\n", { name: "trees.csv" });
 * assert.deepEqual(graph.ids, ["elm", "fir", "oak"]);
 * assert.equal((await readGraph("graph { oak -- { elm fir } }")).reading?.format, "dot");
 * ```
 */
export async function readGraph(source: Source, options: ReadOptions = {}): Promise<Graph> {
  return await TextFile.use(source, settleReading(options), (file) => graphIn(file, options), "edges");
}

/** Reads the graph of a file that is open. */
export async function graphIn(file: TextFile, given: ReadOptions): Promise<Graph> {
  const options = settleReading(given), builder = new GraphBuilder(options.directed, file);
  const input = new Input(file, builder, options);
  const format = options.inputFormat ?? declaredFormat(file) ?? await formatByShape(input);
  const { title, pattern, takes, load } = FORMATS[format];
  const stray = FORMATS.edges.takes.find((name) => Reflect.get(given, name) !== undefined && !takes.includes(name));
  if (stray) {
    const problem = phrase`${option(stray)} means nothing in ${title}, which this file was taken for`;
    throw new OptionError("conflicting-options", phrase`${problem}. Leave it out, or give ${option("inputFormat")}.`);
  }
  const read = await load();
  file.decide("format", title);
  await read(input);
  if (options.time !== undefined && !builder.times) {
    throw file.error("not-found", phrase`this file has no times. Give the log itself, or leave out ${option("time")}.`);
  }
  const built = builder.build({ ...options, repeats: repeatsOf(options), isMirrored: input.isMirrored });
  if (built.counts.nodes === 0) {
    throw file.error("empty", `this ${title} has no nodes and no edges. Check that it was exported whole.`);
  }
  const graph = await aboutFile(file.name, () => reshape(built, options, file.limits.edges, file.decide.bind(file)));
  input.warnOfLeftOut();
  if (builder.nodeProperties.isOverfull || builder.edgeProperties.isOverfull) {
    // Lower limits must not change the result of a file that passes them.
    if (file.limits.values < MOST_PROPERTIES.values) {
      throw file.tooLarge("it has too many attributes to keep. Ask for an output without them, such as csv.");
    }
    const problem = "The file has too many attributes to keep, so they are missing from what is written.";
    file.warn("attributes-dropped", problem);
  }
  // Mistyped ids are looked for only in the formats that people edit by hand, and only among names.
  if (!pattern && (builder.ids.namedCount > 0 || graph.modes)) warnOfSuspectIds(file, graph.ids);
  return Object.assign(graph, { reading: readingOf(file, format) });
}

/** The rule for repeated rows, unless the file is to decide. Without weights, rows are counted only on request. */
export function repeatsOf({ repeats, weights }: ReadOptions): ReadOptions["repeats"] {
  return repeats ?? (weights ? undefined : "max");
}

function settleReading(options: ReadOptions): ReadOptions {
  const settled = settleOptions(LIBRARY_READ_OPTIONS, options, TEXT_HOOKS);
  checkWeightOptions(settled);
  requireTime(settled);
  return settleModes(settled);
}
