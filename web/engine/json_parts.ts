import { LimitError } from "../../core/text/errors.ts";
import { flagName, optionOf } from "../../core/options/flags.ts";
import type { Declarations } from "../../core/options/options.ts";
import { isRecord } from "../../core/text/json.ts";
import { inQuotes } from "../../core/table/spreadsheet_cells.ts";
import { grouped } from "../../core/text/wording.ts";

/** Fields of graphs' own files that are spelt as options are. */
const OF_GRAPHS = ["directed", "title", "format", "encoding", "source", "network", "labels", "categories", "columns"];
/** Records with fields of their own each would make a table of the square of their size. */
const MOST_CELLS = 2_000_000;

/**
 * The fields of `{ "graph": …, "attributes": … }` as the texts of files, or nothing if the JSON is itself a file. A field
 * that has no place in a request comes back too, to be refused: a reader would pass over it in silence.
 */
export function fieldsOf(root: unknown, roles: string[], declarations: Declarations): [string, string][] | undefined {
  if (!isRecord(root) || "formatVersion" in root) return;
  const fields = Object.entries(root).filter(([, value]) => value !== null);
  if (fields.some(([name]) => /^(?:nodes|edges|links)$/i.test(name))) {
    const isOption = (name: string) =>
      !OF_GRAPHS.includes(name) && optionOf(declarations, flagName(name)) !== undefined;
    const stray = fields.find(([name, value]) => {
      if (name === "options") return isRecord(value) && Object.keys(value).some(isOption);
      return name === "attributes" ? !isRecord(value) : isOption(name);
    });
    return stray && [[stray[0] === "attributes" ? "attributes beside edges" : stray[0], ""]];
  }
  // In an object with each node's neighbours, a node may be called "graph".
  const isPart = ([name, value]: [string, unknown]) => {
    return roles.includes(name) && !(Array.isArray(value) && value.every((item) => typeof item !== "object"));
  };
  if (!fields.some(isPart)) return;
  return fields.map(([name, value]) => {
    return [name, typeof value === "string" ? value : name === "attributes" && tableOf(value) || JSON.stringify(value)];
  });
}

/** A list of records, or an object with a record for each node, as the text of a table. */
function tableOf(value: unknown): string | undefined {
  const rows = isRecord(value) ? Object.entries(value).map(([id, row]) => isRecord(row) && { id, ...row }) : value;
  if (!Array.isArray(rows) || !rows.every(isRecord)) return;
  const columns = [...new Set(rows.flatMap(Object.keys))];
  if (columns.length * rows.length > MOST_CELLS) {
    throw new LimitError(
      "too-large",
      `The records of attributes make over ${grouped(MOST_CELLS)} cells. Send them as a long table.`,
    );
  }
  const cellOf = (cell: unknown) =>
    Array.isArray(cell) ? cell.join(";") : isRecord(cell) ? JSON.stringify(cell) : `${cell ?? ""}`;
  const lineOf = (cells: unknown[]) => cells.map(cellOf).map(inQuotes).join(",");
  return [columns, ...rows.map((row) => columns.map((column) => Object.hasOwn(row, column) ? row[column] : ""))].map(
    lineOf,
  ).join("\n");
}
