// Tells whether two columns of numbers count one kind of node, or two kinds that are each numbered by themselves.
import { inRuns } from "../../collections/indices.ts";
import type { Kinds } from "../../graph/kinds.ts";
import { namesKindOfNode, nameTwoKinds } from "../../table/column_names.ts";
import type { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";
import type { EdgeColumns } from "./columns.ts";

/** A shorter name, such as `i` or `u`, is that of a variable and not of a kind. */
const SHORTEST_KIND = 3;
const LEAST_ROWS = 20;
/** A column that runs this many times as far as the other is a sign even with no row such as `7,7`. */
const FAR_FURTHER = 20;

/** What the options, the header and the edges say of the kinds. Where both readings fit, the table is refused. */
export function kindsOf(table: Table, columns: EdgeColumns, ends: Int32Array, twoMode?: boolean): Kinds {
  const keys = [columns.source, columns.target], header = table.names && keys.map((key) => table.names![key] ?? "");
  const namesKinds = !!header && !columns.isNamed && header.every(({ length }) => length >= SHORTEST_KIND);
  const spaces = header?.map((name) => /_ID\((.+)\)$/.exec(name)?.[1] ?? (namesKinds ? name : ""));
  const names = spaces?.every(Boolean) && spaces[0] !== spaces[1] ? spaces as [string, string] : undefined;
  // KONECT says so on its first line.
  if (/^%\s*bip\b/.test(table.file.head)) return { twoMode: true, isPrefixed: true };
  if (twoMode !== undefined) return { names, twoMode };
  const areNumbers = () => keys.every((key) => table.column(key).isNumeric);
  if (names && nameTwoKinds(header!) && areNumbers()) return { names, twoMode: true };
  if (columns.isNamed || !(ends[0] >= 0 && ends[1] >= 0)) return { names };
  const mayBeKinds = namesKinds && !header.every((name) => namesKindOfNode(name) && /friend|user|node/i.test(name));
  if (!seemNumberedApart(ends, mayBeKinds)) return { names };
  const problem = `${table.label(keys[0])} and ${table.label(keys[1])} seem to be numbered separately`;
  const choice = phrase`use ${option("twoMode")}. If 7 is the same node in both, use ${option("oneMode")}`;
  throw table.file.error("ambiguous", phrase`${problem}. If they are two kinds of node, ${choice}.`);
}

/**
 * There are two signs. Rows such as `7,7` are as common as chance would have it, where one kind of node has none or
 * many. And one column counts up from the start without gaps, while the other runs much further. Under a header that
 * may name two kinds, either will do.
 */
function seemNumberedApart(ends: Int32Array, eitherWillDo: boolean): boolean {
  const rows = ends.length / 2, survey = { loops: 0, lastSource: 0, lastTarget: 0 };
  inRuns(rows, (first, last) => surveyRows(first, last, ends, survey));
  const { loops, lastSource, lastTarget } = survey;
  const [last, furthest] = [lastSource, lastTarget].sort((a, b) => a - b), ratio = furthest / last;
  // The start of a long sorted list also has few sources, but its targets run far past the number of rows.
  const mayDiffer = loops > 0 ? ratio >= 1.5 : ratio >= FAR_FURTHER && furthest <= rows;
  if (rows < LEAST_ROWS || !(eitherWillDo || mayDiffer)) return false;

  // Numbers that count nodes stay below the number of rows, but for a few gaps.
  const [sources, targets] = [0, 1].map(() => new Int32Array(Math.min(last + 1, 2 * rows)));
  let rising = 0, falling = 0;
  for (let at = 0; at < ends.length; at += 2) {
    sources[ends[at]]++;
    targets[ends[at + 1]]++;
    if (ends[at] < ends[at + 1] && ends[at + 1] <= last) rising++;
    if (ends[at] > ends[at + 1] && ends[at] <= last) falling++;
  }
  const expected = sources.reduce((sum, count, id) => sum + count * targets[id], 0) / rows;
  const loopsByChance = loops > 0 && loops >= expected / 3 && loops <= 2 + 4 * expected;
  const isFull = (lastSource < lastTarget ? sources : targets).filter(Boolean).length >= 0.9 * last;
  // In a tree or a list of each pair once, the rows all run one way. In a list of both ways, just half do.
  const runAtRandom = Math.min(rising, falling) > 1 + (rising + falling) / 10 && (rising !== falling || loops > 0);
  const rangesDiffer = isFull && ratio >= 1.5 && runAtRandom;
  return (rangesDiffer && (loopsByChance || expected < 4)) || (eitherWillDo && loopsByChance && loops > 1);
}

function surveyRows(
  first: number,
  last: number,
  ends: Int32Array,
  survey: Record<"loops" | "lastSource" | "lastTarget", number>,
): void {
  for (let at = 2 * first; at < 2 * last; at += 2) {
    survey.loops += Number(ends[at] === ends[at + 1]);
    survey.lastSource = Math.max(survey.lastSource, ends[at]);
    survey.lastTarget = Math.max(survey.lastTarget, ends[at + 1]);
  }
}
