// Cells that hold several ids or labels.
import { WHOLE } from "./sample.ts";

export type Splitter = (list: string) => string[];

export const LIST_MARK = /[,;|\t]/;

/** The items of a list such as `oak; elm`, or `['oak', 'elm']` as Python prints one. */
export function itemsOf(list: string, mark: RegExp | string = LIST_MARK): string[] {
  const items = list.replace(/^[[{(](.*)[\]})],?$/s, "$1").split(mark);
  return items.map((item) => item.trim().replace(/^(['"])(.*)\1$/, "$2")).filter(Boolean);
}

/** Splits at the strongest mark that these lists have, so that `Smith, J; Jones, K` has two items. */
export function splitterOf(lists: string[]): Splitter {
  const mark = [/[;|\t]/, /,/].find((mark) => lists.some((list) => mark.test(list))) ?? " ";
  return (list) => itemsOf(list, mark);
}

/**
 * How to split a column's cells, if they are lists and not names with a mark in them. In lists, the items also occur
 * alone, there or among the `others`, or they change their places.
 */
export function listSplitter(cells: string[], others: string[] = []): Splitter | undefined {
  const known = new Set(others), unknown = [...new Set(cells)].filter((cell) => !known.has(cell));
  if (!unknown.some((cell) => /[,;|\t ]/.test(cell))) return;
  const split = splitterOf(unknown), all = unknown.map(split), lists = all.filter(({ length }) => length > 1);
  const items = lists.flat(), marked = unknown.filter((cell) => LIST_MARK.test(cell));
  const areNumbers = others.length > 0 && [...others.slice(1), ...items].every((item) => WHOLE.test(item));
  const keepingKnown: Splitter = (list) => known.has(list) ? [list] : split(list);
  if (lists.length === 0 || (marked.length === 0 && 5 * lists.length <= new Set(cells).size)) return;
  // Whoever writes lists uses one mark, and leaves no item out.
  const isTidy = (mark: string) =>
    marked.every((cell) => cell.split(mark).slice(0, -1).every((item) => /[\p{L}\p{N}]/u.test(item)));
  const marks = [..."|;\t"].filter((mark) => marked.some((cell) => cell.includes(mark)));
  if (marks.length > 1 || ![..."|;,"].every(isTidy)) return;
  // A cell that stands whole at both ends is a name.
  if (cells.some((cell) => known.has(cell) && /[;|]/.test(cell))) return;
  if (areNumbers || items.every((item) => known.has(item))) return keepingKnown;
  if (marked.length === 0 || cells.some((cell) => known.has(cell) && LIST_MARK.test(cell))) return;

  const alone = known.union(new Set(all.filter(({ length }) => length === 1).flat()));
  const places = new Map(lists.flatMap((list) => list.map((item, at) => [item, at])));
  const move = lists.some((list) => list.some((item, at) => places.get(item) !== at));
  const vary = new Set(lists.map(({ length }) => length)).size > 2, share = items.filter((item) => alone.has(item));
  const areLists = marked.some((cell) => /[;|\t]|^\[/.test(cell))
    ? move || 2 * share.length > items.length
    : (vary && move) || 4 * share.length > 3 * items.length;
  return areLists ? keepingKnown : undefined;
}
