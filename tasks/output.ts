import type { Attributes } from "../core/graph/attributes.ts";
import type { Graph } from "../core/graph/graph.ts";
import { withColumns } from "../core/graph/with_columns.ts";
import type { Section } from "../core/options/flags.ts";
import type { Result } from "../core/result/result.ts";
import { OptionError } from "../core/text/errors.ts";
import { type Message, message, option, phrase } from "../core/text/message.ts";
import { saveAsJson } from "../core/writers/json.ts";
import { type Format, graphOf, piecesOf, WRITERS } from "../core/writers/write_result.ts";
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

const GRAPH_LEFT_OUT = message(
  "graph-left-out",
  phrase`The graph is too large to be saved with its result. To export both, give it again with ${option("graph")}.`,
);
const COLUMNS_LEFT_OUT = message("too-large", "A table is too large for its columns to be written with the nodes.");
const SHORTEN = phrase`Keep one ${option("level")}, or use ${option("format", "csv")}.`;
const TOO_LARGE = message("too-large", phrase`This json may be too large for Coterie to open again. ${SHORTEN}`);

interface Written extends Pick<Answer, "pieces"> {
  /** The graph that is among the pieces. */
  held?: Graph;
  notes?: Message[];
}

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

  /** The columns of a describing `table` become attributes of the graph's nodes, unless they leave no room for it. */
  async write(result: Result, graph?: Graph, signal?: AbortSignal, table?: Attributes): Promise<Answer> {
    const plain = this.holdsGraph ? graph : undefined, whole = plain && table ? withColumns(plain, table) : plain;
    const { pieces, held, notes = [] } = await this.#write(result, whole, plain, signal);
    if (plain && table && (!held || held === plain)) notes.unshift(COLUMNS_LEFT_OUT);
    return { mediaType: OUTPUT_FORMATS[this.name].mediaType, pieces, notes };
  }

  async #write(result: Result, whole?: Graph, plain?: Graph, signal?: AbortSignal): Promise<Written> {
    const { name } = this;
    if (name === "html") {
      return { held: whole, pieces: [await writeReport(result, whole!, { title: this.#title, signal })] };
    }
    if (name !== "json") return { held: whole, pieces: piecesOf(result, name, whole) };
    const { pieces, graph: held, isReadable } = saveAsJson(result, plain ? [whole!, graphOf(result, plain)] : []);
    return { held, pieces, notes: !isReadable ? [TOO_LARGE] : plain && !held ? [GRAPH_LEFT_OUT] : [] };
  }
}
