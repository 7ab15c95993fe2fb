// What no batch can tell alone: the decimal mark, whether a first line holds counts, and whether a file lacks a column.
import { doubtfulFirstRow, isCountRow } from "../../core/readers/edge_table/first_row.ts";
import type { EdgeRows } from "../../core/readers/edge_table/read_edge_table.ts";
import { WeightColumn } from "../../core/readers/weights.ts";
import { Row } from "../../core/table/row.ts";
import { type SampleRow, WHOLE } from "../../core/table/sample.ts";
import type { Table } from "../../core/table/table.ts";
import { InputError } from "../../core/text/errors.ts";
import { phrase } from "../../core/text/message.ts";
import { type DecimalMark, provenDecimalMark } from "../../core/text/numbers.ts";
import { quoted } from "../../core/text/wording.ts";
import {
  type Batch,
  cellsOf,
  cite,
  differentColumns,
  fileName,
  inOrder,
  type Layout,
  type Place,
  readBatch,
  tableAtStart,
} from "./batches.ts";

/** What one batch has to say to those questions. */
export interface Evidence extends Place {
  /** Its edges and the largest number among their ends, without `firstRow`. */
  edges: number;
  largestId: number;
  /** The first row of its file, if that is of whole numbers. */
  firstRow?: Pick<SampleRow, "line" | "cells">;
  clues: (Place & { cell: string })[];
  /** Of Parquet: whether each column has any value. */
  filled?: boolean[];
}

export async function evidenceOf(batch: Batch, layout: Layout): Promise<Evidence> {
  const { rows, ...place } = batch, table = await tableAtStart(batch, layout), firstRow = table && numbersAtTop(table);
  const { edges, placeOf } = await readBatch(batch, layout, () => {}, firstRow ? firstRow.line + 1 : table?.firstLine);
  return {
    ...place,
    edges: edges.input.builder.rows,
    largestId: largestOf(edges.input.builder.ends),
    firstRow,
    clues: edges.weights?.clues.map(({ cell, line }) => ({ ...placeOf(line), cell })) ?? [],
    filled: layout.names?.map((_, column) => rows.some((row) => cellsOf(row)[column] !== "")),
  };
}

/** Whether the first rows of a file with so many lines leave any of the questions open. */
export function leavesDoubt({ table, weights, input }: EdgeRows, { options }: Layout, lines: number): boolean {
  const numbers = numbersAtTop(table)?.cells.map(Number) ?? [], { ends } = input.builder;
  // Mostly the first row is an edge, and far too small for the ids below it.
  const mayCount = numbers.length === 1 ||
    (numbers.at(-1)! < lines && Math.max(...numbers.slice(0, -1)) >= largestOf(ends.subarray(2)));
  return mayCount || (weights !== undefined && options.decimal === undefined);
}

/** The layout with the questions settled, as `detect` settles them for the files joined in the order of their names. */
export function settleLayout(head: EdgeRows, layout: Layout, evidence: Evidence[]): Layout {
  const all = evidence.toSorted(inOrder), files = Map.groupBy(all, ({ file }) => file);
  for (const [file, own] of files) {
    const isFilled = (batches: Evidence[], column: number) => batches.some(({ filled }) => filled![column]);
    const lacking = layout.names?.find((_, column) => !isFilled(own, column) && isFilled(all, column));
    if (lacking === undefined) continue;
    throw differentColumns(`${fileName(file)} has nothing in the column ${quoted(lacking)}, which other files have`);
  }
  const countsLines = Array.from(files, ([file, own]) => {
    const { firstRow } = own[0], isFirstOfSeveral = file === layout.file && files.size > 1;
    if (!firstRow) return [];
    const row = new Row().fill(firstRow.cells, firstRow.line), placeOf = (line: number) => ({ file, start: 0, line });
    const counts = (batches: Evidence[]) => {
      const edges = batches.reduce((sum, { edges, firstRow: other }) => sum + edges + Number(!!other), -1);
      return isCountRow(head.table, row, edges, () => largestOf(batches.map(({ largestId }) => largestId)));
    };
    // A file that was cut into parts has the counts of all in the first.
    const isCounts = placed(layout, placeOf, () => counts(own) || (isFirstOfSeveral && counts(all)));
    return isCounts ? [{ file, line: row.line }] : [];
  }).flat();
  const decimal = layout.options.decimal ?? decimalMarkOf(head, layout, all.flatMap(({ clues }) => clues));
  return { ...layout, options: { ...layout.options, decimal }, countsLines };
}

function decimalMarkOf({ table }: EdgeRows, layout: Layout, clues: Evidence["clues"]): DecimalMark {
  const weights = new WeightColumn(table.file, 0, undefined, table.separator);
  placed(layout, (at) => clues[at - 1], () => {
    // After the first proof, a weight with the other mark is only a malformed row.
    const last = clues.findIndex(({ cell }) => provenDecimalMark([cell]));
    clues.slice(0, last + 1 || undefined).forEach(({ cell }, at) => weights.readWritten(cell, at + 1));
    weights.finish();
  });
  return weights.mark;
}

/** Runs `work`, and puts in its errors the place that their line stands for. */
function placed<T>(layout: Layout, placeOf: (line: number) => Place, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.code, phrase`${cite(placeOf(error.line!), layout)}: ${error.phrase}`);
  }
}

function numbersAtTop(table: Table): Evidence["firstRow"] {
  const row = doubtfulFirstRow(table);
  return row?.cells.every((cell) => WHOLE.test(cell)) ? { line: row.line, cells: row.cells } : undefined;
}

function largestOf(codes: Int32Array | number[]): number {
  let largest = -1;
  for (const code of codes) largest = Math.max(largest, code);
  return largest;
}
