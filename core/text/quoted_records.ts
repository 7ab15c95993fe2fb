// @ts-types="npm:@types/papaparse@5.5.3"
import Papa from "npm:papaparse@5.7.2";

const parsers = new Map<string, Papa.Parser>();

/** The cells of one record in which quotes protect separators, line breaks and doubled quotes, or what is wrong with it. */
export function splitQuoted(record: string, separator: string): string[] | "unclosed" | "malformed" {
  // People type a space after the separator, where the parser would take the quote as part of the cell.
  const padded = separator !== " " && record.includes(`${separator} "`) && !record.includes(`${separator}"`);
  const delimiter = padded ? `${separator} ` : separator;
  if (!parsers.has(delimiter)) parsers.set(delimiter, new Papa.Parser({ delimiter, newline: "\n" }));
  const { data, errors } = parsers.get(delimiter)!.parse(record.replace(/^ +| +$/g, ""), 0, false) as Papa.ParseResult<
    string[]
  >;
  if (errors.length > 0) return errors[0].code === "MissingQuotes" ? "unclosed" : "malformed";
  return data.length === 1 ? data[0] : "malformed";
}
