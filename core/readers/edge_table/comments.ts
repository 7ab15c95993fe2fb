import type { Preamble } from "../../table/preamble.ts";
import { columnOf, idsIn, unmarked } from "../../table/sample.ts";
import { isNumber } from "../../text/numbers.ts";
import type { EdgeColumns } from "./columns.ts";

/** Tells, for a row that starts with `#word` or `%word`, an edge of a hashtag from a comment. */
export function hashtagTest(
  { body, width, names }: Preamble,
  { source, target }: EdgeColumns,
): (cells: string[], line: number) => boolean {
  const plain = unmarked(body), firstPlainLine = plain[0]?.line ?? 0;
  const firstCells = columnOf(plain, 0), ids = new Set(idsIn(plain, source, target));
  const firstIsNumber = firstCells.length > 0 && firstCells.every(isNumber);
  const marked = body.filter(({ mark, cells }) => mark === "tight" && cells.length === width);
  const isTag = (cell: string) => /^[#%][^\s#%]/.test(cell);
  const tagsAreIds = [...plain, ...marked].some(({ cells }) => cells.slice(1).some(isTag));
  return (cells, line) => {
    const fits = cells.length === width || (cells.length < width && names);
    if (!fits || cells.length <= Math.max(source, target)) return false;
    if (tagsAreIds) return true;
    // An edge that was commented out.
    if (firstIsNumber || ids.has(cells[0].slice(1))) return false;
    return line > firstPlainLine || names !== undefined || marked.length > 1 || ids.has(cells[target]);
  };
}
