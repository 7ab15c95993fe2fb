/**
 * Something that happened to communities between two results, by their numbers. In a merge or a split, the first of the
 * several is the one whose number goes on.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Change, detect, readGraph } from "@coterie/coterie";
 *
 * const like = await detect(await readGraph("a b\nb c\nc a\n"));
 * const later = await detect(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"), { like });
 * const birth: Change = later.comparison!.changes[0];
 * assert.deepEqual(birth, { kind: "birth", from: [], to: [2] });
 * ```
 */
export interface Change {
  kind: "birth" | "end" | "merge" | "split";
  from: number[];
  to: number[];
}
