import { flagName } from "../../core/options/flags.ts";
import * as coterie from "../../mod.ts";

/** What a job works on, and where its output goes. */
export interface Files {
  graph: string;
  /** How the graph is read, and the periods of a log. */
  reading: coterie.ReadOptions & Pick<coterie.DetectOptions, "every">;
  /** The rows of the graph's file, or its edges if those are more. */
  edges: number;
  /** The graph's saved result, a table about its nodes, and the id of one. */
  result: string;
  table: string;
  node: string;
  output: string;
}

/** Tells a stopwatch that the next phase begins. */
export type Phase = (name: string) => void;

/** A task as the command and the endpoint are asked for it. Options have the library's names. */
export interface Request {
  task: string;
  /** The files that the command takes as arguments, and those that it takes as options. */
  files: Record<string, string>;
  optionFiles?: Record<string, string>;
  options: object;
}

/** One thing to do, in each interface that offers it. */
export interface Job {
  name: string;
  /** Absent if only the library offers it. */
  request?(files: Files): Request;
  /** Returns the output's text. */
  library(files: Files, threads: number, phase: Phase): Promise<Iterable<string>>;
}

/** The number of blocks for the methods that find so many. */
const BLOCKS = 10;
const TASKS_WITH_THREADS = ["detect", "motifs", "predict"];

/** Options as the command and the endpoint spell them. */
export function spelt(options: object): string[] {
  return Object.entries(options).map(([name, value]) => flagName(name) + (value === true ? "" : `=${value}`));
}

export function commandArguments({ task, files, optionFiles, options }: Request, threads: number): string[] {
  const flags = spelt({ ...optionFiles, ...options, ...TASKS_WITH_THREADS.includes(task) && { threads } });
  return [task, ...Object.values(files), ...flags.map((flag) => `--${flag}`)];
}

const streamOf = async (path: string) => (await Deno.open(path)).readable;
const savedOf = async ({ result }: Files) => await coterie.readResult(await streamOf(result));

async function graphOf({ graph, reading: { every: _, ...options } }: Files): Promise<coterie.Graph> {
  return await coterie.readGraph(await streamOf(graph), options);
}

interface Detecting extends Pick<coterie.DetectOptions, "method" | "k" | "resample"> {
  /** An option whose value depends on the input. */
  using?: "attributes" | "describe" | "like" | "around";
  format?: "csv" | "json" | "html";
}

function detecting(name: string, { using, format = "csv", ...options }: Detecting = {}): Job {
  async function valueOf(files: Files, graph: coterie.Graph): Promise<unknown> {
    if (using === "around") return [files.node];
    if (using === "like") return (await coterie.readResult(await streamOf(files.result), { network: false })).result;
    return await coterie.readAttributes(await streamOf(files.table), { graph });
  }
  return {
    name,
    request: ({ graph, reading, result, table, node, output }) => ({
      task: "detect",
      files: { graph },
      optionFiles: using && using !== "around" ? { [using]: using === "like" ? result : table } : {},
      options: { ...reading, ...options, ...using === "around" && { around: node }, format, output },
    }),
    async library(files, threads, phase) {
      const graph = await graphOf(files), { every } = files.reading;
      const used = using && { [using]: await valueOf(files, graph) };
      phase("start");
      const onProgress = ({ stage }: coterie.Progress) => phase(stage.replace(/^epoch \d+, | \d.*/g, ""));
      const result = await coterie.detect(graph, { ...options, ...used, every, threads, onProgress });
      phase("write");
      if (format === "html") return [await coterie.writeReport(result, graph)];
      return coterie.writeResult(result, format, { graph });
    },
  };
}

function describing(name: "info" | "motifs" | "predict"): Job {
  return {
    name,
    request: ({ graph, reading: { every: _, ...options } }) => ({ task: name, files: { graph }, options }),
    async library(files, threads, phase) {
      const graph = await graphOf(files);
      phase(name);
      return [JSON.stringify(name === "info" ? coterie.info(graph) : await coterie[name](graph, { threads }))];
    },
  };
}

export const METHOD_JOBS: Job[] = [
  detecting("agm"),
  detecting("community-gan", { method: "community-gan" }),
  detecting("block-model", { method: "block-model", k: BLOCKS }),
  detecting("gcdnmf", { method: "gcdnmf", k: BLOCKS }),
];

export const JOBS: Job[] = [
  ...METHOD_JOBS,
  detecting("leiden", { method: "leiden" }),
  detecting("k-10000", { k: 10_000 }),
  detecting("resample-3", { resample: 3 }),
  detecting("resample-20", { resample: 20 }),
  detecting("attributes", { using: "attributes", k: BLOCKS }),
  detecting("describe", { using: "describe", format: "json" }),
  detecting("like", { using: "like" }),
  detecting("around", { using: "around" }),
  detecting("report", { format: "html" }),
  describing("info"),
  describing("motifs"),
  describing("predict"),
  {
    name: "evaluate",
    request: ({ result }) => ({ task: "evaluate", files: { found: result, truth: result }, options: {} }),
    async library({ result }, _, phase) {
      const read = async () => await coterie.readCover(await streamOf(result), { network: false });
      const [found, truth] = [await read(), await read()];
      phase("evaluate");
      return [JSON.stringify(coterie.evaluate(found, truth))];
    },
  },
  {
    name: "export",
    request: ({ result, output }) => ({ task: "export", files: { result }, options: { format: "gexf", output } }),
    async library(files) {
      const { result, graph } = await savedOf(files);
      return coterie.writeResult(result, "gexf", { graph });
    },
  },
  {
    name: "generate",
    request: ({ edges, output }) => ({ task: "generate", files: {}, options: { edges, output } }),
    library({ edges }, _, phase) {
      phase("generate");
      return Promise.resolve(Iterator.from(coterie.generate({ edges }).edges).map(([a, b]) => `${a}\t${b}\n`));
    },
  },
  {
    name: "assign",
    async library(files, threads, phase) {
      // Filling graphology's graph is not Coterie's work.
      phase("");
      const { ids, offsets, neighbours } = await graphOf(files);
      const graph = new (await import("npm:graphology@0.26.0")).UndirectedGraph();
      for (const id of ids) graph.addNode(id);
      ids.forEach((id, node) => {
        for (const other of neighbours.subarray(offsets[node], offsets[node + 1])) {
          if (other < node) graph.addEdge(id, ids[other]);
        }
      });
      phase("assign");
      await coterie.assign(graph, { threads });
      return [];
    },
  },
];
