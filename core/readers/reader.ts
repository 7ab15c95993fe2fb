import type { Reading } from "../graph/graph.ts";
import type { GraphBuilder } from "../graph/graph_builder.ts";
import { findEnds, roleOf } from "../table/column_names.ts";
import type { Row } from "../table/row.ts";
import { type Sample, takeSample } from "../table/sample.ts";
import type { SeparatorName } from "../table/separator.ts";
import { Table } from "../table/table.ts";
import { type Message, option, type Phrase, phrase, spell } from "../text/message.ts";
import { type DecimalMark, isNumber } from "../text/numbers.ts";
import type { TextFile, TextOptions } from "../text/text_file.ts";
import { counted } from "../text/wording.ts";
import type { TimeOptions } from "../time/options.ts";

export const SOURCE_AND_TARGET: Phrase = phrase`${option("source")} and ${option("target")}`;

export interface ReaderOptions extends TextOptions, TimeOptions {
  /** The column of each edge's first node: its name, or its number from 1. */
  source?: string;
  /** The column of each edge's second node. */
  target?: string;
  /** The column of weights, or the edges' attribute that holds them. */
  weight?: string;
  /** Whether the first row is a header and not an edge. */
  header?: boolean;
  inputFormat?: string;
  /** `false` reads every edge as weighing 1. */
  weights?: boolean;
  /** Keeps the direction of each edge, from source to target, for the methods that can use it. */
  directed?: boolean;
  /** `false` names the nodes by their ids, even where the file has labels for them. */
  labels?: boolean;
  /** `false` saves the time and memory of keeping the file's own attributes of nodes and edges. */
  properties?: boolean;
  /** Whether the two columns hold separate kinds of node. */
  twoMode?: boolean;
  separator?: SeparatorName;
  /** The decimal mark of numbers. */
  decimal?: DecimalMark;
}

/** A line, or words such as "edge 3". */
export type Place = number | string;

/** How often something occurs in a file, and where it does first. */
export class Tally {
  count = 0;
  first?: Place;

  constructor(readonly file: TextFile) {}

  add(place: Place, count = 1): void {
    this.count += count;
    this.first ??= place;
  }

  /** "on line 5", or "the first on line 5". */
  get where(): string {
    const place = typeof this.first === "number" ? this.file.onLine(this.first) : `at ${this.first}`;
    return this.count > 1 ? `the first ${place}` : place;
  }
}

/** What a format's reader works with. It adds nodes and edges to `builder`, and tells `file` what it decided. */
export class Input {
  /** Set by a format that lists an undirected edge at both its ends, which then is no repeat. */
  isMirrored = false;
  /** The entries whose weight is not positive. */
  readonly noLinks: Tally;
  /** The entries that lack one of their nodes. */
  readonly blankEnds: Tally;
  /** The last line that has a say in how the file is read. Files that start alike up to it are read alike. */
  lastSampledLine?: number;
  #sample?: Sample;
  #table?: Table;

  constructor(readonly file: TextFile, readonly builder: GraphBuilder, readonly options: ReaderOptions) {
    this.noLinks = new Tally(file);
    this.blankEnds = new Tally(file);
  }

  async sample(): Promise<Sample> {
    return this.#sample ??= await takeSample(this.file, this.options.separator, {}, { lastLine: this.lastSampledLine });
  }

  /** The file as a table with an edge a row. */
  async table(): Promise<Table> {
    const { header, source, target, weight, time } = this.options, wanted = [source, target, weight, time?.toString()];
    const namesColumns = (cells: string[]) =>
      findEnds(cells).some(({ sure }) => sure) ||
      (cells.length > 2 && !cells.some(isNumber) && cells.some((cell) => roleOf(cell) === "weight"));
    return this.#table ??= new Table(await this.sample(), { header, wanted, namesColumns });
  }

  /** What the builder is to get for a weight: 0, which is no link, for any that is not positive. */
  linkWeight(weight: number, place: Place): number {
    if (weight > 0) return weight;
    this.noLinks.add(place);
    return 0;
  }

  /** Notes the entries that made no link. */
  warnOfLeftOut(): void {
    const { file, noLinks, blankEnds } = this;
    if (noLinks.count > 0) {
      const problem = `${counted(noLinks.count, "weight is", "weights are")} not positive`;
      file.warn("no-link", `${problem}, ${noLinks.where}. Such an entry is no link, and was left out.`);
    }
    if (blankEnds.count > 0) {
      const problem = `${counted(blankEnds.count, "entry lacks", "entries lack")} a node`;
      file.warn("blank-end", `${problem}, ${blankEnds.where}. Such an entry adds no edge.`);
    }
  }

  /** The builder's code for the node in a cell. */
  nodeIn(row: Row, column: number): number {
    return this.builder.ids.code(row.text, row.start(column), row.end(column));
  }
}

export function useFormat(name: string): Phrase {
  return phrase`use ${option("inputFormat", name)}`;
}

/** What was decided about a file that has been read. */
export function readingOf(file: Pick<Reading, "gzipped" | "encoding" | "messages">, format: string): Reading {
  const { gzipped, encoding, messages } = file;
  const spelled = (list: Message[]) => list.map(({ phrase }) => spell(phrase));
  const decisions = spelled(messages.decisions), warnings = spelled(messages.warnings);
  return { format, gzipped, encoding, decisions, warnings, messages };
}
