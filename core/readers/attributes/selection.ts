import type { TextFile } from "../../text/text_file.ts";
import { findColumn, noSuchColumn } from "../../table/column_names.ts";
import type { ReadAttributesOptions } from "./options.ts";

/** A column, and what the options and the layout say of it. One that is only `found` may yet be left out. */
export interface ColumnChoice {
  name: string;
  use: "found" | "chosen" | "category" | "not chosen" | "class" | "names" | "ids";
}

export function isRead(choice: ColumnChoice): choice is ColumnChoice & { use: "found" | "chosen" | "category" } {
  return choice.use === "found" || choice.use === "chosen" || choice.use === "category";
}

/** Applies the options that name columns. In a table that `isWide`, a number may stand for one. */
export function selectColumns(
  file: TextFile,
  names: string[],
  { columns, dropColumns, categories }: ReadAttributesOptions,
  isWide: boolean,
): ColumnChoice[] {
  const find = (wanted: string) => {
    const at = findColumn(names, wanted);
    return at < 0 && isWide && /^[1-9]\d*$/.test(wanted) && Number(wanted) <= names.length ? Number(wanted) - 1 : at;
  };
  const locate = (flag: string, given: readonly string[] = []) =>
    new Set(
      eachName(given, names).map((wanted) => {
        if (find(wanted) < 0) throw noSuchColumn(file, names, names.length, flag, wanted);
        return find(wanted);
      }),
    );
  const chosen = locate("columns", columns), dropped = locate("drop-columns", dropColumns);
  const coded = locate("categories", categories);
  return names.map((name, at) => {
    if (dropped.has(at) || (columns && !chosen.has(at))) return { name, use: "not chosen" };
    return { name, use: coded.has(at) ? "category" : chosen.has(at) ? "chosen" : "found" };
  });
}

/** One text may name several columns, with commas between them. */
export function eachName(given: readonly string[], names: readonly string[]): string[] {
  return given.flatMap((text) =>
    names.includes(text) ? [text] : text.split(",").map((part) => part.trim()).filter(Boolean)
  );
}
