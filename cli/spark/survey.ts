import { chooseEnds, type EdgeColumns, tableOfEdges } from "../../core/readers/edge_table/columns.ts";
import { kindsOf } from "../../core/readers/edge_table/kinds.ts";
import type { EdgeRows } from "../../core/readers/edge_table/read_edge_table.ts";
import { declaredFormat, formatByShape, FORMATS } from "../../core/readers/formats.ts";
import type { ReadOptions } from "../../core/readers/options.ts";
import { columnOf } from "../../core/table/sample.ts";
import { aboutFile, InputError } from "../../core/text/errors.ts";
import { type Message, spell } from "../../core/text/message.ts";
import { provenDecimalMark } from "../../core/text/numbers.ts";
import { grouped, quoted } from "../../core/text/wording.ts";
import { differentColumns, fileName, type Layout, readHead, withoutBrokenLines } from "./batches.ts";
import type { Cluster, Look } from "./cluster.ts";
import type { SparkTable } from "./sql.ts";
import { evidenceOf, leavesDoubt, settleLayout } from "./whole_table.ts";

/** What the first rows cannot tell of the whole table: how many lines are skipped. */
const UNTOLD = ["comments-skipped", "totals-skipped"];
/** Spark reads a timestamp in nanoseconds as a number, which has this form from 1971 on and before 1969. */
const NANOSECONDS = /^ -?\d{17,19}$/;
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** All that is decided before the fit. */
export interface TableSurvey {
  table: SparkTable;
  layout: Layout;
  rows: number;
  decisions: string[];
  warnings: Message[];
}

/** The edges as the user has named them, and as Spark finds them. */
interface SparkSource {
  name: string;
  path: string;
  format?: "csv" | "parquet";
}

/**
 * Counts a table's rows, and decides how to read them. The first rows choose the columns. Where they leave a doubt, or
 * there are several files, the workers first go through all.
 */
export async function surveyTable(
  cluster: Pick<Cluster, "look" | "scan">,
  source: SparkSource,
  given: ReadOptions,
): Promise<TableSurvey> {
  let { table, look } = await lookAt(cluster, source);
  const { files } = look;
  const file = look.first.slice(table.root!.length), rows = files.reduce((sum, { size }) => sum + size, 0);
  const options: ReadOptions = source.format ? { ...given, inputFormat: "edges" } : given;
  const { whole, head } = await aboutFile(fileName(file), async () => {
    const whole = await (table.format === "text" ? ofLines : ofRecords)(file, look, options);
    return { whole, head: await readHead(whole) };
  });
  let layout = pinned(whole, head);
  if (layout.names) [table, layout] = narrowed(table, layout, head.columns, look);
  if (files.length > 1 || leavesDoubt(head, layout, rows)) {
    const isAllHere = !layout.names && files.length === 1 && look.head.length === rows;
    const evidence = isAllHere
      ? [await evidenceOf({ file, start: 0, line: 1, rows: look.head }, layout)]
      : await cluster.scan(table, layout);
    layout = settleLayout(head, layout, evidence);
  }
  const described = await readHead({ ...whole, options: { ...whole.options, decimal: layout.options.decimal } });
  described.describe(layout.countsLines?.find((counts) => counts.file === file)?.line);
  const { decisions, warnings } = described.input.file.messages;
  const told = decisions.filter(({ code }) => !UNTOLD.includes(code)).map(({ phrase }) => spell(phrase));
  return {
    table,
    layout,
    rows,
    decisions: [...files.length > 1 ? [`${grouped(files.length)} files`] : [], ...told],
    warnings,
  };
}

/** Looks again where the first look shows Parquet, or subfolders that are columns of it. */
async function lookAt(
  cluster: Pick<Cluster, "look">,
  { name, path, format }: SparkSource,
): Promise<{ table: SparkTable; look: Look }> {
  const isNamedParquet = format ? format === "parquet" : /\.(?:parquet|parq|pq)\/?$/i.test(path);
  let look = await cluster.look({ path, format: isNamedParquet ? "parquet" : "text" });
  if (look.files.length === 0) {
    const text = "it has no rows. Spark passes over files whose names start with _ or a dot.";
    throw new InputError("empty", text, { file: name });
  }
  const isParquet = isNamedParquet ||
    (look.head[0].startsWith("PAR1") && /\p{Cc}/u.test(look.head.join("").replaceAll("\t", "")));
  const table: SparkTable = {
    path,
    format: isParquet ? "parquet" : "text",
    isPartitioned: isParquet && isPartitioned(look),
  };
  if (isParquet !== isNamedParquet || table.isPartitioned) look = await cluster.look(table);
  if (look.files.length === 0) {
    throw new InputError("empty", "it has no rows. Check that it was exported whole.", { file: name });
  }
  return { table: { ...table, root: rootOf(look) }, look };
}

/** The folder that holds all files. */
function rootOf({ files, first }: Look): string {
  const shorten = (root: string, { file }: { file: string }): string =>
    file.startsWith(root) ? root : shorten(root.replace(/[^/]*\/?$/, ""), { file });
  return files.reduce(shorten, first.replace(/[^/]*$/, ""));
}

/** Whether the files lie equally deep in folders such as `day=1`, and those in one folder. */
function isPartitioned({ files }: Look): boolean {
  const shapes = new Set(files.map(({ file }) => file.replace(/[^/]*$/, "").replace(/=[^/]*/g, "=")));
  return shapes.size === 1 && [...shapes][0].endsWith("=/");
}

async function ofLines(file: string, { head }: Look, options: ReadOptions): Promise<Layout> {
  if (head.some((line) => line.includes("\0"))) {
    const text = "this is not text in UTF-8, which is all that Spark reads. Convert it, as with iconv.";
    throw new InputError("bad-encoding", text);
  }
  const layout = { file, head, options };
  const separator = await withoutBrokenLines([...head], layout, () => {}, async (input) => {
    const format = declaredFormat(input.file) ?? options.inputFormat ?? await formatByShape(input);
    if (format === "edges") return (await input.sample()).separator;
    const remedy = "Give CSV or Parquet with an edge a row, or say --input-format csv.";
    throw new InputError("wrong-file", `this was taken for the format ${FORMATS[format].title}. ${remedy}`);
  });
  return { ...layout, options: { ...options, separator } };
}

/** Parquet's first rows, with all their columns. Those that only Spark would take for weights are left empty. */
async function ofRecords(file: string, { head, names, allNames }: Look, options: ReadOptions): Promise<Layout> {
  const stray = allNames.find((name) => !names.includes(name));
  if (stray !== undefined) throw differentColumns(`only some of the files have the column ${quoted(stray)}`);
  if (names.length < 2) {
    throw new InputError("unsuitable", `it has only the column ${quoted(names[0])}. An edge needs two.`);
  }
  const rows = head.map((text) => cellsOfRecord(text, names));
  const layout = { file, names, options, head: rows.map((row) => JSON.stringify(row)) };
  const { source, target } = await withoutBrokenLines(
    layout.head,
    layout,
    () => {},
    async (input) => chooseEnds(await tableOfEdges(input), options),
  );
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

/** With the kinds of node and any decimal mark that the first rows show, and without the rows that had no say. */
function pinned(layout: Layout, { table, columns, weights }: EdgeRows): Layout {
  const { head, names, options } = layout;
  const decimal = options.decimal ?? (weights && provenDecimalMark(columnOf(table.body, weights.column)));
  // How the numbers of some rows are spread says nothing of the kinds.
  const kinds = { ...kindsOf(table, columns, new Int32Array(0), options.twoMode), isPrefixed: true };
  const sampled = head.slice(0, table.sample.rows.at(-1)!.line - Number(!!names));
  return { ...layout, head: sampled, options: { ...options, decimal }, kinds };
}

/** Of Parquet, Spark reads only the ends and the weights. A column of numbers leaves no doubt of its decimal mark. */
function narrowed(table: SparkTable, layout: Layout, columns: EdgeColumns, look: Look): [SparkTable, Layout] {
  const { source, target, weight } = columns, { names } = look;
  const used = weight === undefined ? [source, target] : [source, target, weight];
  const ofUsed = <T>(cells: T[]) => used.map((at) => cells[at]);
  const options: ReadOptions = { ...layout.options, source: "1", target: "2" };
  if (weight !== undefined) options.weight = "3";
  if (weight !== undefined && typeof JSON.parse(look.head[0])[names[weight]] === "number") options.decimal = "point";
  const head = layout.head.map((row) => JSON.stringify(ofUsed(JSON.parse(row))));
  return [{ ...table, columns: { used, count: names.length } }, { ...layout, head, names: ofUsed(names), options }];
}
