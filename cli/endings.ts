import { OptionError } from "../core/text/errors.ts";
import { listed } from "../core/text/wording.ts";
import { displayName } from "./files.ts";

/** Endings by which other programs expect a certain format. */
const PROMISING = /\.(csv|tsv|json|gz|zip|bz2|xz|zst|xlsx?|parquet|gml|graphml|gexf|xml|html?|dot|net|mtx)$/i;

/** Which of the formats that a command writes a file's name asks for, if any. A name that promises another is refused. */
export function askedFormat<Format extends string>(path: string | undefined, formats: Format[]): Format | undefined {
  const ending = PROMISING.exec(path ?? "")?.[1].toLowerCase() as Format | undefined;
  if (ending === undefined || formats.includes(ending)) return ending;
  const endings = listed([...formats, "txt"].map((format) => `.${format}`), "or");
  throw new OptionError(
    "bad-option",
    `The ending of ${displayName(path!)} names a format that this command does not write. Use ${endings}.`,
  );
}
