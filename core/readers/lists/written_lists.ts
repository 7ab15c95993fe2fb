// The ways in which an adjacency list may write a node's neighbours, other than a cell for each.
import { listSplitter, type Splitter, splitterOf } from "../../table/lists.ts";
import { columnOf, MOST_ROWS_SAMPLED, overlap, type SampleRow, WHOLE } from "../../table/sample.ts";
import { isNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";

const WEIGHTED = /^(.*[^\s(:,]) ?(?:\((\d[\d.]*)\)|[:,] ?(\d[\d.]*))$/;

/** A neighbour with its weight, as in `elm(2)`, `elm:2` or `7,2`. */
export function weightedItem(item: string): [node: string, weight: string] | undefined {
  const [, node, inBrackets, after] = (item.length < 1000 && WEIGHTED.exec(item)) || [];
  return node ? [node, inBrackets ?? after] : undefined;
}

/** Whether all items are neighbours with their weights, some of which have a row. */
export function areWeighted(items: string[], heads: string[]): boolean {
  const pairs = items.map(weightedItem);
  return pairs.every(Boolean) && overlap(items, heads) === 0 && overlap(pairs.map((pair) => pair![0]), heads) > 0;
}

/** Whether a weight follows each neighbour in a cell of its own, as in `oak,elm,0.5,fir,2`. */
export function alternate(rows: SampleRow[]): boolean {
  const [nodes, weights] = [1, 0].map((odd) =>
    rows.flatMap(({ cells }) => cells.filter((_, at) => at > 0 && at % 2 === odd))
  );
  const areUnlike = !nodes.some(isNumber) ||
    (nodes.every((id) => WHOLE.test(id)) && !weights.every((id) => WHOLE.test(id)));
  return nodes.length === weights.length && weights.every(isNumber) && areUnlike &&
    rows.some(({ cells }) => cells.length > 3) && rows.every(({ cells }) => cells.length % 2 === 1);
}

/** How to split each row's second cell, if the rows have two and those are lists. */
export function cellSplitter(rows: SampleRow[]): Splitter | undefined {
  return rows.some(({ cells }) => cells.length > 2) ? undefined : listSplitter(columnOf(rows, 1), columnOf(rows, 0));
}

/** A line such as `oak: elm, fir` or `oak -> elm, fir`, as its node and the rest. */
export function splitAtColon(line: string): [node: string, list: string] | undefined {
  const mark = /:(?=\s|$)|[-=]>/.exec(line) ?? /(?<=^[^:,;\s]{1,200}):(?!\/)/.exec(line.slice(0, 202));
  return mark ? [line.slice(0, mark.index).trim(), line.slice(mark.index + mark[0].length).trim()] : undefined;
}

/** A file's first lines as nodes and their lists, if nearly all are a new node, a colon or an arrow, and nodes. */
export function colonLists({ head }: TextFile): { split: Splitter; heads: string[]; lists: string[][] } | undefined {
  const lines = /:|[-=]>/.test(head) ? head.match(/^[^#%\r\n].*/gm)?.slice(0, MOST_ROWS_SAMPLED) ?? [] : [];
  const parts = lines.map(splitAtColon).filter((own) => own !== undefined);
  const heads = parts.map(([node]) => node), known = new Set(heads);
  if (parts.length < 2 || known.size < 0.9 * (lines.length - 1) || heads.some((node) => /[{\t]/.test(node))) return;
  const splitOthers = splitterOf(parts.map(([, list]) => list).filter((list) => !known.has(list)));
  const split = (list: string) => known.has(list) ? [list] : splitOthers(list);
  const lists = parts.map(([, list]) => split(list)), items = lists.flat();
  if (/[-=]>/.test(head) && lists.every(({ length }) => length === 1)) return;
  // Without a space after it, a colon may as well be part of a time or of a name.
  const isSpaced = /:[ \t]|[-=]>/.test(head), shared = overlap(items, heads);
  const areNodes = isSpaced
    ? shared > 0 || [...heads, ...items].every((item) => WHOLE.test(item))
    : shared > 0.5 || (shared > 0 && new Set(lists.map(({ length }) => length)).size > 3);
  return areNodes || areWeighted(items, heads) ? { split, heads, lists } : undefined;
}

/** NetworkX's other adjacency list has a node and its degree, then a line for each neighbour with a dictionary. */
export function isMultiline(rows: SampleRow[]): boolean {
  return rows[0]?.cells.length === 2 && WHOLE.test(rows[0].cells[1]) &&
    rows.some(({ cells }) => cells[1]?.startsWith("{"));
}
