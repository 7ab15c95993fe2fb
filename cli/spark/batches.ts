// A table reaches the workers in batches of rows. Each is read behind the same first rows, and so in the same way.
import { GraphBuilder, type Kinds } from "../../core/graph/graph_builder.ts";
import { type EdgeRows, edgeRowsOf } from "../../core/readers/edge_table/read_edge_table.ts";
import type { ReadOptions } from "../../core/readers/options.ts";
import { Input } from "../../core/readers/reader.ts";
import { MOST_ROWS_SAMPLED, unmarked } from "../../core/table/sample.ts";
import { commonest } from "../../core/table/separator.ts";
import type { Table } from "../../core/table/table.ts";
import { numberText } from "../../core/text/cell_text.ts";
import { aboutFile, InputError } from "../../core/text/errors.ts";
import type { Grid } from "../../core/text/grid.ts";
import { option, type Phrase, phrase } from "../../core/text/message.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { counted, grouped, printable, quoted } from "../../core/text/wording.ts";

/** A batch has at most so many rows and about so many characters. */
const BATCH = { rows: 100_000, characters: 2 ** 24 };
/** Starts a cell of Parquet that is a float as Java writes it. A blank starts any other. */
export const FLOAT_MARK = "#";
const NOT_UTF8 = "the row is not valid UTF-8, which is all that Spark reads. Convert the file, as with iconv.";

/** How all batches of a table are read. */
export interface Layout {
  /** The first rows of this file. They are lines of text or, under Parquet's `names`, JSON lists of cells. */
  file: string;
  head: string[];
  names?: string[];
  options: ReadOptions;
  kinds?: Kinds;
  /** The files with a line that counts the nodes and edges. */
  countsLines?: { file: string; line: number }[];
}

/** A line of a file, or a row of Parquet. It is counted from the byte `start`, at which Spark has split the file. */
export interface Place {
  file: string;
  start: number;
  line: number;
}

/** Rows that follow each other, from this place on. */
export interface Batch extends Place {
  rows: string[];
}

/** Is told what is wrong with a row. If it returns, the row is skipped. */
export type Complaint = (place: Place, cause: string | Phrase) => void;

/** A batch whose rows are in the builder of `edges`. */
export interface ReadBatch {
  edges: EdgeRows;
  /** Where a line is that `edges` names. */
  placeOf(line: number): Place;
}

/**
 * Each line is the start of a split, a blank, its file, a tab and a row. A file's first batch holds all rows that
 * decide how it is read, however small `size` is.
 */
export function* batchesOf(lines: Iterable<string>, { head }: Layout, size = Infinity): Generator<Batch> {
  const least = Math.max(head.length, MOST_ROWS_SAMPLED), most = Math.min(size, BATCH.rows);
  let batch: Batch | undefined, split = "", characters = 0;
  for (const line of lines) {
    const isNewSplit = !batch || !line.startsWith(split), count = batch?.rows.length ?? 0;
    if (isNewSplit || (count >= least && (count >= most || characters >= BATCH.characters))) {
      if (batch) yield batch;
      split = line.slice(0, line.indexOf("\t") + 1);
      const [, start, file] = /^(\d+) (.*)\t$/s.exec(split)!;
      batch = { file, start: Number(start), line: isNewSplit ? 1 : batch!.line + count, rows: [] };
      characters = 0;
    }
    batch!.rows.push(line.slice(split.length));
    characters += line.length;
  }
  if (batch) yield batch;
}

/** A file's name as messages give it. Spark has it as part of a URL. */
export function fileName(file: string): string {
  return printable(decodeURIComponent(file), 200);
}

/** A place as messages give it. Parquet's names are its row 1. */
export function cite({ file, start, line }: Place, { names }: Layout): string {
  const row = names ? `row ${line + Number(start === 0)}` : `line ${line}`;
  return `${fileName(file)} ${row}${start > 0 ? ` after byte ${grouped(start)}` : ""}`;
}

export function inOrder(a: Place, b: Place): number {
  return (a.file < b.file ? -1 : Number(a.file > b.file)) || a.start - b.start || a.line - b.line;
}

/** Reads the rows of a batch. `firstLine` is that of its first row of data, if it starts a file. */
export async function readBatch(batch: Batch, layout: Layout, complain: Complaint, firstLine = 1): Promise<ReadBatch> {
  const { file, start, line, rows } = batch, { head, names } = layout;
  const holdsHead = !names && file === layout.file && startsFile(batch), above = holdsHead ? [] : head;
  const offset = above.length + Number(!!names),
    placeOf = (at: number) => ({ file, start, line: line + at - offset - 1 });
  const edges = await readRows([...above, ...rows], layout, offset + firstLine, (at, cause) => {
    if (at > offset) complain(placeOf(at), cause);
  });
  return { edges, placeOf };
}

/** Reads the first rows alone, for what they show of the table. */
export function readHead(layout: Layout): Promise<EdgeRows> {
  return readRows(layout.head, layout, 1, () => {});
}

/** Opens the first rows for `look`. Those at fault are passed over here, since they are met again in their batch. */
export function lookAtHead<T>(layout: Layout, look: (input: Input) => Promise<T>): Promise<T> {
  return withoutBrokenLines([...layout.head], layout, () => {}, look);
}

function startsFile({ start, line }: Place): boolean {
  return start === 0 && line === 1;
}

/** The table that a batch of text starts, if any. A file whose columns are not those of the first rows is refused. */
export async function tableAtStart(batch: Batch, layout: Layout): Promise<Table | undefined> {
  if (layout.names || !startsFile(batch)) return;
  const known = await tableOf(layout.head, layout.options);
  if (batch.file === layout.file) return known;
  const own = await aboutFile(fileName(batch.file), () => tableOf(batch.rows, layout.options));
  if (!own || !known) return own;
  const spanOf = ({ body }: Table) => commonest(unmarked(body).map(({ span }) => span));
  const headerOf = ({ names }: Table) => names ? `the header ${quoted(names.join())}` : "no header";
  const widthOf = (table: Table) => counted(spanOf(table), `${table.separator}-separated column`);
  const isHeadedAlike = !own.names || own.names.join().toLowerCase() === known.names?.join().toLowerCase();
  // A lone row may be one of counts.
  if (isHeadedAlike && (unmarked(own.body).length < 2 || spanOf(own) === spanOf(known))) return own;
  const [its, theirs] = [own, known].map(isHeadedAlike ? widthOf : headerOf);
  const other = known.names || isHeadedAlike ? "" : phrase` If that row is an edge, use ${option("header", false)}.`;
  throw differentColumns(`${fileName(batch.file)} has ${its}, and ${fileName(layout.file)} has ${theirs}`, other);
}

export function differentColumns(problem: string, otherRemedy: string | Phrase = ""): InputError {
  const remedy = "Give all files the same columns, or name only some of them with a pattern.";
  return new InputError("wrong-file", phrase`${problem}. ${remedy}${otherRemedy}`);
}

/** The cells of a row of Parquet, as `detect` would have them. */
export function cellsOf(row: string): string[] {
  const cells: (string | null)[] = JSON.parse(row || "[]");
  return cells.map((cell) => cell?.[0] === FLOAT_MARK ? numberText(Number(cell.slice(1))) : cell?.slice(1) ?? "");
}

/** Nothing for lines that are all blank. */
async function tableOf(lines: string[], options: ReadOptions): Promise<Table | undefined> {
  if (lines.every((line) => line.trim() === "")) return;
  return await lookAtHead({ file: "", head: lines, options }, (input) => input.table());
}

function readRows(
  given: string[],
  layout: Layout,
  firstLine: number,
  complain: (line: number, cause: string | Phrase) => void,
): Promise<EdgeRows> {
  const first = layout.names ? 2 : 1;
  const rows = given.map((row, at) =>
    row.includes("\ufffd") || row.includes("\0") ? (complain(first + at, NOT_UTF8), "") : row
  );
  return withoutBrokenLines(rows, layout, complain, async (input) => {
    const faults: InputError[] = [],
      edges = await edgeRowsOf(input, { firstLine, skip: (fault) => faults.push(fault) });
    await edges.scan();
    for (const fault of faults) complain(fault.line!, fault.phrase);
    input.builder.kinds = { ...layout.kinds, isSecond: edges.isSecond };
    return edges;
  });
}

/** A stray quote ends the reading, which then starts again without its line. */
async function withoutBrokenLines<T>(
  rows: string[],
  { head, names, options }: Layout,
  complain: (line: number, cause: Phrase) => void,
  read: (input: Input) => Promise<T>,
): Promise<T> {
  const readFile = (file: TextFile) => {
    const input = new Input(file, new GraphBuilder(), options);
    input.lastSampledLine = head.length + Number(!!names);
    return read(input);
  };
  if (names) return await readFile(TextFile.ofGrid(gridOf(names, rows)));
  for (;;) {
    try {
      return await TextFile.use(`${rows.join("\n")}\n`, {}, readFile);
    } catch (error) {
      if (!(error instanceof InputError) || error.code !== "bad-syntax" || !rows[error.line! - 1]?.includes('"')) {
        throw error;
      }
      complain(error.line!, error.phrase);
      rows[error.line! - 1] = "";
    }
  }
}

function gridOf(names: string[], rows: string[]): Grid {
  return {
    title: "Parquet",
    isNamed: true,
    scan(visit, done) {
      visit(names, 1);
      for (let at = 0; at < rows.length && !done?.(); at++) visit(cellsOf(rows[at]), at + 2);
      return Promise.resolve();
    },
  };
}
