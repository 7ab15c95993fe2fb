import { IdTable, type Numbering } from "../graph/id_table.ts";

/** Lists of ids as numbers, which index typed arrays where the ids would need a map. */
interface NumberedMembers extends Numbering {
  /** For each list, its members' numbers. */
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
