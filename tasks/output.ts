import { OptionError } from "../core/text/errors.ts";
import type { Options } from "../core/options/flags.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Declarations } from "../core/options/options.ts";
import type { Result } from "../core/result/result.ts";
import { fitsInJson } from "../core/writers/json_length.ts";
import { type Format, writeResult, WRITERS } from "../core/writers/write_result.ts";
import { checkReportSize, REPORT_OPTIONS } from "../report/options.ts";
import { writeReport } from "../report/write_report.ts";

const HTML: Format = { endings: [".html", ".htm"], mediaType: "text/html", graph: "needed" };

/** The writers' formats, and the report. */
export const OUTPUT_FORMATS: Record<keyof typeof WRITERS | "html", Format> = { ...WRITERS, html: HTML };

export type FormatName = keyof typeof OUTPUT_FORMATS;

export const FORMAT_FLAGS: Declarations = {
  format: { type: "choice", choices: Object.keys(OUTPUT_FORMATS), help: "the output's format" },
  network: { type: "flag", default: true, help: "leave the graph and its attributes out of json" },
  ...REPORT_OPTIONS,
};

/** A format, and what the user's options ask of it. */
export class Formatting {
  /** Whether what is written holds the graph too. */
  readonly holdsGraph: boolean;
  /** And the attributes in the graph's file. */
  readonly holdsProperties: boolean;
  readonly #title?: string;

  constructor(readonly name: FormatName, { network, title }: Options) {
    const { graph } = OUTPUT_FORMATS[name];
    if (title !== undefined && name !== "html") {
      throw new OptionError("todo", "--title is a report's heading. Leave it out, or use --format html.");
    }
    this.holdsGraph = graph === "needed" || (graph === "optional" && network !== false);
    this.holdsProperties = this.holdsGraph && name !== "html";
    this.#title = title as string | undefined;
  }

  /** Refuses, before the fit, a graph that the format cannot hold. */
  check(graph: Graph): void {
    if (this.name === "html") checkReportSize(graph.counts);
  }

  /** The text in pieces, and the notes on it. */
  async write(
    result: Result,
    graph?: Graph,
    signal?: AbortSignal,
  ): Promise<{ pieces: Iterable<string>; notes: string[] }> {
    const { name } = this;
    if (name === "html") {
      return { pieces: [await writeReport(result, graph!, { title: this.#title, signal })], notes: [] };
    }
    const held = this.holdsGraph ? graph : undefined;
    return {
      pieces: writeResult(result, name, { graph: held }),
      notes: name === "json" ? notesOnJson(result, held) : [],
    };
  }
}

function notesOnJson(result: Result, graph?: Graph): string[] {
  if (!fitsInJson(result)) {
    return ["This json may be too large for Coterie to open again. Keep one --level, or use --format csv."];
  }
  if (!graph || fitsInJson(result, graph)) return [];
  return ["The graph is too large to be saved with its result. To export both, give it again with --graph."];
}
