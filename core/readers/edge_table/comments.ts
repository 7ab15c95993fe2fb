import { isNumber } from "../../text/numbers.ts";
import type { Columns } from "./columns.ts";
import type { Preamble } from "../../table/preamble.ts";
import { columnOf, idsIn, unmarked } from "../../table/sample.ts";

/** Tells, for a row that starts with `#word` or `%word`, an edge of a hashtag from a comment. */
export function hashtagTest(
  { body, width, names }: Preamble,
  { source, target }: Columns,
): (cells: string[], line: number) => boolean {
  const plain = unmarked(body), firstPlainLine = plain[0]?.line ?? 0;
  const firstCells = columnOf(plain, 0),
    ids = new Set(idsIn(plain, source, target));
  const firstIsNumber = firstCells.length > 0 && firstCells.every(isNumber);
  const marked = body.filter(({ mark, cells }) => mark === "tight" && cells.length === width);
  const tagsAreIds = [...plain, ...marked].some(({ cells }) =>
    cells.slice(1).some((cell) => /^[#%][^\s#%]/.test(cell))
  );
  return (cells, line) => {
    if (cells.length > width || cells.length <= Math.max(source, target) || (cells.length < width && !names)) {
      return false;
    }
    if (tagsAreIds) return true;
    // An edge that was commented out.
    if (firstIsNumber || ids.has(cells[0].slice(1))) return false;
    return line > firstPlainLine || names !== undefined || marked.length > 1 || ids.has(cells[target]);
  };
}
