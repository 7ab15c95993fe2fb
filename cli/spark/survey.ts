import { kindsOf } from "../../core/readers/edge_table/kinds.ts";
import type { EdgeRows } from "../../core/readers/edge_table/read_edge_table.ts";
import { declaredFormat, formatByShape, FORMATS } from "../../core/readers/formats.ts";
import type { ReadOptions } from "../../core/readers/options.ts";
import { columnOf } from "../../core/table/sample.ts";
import { aboutFile, InputError } from "../../core/text/errors.ts";
import { type Message, spell } from "../../core/text/message.ts";
import { provenDecimalMark } from "../../core/text/numbers.ts";
import { grouped } from "../../core/text/wording.ts";
import { fileName, type Layout, lookAtHead, readHead } from "./batches.ts";
import type { Cluster, Look } from "./cluster.ts";
import { isPartitioned, narrowed, ofRecords } from "./parquet.ts";
import type { SparkTable } from "./sql.ts";
import { evidenceOf, leavesDoubt, settleLayout } from "./whole_table.ts";

/** What the first rows cannot tell of the whole table: how many lines are skipped. */
const UNTOLD = ["comments-skipped", "totals-skipped"];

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
  const { files } = look, file = look.first.slice(table.root!.length);
  const rows = files.reduce((sum, { size }) => sum + size, 0);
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

async function ofLines(file: string, { head }: Look, options: ReadOptions): Promise<Layout> {
  if (head.some((line) => line.includes("\0"))) {
    const text = "this is not text in UTF-8, which is all that Spark reads. Convert it, as with iconv.";
    throw new InputError("bad-encoding", text);
  }
  const layout = { file, head, options };
  const separator = await lookAtHead(layout, async (input) => {
    const format = declaredFormat(input.file) ?? options.inputFormat ?? await formatByShape(input);
    if (format === "edges") return (await input.sample()).separator;
    const remedy = "Give CSV or Parquet with an edge a row, or say --input-format csv.";
    throw new InputError("wrong-file", `this was taken for the format ${FORMATS[format].title}. ${remedy}`);
  });
  return { ...layout, options: { ...options, separator } };
}

/** With the kinds of node and any decimal mark that the first rows show, and without the rows that had no say. */
function pinned(layout: Layout, { table, columns, weights }: EdgeRows): Layout {
  const { head, names, options } = layout;
  const decimal = options.decimal ?? (weights && provenDecimalMark(columnOf(table.body, weights.column)));
  // How the numbers of some rows are spread says nothing of the kinds.
  const told = kindsOf(table, columns, new Int32Array(0), options.twoMode);
  const kinds = { names: told.names, twoMode: options.twoMode ?? told.twoMode, isPrefixed: true };
  const sampled = head.slice(0, (table.sample.rows.at(-1)?.line ?? Infinity) - Number(!!names));
  return { ...layout, head: sampled, options: { ...options, decimal }, kinds };
}
