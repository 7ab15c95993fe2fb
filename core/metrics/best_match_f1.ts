import { type NumberedCover, type OverlapTally, sizesOf, sumOf } from "./overlaps.ts";

/**
 * Best-match F1 (Yang and Leskovec, WSDM 2013): each community's highest F1 against any on the other side, averaged
 * over its own side, and the mean of the two sides.
 */
export function bestMatchF1(x: NumberedCover, y: NumberedCover): OverlapTally & { scores(): { f1: number } } {
  const ySizes = sizesOf(y), xBest = new Float64Array(x.length), yBest = new Float64Array(y.length);
  return {
    add(community, others, shared) {
      const size = x[community].length;
      for (let i = 0; i < others.length; i++) {
        const other = others[i], f1 = 2 * shared[other] / (size + ySizes[other]);
        if (f1 > xBest[community]) xBest[community] = f1;
        if (f1 > yBest[other]) yBest[other] = f1;
      }
    },
    scores: () => ({ f1: x.length === 0 ? 0 : (sumOf(xBest) / x.length + sumOf(yBest) / y.length) / 2 }),
  };
}
