import { discard } from "../collections/buffers.ts";
import { inRuns } from "../collections/indices.ts";
import { IdTable, type Numbering } from "../graph/id_table.ts";
import { packedCoder, PackedIds } from "./packed_lists.ts";

type Members = readonly string[] | PackedIds;

/** Lists of ids as numbers, which index typed arrays where the ids would need a map. */
interface NumberedMembers extends Numbering {
  /** For each list, its members' numbers. All are views of one array. */
  nodes: Int32Array[];
}

export function numberMembers(lists: readonly Members[]): NumberedMembers {
  const { all, ...numbering } = numberAll(lists);
  let end = 0;
  return { ...numbering, nodes: lists.map(({ length }) => all.subarray(end, end += length)) };
}

/**
 * The same, with the nodes in their order in `first`. Other ids follow those in the order in which they come. `all` has
 * the lists one after the other.
 */
export function placeMembers(
  first: readonly string[],
  lists: readonly Members[],
): { ids: readonly string[]; all: Int32Array } {
  const { count, idOf, all } = numberAll([first, ...lists]), others: string[] = [];
  // Places are one too high, so that 0 is none yet.
  const places = new Int32Array(count);
  for (let at = 0; at < first.length; at++) places[all[at]] = at + 1;
  inRuns(all.length, (start, end) => {
    for (let at = start; at < end; at++) all[at] = (places[all[at]] ||= first.length + others.push(idOf(all[at]))) - 1;
  });
  discard(places);
  return { ids: others.length > 0 ? first.concat(others) : first, all: all.subarray(first.length) };
}

/** Numbers the members of all lists, which `all` has one after the other. */
export function numberAll(lists: readonly Members[]): Numbering & { all: Int32Array } {
  const table = new IdTable(), all = new Int32Array(lists.reduce((count, { length }) => count + length, 0));
  using codePacked = packedCoder(table);
  let end = 0;
  for (const members of lists) {
    if (members instanceof PackedIds) codePacked(members, all, end);
    else table.codeAll(members, all, end);
    end += members.length;
  }
  return { ...table.number(all), all };
}
