import { lastPlaceOf } from "../../core/collections/indices.ts";

/** The density of a column's numbers is measured over runs of these many. */
const RUNS = [8, 16, 32, 64, 128, 256];
/** A run is taken to hold this many standard errors fewer, since the densest of many runs owes something to luck. */
const CAUTION = 1.5;
/** Every score is blurred by this variance, so that a column and its copy do not correlate perfectly. */
export const LEAST_BLUR = 0.002;
/** Equal numbers stand apart if the nearest other lies more than this many usual steps away. */
const APART = 8;
/** With fewer steps than this between a column's different numbers, the usual one is taken to be at most 1. */
const FEW_STEPS = 4;
/** No gap is wider than this, however far off the next numbers lie. */
const WIDEST_GAP = 30;

/** Each number's score, and the variance of the scores that it could stand for. */
export interface NormalScores {
  scores: Float32Array;
  blurs: Float32Array;
}

/**
 * Turns numbers into scores of mean 0, by their order and the gaps between their clusters. Numbers with one peak get a
 * normal distribution, whatever their units, skew or outliers, so they cannot pass for clusters. Between two peaks,
 * each step is stretched by the numbers that would fill it to the height of the lower peak. Equal numbers get the mean
 * of the scores that they would have if they had not been rounded.
 */
export function normalScores(numbers: Float64Array): NormalScores {
  const { length } = numbers, sorted = numbers.toSorted(), places = unrounded(sorted), heights = lowerPeaks(places);
  const steps = new Float64Array(length);
  let mean = 0;
  for (let at = 1; at < length; at++) {
    const step = normalQuantile((at + 0.5) / length) - normalQuantile((at - 0.5) / length);
    const missing = (places[at] - places[at - 1]) * heights[at];
    steps[at] = steps[at - 1] + (missing > 1 ? Math.min(step * missing, WIDEST_GAP) : step);
    mean += steps[at] / length;
  }
  const scoreAt = new Float32Array(length), blurAt = new Float32Array(length);
  for (const [start, end] of ties(sorted)) {
    let sum = 0, squares = 0;
    for (let at = start; at < end; at++) sum += steps[at] / (end - start);
    for (let at = start; at < end; at++) squares += (steps[at] - sum) ** 2 / (end - start);
    scoreAt[end - 1] = sum - mean;
    blurAt[end - 1] = squares + LEAST_BLUR;
  }
  const scores = new Float32Array(length), blurs = new Float32Array(length);
  for (let at = 0; at < length; at++) {
    const place = lastPlaceOf(sorted, length, numbers[at]);
    scores[at] = scoreAt[place];
    blurs[at] = blurAt[place];
  }
  return { scores, blurs };
}

/** The runs of equal numbers. */
function* ties(sorted: Float64Array): Iterable<[start: number, end: number]> {
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (sorted[end] === sorted[start]) end++;
    yield [start, end];
  }
}

/**
 * The numbers as they might have been before they were rounded, in order. Equal ones are spread as far as it takes to
 * meet half as many others, so that a heap at a round number is no peak. Those that stand apart from all others are
 * spread over one usual step.
 */
function unrounded(sorted: Float64Array): Float64Array {
  const places = sorted.slice(), { length } = sorted;
  const steps = sorted.map((number, at) => number - sorted[at - 1]).filter((step) => step > 0).sort();
  const usual = steps.length < FEW_STEPS ? Math.min(1, ...steps) : steps[steps.length >> 1];
  for (const [start, end] of ties(sorted)) {
    const reach = (others: number) => {
      const below = start > 0 ? sorted[start] - sorted[Math.max(0, start - others)] : Infinity;
      return Math.min(below, end < length ? sorted[Math.min(length, end + others) - 1] - sorted[start] : Infinity);
    };
    const width = reach(1) > APART * usual ? usual : reach(Math.ceil((end - start) / 2));
    for (let at = start; at < end; at++) places[at] += width * ((at - start + 0.5) / (end - start) - 0.5);
  }
  return places.sort();
}

/** For the step up to each place: the lower of the highest density before it and the highest after it. */
function lowerPeaks(places: Float64Array): Float64Array {
  const { length } = places, before = new Float64Array(length + 1), after = new Float64Array(length + 1);
  for (const run of RUNS) {
    for (let start = 0; start + run <= length; start++) {
      const density = (run - CAUTION * Math.sqrt(run)) / (places[start + run - 1] - places[start]);
      before[start + run] = Math.max(before[start + run], density);
      after[start] = Math.max(after[start], density);
    }
  }
  for (let at = 1; at <= length; at++) before[at] = Math.max(before[at], before[at - 1]);
  for (let at = length - 1; at >= 0; at--) after[at] = Math.max(after[at], after[at + 1]);
  return before.map((height, at) => Math.min(height, after[at]));
}

/** Tukey's lambda distribution, which is within 0.1 of the normal one out to three standard deviations. */
function normalQuantile(share: number): number {
  return 4.91 * (share ** 0.14 - (1 - share) ** 0.14);
}
