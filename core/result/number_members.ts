import { IdTable } from "../graph/id_table.ts";

/** Lists of ids as numbers, which index typed arrays where the ids would need a map. */
interface NumberedMembers {
  /** Each id once, in the order of a graph's ids. */
  ids: string[];
  /** For each list, its members' places in `ids`. */
  nodes: Int32Array[];
}

export function numberMembers(lists: readonly (readonly string[])[]): NumberedMembers {
  const table = new IdTable(), codes = new Int32Array(lists.reduce((count, { length }) => count + length, 0));
  let end = 0;
  const nodes = lists.map((members) => {
    const start = end;
    for (let at = 0; at < members.length; at++) codes[start + at] = table.code(members[at]);
    end += members.length;
    return codes.subarray(start, end);
  });
  return { ids: table.rank(codes), nodes };
}
