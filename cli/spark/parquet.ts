// The columns of Parquet, from the records that Spark gives as JSON.
import { chooseEnds, type EdgeColumns, tableOfEdges } from "../../core/readers/edge_table/columns.ts";
import type { ReadOptions } from "../../core/readers/options.ts";
import { InputError } from "../../core/text/errors.ts";
import { quoted } from "../../core/text/wording.ts";
import { differentColumns, type Layout, lookAtHead } from "./batches.ts";
import type { Look } from "./cluster.ts";
import type { SparkTable } from "./sql.ts";

/** Spark reads a timestamp in nanoseconds as a number, which has this form unless it lies within months of 1970. */
const NANOSECONDS = /^ -?\d{17,19}$/;
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** Whether the files lie equally deep in folders such as `day=1`, and those in one folder. */
export function isPartitioned({ files }: Look): boolean {
  const shapes = new Set(files.map(({ file }) => file.replace(/[^/]*$/, "").replace(/=[^/]*/g, "=")));
  return shapes.size === 1 && [...shapes][0].endsWith("=/");
}

/** Parquet's first rows, with all their columns. Those that only Spark would take for weights are left empty. */
export async function ofRecords(file: string, { head, names, allNames }: Look, options: ReadOptions): Promise<Layout> {
  const stray = allNames.find((name) => !names.includes(name));
  if (stray !== undefined) throw differentColumns(`only some of the files have the column ${quoted(stray)}`);
  if (names.length < 2) {
    throw new InputError("unsuitable", `it has only the column ${quoted(names[0])}. An edge needs two.`);
  }
  const rows = head.map((text) => cellsOfRecord(text, names));
  const layout = { file, names, options, head: rows.map((row) => JSON.stringify(row)) };
  const { source, target } = await lookAtHead(layout, async (input) => chooseEnds(await tableOfEdges(input), options));
  const isLeft = names.map((name, at) => {
    const isTime = rows.every((row) => row[at] === null || NANOSECONDS.test(row[at]));
    return at !== source && at !== target && options.weight === undefined && (isTime || PANDAS_INDEX.test(name));
  });
  return { ...layout, head: rows.map((row) => JSON.stringify(row.map((cell, at) => isLeft[at] ? null : cell))) };
}

/** A record as `cellsOf` takes it. A whole number keeps all its digits. */
function cellsOfRecord(text: string, names: string[]): (string | null)[] {
  const record = JSON.parse(text, (_, value, context?: { source: string }) => {
    return typeof value === "number" && /^-?\d+$/.test(context!.source) ? context!.source : value;
  });
  return names.map((name) => typeof record[name] === "object" ? null : ` ${record[name]}`);
}

/** Of Parquet, Spark reads only the ends and the weights. A column of numbers leaves no doubt of its decimal mark. */
export function narrowed(table: SparkTable, layout: Layout, columns: EdgeColumns, look: Look): [SparkTable, Layout] {
  const { source, target, weight } = columns, { names } = look;
  const used = weight === undefined ? [source, target] : [source, target, weight];
  const ofUsed = <T>(cells: T[]) => used.map((at) => cells[at]);
  const options: ReadOptions = { ...layout.options, source: "1", target: "2" };
  if (weight !== undefined) options.weight = "3";
  if (weight !== undefined && typeof JSON.parse(look.head[0])[names[weight]] === "number") options.decimal = "point";
  const head = layout.head.map((row) => JSON.stringify(ofUsed(JSON.parse(row))));
  return [{ ...table, columns: { used, count: names.length } }, { ...layout, head, names: ofUsed(names), options }];
}
