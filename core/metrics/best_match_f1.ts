import { type NumberedCover, visitOverlaps } from "./overlaps.ts";

/**
 * Best-match F1 (Yang and Leskovec, WSDM 2013): each community's highest F1 against any on the other side, averaged
 * over its own side, and the mean of the two sides.
 */
export function bestMatchF1(found: NumberedCover, truth: NumberedCover, nodeCount: number): number {
  if (found.length === 0 || truth.length === 0) return 0;
  const foundBest = new Float64Array(found.length), trueBest = new Float64Array(truth.length);
  visitOverlaps(found, truth, nodeCount, (community, others, shared) => {
    for (const other of others) {
      const f1 = 2 * shared[other] / (found[community].length + truth[other].length);
      foundBest[community] = Math.max(foundBest[community], f1);
      trueBest[other] = Math.max(trueBest[other], f1);
    }
  });
  const mean = (scores: Float64Array) => scores.reduce((sum, score) => sum + score) / scores.length;
  return (mean(foundBest) + mean(trueBest)) / 2;
}
