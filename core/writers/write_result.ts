import { InputError, OptionError } from "../errors.ts";
import type { Graph, GraphCounts } from "../graph.ts";
import { asGraph, type GraphLike } from "../graph_like.ts";
import { NodeIndex } from "../node_index.ts";
import { type OptionDeclaration, settleOptions } from "../options.ts";
import type { Result } from "../result.ts";
import { counted } from "../wording.ts";
import { writeCmty } from "./cmty.ts";
import { writeCsv } from "./csv.ts";
import { writeJson } from "./json.ts";
import { inPieces } from "./pieces.ts";
import { writeGexf } from "./xml/gexf.ts";
import { writeGraphml } from "./xml/graphml.ts";

/** The name of a format that results are written in. */
export type OutputFormat = "csv" | "cmty" | "json" | "gexf" | "graphml";

interface Writer {
  /** The file name endings that stand for it. */
  endings: string[];
  /** Whether it holds the graph too. */
  graph?: "needed" | "optional";
  write(result: Result, graph: Graph): Iterable<string>;
}

export const WRITERS: Record<OutputFormat, Writer> = {
  csv: { endings: [".csv"], write: writeCsv },
  cmty: { endings: [".cmty", ".cmty.txt"], write: writeCmty },
  json: { endings: [".json"], graph: "optional", write: writeJson },
  gexf: { endings: [".gexf"], graph: "needed", write: writeGexf },
  graphml: { endings: [".graphml"], graph: "needed", write: writeGraphml },
};

export const FORMAT_OPTION: OptionDeclaration = {
  type: "choice",
  choices: Object.keys(WRITERS),
  help: "the output's format (default: by the ending of -o, or csv)",
};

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
  { graph }: { graph?: GraphLike } = {},
): Generator<string> {
  settleOptions({ format: FORMAT_OPTION }, { format });
  const writer = WRITERS[format];
  if (writer.graph === "needed" && !graph) {
    throw new OptionError(`The format ${format} holds the graph too. Pass { graph }.`);
  }
  yield* inPieces(writer.write(result, (writer.graph && graph && graphOf(result, graph))!));
}

/** The graph of a result. One of another size, with other weights or without the first members is refused. */
export function graphOf(result: Result, network: GraphLike): Graph {
  const graph = asGraph(network, result.treatment.direction === "used");
  const describe = ({ nodes, edges }: GraphCounts, isWeighted: boolean) =>
    `${counted(nodes, "node")} and ${counted(edges, isWeighted ? "weighted edge" : "edge")}`;
  const fitted = describe(result.graph, result.treatment.weights === "used"),
    given = describe(graph.counts, graph.weights !== undefined);
  const index = new NodeIndex(graph),
    sample = result.communities.slice(0, 100).flatMap(({ members }) => members.slice(0, 100));
  const strangers = [...new Set(sample)].filter((id) => index.find(id) < 0),
    remedy = "Give the same graph, read the same way.";
  if (fitted !== given) {
    throw new InputError(`The result is of a graph of ${fitted}, and this one has ${given}. ${remedy}`);
  }
  if (strangers.length > (result.attributes?.onlyInTable ?? 0)) {
    throw new InputError(`${index.describeUnknown(strangers[0])} ${remedy}`);
  }
  return graph;
}
