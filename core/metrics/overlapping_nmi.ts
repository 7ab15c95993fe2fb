import { type NumberedCover, visitOverlaps } from "./overlaps.ts";

/**
 * The two overlapping NMIs. Both take a community as a binary variable over the nodes, and H(X_i | Y) as the least
 * H(X_i | Y_j) over the Y_j that resemble X_i more than its complement.
 *
 * - `nmiLfk` (Lancichinetti, Fortunato and Kertész, 2009) is 1 less the mean of H(X_i | Y) / H(X_i), over both sides.
 * - `nmiMax` (McDaid, Greene and Hurley, 2011) is the mutual information over the larger of the two entropies.
 */
export function overlappingNmi(
  x: NumberedCover,
  y: NumberedCover,
  nodeCount: number,
): { nmiLfk: number; nmiMax: number } {
  if (x.length === 0 || y.length === 0) return { nmiLfk: 0, nmiMax: 0 };
  const ofX = uncertainty(x, y, nodeCount), ofY = uncertainty(y, x, nodeCount);
  const information = (ofX.entropy - ofX.left + ofY.entropy - ofY.left) / 2,
    larger = Math.max(ofX.entropy, ofY.entropy);
  return { nmiLfk: 1 - (ofX.meanShareLeft + ofY.meanShareLeft) / 2, nmiMax: larger > 0 ? information / larger : 1 };
}

/** ΣH(X_i), ΣH(X_i | Y), and the mean of their ratios. */
function uncertainty(x: NumberedCover, y: NumberedCover, nodeCount: number) {
  const h = Float64Array.from(
    { length: nodeCount + 1 },
    (_, count) => count && -count / nodeCount * Math.log(count / nodeCount),
  );
  const largestFirst = y.map((_, community) => community).sort((a, b) => y[b].length - y[a].length);
  let entropy = 0, left = 0, sharesLeft = 0;
  visitOverlaps(x, y, nodeCount, (community, others, shared) => {
    const size = x[community].length, own = h[size] + h[nodeCount - size];
    let least = own;
    const consider = (other: number): void => {
      const both = shared[other], otherSize = y[other].length;
      const agreeing = h[both] + h[nodeCount - size - otherSize + both],
        differing = h[size - both] + h[otherSize - both];
      if (agreeing <= differing) return;
      least = Math.min(least, Math.max(0, agreeing + differing - (h[otherSize] + h[nodeCount - otherSize])));
    };
    others.forEach(consider);
    // A disjoint pair passes the test only if together it holds over half the nodes, since h is subadditive.
    for (let i = 0; i < y.length && 2 * (size + y[largestFirst[i]].length) > nodeCount; i++) consider(largestFirst[i]);
    entropy += own;
    left += least;
    // A community of all nodes has no entropy: it is matched by another such, and by nothing else.
    sharesLeft += own > 0 ? least / own : Number(y[largestFirst[0]].length < nodeCount);
  });
  return { entropy, left, meanShareLeft: sharesLeft / x.length };
}
