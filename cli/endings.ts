// The format that the ending of an output's name asks for.
import { OptionError } from "../core/text/errors.ts";
import { listed } from "../core/text/wording.ts";
import { type FormatName, OUTPUT, OUTPUT_FORMATS } from "../tasks/output.ts";
import { OUTPUT_OPTIONS } from "./command.ts";
import { displayName } from "./files.ts";

/** Endings by which other programs expect a certain format. */
const PROMISING = /\.(csv|tsv|json|gz|zip|bz2|xz|zst|xlsx?|parquet|gml|graphml|gexf|xml|html?|dot|net|mtx)$/i;

/** Which of these formats a file's name asks for, if any. A name that promises another is refused. */
export function askedFormat<Format extends string>(path: string | undefined, formats: Format[]): Format | undefined {
  const ending = PROMISING.exec(path ?? "")?.[1].toLowerCase() as Format | undefined;
  if (ending === undefined || formats.includes(ending)) return ending;
  throw endingError(
    path!,
    "a format that this command does not write",
    [...formats, "txt"].map((format) => `.${format}`),
  );
}

function endingError(path: string, named: string, endings: string[], other = ""): OptionError {
  return new OptionError(
    "bad-option",
    `The ending of ${displayName(path)} names ${named}. Use ${listed(endings, "or")}${other}.`,
  );
}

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
  const endings = formats.map((format) => OUTPUT_FORMATS[format].endings[0]);
  throw endingError(path, "no format that Coterie writes", endings, ", or add --format");
}
