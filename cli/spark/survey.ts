import { type Complaint, type Layout, readLines } from "../../algorithms/agm/sharded/sharded.ts";
import { chooseColumns } from "../../core/readers/edge_table/columns.ts";
import { declaredFormat, formatByShape, FORMATS } from "../../core/readers/formats.ts";
import type { ReadOptions } from "../../core/readers/options.ts";
import { takeSample } from "../../core/table/sample.ts";
import { inQuotes } from "../../core/table/spreadsheet_cells.ts";
import { Table } from "../../core/table/table.ts";
import { aboutFile, InputError } from "../../core/text/errors.ts";
import { type Message, spell } from "../../core/text/message.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { quoted } from "../../core/text/wording.ts";
import type { SparkSession } from "./session.ts";
import { type SparkTable, surveyQueries } from "./sql.ts";

/** What the first rows cannot tell of the whole table: how many lines are skipped, and which ids are rare. */
const UNTOLD = ["comments-skipped", "totals-skipped", "stray-id"];

/** What a look at the first rows has shown. */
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

/** Counts a table's rows, and decides from the first how to read them. `complain` hears of those that are malformed. */
export async function surveyTable(
  spark: SparkSession,
  source: SparkSource,
  options: ReadOptions,
  complain: Complaint,
): Promise<TableSurvey> {
  const { name, path } = source;
  const isParquet = source.format ? source.format === "parquet" : /\.(?:parquet|parq|pq)\/?$/i.test(path);
  const table: SparkTable = { path, format: isParquet ? "parquet" : "text" };
  const { head, names, count } = await spark.run(surveyQueries(table)), rows = Number(count[0]);
  if (!head) {
    const text = "it has no rows. Spark passes over files whose names start with _ or a dot.";
    throw new InputError("empty", text, { file: name });
  }
  if (!isParquet && head[0].startsWith("PAR1") && /\p{Cc}/u.test(head.join("").replaceAll("\t", ""))) {
    return await surveyTable(spark, { ...source, format: "parquet" }, options, complain);
  }
  const decide = () =>
    isParquet ? ofRecords(table, JSON.parse(names[0]), head, options) : ofLines(table, head, options, complain);
  return { ...await aboutFile(name, decide), rows };
}

async function ofLines(
  table: SparkTable,
  head: string[],
  options: ReadOptions,
  complain: Complaint,
): Promise<Omit<TableSurvey, "rows">> {
  if (head.some((line) => line.includes("\0"))) {
    const text = "this is not text in UTF-8, which is all that Spark reads. Convert it, as with iconv.";
    throw new InputError("bad-encoding", text);
  }
  const pinned: ReadOptions = { ...options, twoMode: false };
  let file!: TextFile;
  await readLines(head, options, complain, async (input) => {
    file = input.file;
    input.lastSampledLine = head.length;
    const format = declaredFormat(file) ?? options.inputFormat ?? await formatByShape(input);
    if (format !== "edges") {
      const remedy = "Give CSV or Parquet with an edge a row, or say --input-format csv.";
      throw new InputError("wrong-file", `this was taken for the format ${FORMATS[format].title}. ${remedy}`);
    }
    pinned.separator = (await input.sample()).separator;
  });
  const told = (messages: Message[]) => messages.filter(({ code }) => !UNTOLD.includes(code));
  const decisions = told(file.messages.decisions).map(({ phrase }) => spell(phrase));
  return { table, layout: { head, options: pinned }, decisions, warnings: told(file.messages.warnings) };
}

/** Picks the columns of Parquet as those of a CSV file with the same rows. */
function ofRecords(
  table: SparkTable,
  names: string[],
  head: string[],
  options: ReadOptions,
): Promise<Omit<TableSurvey, "rows">> {
  if (names.length < 2) {
    throw new InputError("unsuitable", `it has only the column ${quoted(names[0])}. An edge needs two.`);
  }
  const records = head.map((text) => JSON.parse(text));
  const cellOf = (value: unknown) => typeof value === "object" ? "" : inQuotes(`${value}`);
  const cells = [names, ...records.map((record) => names.map((name) => record[name]))];
  const text = cells.map((row) => `${row.map(cellOf)}\n`).join("");
  return TextFile.use(text, {}, async (file) => {
    const headed = new Table(await takeSample(file, "comma"), { header: true });
    const { source, target, weight } = chooseColumns(headed, options), { warnings } = file.messages;
    const used = weight === undefined || !options.weights ? [source, target] : [source, target, weight];
    const [from, to, weights] = used.map((at) => quoted(names[at]));
    const decisions = ["Parquet", `nodes from ${from} and ${to}`, ...weights ? [`weights from ${weights}`] : []];
    return { table: { ...table, columns: { used, count: names.length } }, layout: {}, decisions, warnings };
  });
}
