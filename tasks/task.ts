// A task is what a command, a route and the page have in common: its options, and the steps from files to an answer.
import type { Options } from "../core/options/flags.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Limits } from "../core/options/limits.ts";
import { pick } from "../core/options/options.ts";
import { DIRECTED_OPTION, READ_OPTIONS } from "../core/readers/options.ts";
import { readGraph } from "../core/readers/read_graph.ts";
import type { Source } from "../core/text/bytes.ts";

export const READING_HEADING = "Reading (each overrides what is told from the content)";

/** A file that a task is given, with what its reader takes beside the user's options. */
export interface InputFile {
  source: Source;
  name: string;
  signal?: AbortSignal;
  limits?: Limits;
}

/** Reads a graph as the user's options say. `properties` keeps the file's own attributes. */
export function readGraphFile({ source, ...hooks }: InputFile, options: Options, properties = false): Promise<Graph> {
  return readGraph(source, { ...pick(options, { ...READ_OPTIONS, directed: DIRECTED_OPTION }), ...hooks, properties });
}

/** Data as it is printed and served. */
export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
