import type { GraphBuilder } from "../graph/graph_builder.ts";
import type { Dialect } from "../table/rows.ts";
import { guessSeparator, type SeparatorName, SEPARATORS } from "../table/separator.ts";
import type { TextFile } from "../text/text_file.ts";
import type { ReadOptions } from "./options.ts";
import { findPreamble, type Preamble } from "../table/preamble.ts";
import { type SampleRow, sampleRows } from "../table/sample.ts";

/** The start of a file, taken as rows of cells. */
export interface Sample {
  separator: SeparatorName;
  dialect: Dialect;
  rows: SampleRow[];
  /** As it is if the rows are edges. */
  preamble: Preamble;
}

/** What a reader works with. */
export class Input {
  #sample?: Sample;

  constructor(readonly file: TextFile, readonly builder: GraphBuilder, readonly options: ReadOptions) {}

  async sample(): Promise<Sample> {
    if (this.#sample) return this.#sample;
    const separator = this.options.separator ?? guessSeparator(this.file.head);
    const dialect = { separator: SEPARATORS[separator], quotes: true }, rows = await sampleRows(this.file, dialect);
    return this.#sample = { separator, dialect, rows, preamble: findPreamble(rows, this.options) };
  }
}

/** What a reader decided, and what may be a slip in the file. */
export interface Report {
  /** Those that are not texts are left out. */
  decisions: unknown[];
  warnings: string[];
  /** Whether the format lists an undirected edge twice, which then is no repeat. */
  isMirrored?: boolean;
}

/** Adds a file's nodes and edges to the builder. */
export type Reader = (input: Input) => Promise<Report>;
