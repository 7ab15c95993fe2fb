import { InputError, OptionError } from "../../core/text/errors.ts";
import { quoted } from "../../core/text/wording.ts";
import { statOf } from "../files.ts";
import { failureIn } from "./failure.ts";
import { readProperties } from "./properties.ts";
import { ANSWER, fromBase64 } from "./protocol.ts";

/** How to reach Spark, as the user has said. */
export interface SparkOptions {
  sparkSql?: string;
  master?: string;
  conf?: string[];
  propertiesFile?: string;
}

/**
 * Spark walks a query's plan by recursion, and that of a large job is too deep for Java's usual stack. Java reads this
 * variable before its command line, so Spark's settings for Java stay as they are, and rank above it.
 */
const JAVA_OPTIONS = "JDK_JAVA_OPTIONS", DEEP_STACK = "-Xss32m";
const EXECUTOR_JAVA_OPTIONS = `spark.executorEnv.${JAVA_OPTIONS}`;
/** A user's settings replace these, even from a file, which Spark would rank below them. */
const DEFAULTS = ["spark.app.name=coterie", "spark.ui.enabled=false", "spark.ui.showConsoleProgress=true"];
const ON_LOOPBACK = ["spark.driver.host=127.0.0.1", "spark.driver.bindAddress=127.0.0.1"];
/**
 * These come last. Adaptive plans would join shards into one task, a cache would hold 10,000 long rows at once, and an
 * isolated file is not where a worker starts. Spark has no timestamps in nanoseconds, but can take them as numbers.
 */
const NEEDED = [
  "spark.sql.catalogImplementation=in-memory",
  "spark.sql.adaptive.enabled=false",
  "spark.sql.inMemoryColumnarStorage.batchSize=64",
  "spark.sql.inMemoryColumnarStorage.compressed=false",
  "spark.sql.artifact.isolation.enabled=false",
  "spark.sql.legacy.allowNonEmptyLocationInCTAS=false",
  "spark.sql.legacy.parquet.nanosAsLong=true",
  "spark.sql.files.ignoreCorruptFiles=false",
  "spark.sql.files.ignoreMissingFiles=false",
];
const INSTALL =
  "Get it with: micromamba create -n spark -c conda-forge pyspark openjdk=17. Then activate that, or name " +
  "its spark-sql with --spark-sql.";
/** So much of the end of Spark's log is kept. */
const LOG_LENGTH = 2 ** 22;

/** Runs queries through `spark-sql`, with a folder for the files that takes. */
export class SparkSession {
  readonly folder: string;
  readonly #program: string;
  readonly #args: string[];
  readonly #env: Record<string, string> = {};
  #child?: Deno.ChildProcess;

  constructor({ sparkSql = "spark-sql", master, conf = [], propertiesFile }: SparkOptions) {
    const stray = conf.find((setting) => !/^[^\s=]+=/.test(setting));
    if (stray !== undefined) throw new OptionError("bad-option", `--conf takes NAME=VALUE, not ${quoted(stray)}.`);
    const given = new Map([...propertiesFile ? readProperties(propertiesFile) : [], ...conf.map(nameAndValue)]);
    master ??= given.get("spark.master") ?? "local[*]";
    const isLocal = /^local\b|^spark:\/\/(?:127\.0\.0\.1|localhost):/.test(master);
    this.folder = Deno.makeTempDirSync({ prefix: "coterie-spark-" });
    const settings = [
      ...[...DEFAULTS, ...isLocal ? ON_LOOPBACK : []].filter((setting) => !given.has(nameAndValue(setting)[0])),
      ...conf,
      ...NEEDED,
      `${EXECUTOR_JAVA_OPTIONS}=${withDeepStack(given.get(EXECUTOR_JAVA_OPTIONS))}`,
      `spark.sql.warehouse.dir=${this.folder}/warehouse`,
    ];
    this.#program = sparkSql;
    this.#args = [
      "--master",
      master,
      ...propertiesFile ? ["--properties-file", propertiesFile] : [],
      ...settings.flatMap((setting) => ["--conf", setting]),
    ];
    if (isLocal) this.#env.SPARK_LOCAL_IP = "127.0.0.1";
    // pyspark's scripts ask Python where Spark is, and only the Python beside them knows.
    const python = sparkSql.replace(/[^/]*$/, "python3");
    if (sparkSql.includes("/") && statOf(python)) this.#env.PYSPARK_DRIVER_PYTHON = python;
  }

  /** Returns the answers by their names. `onStage` hears the number of each of Spark's stages that takes a while. */
  async run(queries: string[], onStage?: (stage: number) => void): Promise<Record<string, string[]>> {
    const script = `${this.folder}/queries.sql`;
    Deno.writeTextFileSync(script, queries.map((query) => `${query};\n`).join(""));
    const child = this.#start([...this.#args, "-f", script]), printed = new Response(child.stdout).text();
    this.#child = child;
    let log = "";
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      log = (log.length > LOG_LENGTH ? log.slice(-LOG_LENGTH / 2) : log) + text;
      for (const [, stage] of text.matchAll(/\[Stage (\d+):/g)) onStage?.(Number(stage));
    }
    const { success } = await child.status, answers: Record<string, string[]> = {};
    this.#child = undefined;
    if (!success) throw failureIn(log + await printed);
    for (const [, name, value] of (await printed).matchAll(new RegExp(`^${ANSWER}(\\w+):(\\S*)$`, "gm"))) {
      (answers[name] ??= []).push(fromBase64(value));
    }
    return answers;
  }

  [Symbol.dispose](): void {
    this.#child?.kill();
    Deno.removeSync(this.folder, { recursive: true });
  }

  #start(args: string[]): Deno.ChildProcess {
    try {
      const env = { ...this.#env, [JAVA_OPTIONS]: withDeepStack(inheritedValue(JAVA_OPTIONS)) };
      return new Deno.Command(this.#program, { args, env, stdin: "null", stdout: "piped", stderr: "piped" }).spawn();
    } catch (error) {
      if (error instanceof Deno.errors.NotCapable) {
        const remedy = `run it as: deno run -RW --allow-run … If Spark is missing: ${INSTALL}`;
        throw new OptionError("missing-option", `This command starts Apache Spark, so ${remedy}`);
      }
      if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.PermissionDenied)) throw error;
      const problem = `This command needs Apache Spark, and ${quoted(this.#program)} cannot be started.`;
      throw new InputError("unreadable", `${problem} ${INSTALL}`);
    }
  }
}

/** The user's options come last, as Java takes the last of two that conflict. */
function withDeepStack(javaOptions = ""): string {
  return `${DEEP_STACK} ${javaOptions}`.trim();
}

/** A variable of the environment. A shell is asked for it, so that the command needs no --allow-env. */
function inheritedValue(name: string): string {
  const { stdout } = new Deno.Command("/bin/sh", { args: ["-c", `printf %s "$${name}"`] }).outputSync();
  return new TextDecoder().decode(stdout);
}

function nameAndValue(setting: string): [string, string] {
  const [name, value] = setting.split(/=(.*)/s);
  return [name, value];
}
