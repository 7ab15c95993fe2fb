import { sidesById } from "../result/node_kinds.ts";
import type { Result } from "../result/result.ts";
import { toCell } from "../table/spreadsheet_cells.ts";
import { checkWellFormed } from "./pieces.ts";

/** Rows are joined so many at a time, which leaves far less garbage than adding them up. */
const BATCH = 1024;
const MOST_JOINED = 2 ** 17;

/** All of a result that a table has. */
export type ResultRows = Pick<Result, "communities" | "unassigned" | "modes">;

/**
 * A row per membership of any level, then one with empty cells for each node in no community. Named communities add the
 * column `name`, and a two-mode graph adds `kind`.
 */
export function* writeCsv({ communities, unassigned, modes }: ResultRows): Generator<string> {
  // All are checked first, so that a stream gets everything or nothing.
  const arePlain = communities.map(({ members }) => holdsPlainIds(members));
  const names = communities.flatMap(({ name }) => name ?? []), hasNames = names.length > 0;
  [unassigned, names].forEach(checkWellFormed);
  const kindCell = modes && kindCells(modes), lineEnd = modes ? "," : "\n";
  // Strengths repeat a great deal, and printing a fraction costs as much as the rest of the row. So the end of a row
  // is printed once for each strength in a level.
  const printed = new Map<number, string>();
  const parts = new Array<string>(3 * BATCH).fill("");
  let filled = 0;
  yield `node,community,strength,level${hasNames ? ",name" : ""}${modes ? ",kind" : ""}\n`;
  for (const [place, { id, name, level, members, strengths }] of communities.entries()) {
    if (hasNames || level !== communities[place - 1]?.level) printed.clear();
    const last = hasNames ? `${level},${toCell(name ?? "")}` : level;
    const middle = [",", id, ","].join(""), cells = arePlain[place] ? members : members.map(toCell);
    let ending: string | undefined;
    for (let i = 0; i < cells.length; i++) {
      if (i === 0 || strengths[i] !== strengths[i - 1]) ending = printed.get(strengths[i]);
      if (ending === undefined) printed.set(strengths[i], ending = [strengths[i], ",", last, lineEnd].join(""));
      parts[filled++] = cells[i];
      parts[filled++] = middle;
      parts[filled++] = kindCell ? ending + kindCell(members[i]) : ending;
      if (filled < parts.length) continue;
      yield parts.join("");
      filled = 0;
    }
  }
  yield parts.slice(0, filled).join("");
  for (const node of unassigned) yield `${toCell(node)},,,${hasNames ? "," : ""}${lineEnd}${kindCell?.(node) ?? ""}`;
}

/** Makes a function that gives a node's kind, as the cell that ends its line. */
function kindCells(modes: NonNullable<Result["modes"]>): (id: string) => string {
  const sides = sidesById(modes), cells = modes.map(({ name }) => `${toCell(name.toWellFormed())}\n`);
  return (id) => cells[sides.get(id)!] ?? "\n";
}

/** Whether no id needs quotes, which is quickest to test for many at once. Refuses any that cannot be written. */
function holdsPlainIds(ids: readonly string[]): boolean {
  if (ids.length <= MOST_JOINED && !/[^\w.:/]/.test(ids.join(""))) return true;
  checkWellFormed(ids);
  return false;
}
