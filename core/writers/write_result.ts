import { isWeighted } from "../graph/assemble_graph.ts";
import type { Graph } from "../graph/graph.ts";
import { asGraph, type GraphLike, isOwnGraph } from "../graph/graph_like.ts";
import { NodeIndex } from "../graph/node_index.ts";
import { WEIGHT_OPTIONS } from "../graph/options.ts";
import { checkOptions } from "../options/arguments.ts";
import { type OptionDeclaration, pick, settleOptions } from "../options/options.ts";
import { checkResult } from "../result/check_result.ts";
import { describeSize } from "../result/descriptions.ts";
import type { Result } from "../result/result.ts";
import { InputError, OptionError } from "../text/errors.ts";
import { writeCmty } from "./cmty.ts";
import { writeCsv } from "./csv.ts";
import { saveAsJson } from "./json.ts";
import { inPieces } from "./pieces.ts";
import { writeGexf } from "./xml/gexf.ts";
import { writeGraphml } from "./xml/graphml.ts";

/**
 * The name of a format that results are written in.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type OutputFormat, readGraph, writeResult } from "@coterie/coterie";
 *
 * const format: OutputFormat = "cmty", result = await detect(await readGraph("a b\nb c\nc a\n"));
 * assert.equal([...writeResult(result, format)].join(""), "a\tb\tc\n");
 * ```
 */
export type OutputFormat = "csv" | "cmty" | "json" | "gexf" | "graphml";

export interface Format {
  endings: string[];
  mediaType: string;
  /** Whether it holds the graph too. */
  graph?: "needed" | "optional";
}

const writeJson = (result: Result, graph?: Graph) => saveAsJson(result, graph ? [graph] : []).pieces;

export const WRITERS: Record<OutputFormat, Format & { write(result: Result, graph: Graph): Iterable<string> }> = {
  csv: { endings: [".csv"], mediaType: "text/csv", write: writeCsv },
  cmty: { endings: [".cmty", ".cmty.txt"], mediaType: "text/plain", write: writeCmty },
  json: { endings: [".json"], mediaType: "application/json", graph: "optional", write: writeJson },
  gexf: { endings: [".gexf"], mediaType: "application/gexf+xml", graph: "needed", write: writeGexf },
  graphml: { endings: [".graphml"], mediaType: "application/graphml+xml", graph: "needed", write: writeGraphml },
};

const FORMAT_OPTION: OptionDeclaration = { type: "choice", choices: Object.keys(WRITERS), default: "csv", help: "" };

/**
 * A result as the text of a file, in pieces of some 64 kB, so that a large one need not be held whole. `gexf` and
 * `graphml` need the `graph` that it is of, and `json` saves that too if it is given.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, graphFromEdges, writeResult } from "@coterie/coterie";
 *
 * const graph = graphFromEdges([["oak", "elm"]]), result = await detect(graph);
 * assert.equal([...writeResult(result, "cmty")].join(""), "elm\toak\n");
 * assert.match([...writeResult(result, "gexf", { graph })].join(""), /<edge id="0" source="elm" target="oak"/);
 * ```
 */
export function* writeResult(
  result: Result,
  format: OutputFormat = "csv",
  options: { graph?: GraphLike } = {},
): Generator<string> {
  const { graph } = checkOptions(options);
  if (format as string === "html") {
    throw new OptionError("bad-option", "A report takes a while to lay out. Use await writeReport(result, graph).");
  }
  const name = settleOptions({ format: FORMAT_OPTION }, { format }).format, writer = WRITERS[name];
  checkResult(result, writer.graph ? ["levels", "graph", "treatment"] : []);
  if (writer.graph === "needed" && !graph) {
    throw new OptionError("missing-option", `The format ${format} holds the graph too. Pass { graph }.`);
  }
  yield* piecesOf(result, name, graph);
}

/** The same for a result that is known to be whole. */
export function* piecesOf(result: Result, format: OutputFormat, graph?: GraphLike): Generator<string> {
  const writer = WRITERS[format];
  yield* inPieces(writer.write(result, (writer.graph && graph && graphOf(result, graph))!));
}

/** The graph of a result. One of another size, with other weights or without the first members is refused. */
export function graphOf(result: Result, network: GraphLike): Graph {
  const graph = isOwnGraph(network)
    ? network
    : asGraph(network, result.treatment.direction === "used", pick(result.options ?? {}, WEIGHT_OPTIONS));
  const wasWeighted = result.treatment.weights === "used";
  // Weights that only count a pair's rows, or only say whether it is linked, do not make it another graph.
  const isInDoubt = graph.counts.zeroWeightEdges > 0 || (graph.repeats && result.treatment.repeatedEdges === "merged");
  const fitted = describeSize(result.graph, wasWeighted);
  const given = describeSize(graph.counts, isInDoubt ? wasWeighted : isWeighted(graph));
  const index = new NodeIndex(graph);
  const sample = result.communities.slice(0, 100).flatMap(({ members }) => members.slice(0, 100));
  const strangers = [...new Set(sample)].filter((id) => index.find(id) < 0);
  const remedy = "Give the same graph, read the same way.";
  if (fitted !== given) {
    throw new InputError("wrong-file", `The result is of a graph of ${fitted}, and this one has ${given}. ${remedy}`);
  }
  if (strangers.length > (result.attributes?.onlyInTable ?? 0)) {
    throw new InputError("wrong-file", `${index.describeUnknown(strangers[0])} ${remedy}`);
  }
  return graph;
}
