import { NodeIndex } from "../../graph/node_index.ts";
import { bareName, type Heading, locateColumn, namesKindOfNode, roleOf } from "../../table/column_names.ts";
import {
  columnOf,
  countsRows,
  endsInClass,
  isNumeric,
  lacksRowNameHeading,
  MOST_PREAMBLE_ROWS,
  namesIn,
  numbersItsColumns,
  type SampleRow,
  uncommented,
  usualWidth,
  widest,
} from "../../table/sample.ts";
import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { quoted } from "../../text/wording.ts";
import { areLists } from "./categories.ts";
import type { SettledOptions } from "./options.ts";

const ID_NAME = /^(?:(?:node|vertex)(?:id|name)?|id|sharedname)$/;
const ATTRIBUTE_NAME =
  /^(?:attr|attribute|feature|variable|key|property|trait|field|tag|word|term|keyword|token)s?(?:id|name)?$/;
const VALUE_NAME = /^(?:val|values?|count|weight|n|freq|frequency|score|tfidf)$/;

export interface TableLayout extends Heading {
  /** Rows above the table that are not comments. */
  titles: number;
  /** The sample, from the table's first row on. */
  body: SampleRow[];
  node: number;
  /** Present for a long table. Without a column of values, each is 1. */
  long?: { attribute: number; value?: number };
  /** The column of classes that ends each row of a LINQS `.content` file. */
  classes?: number;
}

/** Tells, from a table's first rows, its header, its column of ids, and whether it is wide or long. */
export function findLayout(file: TextFile, sample: SampleRow[], options: SettledOptions): TableLayout {
  const index = options.graph && new NodeIndex(options.graph);
  const isNode = (cell: string) => (index?.find(cell) ?? -1) >= 0;
  const rows = uncommented(sample).filter(({ mark, cells }) => !mark || cells.length > 1);
  const usual = usualWidth(rows) || 1;
  const header = options.header === false ? undefined : findHeader(sample, usual, isNode, options.header);
  const first = header ?? rows.find((row, at) => !isTitle(row, rows.slice(at + 1), usual, isNode)) ?? rows[0];
  if (!first) {
    throw file.error("empty", "the file has only comments. Each row should name a node and say something of it.");
  }
  if (file.headIsAll && !/[\r\n]/.test(file.head) && usual === 1) {
    throw file.error(
      "wrong-file",
      `${quoted(file.head)} is no table. If it is a path, pass the file's content instead.`,
    );
  }
  const body = rows.filter(({ line }) => line > first.line || (!header && line === first.line));
  const names = header && (lacksRowNameHeading(header, body) ? ["", ...header.cells] : namesIn(header));
  const width = names?.length ?? widest(body);

  const node = locateColumn(file, { names, width }, "nodeColumn", options.nodeColumn) ??
    nodeColumn(names, body, isNode);
  const table = { names, body, width, node };
  const long = options.layout === "wide" ? undefined : longColumns(file, table, options.layout);
  const classes = !names && !long && endsInClass(body) ? width - 1 : undefined;
  const titles = rows.filter(({ line, mark }) => line < first.line && !mark).length;
  return { ...table, headerLine: header?.line, titles, long, classes };
}

type NodeTest = (cell: string) => boolean;

/** The header: the first row that names a column of ids, or else the first full row if it is unlike the rest. */
function findHeader(sample: SampleRow[], usual: number, isNode: NodeTest, isKnown = false): SampleRow | undefined {
  const top = sample.slice(0, MOST_PREAMBLE_ROWS), rows = uncommented(sample);
  const below = (row: SampleRow) => rows.filter(({ line, cells }) => line > row.line && `${cells}` !== `${row.cells}`);
  // A comment names the columns only if it has a word for each and the table follows at once.
  const candidates = top.filter((row, at) => {
    return !row.mark || (namesIn(row).length === usual && sample[at + 1]?.mark !== "loose");
  });
  const full = candidates.find((row) => {
    return row.mark !== "loose" && (row.cells.length >= usual || lacksRowNameHeading(row, below(row)));
  });
  const named = candidates.find((row) => {
    const names = namesIn(row), isNear = !full || row.line <= full.line || below(full).indexOf(row) < 3;
    return isNear && 2 * names.length > usual && names.some((name) => ID_NAME.test(bareName(name))) &&
      !recurs(names, below(row));
  });
  return named ?? (full && (isKnown || isUnlike(full, below(full), isNode)) ? full : undefined);
}

function recurs(cells: string[], below: SampleRow[]): boolean {
  return cells.some((cell, at) => cell !== "" && below.some((row) => row.cells[at] === cell) && !isNumber(cell));
}

/** Whether a row differs from those below as a header does. Names may be numbers, such as years. */
function isUnlike(row: SampleRow, below: SampleRow[], isNode: NodeTest): boolean {
  const [first, ...rest] = namesIn(row), ids = columnOf(below, 0);
  if (first === "" || lacksRowNameHeading(row, below)) return true;
  if (numbersItsColumns(row)) return !isNumeric(ids) || rest.length > 2;
  if (isNumber(first) || ids.includes(first) || (recurs(row.cells, below) && !namesKindOfNode(first))) return false;
  if (isNumeric(ids) && ids.every(isNumber) && !isNode(first) && !rest.every((cell) => /^[01]$/.test(cell))) {
    return true;
  }
  const overNumbers = rest.some((cell, at) => /^\p{L}{3}/u.test(cell) && isNumeric(columnOf(below, at + 1)));
  if (isNode(first) && !overNumbers) return false;
  const ascends = rest.length > 1 && rest.every((cell, at) => at === 0 || Number(cell) > Number(rest[at - 1]));
  return !rest.some(isNumber) || namesKindOfNode(first) || (ascends && ids.length > 0 && ids.every(isNode));
}

/** Whether a row above a table with no header is words that name no node. */
function isTitle({ cells, mark }: SampleRow, below: SampleRow[], usual: number, isNode: NodeTest): boolean {
  if (cells.length === usual || isNode(cells[0])) return false;
  const ids = columnOf(below, 0), isPhrase = cells[0].includes(" ") && !ids.some((id) => id.includes(" "));
  return mark !== undefined || isPhrase || cells[0].startsWith("sep=") || (isNumeric(ids) && !isNumber(cells[0])) ||
    (ids.some(isNode) && !cells.some(isNumber) && cells.length > usual);
}

/** The column that the header calls ids, or the first. Where that misses the graph, one that names its nodes. */
function nodeColumn(names: string[] | undefined, body: SampleRow[], isNode: NodeTest): number {
  if (!names) return 0;
  const columns = [...names.keys()], isCounter = roleOf(names[0]) === "row number" && countsRows(columnOf(body, 0));
  const isKey = (at: number) =>
    namesKindOfNode(names[at].replace(/\W(?:number|no|nr|code)\.?$/i, "")) || /id$/.test(bareName(names[at]));
  const isDistinct = (at: number) => new Set(columnOf(body, at)).size === body.length;
  const likely = columns.find((at) => ID_NAME.test(bareName(names[at]))) ??
    (isCounter ? columns.find((at) => isKey(at) && isDistinct(at)) : undefined) ?? 0;
  const matches = (at: number) => columnOf(body, at).filter(isNode).length, own = matches(likely);
  if (2 * own >= body.length) return likely;
  return columns.find((at) => {
    const mayName = at === 0 || isKey(at) || !isNumeric(columnOf(body, at));
    return mayName && isDistinct(at) && matches(at) > Math.max(2 * own, body.length / 10);
  }) ?? likely;
}

/** The columns of a long table, if the header names them, or if two or three columns repeat their nodes throughout. */
function longColumns(file: TextFile, table: Omit<TableLayout, "titles">, layout?: "long"): TableLayout["long"] {
  const { names, body, width, node } = table;
  const isNumbered = names && roleOf(names[0]) === "row number";
  const others = [...Array(width).keys()].filter((at) => at !== node && !(at === 0 && isNumbered));
  const named = (pattern: RegExp) => others.find((at) => names && pattern.test(bareName(names[at])));
  const value = named(VALUE_NAME), attribute = named(ATTRIBUTE_NAME);
  const rows = new Set(body.map(({ cells }) => `${cells}`)).size, nodes = new Set(columnOf(body, node)).size;
  const isNamed = attribute !== undefined && (others.length === 1 || value !== undefined);
  const holdsLists = isNamed && value === undefined && nodes === rows &&
    areLists([...new Set(columnOf(body, attribute))]);
  if (isNamed && !holdsLists && (others.length <= 2 || nodes < rows)) return { attribute, value };

  // A wide table has no use for a last column of ones, so with that any repeat will do.
  const isMarked = !names && others.length === 2 && columnOf(body, others[1]).every((cell) => cell === "1");
  const repeats = (isMarked && nodes < rows) ||
    (names && value === undefined ? rows >= 6 && 2 * nodes <= rows : rows >= 4 && 3 * nodes <= 2 * rows);
  // A table that is sorted by attribute shows only one of them here.
  const isStacked = others.length === 2 && !file.headIsAll && new Set(columnOf(body, others[0])).size === 1 &&
    (!names || value === others[1]);
  // Rows of a node that all agree in the next column are repeats in a wide table.
  const varies = value === others[0] ||
    new Set(body.map(({ cells }) => `${[cells[node], cells[others[0]]]}`)).size > nodes;
  if (!layout && !(repeats && varies) && !isStacked) return;
  if (others.length === 1 || others.length === 2) {
    const [first, second] = value === others[0] ? others.toReversed() : others;
    return { attribute: first, value: second };
  }
  const problem = 'a long table has a column each for the node, the "attribute" and its "value". Name them so.';
  if (layout) throw file.error("not-found", problem);
}
