import { findEnds } from "../table/column_names.ts";
import type { TextFile } from "../text/text_file.ts";
import { readEdgeTable } from "./edge_table/read_edge_table.ts";
import { isLgl, readLgl } from "./lists/lgl.ts";
import { isMetis, readMetis } from "./lists/metis.ts";
import type { Input } from "./reader.ts";

/**
 * The name of a format that graphs are read from.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type InputFormat, readGraph } from "@coterie/coterie";
 *
 * const inputFormat: InputFormat = "adjacency-list";
 * assert.deepEqual((await readGraph("a b c\n", { inputFormat })).counts.edges, 2);
 * ```
 */
export type InputFormat =
  | "edges"
  | "adjacency-list"
  | "matrix"
  | "sif"
  | "metis"
  | "matrix-market"
  | "dimacs"
  | "pajek"
  | "gml"
  | "graphml"
  | "gexf"
  | "dot"
  | "json"
  | "lgl"
  | "gdf"
  | "dl"
  | "xgmml"
  | "apoc-csv";

interface FormatEntry {
  /** As people call it. */
  title: string;
  /** Matches the start of such a file. A format without this or `matches` is told by `formatByShape`. */
  pattern?: RegExp;
  matches?(file: TextFile): boolean;
  /** The options about columns that apply to it. */
  takes: string[];
  load(): Reader | Promise<Reader>;
}

type Reader = (input: Input) => Promise<void>;

const OF_TABLES = ["header", "separator"], OF_ATTRIBUTES = ["weight", "time"];
const OF_EDGES = ["source", "target", ...OF_ATTRIBUTES];
const xmlRoot = (name: string) => new RegExp(`^\\s*(?=<)[^]*?<(?:\\w+:)?${name}[\\s>/]`, "i");

/** Every format. To add one, write its reader and list it here. The first whose pattern matches decides. */
export const FORMATS: Record<InputFormat, FormatEntry> = {
  "graphml": {
    title: "GraphML",
    pattern: xmlRoot("graphml"),
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/graphml.ts")).readGraphml,
  },
  "gexf": {
    title: "GEXF",
    pattern: xmlRoot("gexf"),
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/gexf.ts")).readGexf,
  },
  "xgmml": {
    title: "XGMML",
    pattern: /^\s*(?=<)(?:(?:[^<]|<[?!])*<graph[\s>]|[^]*?xmlns="[^"]{0,40}XGMML)/,
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/xgmml.ts")).readXgmml,
  },
  "json": {
    title: "JSON",
    pattern: /^\s*(?:(?:\/\/|```).*[\r\n]\s*){0,50}(?:\{\s*(?:\/[/*]|"[^"\n]*"\s*:|\}\s*$)|\[\s*(?:[[{]|\]\s*$))/,
    takes: OF_EDGES,
    load: async () => (await import("./documents/json.ts")).readJsonGraph,
  },
  "matrix-market": {
    title: "Matrix Market",
    pattern: /^\s*%+ ?MatrixMarket/i,
    takes: [],
    load: async () => (await import("./lists/matrix_market.ts")).readMatrixMarket,
  },
  "gdf": {
    title: "GDF",
    pattern: /^[ \t]*(?:node|edge)def>/im,
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/gdf.ts")).readGdf,
  },
  "dl": {
    title: "UCINET's DL",
    pattern: /^\s*dl[\s,]+(?:n[rcm]?(?:\s*=\s*|[ \t]+(?=\d[^]*data\s?:))\d|format[ \t]*=|labels(?: embedded|:))/i,
    takes: [],
    load: async () => (await import("./lists/dl.ts")).readDl,
  },
  "apoc-csv": {
    title: "APOC's CSV",
    pattern: /^[" ]{0,3}_id\W{1,7}_labels\b.*\b_start\W{1,7}_end\W{1,7}_type\b/im,
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/neo4j.ts")).readApocCsv,
  },
  "pajek": {
    title: "Pajek",
    pattern:
      /^[ \t]*\*(?:vertices[ \t]+\d|(?:vertices|edges|arcs|links|bipartite|intra|multilayer|multiplex|states)[ \t\d]*$)/im,
    takes: [],
    load: async () => (await import("./documents/pajek.ts")).readPajek,
  },
  "dimacs": {
    title: "DIMACS",
    pattern: /^p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+\s+^[acen]\b/m,
    takes: [],
    load: async () => (await import("./lists/dimacs.ts")).readDimacs,
  },
  "dot": {
    title: "DOT",
    pattern:
      /(?:^|\*\/)[ \t]*(?:strict\s+)?(?:di)?graph(?:\s+[^\s"{[,;]+|\s*"[^"\n]*")?\s*(?:(?:\/\/.*|\/\*.*\*\/)\s*)?\{(?!'|\}[ \t]*[\r\n]+\S+[ \t])/im,
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/dot.ts")).readDot,
  },
  "gml": {
    title: "GML",
    pattern: /^(?:Creator[ \t]+"[^"\n]*")?(?:[ \t]*Version[ \t]+\S+)?[ \t]*graph\s*\[/im,
    takes: OF_ATTRIBUTES,
    load: async () => (await import("./documents/gml.ts")).readGml,
  },
  "lgl": { title: "LGL", matches: isLgl, takes: [], load: () => readLgl },
  "metis": { title: "METIS", takes: [], load: () => readMetis },
  "matrix": {
    title: "adjacency matrix",
    takes: OF_TABLES,
    load: async () => (await import("./lists/matrix.ts")).readMatrix,
  },
  "sif": { title: "SIF", takes: OF_TABLES, load: async () => (await import("./lists/sif.ts")).readSif },
  "adjacency-list": {
    title: "adjacency list",
    takes: OF_TABLES,
    load: async () => (await import("./lists/adjacency_list.ts")).readAdjacencyList,
  },
  "edges": { title: "edge list", takes: [...OF_TABLES, ...OF_EDGES], load: () => readEdgeTable },
};

/** Formats that are not read. They are listed so that they are refused by name, and not taken for an edge list. */
const FOREIGN: Record<string, RegExp> = {
  "a web page, as a failed download leaves": /^\s*<(?:!doctype html|html)/i,
  "XML, but neither GraphML nor GEXF nor XGMML": /^\s*<(?:\?xml|!--|!doctype)/i,
  "a pointer to a file in Git LFS, not that file": /^version https:\/\/git-lfs/,
  "LEDA": /^LEDA\.GRAPH/m,
  "Tulip's TLP": /^\s*\(tlp\b/,
  "TGF": /^(?:\d+(?: .*)?\r?\n){2,400}#[ \t]*\r?\n\d+ \d+/,
  "graph6": /^>>(?:graph|sparse|digraph)6<</,
};

/** The format that a file's start declares, if any. One that is not read is refused. */
export function declaredFormat(file: TextFile): InputFormat | undefined {
  const format = Object.entries(FORMATS).find(([, { pattern, matches }]) => pattern?.test(file.head) ?? matches?.(file))
    ?.[0];
  const foreign = format ? undefined : Object.keys(FOREIGN).find((name) => FOREIGN[name].test(file.head));
  if (!foreign) return format as InputFormat | undefined;
  throw file.error("wrong-file", `this is ${foreign}. Give the graph as CSV, GraphML, GEXF, GML, Pajek or JSON.`);
}

/** Tells apart the formats that are only rows of cells. A file that fits two of them is refused. */
export async function formatByShape(input: Input): Promise<InputFormat> {
  const { file, options: { source, target, weight, time, header, separator } } = input;
  if ((source ?? target ?? weight ?? time) !== undefined || /^%\s*(?:bip|a?sym)\b/.test(file.head)) return "edges";
  if ((header ?? separator) === undefined && isMetis(file)) return "metis";
  const sample = await input.sample();
  if (sample.rows.every(({ cells, mark }) => mark || (cells.length === 2 && /^\w+ \w+$/.test(cells.join(" "))))) {
    return "edges";
  }
  const table = await input.table(), { isAdjacencyList, isMarkedAsLists } = await import("./lists/adjacency_shape.ts");
  if (isMarkedAsLists(table) && isMarkedAsLists(await table.widened())) return "adjacency-list";
  if (findEnds(table.names ?? []).some(({ sure }) => sure)) return "edges";
  const [{ isMatrix }, { isSif }] = await Promise.all([import("./lists/matrix_shape.ts"), import("./lists/sif.ts")]);
  if (isMatrix(sample, header)) return "matrix";
  return isSif(table) ? "sif" : isAdjacencyList(table) ? "adjacency-list" : "edges";
}
