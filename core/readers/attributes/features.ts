import { indicesWhere, lastPlaceOf, lookUp } from "../../collections/indices.ts";
import type { ColumnKind, Feature } from "../../graph/attributes.ts";

const QUARTILES = 4;

/** One column as features. Entry i gives `nodes[i]` the feature `slots[i]`; a node's entries ascend. */
export interface Encoded {
  kind: ColumnKind;
  features: Omit<Feature, "column">[];
  nodes: Int32Array;
  /** Absent where each is 0. */
  slots?: Int32Array | Uint8Array;
  /** Absent where each is 1. */
  values?: Float32Array;
  /** What the features were made from: the nodes that said yes and no, or each node's number, with NaN for none. */
  source?: { yes: Int32Array; no: Int32Array } | { nodes: Int32Array; numbers: Float64Array };
}

/** A feature for yes and, where the nodes that said no are given, one for those. */
export function encodeFlags(yes: Int32Array, no?: Int32Array): Encoded {
  if (!no) return { kind: "flag", features: [{}], nodes: yes };
  const nodes = new Int32Array(yes.length + no.length);
  nodes.set(yes);
  nodes.set(no, yes.length);
  const slots = new Uint8Array(nodes.length).fill(1, yes.length);
  return { kind: "flag", features: [{ value: "yes" }, { value: "no" }], nodes, slots };
}

/** One feature, with the positive numbers as its values. */
export function encodeCounts(nodes: Int32Array, numbers: Float64Array): Encoded {
  const kept = indicesWhere(nodes.length, (at) => numbers[at] > 0);
  const values = Float32Array.from(kept, (at) => Math.min(Math.max(numbers[at], 1e-30), 1e30));
  return { kind: "count", features: [{}], nodes: lookUp(nodes, kept), values };
}

/**
 * Four soft quartiles. With ρ a number's rank among c, ties averaged, its place is 4 (ρ − ½) / c − ½ between 0 and 3,
 * and it is shared between the two quartiles next to that. NaN is no number.
 */
export function encodeQuartiles(kind: "number" | "date", nodes: Int32Array, numbers: Float64Array): Encoded {
  const sorted = numbers.toSorted();
  let { length } = sorted;
  while (Number.isNaN(sorted[length - 1])) length--;
  const distinct = new Float64Array(length), places = new Float32Array(length);
  const ranges = Array.from({ length: QUARTILES }, () => ({ least: Infinity, most: -Infinity, isUsed: false }));
  let count = 0;
  for (let start = 0, end = 1; start < length; start = end++, count++) {
    while (sorted[end] === sorted[start]) end++;
    distinct[count] = sorted[start];
    places[count] = Math.min(Math.max(QUARTILES * (start + end) / (2 * length) - 0.5, 0), QUARTILES - 1);
    // A quartile is named after the numbers that are nearest to it or, if there are none, that have a share in it.
    const place = places[count], own = ranges[Math.round(place)];
    if (!own.isUsed) Object.assign(own, { least: sorted[start], isUsed: true });
    own.most = sorted[start];
    const other = ranges[Math.floor(place) + Math.ceil(place) - Math.round(place)];
    if (!other.isUsed) [other.least, other.most] = [Math.min(other.least, sorted[start]), sorted[start]];
  }
  const shown = [...ranges.keys()].filter((quartile) => ranges[quartile].least <= ranges[quartile].most);
  const slotOf = ranges.map((_, quartile) => shown.indexOf(quartile));

  const holders = new Int32Array(2 * length), slots = new Uint8Array(2 * length), values = new Float32Array(2 * length);
  let size = 0;
  for (let at = 0; at < numbers.length; at++) {
    if (Number.isNaN(numbers[at])) continue;
    const place = places[lastPlaceOf(distinct, count, numbers[at])];
    for (let quartile = Math.floor(place); quartile <= Math.ceil(place); quartile++) {
      holders[size] = nodes[at];
      slots[size] = slotOf[quartile];
      values[size++] = 1 - Math.abs(place - quartile);
    }
  }
  const print = (number: number) =>
    kind === "date" ? `${Math.floor(number)}`.replace(/(\d\d)(\d\d)$/, "-$1-$2") : `${number + 0}`;
  const features = shown.map((quartile) => {
    const { least, most } = ranges[quartile];
    return { value: [...new Set([least, most].map(print))].join(" to "), quartile: quartile + 1 };
  });
  const entries = {
    nodes: holders.subarray(0, size),
    slots: slots.subarray(0, size),
    values: values.subarray(0, size),
  };
  return { kind, features, ...entries };
}
