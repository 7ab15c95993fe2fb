import { findColumn, type Heading, noSuchColumn, numberedColumn } from "../../table/column_names.ts";
import type { TextFile } from "../../text/text_file.ts";
import type { ReadAttributesOptions } from "./options.ts";

/** A column, and what the options and the layout say of it. One that is only `found` may yet be left out. */
export interface ColumnChoice {
  name: string;
  use: "found" | "chosen" | "category" | "not chosen" | "class" | "names" | "ids";
}

export function isRead(choice: ColumnChoice): choice is ColumnChoice & { use: "found" | "chosen" | "category" } {
  return choice.use === "found" || choice.use === "chosen" || choice.use === "category";
}

/** Applies the options that name columns. A number may stand for one of the first `width`. */
export function selectColumns(file: TextFile, heading: Heading, options: ReadAttributesOptions): ColumnChoice[] {
  const { names = [], width } = heading;
  const [chosen, dropped, coded] = (["columns", "dropColumns", "categories"] as const).map((given) => {
    const places = eachName(options[given] ?? [], names).map((wanted) => {
      const named = findColumn(names, wanted), at = named < 0 ? numberedColumn(wanted, width) : named;
      if (at < 0) throw noSuchColumn(file, heading, given, wanted);
      return at;
    });
    return new Set(places);
  });
  return names.map((name, at) => {
    if (dropped.has(at) || (options.columns && !chosen.has(at))) return { name, use: "not chosen" };
    return { name, use: coded.has(at) ? "category" : chosen.has(at) ? "chosen" : "found" };
  });
}

/** One text may name several columns, with commas between them. */
export function eachName(given: readonly string[], names: readonly string[]): string[] {
  return given.flatMap((text) =>
    names.includes(text) ? [text] : text.split(",").map((part) => part.trim()).filter(Boolean)
  );
}
