import { AGM_OPTIONS } from "../../algorithms/agm/options.ts";
import type { Settings } from "../../algorithms/agm/sharded/sharded.ts";
import { settleModes } from "../../core/graph/options.ts";
import { type Declarations, pick, settleOptions } from "../../core/options/options.ts";
import { RUN_OPTIONS } from "../../core/options/run.ts";
import { checkWeightOptions, READ_OPTIONS, type ReadOptions } from "../../core/readers/options.ts";
import { repeatsOf } from "../../core/readers/read_graph.ts";
import { OptionError } from "../../core/text/errors.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { type Command, OUTPUT_OPTIONS, type OutputOptions } from "../command.ts";
import { displayName } from "../files.ts";
import { Job } from "../job.ts";
import { Cluster } from "../spark/cluster.ts";
import { inputPlace, OutputFolder } from "../spark/places.ts";
import { type SparkOptions, SparkSession } from "../spark/session.ts";
import { checkReading, describeFit, describeTable, readingNotes, totalOf } from "../spark/summary.ts";
import { surveyTable } from "../spark/survey.ts";

interface Options extends OutputOptions, SparkOptions, Partial<Settings>, Omit<ReadOptions, "inputFormat"> {
  inputFormat?: "csv" | "parquet";
  deno?: string;
  skipMalformed?: boolean;
}

const MOST_SHARDS = 10_000;

const FIT_OPTIONS: Declarations<Omit<Settings, "groupLinks" | "repeats">> = {
  shardSize: { type: "integer", min: 1000, max: 20_000_000, default: 2_000_000, help: "the rows for each shard" },
  shards: { type: "integer", min: 1, max: MOST_SHARDS, help: "the number of shards, in place of --shard-size" },
  tightOnly: AGM_OPTIONS.tightOnly,
  seed: RUN_OPTIONS.seed,
  threads: { type: "integer", min: 1, max: 256, default: 1, help: "the threads of each worker" },
  maxMemory: { ...RUN_OPTIONS.maxMemory, help: "the most memory for a shard's fit, in MB" },
};
const { source, target, weight, weights, header, separator, decimal, repeats, twoMode, oneMode } = READ_OPTIONS;
const TABLE_OPTIONS = { source, target, weight, weights, header, separator, decimal, repeats, twoMode, oneMode };

export const SPARK: Command<Options> = {
  summary: "find the communities in a graph too large for one machine",
  description:
    "Finds the communities of the table EDGES, at each of its scales, on Apache Spark, and writes a folder of CSV files.\n" +
    "EDGES is CSV or Parquet: a file, a folder or a pattern, here or wherever Spark can read.\n" +
    "It needs deno run -RW --allow-run, Spark's spark-sql, and Deno on each executor.",
  operands: ["EDGES"],
  sections: [
    {
      heading: "Output",
      options: {
        output: { type: "text", short: "o", placeholder: "DIR", help: "the folder to write, which must not exist" },
        quiet: OUTPUT_OPTIONS.quiet,
      },
    },
    {
      heading: "Spark",
      options: {
        master: {
          type: "text",
          placeholder: "URL",
          help: "Spark's master (default: as the settings say, or local[*])",
        },
        conf: { type: "names", placeholder: "NAME=VALUE", help: "a setting of Spark's; may be repeated" },
        propertiesFile: { type: "text", placeholder: "FILE", help: "a file of such settings" },
        sparkSql: { type: "text", placeholder: "PATH", help: "the program spark-sql (default: the one on the PATH)" },
        deno: { type: "text", placeholder: "PATH", help: "Deno on the executors (default: as here, or on their PATH)" },
      },
    },
    { heading: "The fit", options: FIT_OPTIONS },
    {
      heading: "Reading the table",
      options: {
        inputFormat: { type: "choice", choices: ["csv", "parquet"], help: "the format (default: by the content)" },
        ...TABLE_OPTIONS,
        skipMalformed: { type: "flag", default: false, help: "count malformed rows and leave them out" },
      },
    },
  ],
  examples: [
    ["coterie spark edges.parquet -o groups", "on Spark, with this machine's cores"],
    ["coterie spark hdfs:///edges -o hdfs:///groups --master yarn --conf spark.executor.instances=50", "on a cluster"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  if (options.output === undefined) {
    throw new OptionError("missing-option", "Name a new folder for the result with -o DIR.");
  }
  if (options.shards && options.shardSize) {
    throw new OptionError("conflicting-options", "Use either --shards or --shard-size.");
  }
  const reading: ReadOptions = settleModes(settleOptions(TABLE_OPTIONS, pick(options, TABLE_OPTIONS)));
  checkWeightOptions(reading);
  using job = new Job(options);
  const source = { name: displayName(path), path: inputPlace(path), format: options.inputFormat };
  const output = job.own(new OutputFolder(options.output));
  const cluster = new Cluster(job.own(new SparkSession(options)), options.deno);

  const { survey, settings, reports } = await job.work(async ({ onProgress }) => {
    const survey = await surveyTable(cluster, source, reading), settings = settingsFor(survey.rows, options, reading);
    const plan = { settings, layout: survey.layout, skipsMalformed: options.skipMalformed };
    return { survey, settings, reports: await cluster.fit(survey.table, plan, output.place, onProgress) };
  });
  checkReading(source.name, survey, reports);
  await output.commit(totalOf(reports, "rows"));
  const summary = describeTable(source.name, survey, settings, reports) + describeFit(reports, settings, job.seconds);
  job.report(() => `${summary}Wrote ${displayName(output.path)}.\n`, readingNotes(survey, reports));
}

function settingsFor(rows: number, options: Options, reading: ReadOptions): Settings {
  const settled = settleOptions(FIT_OPTIONS, pick(options, FIT_OPTIONS));
  const shards = settled.shards ?? Math.ceil(rows / settled.shardSize!);
  if (shards > MOST_SHARDS) {
    const problem = `${counted(rows, "row")} would make over ${grouped(MOST_SHARDS)} shards.`;
    throw new OptionError("bad-option", `${problem} Raise --shard-size.`);
  }
  return {
    ...settled,
    seed: settled.seed!,
    tightOnly: settled.tightOnly!,
    repeats: repeatsOf(reading),
    shards,
    shardSize: Math.ceil(rows / shards),
  };
}
