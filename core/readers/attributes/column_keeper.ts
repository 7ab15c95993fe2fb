import { indicesWhere, lookUp } from "../../collections/indices.ts";
import type { Sample, WrittenColumn } from "../../graph/attributes.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { MOST_PROPERTIES } from "../../options/limits.ts";
import type { Cells } from "./cells.ts";
import type { Encoded } from "./features.ts";
import { MOST_NARROW_COLUMNS } from "./kinds.ts";
import { isRead } from "./selection.ts";
import type { TableContent } from "./tables.ts";
import { isBlank } from "./values.ts";

const NONE = new Int32Array(0);

interface KeptColumn extends WrittenColumn {
  /** The nodes whose cell stands for a missing value, as NA does. */
  gaps: Int32Array;
}

/** Keeps what a matrix of features loses: the cells as they were written, the numbers, and who has no value. */
export class ColumnKeeper {
  /** Absent once they have more cells than a graph may keep. */
  written?: WrittenColumn[] = [];
  #room: number;
  readonly #nodeCount: number;
  readonly #isBroad: boolean;
  /** Whether a blank among counts is unknown, because the table has a 0 where it means none. */
  readonly #writesZeros: boolean;
  readonly #isGap: boolean[];

  /** `isUnnamedPair` says that the table has no header, and one column beside its ids. */
  constructor(readonly cells: Cells, { ids, columns, zerosOf }: TableContent, readonly isUnnamedPair: boolean) {
    this.#room = Math.min(cells.file.limits.values, MOST_PROPERTIES.values);
    this.#nodeCount = ids.length;
    this.#isBroad = columns.filter(isRead).length > MOST_NARROW_COLUMNS;
    this.#writesZeros = this.#isBroad && !!zerosOf && columns.some((_, at) => zerosOf(at).length > 0);
    this.#isGap = cells.words.map((word, code) => code > 0 && isBlank(word));
  }

  /** Records the column of these cells and zeros. Those of a broad table, which is mostly zeros, are left out. */
  keep(name: string, places: Int32Array, zeros: Int32Array = NONE): KeptColumn {
    const { cells } = this, { wordCodes } = cells, isGap = (at: number) => this.#isGap[wordCodes![at]];
    const gaps = wordCodes ? lookUp(cells.nodes, places.filter(isGap)) : NONE;
    const filled = gaps.length > 0 ? places.filter((at) => !isGap(at)) : places;
    const shownZeros = this.#isBroad && zeros.length > filled.length ? NONE : zeros;
    this.#room -= filled.length + shownZeros.length;
    if (this.#room < 0) this.written = undefined;
    if (!this.written) return { name, nodes: NONE, gaps };
    const nodes = new Int32Array(filled.length + shownZeros.length);
    nodes.set(lookUp(cells.nodes, filled));
    nodes.set(shownZeros, filled.length);
    const areOnes = shownZeros.length === 0 && cells.areOnes(filled);
    const values = areOnes ? undefined : this.#valuesAt(filled, nodes.length);
    this.written.push({ name, nodes, values });
    return { name, nodes, values, gaps };
  }

  sample(column: KeptColumn, { kind, features, nodes, slots, source }: Encoded): Sample {
    const { name, gaps } = column, labels = source && this.isUnnamedPair && asLabels(column);
    if (labels) return labels;
    if (!source) return { name, kind, nodes, slots: slots!, texts: features.map(({ value }) => value!) };
    if ("yes" in source) {
      const { yes, no } = source;
      // Among marks, a blank means that there is none. Beside a no, it is a gap.
      if (no.length === 0) return { name, kind, nodes: yes, missing: gaps, saysNo: false };
      const answered = new Int32Array(yes.length + no.length);
      answered.set(yes);
      answered.set(no, yes.length);
      if (this.#areMost(answered)) return { name, kind, nodes: yes, missing: this.#allBut(answered), saysNo: true };
      const answers = new Uint8Array(answered.length).fill(1, yes.length);
      return { name, kind, nodes: answered, slots: answers, texts: ["yes", "no"] };
    }
    // Where the cells are plain numbers, one for each node, the sample shares their arrays.
    if (kind === "number" && column.values instanceof Float64Array && column.values.length === source.nodes.length) {
      return { name, kind, nodes: column.nodes, numbers: column.values };
    }
    const known = indicesWhere(source.nodes.length, (at) => !Number.isNaN(source.numbers[at]));
    const holders = lookUp(source.nodes, known);
    if (kind === "count" && (!this.#writesZeros || this.#areMost(holders))) {
      return { name, kind, nodes, missing: this.#writesZeros ? this.#allBut(holders) : gaps, saysNo: false };
    }
    return { name, kind: kind === "date" ? kind : "number", nodes: holders, numbers: lookUp(source.numbers, known) };
  }

  /** The cells at these places, and then zeros up to this length. */
  #valuesAt(places: Int32Array, length: number): WrittenColumn["values"] {
    const { wordCodes, words, numbers } = this.cells, hasWords = wordCodes && places.some((at) => wordCodes[at] > 0);
    const values = hasWords ? new Array<PropertyValue>(length).fill(0) : new Float64Array(length);
    for (let at = 0; at < places.length; at++) {
      const word = hasWords ? wordCodes[places[at]] : 0;
      values[at] = word > 0 ? words[word] : numbers?.[places[at]] ?? 1;
    }
    return values;
  }

  /** Whether it takes less room to list the other nodes. */
  #areMost(nodes: Int32Array): boolean {
    return 2 * nodes.length > this.#nodeCount;
  }

  #allBut(nodes: Int32Array): Int32Array {
    if (nodes.length === this.#nodeCount) return NONE;
    const isListed = new Uint8Array(this.#nodeCount);
    for (let at = 0; at < nodes.length; at++) isListed[nodes[at]] = 1;
    return indicesWhere(isListed.length, (node) => !isListed[node]).slice();
  }
}

/** In a list of nodes and labels, whole numbers that recur are the names of classes. */
function asLabels({ name, nodes, values }: WrittenColumn): Sample | undefined {
  if (!(values instanceof Float64Array && values.every(Number.isInteger))) return;
  const labels = [...new Set(values)].sort((a, b) => a - b);
  if (2 * labels.length > values.length) return;
  const slotOf = new Map(labels.map((label, slot) => [label, slot]));
  const slots = Int32Array.from(values, (value) => slotOf.get(value)!);
  return { name, kind: "category", nodes, slots, texts: labels.map(String) };
}
