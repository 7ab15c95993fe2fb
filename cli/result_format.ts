import { OptionError } from "../core/text/errors.ts";
import { listed } from "../core/text/wording.ts";
import { type FormatName, OUTPUT, OUTPUT_FORMATS } from "../tasks/output.ts";
import { OUTPUT_OPTIONS } from "./command.ts";
import { displayName } from "./files.ts";

const { output, quiet } = OUTPUT_OPTIONS, help = "the output's format (default: by the ending of -o, or csv)";

/** What the commands that write a result have in common. */
export const RESULT_OUTPUT = {
  outputs: { output, ...OUTPUT.options, format: { ...OUTPUT.options.format, default: undefined, help }, quiet },
  impliedBy: ({ format, output }: { format?: FormatName; output?: string }) => ({ format: format ?? formatOf(output) }),
};

/** The format that a file's name asks for. A name that promises another kind of file is refused. */
function formatOf(path = "-"): FormatName {
  const formats = Object.keys(OUTPUT_FORMATS) as FormatName[], lower = path.toLowerCase();
  const format = formats.find((format) => OUTPUT_FORMATS[format].endings.some((ending) => lower.endsWith(ending)));
  if (format || !/[^/\\]\.(?!txt$|out$)[a-z]\w*$/.test(lower)) return format ?? "csv";
  const endings = listed(formats.map((format) => OUTPUT_FORMATS[format].endings[0]), "or");
  const problem = `The ending of ${displayName(path)} names no format that Coterie writes.`;
  throw new OptionError("bad-option", `${problem} Use ${endings}, or add --format.`);
}
