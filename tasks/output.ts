import { OptionError } from "../core/text/errors.ts";
import { type Message, message, option, phrase } from "../core/text/message.ts";
import type { Section } from "../core/options/flags.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Result } from "../core/result/result.ts";
import { fitsInJson } from "../core/writers/json_length.ts";
import { type Format, writeResult, WRITERS } from "../core/writers/write_result.ts";
import { checkReportSize, REPORT_OPTIONS } from "../report/options.ts";
import { writeReport } from "../report/write_report.ts";
import { type Answer, OUTPUT_HEADING } from "./task.ts";

const HTML: Format = { endings: [".html", ".htm"], mediaType: "text/html", graph: "needed" };

/** The writers' formats, and the report. */
export const OUTPUT_FORMATS: Record<keyof typeof WRITERS | "html", Format> = { ...WRITERS, html: HTML };

export type FormatName = keyof typeof OUTPUT_FORMATS;

export interface FormatOptions {
  format?: FormatName;
  network?: boolean;
  title?: string;
}

export const OUTPUT: Section = {
  heading: OUTPUT_HEADING,
  options: {
    format: { type: "choice", choices: Object.keys(OUTPUT_FORMATS), default: "json", help: "the output's format" },
    network: { type: "flag", default: true, help: "leave the graph and its attributes out of json" },
    ...REPORT_OPTIONS,
  },
};

/** A format, and what the user's options ask of it. */
export class Formatting {
  readonly name: FormatName;
  /** Whether what is written holds the graph too. */
  readonly holdsGraph: boolean;
  /** And the attributes in the graph's file. */
  readonly holdsProperties: boolean;
  readonly #title?: string;

  constructor({ format: name = "json", network, title }: FormatOptions) {
    const { graph } = OUTPUT_FORMATS[name];
    if (title !== undefined && name !== "html") {
      throw new OptionError(
        "conflicting-options",
        phrase`${option("title")} is a report's heading. Leave it out, or use ${option("format", "html")}.`,
      );
    }
    this.name = name;
    this.holdsGraph = graph === "needed" || (graph === "optional" && network !== false);
    this.holdsProperties = this.holdsGraph && name !== "html";
    this.#title = title;
  }

  /** Refuses, before the fit, a graph that the format cannot hold. */
  check(graph: Graph): void {
    if (this.name === "html") checkReportSize(graph.counts);
  }

  async write(result: Result, graph?: Graph, signal?: AbortSignal): Promise<Answer> {
    const { name } = this, held = this.holdsGraph ? graph : undefined;
    const pieces = name === "html"
      ? [await writeReport(result, graph!, { title: this.#title, signal })]
      : writeResult(result, name, { graph: held });
    return {
      pieces,
      mediaType: OUTPUT_FORMATS[name].mediaType,
      notes: name === "json" ? notesOnJson(result, held) : [],
    };
  }
}

function notesOnJson(result: Result, graph?: Graph): Message[] {
  if (!fitsInJson(result)) {
    const remedy = phrase`Keep one ${option("level")}, or use ${option("format", "csv")}.`;
    return [message("too-large", phrase`This json may be too large for Coterie to open again. ${remedy}`)];
  }
  if (!graph || fitsInJson(result, graph)) return [];
  const remedy = phrase`To export both, give it again with ${option("graph")}.`;
  return [message("graph-left-out", phrase`The graph is too large to be saved with its result. ${remedy}`)];
}
