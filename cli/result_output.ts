import { FORMAT_FLAGS, type FormatName, Formatting, OUTPUT_FORMATS } from "../tasks/output.ts";
import { OptionError } from "../core/text/errors.ts";
import type { Options } from "../core/options/flags.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Declarations } from "../core/options/options.ts";
import type { Result } from "../core/result/result.ts";
import { listed } from "../core/text/wording.ts";
import { OUTPUT_OPTION, QUIET_OPTION } from "./command.ts";
import { displayName, type Output } from "./files.ts";
import type { Job } from "./job.ts";

export const RESULT_FLAGS: Declarations = {
  output: OUTPUT_OPTION,
  ...FORMAT_FLAGS,
  format: { ...FORMAT_FLAGS.format, help: "the output's format (default: by the ending of -o, or csv)" },
  quiet: QUIET_OPTION,
};

/** Where a command's result goes, and in which format. */
export class ResultOutput {
  readonly formatting: Formatting;
  readonly #output: Output;

  constructor(job: Job, options: Options, inputs: string[]) {
    const path = options.output as string | undefined;
    this.formatting = new Formatting(options.format as FormatName | undefined ?? formatOf(path), options);
    this.#output = job.output(path, inputs);
  }

  /** Writes the result, and returns the notes on that. */
  async write(result: Result, graph?: Graph): Promise<string[]> {
    const { pieces, notes } = await this.formatting.write(result, graph);
    await this.#output.write(pieces);
    return notes;
  }
}

/** The format that a file's name asks for. A name that promises another kind of file is refused. */
function formatOf(path = "-"): FormatName {
  const formats = Object.keys(OUTPUT_FORMATS) as FormatName[], lower = path.toLowerCase();
  const format = formats.find((format) => OUTPUT_FORMATS[format].endings.some((ending) => lower.endsWith(ending)));
  if (format || !/[^/\\]\.(?!txt$|out$)[a-z]\w*$/.test(lower)) return format ?? "csv";
  const endings = listed(formats.map((format) => OUTPUT_FORMATS[format].endings[0]), "or");
  throw new OptionError(
    "todo",
    `The ending of ${displayName(path)} names no format that Coterie writes. Use ${endings}, or add --format.`,
  );
}
