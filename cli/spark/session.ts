import { type InputCode, InputError, OptionError } from "../../core/text/errors.ts";
import type { Message } from "../../core/text/message.ts";
import { printable, quoted } from "../../core/text/wording.ts";
import { statOf } from "../files.ts";
import { readProperties } from "./properties.ts";
import { ANSWER, fromBase64, OCCUPIED, REFUSAL } from "./protocol.ts";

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
/** What Spark's log says, and what that means. */
const KNOWN_FAILURES: [RegExp, string][] = [
  [RegExp(`] ${OCCUPIED}|non-empty directory`), "What -o names exists. Give a new folder, so that nothing is lost."],
  [/Relative path in absolute URI/, "Spark cannot use a file or a folder with a colon in its name. Rename it."],
  [
    /\[(?:CANNOT_MERGE_SCHEMAS|FAILED_READ_FILE\.PARQUET_COLUMN_DATA_TYPE_MISMATCH)\]/,
    "A column has different types in different files. Give all files the same columns, or name only some of them with " +
    "a pattern.",
  ],
  [
    /\[(?:PARQUET_TYPE_ILLEGAL|UNSUPPORTED_TIME_TYPE)\]/,
    "A column has a type that Spark cannot read, such as a time of day, a UUID or a float of 16 bits. Write the table " +
    "without it, or with it as text.",
  ],
  [
    /Subprocess exited with status 12[67]/,
    "An executor cannot start Deno. Install it on each, and name it with --deno if it is not on their PATH.",
  ],
];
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

/** A worker's refusal, or else Spark's own account of the cause. That log is then kept. */
function failureIn(log: string): InputError {
  const refusal = new RegExp(`${REFUSAL}([\\w+/=]+)`).exec(log)?.[1];
  if (refusal) {
    const { code, phrase, file }: Message<InputCode> & { file?: string } = JSON.parse(fromBase64(refusal));
    return new InputError(code, phrase.map((part) => typeof part === "string" ? printable(part, 2000) : part), {
      file,
    });
  }
  const known = KNOWN_FAILURES.find(([pattern]) => pattern.test(log));
  if (known) return new InputError("unreadable", known[1]);
  const path = Deno.makeTempFileSync({ prefix: "coterie-spark-", suffix: ".log" });
  Deno.writeTextFileSync(path, log);
  const lines = log.split(/[\r\n]+/).filter((line) => /^\S/.test(line) && !line.startsWith("[Stage "));
  const patterns = [
    /^\[[A-Z_.]+\]/,
    /Job aborted/,
    /^(?:Caused by|Exception in thread|Error|java\.lang\.\w+Error)\b/,
    /Exception|Error/,
  ];
  const cause = patterns.map((pattern) => lines.find((line) => pattern.test(line))).find(Boolean);
  const said = printable(cause ?? lines.at(-1) ?? "it gave no cause", 600);
  return new InputError("unsuitable", `Spark failed: ${said}\nIts log is in ${path}.`);
}
