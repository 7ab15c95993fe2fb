import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { counted } from "../../text/wording.ts";
import { type Input, Tally } from "../reader.ts";
import { GraphDocument } from "./document.ts";
import { typedValue } from "./values.ts";

/** What may follow a column's name, as in `weight DOUBLE default 1`. */
const TYPE = /\s(varchar|string|text|boolean|double|float|real|(?:tiny|big)?int|integer|long)(?:\(\d+\))?$/i;
const DEFAULT = /\sdefault\s/i;
const HEADING = /^(node|edge)def>/i;
const IN_QUOTES = "Put a value with a comma in quotes.";

/** Reads GDF, of GUESS and Gephi: a table of nodes under `nodedef>`, and one of edges under `edgedef>`. */
export async function readGdf(input: Input): Promise<void> {
  const { file } = input, overlong = new Tally(file);
  let line = 0, kind: "node" | "edge" | undefined, columns: { name: string; type: string }[] = [], directed = -1;
  const graph = new GraphDocument(input, () => line);

  const declareColumn = (cell: string) => {
    const [declared, byDefault] = cell.split(DEFAULT, 2).map((part) => part.trim()), typed = TYPE.exec(declared);
    const name = unquoted(declared.slice(0, typed?.index).trim());
    const type = typed?.[1].toLowerCase() ?? (name.toLowerCase() === "label" ? "string" : "any");
    if (byDefault) graph.setDefault(kind!, name, typedValue(unquoted(byDefault), type));
    return { name, type };
  };
  await scanRows(file, { separator: ",", quotes: false }, (row) => {
    line = row.line;
    const cells = cellsOf(row), heading = HEADING.exec(cells[0]);
    if (heading) {
      kind = heading[1].toLowerCase() as "node" | "edge";
      columns = cells.with(0, cells[0].slice(heading[0].length)).map(declareColumn);
      directed = kind === "edge" ? columns.findIndex(({ name }) => name.toLowerCase() === "directed") : -1;
    }
    const isComment = row.text[row.start(0)] === "#" && (cells.length < columns.length || /^#\s/.test(cells[0]));
    if (heading || !kind || isComment) return;
    if (cells.length > columns.length) {
      // A node's id comes first, so that only its attributes are at stake.
      if (kind === "edge") throw graph.cursor.error("bad-syntax", `the row is longer than its header. ${IN_QUOTES}`);
      overlong.add(line);
    }
    const item = kind === "node"
      ? graph.declare(cells[0])
      : graph.linkUnlessBlank(cells[0], cells[1] ?? "", typedValue(cells[directed] ?? "", "boolean") === true);
    for (let at = kind === "node" ? 1 : 2; at < Math.min(cells.length, columns.length); at++) {
      if (at !== directed && cells[at]) graph.setText(item, columns[at].name, cells[at], columns[at].type);
    }
  });
  if (overlong.count > 0) {
    const problem = `${
      counted(overlong.count, "node has", "nodes have")
    } more cells than the header, ${overlong.where}`;
    file.warn("long-rows", `${problem}. The last were left out. ${IN_QUOTES}`);
  }
  graph.finish();
}

/** A row that was split at every comma, with what stands in single or double quotes joined again. */
function cellsOf(row: Row): string[] {
  const { text, width } = row, cells: string[] = [];
  let quotes = `"'`;
  for (let first = 0, last = 0; first < width; first = ++last) {
    const start = row.start(first), quote = row.isEmpty(first) ? undefined : text[start];
    if (quote && quotes.includes(quote)) {
      const closes = (end: number) => end > start + 1 && text[end - 1] === quote && text[end - 2] !== "\\";
      while (last < width && !closes(row.end(last))) last++;
      if (last === width) [last, quotes] = [first, quotes.replace(quote, "")];
    }
    cells.push(unquoted(text.slice(start, row.end(last))));
  }
  return cells;
}

function unquoted(text: string): string {
  const quote = text[0];
  if ((quote !== '"' && quote !== "'") || text.length < 2 || !text.endsWith(quote)) return text;
  return text.slice(1, -1).replace(quote === '"' ? /["\\]"/g : /['\\]'/g, quote);
}
