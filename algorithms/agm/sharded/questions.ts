// One shard asks about groups, their own shards answer in a later step, and in the step after that it looks them up.
import { lookUp } from "../../../core/collections/indices.ts";
import { joined } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import type { Shard } from "./shard.ts";

export function ask(shard: Shard, ...lists: Int32Array[]): void {
  const groups = NumberIndex.of(joined(lists, Int32Array)).numbers;
  for (const [to, places] of shard.split(groups)) shard.send(to, "questions", { groups: lookUp(groups, places) });
}

/** Each of `tables` has a value for each of the `known` groups. Any other group is its own value. */
export function answer(shard: Shard, known: Int32Array, tables: Int32Array[]): void {
  const index = NumberIndex.of(known);
  for (const { from, body: { groups } } of shard.received("questions")) {
    const valuesIn = (table: Int32Array) => groups.map((group) => table[index.find(group)] ?? group);
    shard.send(from, "answers", { groups, values: joined(tables.map(valuesIn), Int32Array) });
  }
}

/** The values that one of the tables has for groups that the shard has asked about. */
export function answered(shard: Shard, groups: Int32Array, table = 0): Int32Array {
  const parts = shard.bodies("answers"), index = NumberIndex.of(joined(parts.map(({ groups }) => groups), Int32Array));
  const own = parts.map(({ groups: { length }, values }) => values.subarray(table * length, (table + 1) * length));
  return lookUp(joined(own, Int32Array), groups.map((group) => index.find(group)));
}
