import { type InputCode, InputError } from "../../core/text/errors.ts";
import type { Message } from "../../core/text/message.ts";
import { printable } from "../../core/text/wording.ts";
import { fromBase64, OCCUPIED, REFUSAL } from "./protocol.ts";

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

/** A worker's refusal, or else Spark's own account of the cause. That log is then kept. */
export function failureIn(log: string): InputError {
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
