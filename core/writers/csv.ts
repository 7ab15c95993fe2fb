import { sidesById } from "../result/node_kinds.ts";
import type { Community, Result } from "../result/result.ts";
import { toCell } from "../table/spreadsheet_cells.ts";
import { checkWellFormed } from "./pieces.ts";

/** Rows are joined so many at a time, which leaves far less garbage than adding them up. */
const BATCH = 1024;
const MOST_JOINED = 2 ** 17;

/** All of a result that a table has. */
export type ResultRows = Pick<Result, "communities" | "unassigned" | "modes" | "timeline">;

/** A column after `level`. A node in no community has no community and no place. */
interface FurtherColumn {
  name: string;
  cell(id: string, community?: Community, place?: number): string | number | undefined;
}

/**
 * A row per membership of any level, then one with empty cells for each node in no community. Of a timeline, it has those
 * rows for each period.
 */
export function* writeCsv(result: ResultRows): Generator<string> {
  const { timeline, modes } = result;
  if (!timeline) return yield* writeTable(result, furtherColumns(result));
  const communities = timeline.periods.flatMap(({ communities }) => communities);
  const further = furtherColumns({ communities, unassigned: [], modes });
  const withLabel = (label: string) => [...further, { name: "period", cell: () => label }];
  for (const { members } of communities) holdsPlainIds(members);
  for (const { label, unassigned } of timeline.periods) checkWellFormed([label, ...unassigned]);
  yield* writeTable({ communities: [], unassigned: [] }, withLabel(""));
  for (const period of timeline.periods) yield* writeTable(period, withLabel(toCell(period.label))).drop(1);
}

/** The header, and then the rows. */
function* writeTable(result: ResultRows, further: FurtherColumn[]): Generator<string> {
  // All are checked first, so that a stream gets everything or nothing.
  const { communities, unassigned } = result, arePlain = communities.map(({ members }) => holdsPlainIds(members));
  checkWellFormed(unassigned);
  const lineEnd = further.length > 0 ? "" : "\n";
  const furtherCells = (id: string, community?: Community, place?: number) =>
    further.length > 0
      ? `${further.reduce((text, { cell }) => `${text},${cell(id, community, place) ?? ""}`, "")}\n`
      : "";
  // Strengths repeat a great deal, and printing a fraction costs as much as the rest of the row. So the end of a row
  // is printed once for each strength in a level.
  const printed = new Map<number, string>();
  const parts = new Array<string>(3 * BATCH).fill("");
  let filled = 0;
  yield `${["node,community,strength,level", ...further.map(({ name }) => name)]}\n`;
  for (const [place, community] of communities.entries()) {
    const { id, level, members, strengths } = community;
    if (level !== communities[place - 1]?.level) printed.clear();
    const middle = [",", id, ","].join(""), cells = arePlain[place] ? members : members.map(toCell);
    let ending: string | undefined;
    for (let i = 0; i < cells.length; i++) {
      if (i === 0 || strengths[i] !== strengths[i - 1]) ending = printed.get(strengths[i]);
      if (ending === undefined) printed.set(strengths[i], ending = [strengths[i], ",", level, lineEnd].join(""));
      parts[filled++] = cells[i];
      parts[filled++] = middle;
      parts[filled++] = lineEnd ? ending : ending + furtherCells(members[i], community, i);
      if (filled < parts.length) continue;
      yield parts.join("");
      filled = 0;
    }
  }
  yield parts.slice(0, filled).join("");
  for (const node of unassigned) yield `${toCell(node)},,,${lineEnd}${furtherCells(node)}`;
}

/** The columns that only some results have: of refits, of named communities and of a two-mode graph. */
function furtherColumns({ communities, modes }: ResultRows): FurtherColumn[] {
  const columns: FurtherColumn[] = [], names = communities.flatMap(({ name }) => name ?? []);
  if (communities[0]?.confidences) {
    columns.push({ name: "stability", cell: (_, community) => community?.stability });
    columns.push({ name: "confidence", cell: (_, community, place) => community?.confidences?.[place!] });
  }
  checkWellFormed(names);
  if (names.length > 0) columns.push({ name: "name", cell: (_, community) => toCell(community?.name ?? "") });
  if (modes) {
    const sides = sidesById(modes), kinds = modes.map(({ name }) => toCell(name.toWellFormed()));
    columns.push({ name: "kind", cell: (id) => kinds[sides.get(id)!] });
  }
  return columns;
}

/** Whether no id needs quotes, which is quickest to test for many at once. Refuses any that cannot be written. */
function holdsPlainIds(ids: readonly string[]): boolean {
  if (ids.length <= MOST_JOINED && !/[^\w.:/]/.test(ids.join(""))) return true;
  checkWellFormed(ids);
  return false;
}
