import { indicesWhere } from "../../core/collections/indices.ts";

/** From so many numbers on, a column is cut into quarters, and into eighths. With fewer, more tests would hide all. */
const FEWEST_FOR_QUARTERS = 24, FEWEST_FOR_EIGHTHS = 96;
/** The extremes are tested down to this many nodes. */
const SMALLEST_TAIL = 8;
/** Up to this many different whole numbers may be codes, if each has so many nodes on average. */
const MOST_CODES = 100, NODES_PER_CODE = 4;

/** The places from `start` to `end` among sorted numbers. Equal numbers are all in it, or all outside. */
interface Range {
  start: number;
  end: number;
}

/**
 * The ranges to test among sorted numbers: those between any two octiles, the lowest and highest 1/16, 1/64, …, and,
 * where the numbers may be codes, each alone. They are in the order of their starts, and then of their ends.
 */
export function rangesOf(numbers: Float64Array, mayBeCodes: boolean): Range[] {
  const { length } = numbers, steps = indicesWhere(length, (at) => at > 0 && numbers[at] !== numbers[at - 1]);
  if (steps.length === 0) return [];
  const stepNear = (place: number) => {
    const after = Math.min(firstPlace(steps, place), steps.length - 1);
    return after > 0 && place - steps[after - 1] <= steps[after] - place ? steps[after - 1] : steps[after];
  };
  const parts = length >= FEWEST_FOR_EIGHTHS ? 8 : length >= FEWEST_FOR_QUARTERS ? 4 : 2;
  const cuts = [0, ...Array.from({ length: parts - 1 }, (_, at) => stepNear(length * (at + 1) / parts)), length];
  const ranges = cuts.flatMap((start) => cuts.filter((end) => end > start).map((end) => ({ start, end })));
  for (let tail = length / 16; tail >= SMALLEST_TAIL; tail /= 4) {
    ranges.push({ start: 0, end: stepNear(tail) }, { start: stepNear(length - tail), end: length });
  }
  const areFew = steps.length < Math.min(MOST_CODES, length / NODES_PER_CODE);
  if (mayBeCodes && areFew && numbers.every(Number.isInteger)) {
    ranges.push(...[0, ...steps].map((start, at) => ({ start, end: steps[at] ?? length })));
  }
  const compare = (a: Range, b: Range) => a.start - b.start || a.end - b.end;
  return ranges.sort(compare).filter((range, at) => at === 0 || compare(ranges[at - 1], range) !== 0);
}

/** The first place among sorted numbers that holds this one or a greater, by binary search. */
export function firstPlace(sorted: ArrayLike<number>, number: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < number) low = middle + 1;
    else high = middle;
  }
  return low;
}
