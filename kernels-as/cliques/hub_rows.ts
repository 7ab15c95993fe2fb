import { intersect } from "../search";
import { SparseRows } from "../sparse_rows";
import { Ints } from "../vector";

/** For each hub, a row with a bit for every node, which spares a search of its long list of neighbours. */
@unmanaged @final
export class HubRows {
  /** By node: where its row starts in `bits`, or −1. */
  starts: Ints;
  bits: Ints;

  @inline has(node: i32): bool {
    return this.starts[node] >= 0;
  }

  @inline rowOf(hub: i32): Ints {
    return this.bits.from(this.starts[hub]);
  }
}

@inline
export function bitOf(row: Ints, node: i32): i32 {
  return row[node >> 5] >> node & 1;
}

/** Writes those of an ascending list that are neighbours of `node` to `kept`, and returns how many they are. */
export function neighboursAmong(links: SparseRows, hubs: HubRows, node: i32, list: Ints, length: i32, kept: Ints): i32 {
  if (!hubs.has(node) || length > 4 * links.length(node)) {
    return intersect(list, length, links.indicesOf(node), links.length(node), kept);
  }
  const row = hubs.rowOf(node);
  let count = 0;
  for (let i = 0; i < length; i++) {
    const other = kept[count] = list[i];
    count += bitOf(row, other);
  }
  return count;
}
