import { indicesWhere, sortByDescendingScore } from "../../../core/collections/indices.ts";
import type { Feature } from "../../../core/graph/attributes.ts";
import type { Result, TellingAttribute } from "../../../core/result/result.ts";
import { linkEvidence } from "./evidence.ts";
import type { Observations } from "./observations.ts";
import { expectedLinks, observedLinks, type Tally } from "./tallies.ts";

type LinkPattern = Pick<Result, "affinity" | "structure">;

const ATTRIBUTES_LISTED = 10;
/** A smaller lift than this has to be more than chance would give. */
const CLEAR_LIFT = 1.3;
/** A structure is of one kind if communities of that kind hold this share of the links' ends. */
const PURE = 0.9;

/**
 * Observed over expected links from each community to each, in this order, and what kind of structure that makes,
 * unless the links fall about as chance would have it.
 */
export function describeLinks(data: Observations, tallies: Tally[], order: number[]): LinkPattern {
  const k = tallies.length, observed = observedLinks(tallies), expected = expectedLinks(observed, k);
  const ratio = (r: number, s: number) => expected[r * k + s] > 0 ? observed[r * k + s] / expected[r * k + s] : 0;
  const affinity = order.map((r) => order.map((s) => rounded(ratio(r, s))));
  let inward = 0, ends = 0, linked = 0;
  for (let r = 0; r < k; r++) {
    let own = 0;
    for (let s = 0; s < k; s++) own += observed[r * k + s] + observed[s * k + r];
    ends += own;
    linked += Number(own > 0);
    if (ratio(r, r) > 1) inward += own;
  }
  if (linked < 2 || linkEvidence(data, tallies) <= 0) return { affinity };
  if (inward >= PURE * ends) return { affinity, structure: "assortative" };
  return { affinity, structure: inward <= (1 - PURE) * ends ? "disassortative" : "mixed" };
}

/**
 * The attributes that most set a community apart. With p an attribute's share of its counts, smoothed toward the share
 * g in the whole, they are those of the highest positive p log(p / g).
 */
export function tellingAttributes(
  { counts }: Tally,
  frequencies: Float32Array,
  features: readonly Feature[],
): TellingAttribute[] {
  const { length } = features, total = counts.reduce((sum, count) => sum + count, 0);
  const share = (feature: number) => (counts[feature] + length * frequencies[feature]) / (total + length);
  const lift = (feature: number) => share(feature) / frequencies[feature];
  const common = indicesWhere(length, (feature) => {
    const expected = total * frequencies[feature];
    return lift(feature) >= CLEAR_LIFT ||
      (lift(feature) > 1.05 && counts[feature] > expected + Math.sqrt(2 * expected));
  });
  sortByDescendingScore(common, (feature) => share(feature) * Math.log(lift(feature)));
  // A value that fills several quartiles has a feature for each, and is listed once.
  const isNew = (feature: number, at: number, all: Int32Array) => {
    const { column, value } = features[feature];
    return !all.subarray(0, at).some((other) => features[other].column === column && features[other].value === value);
  };
  const listed = common.subarray(0, 2 * ATTRIBUTES_LISTED).filter(isNew).subarray(0, ATTRIBUTES_LISTED);
  return Array.from(listed, (feature) => ({ ...features[feature], lift: rounded(lift(feature)) }));
}

function rounded(ratio: number): number {
  return Math.round(1000 * ratio) / 1000;
}
