import { discard } from "../collections/buffers.ts";
import { IdTable, type Numbering } from "../graph/id_table.ts";

/** Lists of ids as numbers, which index typed arrays where the ids would need a map. */
interface NumberedMembers extends Numbering {
  /** For each list, its members' numbers. All are views of one array. */
  nodes: Int32Array[];
}

export function numberMembers(lists: readonly (readonly string[])[]): NumberedMembers {
  const table = new IdTable(), codes = new Int32Array(lists.reduce((count, { length }) => count + length, 0));
  let end = 0;
  const nodes = lists.map((members) => {
    table.codeAll(members, codes, end);
    return codes.subarray(end, end += members.length);
  });
  return { ...table.number(codes), nodes };
}

/** The same, with the nodes in their order in `first`. Other ids follow those in the order in which they come. */
export function placeMembers(
  first: readonly string[],
  lists: readonly (readonly string[])[],
): { ids: readonly string[]; nodes: Int32Array[] } {
  const { count, idOf, nodes } = numberMembers([first, ...lists]), others: string[] = [];
  // Places are one too high, so that 0 is none yet.
  const places = new Int32Array(count);
  nodes.shift()!.forEach((node, at) => places[node] = at + 1);
  for (const list of nodes) {
    for (let at = 0; at < list.length; at++) {
      list[at] = (places[list[at]] ||= first.length + others.push(idOf(list[at]))) - 1;
    }
  }
  discard(places);
  return { ids: others.length > 0 ? first.concat(others) : first, nodes };
}
