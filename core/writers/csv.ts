import { fetchRun } from "../collections/texts.ts";
import { sidesById } from "../result/node_kinds.ts";
import type { Community, Result } from "../result/result.ts";
import { toCell } from "../table/spreadsheet_cells.ts";
import { checkWellFormed } from "./pieces.ts";
import { asciiSet, COMMA, type Literal, literal, TextBuffer } from "./text_buffer.ts";

/** An id of these characters needs neither quotes nor a guard. */
const PLAIN = asciiSet(/[\w.:/]/);

/** All of a result that a table has. */
export type ResultRows = Pick<Result, "communities" | "unassigned" | "modes" | "timeline">;

/** A column after `level`. A node in no community has no community and no place. */
interface FurtherColumn {
  name: string;
  cell(id: string, community?: Community, place?: number): string | number | undefined;
}

/**
 * A row per membership of any level, then one with empty cells for each node in no community. Of a timeline, it has
 * those rows for each period.
 */
export function* writeCsv(result: ResultRows): Generator<string> {
  const { timeline, modes } = result, tables: (ResultRows & { label?: string })[] = timeline?.periods ?? [result];
  const further = furtherColumns({
    communities: tables.flatMap(({ communities }) => communities),
    unassigned: [],
    modes,
  });
  // All are checked first, so that a stream gets everything or nothing.
  for (const { communities } of tables) for (const { members } of communities) checkWellFormed(members);
  for (const { label = "", unassigned } of tables) [[label], unassigned].forEach(checkWellFormed);
  const names = ["node,community,strength,level", ...further.map(({ name }) => name), ...timeline ? ["period"] : []];
  const text = new TextBuffer().text(`${names}\n`);
  for (const { label, communities, unassigned } of tables) {
    const lineEnd = literal(timeline ? `,${toCell(label!)}\n` : "\n");
    for (const community of [...communities, undefined]) {
      const ids = community?.members ?? unassigned;
      for (let at = 0; at < ids.length; at = addRows(text, ids, at, community, further, lineEnd)) {
        if (text.isFull) yield text.take();
      }
    }
  }
  yield text.take();
}

/** Adds the rows of a run of the ids from `first` on, and returns where that ends. */
function addRows(
  text: TextBuffer,
  ids: string[],
  first: number,
  community: Community | undefined,
  further: FurtherColumn[],
  lineEnd: Literal,
): number {
  const last = fetchRun(ids, first), strengths = community?.strengths;
  // Where the cells after the id stand in the row above. They are often the same in this one.
  let at = first, start = 0, end = 0;
  for (; at < last && !text.isFull; at++) {
    if (!text.textOf(ids[at], PLAIN)) text.text(toCell(ids[at]));
    if (at > first && strengths?.[at] === strengths?.[at - 1]) text.again(start, end);
    else {
      start = text.length;
      if (!community) text.text(",,,");
      else text.put(COMMA).number(community.id).put(COMMA).number(strengths![at]).put(COMMA).number(community.level);
      end = text.length;
    }
    for (let column = 0; column < further.length; column++) {
      text.text(`,${further[column].cell(ids[at], community, at) ?? ""}`);
    }
    text.put(lineEnd);
  }
  return at;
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
