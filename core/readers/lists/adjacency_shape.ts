import { findEnds, roleOf } from "../../table/column_names.ts";
import {
  columnOf,
  countsRows,
  holdsTimestamps,
  isNumeric,
  MOST_ROWS_SAMPLED,
  unmarked,
  WHOLE,
} from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { useFormat } from "../reader.ts";
import { alternate, areWeighted, cellSplitter, colonLists, isMultiline } from "./written_lists.ts";

/** What NetworkX writes above its adjacency lists. */
const NETWORKX_COMMENT = /^#.*\r?\n# GMT /;

/** Whether a file's start leaves no doubt that it is an adjacency list, whatever its header. */
export function isMarkedAsLists({ file, sample: { rows }, body }: Table): boolean {
  return NETWORKX_COMMENT.test(file.head) || isMultiline(unmarked(rows)) ||
    colonLists(file) !== undefined || cellSplitter(unmarked(body)) !== undefined;
}

/** Whether the rows each start with another node, and go on with more nodes than one. */
export function isAdjacencyList({ file, separator, names, body, sample }: Table): boolean {
  const plain = unmarked(names ? body : sample.rows), isCounted = `${plain[0]?.cells}` === `${plain.length - 1}`;
  const rows = plain.slice(Number(isCounted)), heads = columnOf(rows, 0), distinct = new Set(heads);
  if (rows.length < 2 || distinct.size < 0.9 * rows.length || heads.length < rows.length) return false;
  if (names?.some((name) => ![undefined, "row number"].includes(roleOf(name)))) return false;
  if (findEnds(names ?? []).some(({ source }) => source === 0)) return false;
  const lists = rows.map(({ cells }) => cells.slice(1).filter(Boolean));
  const further = lists.flatMap((list) => list.slice(1));
  const lengths = new Set(lists.map(({ length }) => length)), longest = Math.max(...lengths);
  if (longest === 0 || further.some((cell) => cell.startsWith("{"))) return false;
  // With no list longer than one, a node alone is a faulty edge unless each neighbour has its own row too.
  if (longest === 1) return lengths.has(0) && lists.flat().every((node) => distinct.has(node)) && distinct.size > 3;
  if (areMirrored(heads, lists) || (lengths.size > 1 && (areWeighted(lists.flat(), heads) || alternate(rows)))) {
    return true;
  }

  // A key of its own before two nodes.
  if (longest === 2 && lengths.size === 1 && !lists.flat().some((node) => distinct.has(node))) return false;
  const known = new Set([...heads, ...lists.map(([first]) => first)]);
  const knownShare = further.filter((cell) => known.has(cell)).length / further.length;
  if (!isNumeric(heads)) {
    if (further.every(isNumber) && !further.some((cell) => distinct.has(cell))) return false;
    const isCrowded = 5 * lists.filter(({ length }) => length > 1).length > rows.length || lengths.has(0) ||
      longest > 4;
    // Between spaces, rows of uneven width may also be names that were cut apart.
    return (knownShare >= 0.5 && isCrowded) ||
      (lengths.size > 2 && !names && (separator !== "space" || 2 * rows.length >= MOST_ROWS_SAMPLED));
  }
  // Whole numbers after an edge may as well be its weight and its time.
  const areWhole = lists.every((list, at) => !isNumber(heads[at]) || list.every((cell) => WHOLE.test(cell)));
  if (!areWhole || holdsTimestamps(further) !== holdsTimestamps(heads)) return false;
  if (lengths.size > 2 || lengths.has(0)) return true;
  const areSets = lists.every((list, at) => new Set([heads[at], ...list]).size === list.length + 1);
  if (longest > 2) return areSets && (knownShare === 1 || (longest > 4 && countsRows(heads)));
  if (lengths.size === 1 || knownShare < 1 || !areSets) return false;
  const asEdges = phrase`fill them in, or ${useFormat("edges")} and ${option("weights", false)}`;
  const asLists = phrase`this may be an adjacency list (${useFormat("adjacency-list")})`;
  throw file.error("ambiguous", phrase`${asLists}, or an edge list in which weights are missing (${asEdges}).`);
}

/** Whether each neighbour that has a row lists the node in turn, as no weights would by chance. */
export function areMirrored<Id>(heads: Id[], lists: Id[][]): boolean {
  const listOf = new Map(heads.map((head, at) => [head, new Set(lists[at])]));
  const answers = heads.flatMap((head, at) =>
    lists[at].filter((node) => listOf.has(node)).map((node) => node !== head && listOf.get(node)!.has(head))
  );
  return answers.length > 3 && answers.every(Boolean);
}
