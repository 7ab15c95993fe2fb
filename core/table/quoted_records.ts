// @ts-types="npm:@types/papaparse@5.5.3"
import Papa from "npm:papaparse@5.7.2";

/** People type spaces around a quoted cell, where the parser would take the quotes as part of the cell. */
const QUOTED_OR_PADDING = /("[^"]*")|(?<=^|[,;|\t]) +(?=")|(?<=") +$/g;

const parsers = new Map<string, Papa.Parser>();

/** The cells of one CSV record with quotes, or what is wrong with it. */
export function splitQuoted(record: string, delimiter: string): string[] | "unclosed" | "malformed" {
  if (!parsers.has(delimiter)) parsers.set(delimiter, new Papa.Parser({ delimiter, newline: "\n" }));
  const tidy = delimiter === " " ? record : record.replace(QUOTED_OR_PADDING, "$1");
  const { data, errors } = parsers.get(delimiter)!.parse(tidy, 0, false) as Papa.ParseResult<string[]>;
  if (errors.length > 0) return errors[0].code === "MissingQuotes" ? "unclosed" : "malformed";
  return data.length === 1 ? data[0] : "malformed";
}
