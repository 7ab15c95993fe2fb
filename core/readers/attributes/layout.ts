import { NodeIndex } from "../../graph/node_index.ts";
import { bareName, namesKindOfNode, roleOf } from "../../table/column_names.ts";
import { columnOf, endsInClass, isNumeric, takeSample, widest } from "../../table/sample.ts";
import { Table } from "../../table/table.ts";
import type { TextFile } from "../../text/text_file.ts";
import { quoted } from "../../text/wording.ts";
import { areLists } from "./categories.ts";
import type { SettledOptions } from "./options.ts";

const ID_NAME = /^(?:(?:node|vertex)(?:id|name)?|id|sharedname)$/;
const ATTRIBUTE_NAME =
  /^(?:attr|attribute|feature|variable|key|property|trait|field|tag|word|term|keyword|token)s?(?:id|name)?$/;
const VALUE_NAME = /^(?:val|values?|count|weight|n|freq|frequency|score|tfidf)$/;

export interface TableLayout {
  table: Table;
  /** The number of columns. Without a header, that of the widest row. */
  width: number;
  node: number;
  /** Present for a long table. Without a column of values, each is 1. */
  long?: { attribute: number; value?: number };
  /** The column of classes that ends each row of a LINQS `.content` file. */
  classes?: number;
}

type NodeTest = (cell: string) => boolean;

/** Tells, from a table's first rows, its column of ids and whether it is wide or long. */
export async function findLayout(file: TextFile, options: SettledOptions): Promise<TableLayout> {
  const index = options.graph && new NodeIndex(options.graph);
  const isNode = (cell: string) => (index?.find(cell) ?? -1) >= 0;
  const table = new Table(await takeSample(file, options.separator), {
    header: options.header,
    wanted: [options.nodeColumn],
    namesColumns: (cells) => cells.some((cell) => ID_NAME.test(bareName(cell))),
    presumesHeader: () => true,
    isNode,
  });
  const { names, body } = table, width = names?.length ?? widest(body);
  if (!names && body.length === 0) {
    throw file.error("empty", "the file has only comments. Each row should name a node and say something of it.");
  }
  if (file.headIsAll && !file.grid && !/[\r\n]/.test(file.head) && width === 1) {
    const problem = `${quoted(file.head)} is no table. If it is a path, pass the file's content instead.`;
    throw file.error("wrong-file", problem);
  }
  const node = table.locate("nodeColumn", options.nodeColumn) ?? nodeColumn(table, isNode);
  const long = options.layout === "wide" ? undefined : longColumns({ table, width, node }, options.layout);
  return { table, width, node, long, classes: !names && !long && endsInClass(body) ? width - 1 : undefined };
}

/** The column that the header calls ids, or the first. Where that misses the graph, one that names its nodes. */
function nodeColumn(table: Table, isNode: NodeTest): number {
  const { names, body } = table;
  if (!names) return 0;
  const columns = [...names.keys()], isCounter = roleOf(names[0]) === "row number" && table.column(0).countsRows;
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
function longColumns({ table, width, node }: TableLayout, layout?: "long"): TableLayout["long"] {
  const { file, names, body } = table;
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
  const isStacked = others.length === 2 && !table.sample.isWhole && new Set(columnOf(body, others[0])).size === 1 &&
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
