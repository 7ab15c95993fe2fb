import { AGM_OPTIONS } from "../../algorithms/agm/options.ts";
import { type Counts, fittingSteps, INTAKE, type Settings } from "../../algorithms/agm/sharded/sharded.ts";
import { type Declarations, pick, settleOptions } from "../../core/options/options.ts";
import { RUN_OPTIONS, type RunOptions } from "../../core/options/run.ts";
import { checkWeightOptions, READ_OPTIONS, type ReadOptions } from "../../core/readers/options.ts";
import { OptionError } from "../../core/text/errors.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { type Command, OUTPUT_OPTIONS, type OutputOptions } from "../command.ts";
import { displayName } from "../files.ts";
import { Job } from "../job.ts";
import { inputPlace, OutputFolder } from "../spark/places.ts";
import { malformedRow, type Plan } from "../spark/protocol.ts";
import { type SparkOptions, SparkSession } from "../spark/session.ts";
import { fitQueries, shellWord } from "../spark/sql.ts";
import { describeFit, describeTable, skippingNotes } from "../spark/summary.ts";
import { surveyTable, type TableSurvey } from "../spark/survey.ts";

interface Options extends OutputOptions, SparkOptions, Partial<Settings>, Omit<ReadOptions, "inputFormat"> {
  inputFormat?: "csv" | "parquet";
  deno?: string;
  skipMalformed?: boolean;
}

const MOST_SHARDS = 10_000;
/** Rows are garbage as soon as they are read, and V8 would let hundreds of MB of them pile up. */
const HEAP = "--v8-flags=--max-semi-space-size=8,--heap-growing-percent=30";

const FIT_OPTIONS: Declarations<Settings> = {
  shardSize: { type: "integer", min: 1000, max: 20_000_000, default: 2_000_000, help: "the rows for each shard" },
  shards: { type: "integer", min: 1, max: MOST_SHARDS, help: "the number of shards, in place of --shard-size" },
  tightOnly: AGM_OPTIONS.tightOnly,
  seed: RUN_OPTIONS.seed,
  threads: { type: "integer", min: 1, max: 256, default: 1, help: "the threads of each worker" },
  maxMemory: { ...RUN_OPTIONS.maxMemory, help: "the most memory for a shard's fit, in MB" },
};
const { source, target, weight, weights, header, separator, decimal } = READ_OPTIONS;
const TABLE_OPTIONS = { source, target, weight, weights, header, separator, decimal };

export const SPARK: Command<Options> = {
  summary: "find the communities in a graph too large for one machine",
  description:
    "Finds the overlapping communities of the table EDGES on Apache Spark, and writes a folder of CSV files.\n" +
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
        master: { type: "text", placeholder: "URL", help: "Spark's master (default: local[*])" },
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
  const reading: ReadOptions = settleOptions(TABLE_OPTIONS, pick(options, TABLE_OPTIONS));
  checkWeightOptions(reading);
  using job = new Job(options);
  const source = { name: displayName(path), path: inputPlace(path), format: options.inputFormat };
  const output = job.own(new OutputFolder(options.output)), spark = job.own(new SparkSession(options));
  const skipsMalformed = options.skipMalformed === true, counts: Counts[] = [];
  if (source.format) reading.inputFormat = "edges";

  const { survey, shards } = await job.work(async (run) => {
    const survey = await surveyTable(spark, source, reading, (row, cause) => {
      counts.push({ skippedRows: 1, causes: [malformedRow(`${source.name} line ${row + 1}`, cause, skipsMalformed)] });
    });
    const plan = { settings: settingsFor(survey.rows, options), layout: survey.layout, skipsMalformed };
    counts.push(...await fit(spark, survey, plan, output.place, { ...run, deno: options.deno }));
    return { survey, shards: plan.settings.shards };
  });
  output.commit();
  const summary = describeTable(source.name, survey.decisions, counts) + describeFit(counts, shards, job.seconds);
  job.report(() => `${summary}Wrote ${displayName(output.path)}.\n`, [...survey.warnings, ...skippingNotes(counts)]);
}

function settingsFor(rows: number, options: Options): Settings {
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
    shards,
    shardSize: Math.ceil(rows / shards),
  };
}

/** Ships the worker with its plan, and runs the job. */
async function fit(
  spark: SparkSession,
  { table }: TableSurvey,
  plan: Plan,
  output: string,
  { deno, onProgress }: Options & RunOptions,
): Promise<Counts[]> {
  const { WORKER } = await import("../spark/worker.generated.ts");
  const name = "coterie-worker.js", worker = `${spark.folder}/${name}`;
  Deno.writeTextFileSync(worker, `globalThis.PLAN = JSON.parse(${JSON.stringify(JSON.stringify(plan))});\n${WORKER}`);
  const program = deno ? shellWord(deno) : `"$(command -v ${shellWord(Deno.execPath())} || echo deno)"`;
  const command = `DENO_NO_UPDATE_CHECK=1 exec ${program} run --quiet --no-config --no-npm --no-remote ${HEAP} ${name}`;
  const stages = ["reading", ...[...INTAKE, ...fittingSteps(plan.settings)].map(({ name }) => name), "writing"];
  const answers = await spark.run(fitQueries(table, plan.settings, { worker, command, output }), (stage) => {
    const done = Math.min(stage, stages.length - 1);
    onProgress?.({ stage: stages[done], done, total: stages.length });
  });
  return answers.counts.flatMap((text) => JSON.parse(text));
}
