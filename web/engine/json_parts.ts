import { flagName, optionOf } from "../../core/options/flags.ts";
import type { Declarations } from "../../core/options/options.ts";
import { inQuotes } from "../../core/table/spreadsheet_cells.ts";
import { LimitError } from "../../core/text/errors.ts";
import { isRecord, readJson } from "../../core/text/json.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { grouped, printable } from "../../core/text/wording.ts";
import type { InputFile } from "../../tasks/task.ts";

/** Fields of graphs' own files that are spelt as options are. */
const OF_GRAPHS = ["directed", "title", "format", "encoding", "source", "network", "labels", "categories", "columns"];
/** The parts that may be lists of records. */
const TABLES = ["attributes", "describe"];
/** Records with fields of their own each would make a table of the square of their size. */
const MOST_CELLS = 2_000_000;
/** An object with more fields than this is a file, such as one with each node's neighbours. */
const MOST_FIELDS = 64;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;

type Field = [name: string, text: string];

/** What a task takes, and what its readers are given. */
export interface Expected {
  roles: string[];
  declarations: Declarations;
  hooks: Pick<InputFile, "signal" | "limits">;
}

/**
 * The fields of `{ "graph": …, "attributes": … }` as the texts of files, or nothing if the JSON is itself a file. A
 * field that has no place in a request comes back too, to be refused: a reader would pass over it in silence.
 */
export async function partsOfJson(
  body: Uint8Array,
  { roles, declarations, hooks }: Expected,
): Promise<Field[] | undefined> {
  // What is wrong with a body that cannot be decoded is said by the reader of files.
  const whole = await TextFile.use(body, hooks, (file) => file.whole("JSON")).catch(() => "");
  const fields = splitObject(whole).filter(([, text]) => text !== "null");
  const parsed = ([name, text]: Field) => TextFile.use(text, { name: printable(name), ...hooks }, readJson);
  if (fields.some(([name]) => name === "formatVersion")) return;
  if (fields.some(([name]) => /^(?:nodes|edges|links)$/i.test(name))) {
    const isOption = (name: string) =>
      !OF_GRAPHS.includes(name) && optionOf(declarations, flagName(name)) !== undefined;
    for (const [name, text] of fields) {
      if (TABLES.includes(name) && text[0] !== "{") return [[`${name} beside edges`, ""]];
      const names = name === "options" && text[0] === "{" ? splitObject(text).map(([name]) => name) : [name];
      if (names.some(isOption)) return [[name, ""]];
    }
    return;
  }
  // In an object with each node's neighbours, a node may be called "graph". Its value is then a flat list.
  if (!fields.some(([name, text]) => roles.includes(name) && !/^\[(?!\s*[[{])/.test(text))) return;
  return await Array.fromAsync(fields, async (field): Promise<Field> => {
    const [name, text] = field;
    if (text[0] === '"') return [name, `${await parsed(field)}`];
    return [name, TABLES.includes(name) && tableOf(await parsed(field)) || text];
  });
}

/** Cuts one whole JSON object into its fields, and leaves the parsing of each to its reader. Other text has none. */
function splitObject(text: string): Field[] {
  if (!/^\s*\{/.test(text)) return [];
  const fields: Field[] = [];
  // A value runs from `start` to `end`, and `name` is that of its field once the colon has come.
  let depth = 0, start = -1, end = -1, name: string | undefined;
  for (let at = text.indexOf("{") + 1; at < text.length && fields.length <= MOST_FIELDS; at++) {
    const sign = text[at];
    if (sign <= " ") continue;
    if (sign === "/") {
      COMMENT.lastIndex = at;
      if (COMMENT.test(text)) at = COMMENT.lastIndex - 1;
    } else if (depth === 0 && ":,}".includes(sign)) {
      if (name !== undefined) fields.push([name, text.slice(start, end)]);
      if (sign === "}") return /[[{]/.test(text.slice(at)) ? [] : fields;
      name = sign === ":" ? text.slice(start + 1, end - 1) : undefined;
      start = -1;
    } else {
      if (start < 0) start = at;
      if (sign === "{" || sign === "[") depth++;
      else if (sign === "}" || sign === "]") depth--;
      else if (sign === '"') { for (at++; at < text.length && text[at] !== '"';) at += text[at] === "\\" ? 2 : 1; }
      end = at + 1;
    }
  }
  return [];
}

/** A list of records, or an object with a record for each node, as the text of a table. */
function tableOf(value: unknown): string | undefined {
  const rows = isRecord(value) ? Object.entries(value).map(([id, row]) => isRecord(row) && { id, ...row }) : value;
  if (!Array.isArray(rows) || !rows.every(isRecord)) return;
  const columns = [...new Set(rows.flatMap(Object.keys))];
  if (columns.length * rows.length > MOST_CELLS) {
    const problem = `The records of attributes make over ${grouped(MOST_CELLS)} cells.`;
    throw new LimitError("too-large", `${problem} Send them as a long table.`);
  }
  const cellOf = (cell: unknown) =>
    Array.isArray(cell) ? cell.join(";") : isRecord(cell) ? JSON.stringify(cell) : `${cell ?? ""}`;
  const cells = rows.map((row) => columns.map((column) => Object.hasOwn(row, column) ? cellOf(row[column]) : ""));
  return [columns, ...cells].map((line) => line.map(inQuotes).join(",")).join("\n");
}
