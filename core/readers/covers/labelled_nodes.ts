import { discard } from "../../collections/buffers.ts";
import { GrowingArray } from "../../collections/growing_array.ts";
import { groupByKey, lookUp } from "../../collections/indices.ts";
import type { Cover } from "../../result/given_cover.ts";
import { PackedCommunity } from "../../result/packed_community.ts";
import { IdPool, PackedIds } from "../../result/packed_lists.ts";
import { isMissing } from "../../table/sample.ts";
import { quoted } from "../../text/wording.ts";
import { lookalikePairs } from "../suspect_ids.ts";

/** A node with its labels in one level, and perhaps its strength in each. */
export type LabelledNode = [id: string, labels: string[], strengths?: number[], level?: number];

export function namesGroup(label: string): boolean {
  return label !== "" && !isMissing(label);
}

export function coverOfLabels(labelled: LabelledNode[], reading: string): Cover {
  const grouping = new Grouping();
  for (const node of labelled) grouping.add(...node);
  return grouping.cover(reading);
}

/** Makes a packed community for each label of each level. A node whose labels all stand for none is unassigned. */
export class Grouping {
  /** The number of each level's groups, by label. */
  readonly #byLevel = new Map<number | undefined, Map<string, number>>();
  #groupCount = 0;
  readonly #unassigned: string[] = [];
  readonly #pool = new IdPool();
  // These are by membership. A strength that is not known is NaN.
  readonly #codes = new GrowingArray(new Int32Array(0));
  readonly #groups = new GrowingArray(new Int32Array(0));
  readonly #strengths = new GrowingArray(new Float64Array(0));

  add(id: string, labels: string[], strengths?: number[], level?: number): void {
    if (!this.#byLevel.has(level)) this.#byLevel.set(level, new Map());
    const byLabel = this.#byLevel.get(level)!, before = this.#codes.length;
    labels.forEach((label, at) => {
      if (!namesGroup(label)) return;
      if (!byLabel.has(label)) byLabel.set(label, this.#groupCount++);
      this.#codes.push(this.#pool.table.code(id));
      this.#groups.push(byLabel.get(label)!);
      this.#strengths.push(strengths?.[at] ?? NaN);
    });
    if (this.#codes.length === before) this.#unassigned.push(id);
  }

  /** Nothing may be added afterwards. */
  cover(reading: string): Cover {
    const pool = this.#pool, levels = [...this.#byLevel.values()];
    const { offsets, order } = groupByKey(this.#groups.used, this.#groupCount);
    pool.amounts = lookUp(this.#strengths.used, order);
    pool.number(lookUp(this.#codes.used, order));
    [order, this.#codes.items, this.#groups.items, this.#strengths.items].forEach(discard);
    const communities = [...this.#byLevel].flatMap(([level, byLabel]) =>
      Array.from(byLabel.values(), (group) => {
        const start = offsets[group], members = new PackedIds(pool, start, offsets[group + 1] - start);
        const strengths = pool.amounts.subarray(start, offsets[group + 1]), areKnown = strengths.every(Number.isFinite);
        const fields = { members, ...(areKnown && { strengths }), ...(level !== undefined && { level }) };
        return new PackedCommunity(fields, members, areKnown ? start : -1);
      })
    );
    const [pair] = levels.flatMap((byLabel) => lookalikePairs(byLabel.keys()));
    const alike = pair ? `, where ${pair.map(quoted).join(" and ")} are two groups` : "";
    const labels = levels.flatMap((byLabel) => [...byLabel.keys()]);
    return { communities, labels, unassigned: this.#unassigned, reading: reading + alike };
  }
}
