import { groupByKey } from "../../collections/indices.ts";
import { compareIds } from "../../graph/id_table.ts";
import { itemsOf, LIST_MARK } from "../../table/lists.ts";
import { folded } from "../suspect_ids.ts";
import type { Encoded } from "./features.ts";

/** Whether cells are lists is told from this many different ones. */
const LISTS_SAMPLED = 2000;

/** Whether these distinct texts are lists: many have several items, which recur. `Surname, Name` is no list. */
export function areLists(texts: readonly string[]): boolean {
  const several = texts.reduce((count, text) => count + Number(LIST_MARK.test(text)), 0);
  if (several === 0 || 4 * several < texts.length) return false;
  if (texts.every((text) => /^[^;|,]+,[^;|,]+$/.test(text))) return false;
  const step = Math.ceil(texts.length / LISTS_SAMPLED);
  const items = texts.toSorted().filter((_, at) => at % step === 0).flatMap((text) => itemsOf(text));
  return 3 * new Set(items.map(folded)).size <= 2 * items.length;
}

/**
 * A feature for each item, where cell i gives `nodes[i]` the items `items[codes[i]]`. Items that differ only in case or
 * spacing are one, and a node has each once. `latest` has a zero for each node, and is left so.
 */
export function encodeCategories(
  nodes: Int32Array,
  codes: Int32Array,
  items: string[][],
  latest: Int32Array,
): Omit<Encoded, "kind"> {
  const spellings = Map.groupBy([...new Set(items.flat())].sort(), folded);
  const keys = [...spellings.keys()].sort(compareIds);
  const slotOf = new Map(keys.flatMap((key, slot) => spellings.get(key)!.map((item) => [item, slot])));
  const slotLists = items.map((list) => list.map((item) => slotOf.get(item)!));
  let size = 0;
  for (let at = 0; at < codes.length; at++) size += slotLists[codes[at]].length;
  const holders = new Int32Array(size), held = new Int32Array(size);
  for (let at = 0, to = 0; at < codes.length; at++) {
    const list = slotLists[codes[at]];
    for (let item = 0; item < list.length; item++, to++) [holders[to], held[to]] = [nodes[at], list[item]];
  }

  const { order } = groupByKey(held, keys.length);
  const sorted = { nodes: new Int32Array(size), slots: new Int32Array(size) };
  let count = 0;
  for (let at = 0; at < size; at++) {
    const node = holders[order[at]], slot = held[order[at]];
    if (latest[node] === slot + 1) continue;
    sorted.nodes[count] = node;
    sorted.slots[count++] = slot;
    latest[node] = slot + 1;
  }
  for (let at = 0; at < count; at++) latest[sorted.nodes[at]] = 0;
  const features = keys.map((key) => ({ value: spellings.get(key)![0] }));
  return { features, nodes: sorted.nodes.subarray(0, count), slots: sorted.slots.subarray(0, count) };
}
