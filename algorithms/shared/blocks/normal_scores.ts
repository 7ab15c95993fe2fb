import { lastPlaceOf } from "../../../core/collections/indices.ts";

/** The density of a column's numbers is measured over runs of these many. */
const RUNS = [8, 16, 32, 64, 128, 256];
/** A run is taken to hold this many standard errors fewer, since the densest of many runs owes something to luck. */
const CAUTION = 1.5;
/** Every score is blurred by this variance, so that a column and its copy do not correlate perfectly. */
const LEAST_BLUR = 0.002;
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

/** Equal numbers spread evenly, as far as half-way to the nearest other one. */
function unrounded(sorted: Float64Array): Float64Array {
  const places = sorted.slice();
  for (const [start, end] of ties(sorted)) {
    const width = Math.min(sorted[start] - (sorted[start - 1] ?? -Infinity), (sorted[end] ?? Infinity) - sorted[start]);
    for (let at = start; at < end && width < Infinity; at++) {
      places[at] += width * ((at - start + 0.5) / (end - start) - 0.5);
    }
  }
  return places;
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
