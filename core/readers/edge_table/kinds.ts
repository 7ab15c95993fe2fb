// Tells whether two columns of numbers count one kind of node, or two kinds that are each numbered by themselves.
import type { Kinds } from "../../graph/kinds.ts";
import { namesKindOfNode, nameTwoKinds } from "../../table/column_names.ts";
import type { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";
import type { EdgeColumns } from "./columns.ts";

/** A shorter name, such as `i` or `u`, is that of a variable and not of a kind. */
const SHORTEST_KIND = 3;
const LEAST_ROWS = 20;

/** What the options, the header and the edges say of the kinds. Where both readings fit, the table is refused. */
export function kindsOf(table: Table, columns: EdgeColumns, ends: Int32Array, twoMode?: boolean): Kinds {
  const keys = [columns.source, columns.target], header = table.names && keys.map((key) => table.names![key] ?? "");
  const namesKinds = !!header && !columns.isNamed && header.every(({ length }) => length >= SHORTEST_KIND);
  const spaces = header?.map((name) => /_ID\((.+)\)$/.exec(name)?.[1] ?? (namesKinds ? name : ""));
  const names = spaces?.every(Boolean) && spaces[0] !== spaces[1] ? spaces as [string, string] : undefined;
  // KONECT says so on its first line.
  if (/^%\s*bip\b/.test(table.file.head)) return { twoMode: true, isPrefixed: true };
  if (twoMode !== undefined) return { names, twoMode };
  if (!(ends[0] >= 0 && ends[1] >= 0)) return { names };
  if (names && nameTwoKinds(header!)) return { names, twoMode: true };
  const mayBeKinds = namesKinds && !header.every((name) => namesKindOfNode(name) && /friend|user|node/i.test(name));
  if (!seemNumberedApart(ends, mayBeKinds)) return { names };
  const problem = `${table.label(keys[0])} and ${table.label(keys[1])} seem to be numbered separately`;
  const choice = phrase`use ${option("twoMode")}. If 7 is the same node in both, use ${option("oneMode")}`;
  throw table.file.error("ambiguous", phrase`${problem}. If they are two kinds of node, ${choice}.`);
}

/**
 * There are two signs. Rows such as `7,7` are as common as chance would have it, where one kind of node has none or
 * many. And both columns count up from the same number without gaps, but one much further. Under a header that may name
 * two kinds, either will do.
 */
function seemNumberedApart(ends: Int32Array, eitherWillDo: boolean): boolean {
  const rows = ends.length / 2;
  let loops = 0;
  for (let at = 0; at < ends.length; at += 2) if (ends[at] === ends[at + 1]) loops++;
  if (rows < LEAST_ROWS || (loops < 2 && !eitherWillDo)) return false;

  const [sources, targets] = [0, 1].map((end) => {
    // Numbers that count nodes stay below the number of rows, but for a few gaps.
    const counts = new Int32Array(2 * rows);
    for (let at = end; at < ends.length; at += 2) counts[ends[at]]++;
    const first = counts.findIndex(Boolean), length = counts.findLastIndex(Boolean) + 1 - first;
    return { counts, first, length, isFull: counts.filter(Boolean).length >= 0.9 * length };
  });
  const expected = sources.counts.reduce((sum, count, id) => sum + count * targets.counts[id], 0) / rows;
  const loopsByChance = loops > 0 && loops >= expected / 3 && loops <= 2 + 4 * expected;
  const [shorter, longer] = [sources.length, targets.length].sort((a, b) => a - b);
  const startAlike = sources.first === targets.first && sources.first <= 1 && sources.first >= 0;
  const rangesDiffer = startAlike && sources.isFull && targets.isFull && longer >= 1.5 * shorter;
  if (!eitherWillDo) return loopsByChance && rangesDiffer;
  return (loopsByChance && loops > 1) || (rangesDiffer && (loopsByChance || expected < 4));
}
