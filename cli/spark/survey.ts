import { type Complaint, type Layout, readLines } from "../../algorithms/agm/sharded/batches.ts";
import { aboutFile, InputError } from "../../core/text/errors.ts";
import { GraphBuilder } from "../../core/graph/graph_builder.ts";
import { chooseColumns } from "../../core/readers/edge_table/columns.ts";
import { declaredFormat, FORMATS } from "../../core/readers/formats.ts";
import type { ReadOptions } from "../../core/readers/options.ts";
import { Input } from "../../core/readers/reader.ts";
import { formatByShape } from "../../core/readers/shapes.ts";
import { inQuotes } from "../../core/table/spreadsheet_cells.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { quoted } from "../../core/text/wording.ts";
import type { SparkSession } from "./session.ts";
import { surveyQueries, type Table } from "./sql.ts";

/** What a look at the first rows has shown. */
export interface Survey {
  table: Table;
  layout: Layout;
  rows: number;
  decisions: string[];
  warnings: string[];
}

/** The edges as the user has named them, and as Spark finds them. */
export interface Source {
  name: string;
  path: string;
  format?: "csv" | "parquet";
}

/** Counts a table's rows, and decides from the first how to read them. `complain` hears of those that are malformed. */
export async function surveyTable(
  spark: SparkSession,
  source: Source,
  options: ReadOptions,
  complain: Complaint,
): Promise<Survey> {
  const { name, path } = source,
    isParquet = source.format ? source.format === "parquet" : /\.(?:parquet|parq|pq)\/?$/i.test(path);
  const table: Table = { path, format: isParquet ? "parquet" : "text" };
  const { head, names, count } = await spark.run(surveyQueries(table)), rows = Number(count[0]);
  if (!head) {
    throw new InputError("todo", "it has no rows. Spark passes over files whose names start with _ or a dot.", {
      file: name,
    });
  }
  if (!isParquet && head[0].startsWith("PAR1") && /\p{Cc}/u.test(head.join("").replaceAll("\t", ""))) {
    return await surveyTable(spark, { ...source, format: "parquet" }, options, complain);
  }
  const survey = await aboutFile(
    name,
    () => isParquet ? ofRecords(table, JSON.parse(names[0]), head, options) : ofLines(table, head, options, complain),
  );
  return { ...survey, rows };
}

async function ofLines(
  table: Table,
  head: string[],
  options: ReadOptions,
  complain: Complaint,
): Promise<Omit<Survey, "rows">> {
  if (head.some((line) => line.includes("\0"))) {
    throw new InputError(
      "todo",
      "this is not text in UTF-8, which is all that Spark reads. Convert it, as with iconv.",
    );
  }
  const pinned: ReadOptions = { ...options, inputFormat: "edges" };
  const { decisions, warnings } = await readLines(head, options, complain, async (input) => {
    const format = declaredFormat(input.file) ?? options.inputFormat ?? await formatByShape(input);
    if (format !== "edges") {
      throw new InputError(
        "todo",
        `this was taken for the format ${
          FORMATS[format].title
        }. Give CSV or Parquet with an edge a row, or say --input-format csv.`,
      );
    }
    pinned.separator = (await input.sample()).separator;
  });
  return {
    table,
    layout: { head, options: pinned },
    decisions: decisions.filter((decision) => typeof decision === "string").filter((decision) =>
      !/(?:comment|totals) .*skipped/.test(decision)
    ),
    // The first rows cannot show that of a node.
    warnings: warnings.filter((warning) => !warning.includes("occur nowhere else")),
  };
}

/** Picks the columns of Parquet as those of a CSV file with the same rows. */
function ofRecords(table: Table, names: string[], head: string[], options: ReadOptions): Promise<Omit<Survey, "rows">> {
  if (names.length < 2) throw new InputError("todo", `it has only the column ${quoted(names[0])}. An edge needs two.`);
  const records = head.map((text) => JSON.parse(text)),
    cellOf = (value: unknown) => typeof value === "object" ? "" : inQuotes(`${value}`);
  const text = [names, ...records.map((record) => names.map((name) => record[name]))].map((row) =>
    `${row.map(cellOf)}\n`
  ).join("");
  return TextFile.use(text, {}, async (file) => {
    const { preamble, rows } = await new Input(file, new GraphBuilder(), { separator: "comma" }).sample();
    const { source, target, weight, warnings } = chooseColumns(file, {
      ...preamble,
      names,
      width: names.length,
      body: rows.slice(1),
    }, options);
    const used = weight === undefined || !options.weights ? [source, target] : [source, target, weight],
      cited = used.map((at) => quoted(names[at]));
    const decisions = [
      "Parquet",
      `nodes from ${cited[0]} and ${cited[1]}`,
      ...cited.slice(2).map((name) => `weights from ${name}`),
    ];
    return { table: { ...table, columns: { used, count: names.length } }, layout: {}, decisions, warnings };
  });
}
