import { Random } from "./random.ts";

/** The middle one of some numbers, or the mean of the middle two, in linear time. It reorders them. */
export function median(numbers: Float64Array): number {
  const upper = numbers.length >> 1, above = select(numbers, upper);
  const below = numbers.length % 2 === 1 ? above : select(numbers.subarray(0, upper), upper - 1);
  return below + (above - below) / 2;
}

/** Hoare's selection: puts a number in this place of the ascending order, with none greater before it, and gives it. */
function select(numbers: Float64Array, place: number): number {
  const random = new Random(0);
  for (let start = 0, end = numbers.length; end - start > 1;) {
    const pivot = numbers[start + random.below(end - start)];
    const equal = moveForward(numbers, start, end, pivot, 0);
    const greater = place < equal ? equal : moveForward(numbers, equal, end, pivot, 1);
    if (place < equal) end = equal;
    else if (place < greater) break;
    else start = greater;
  }
  return numbers[place];
}

/** Moves the numbers below the pivot, or also those equal to it, to the front. Returns where the others start. */
function moveForward(numbers: Float64Array, start: number, end: number, pivot: number, withEqual: 0 | 1): number {
  for (let at = start; at < end; at++) {
    const number = numbers[at];
    numbers[at] = numbers[start];
    numbers[start] = number;
    start += +(number < pivot) | (+(number === pivot) & withEqual);
  }
  return start;
}
