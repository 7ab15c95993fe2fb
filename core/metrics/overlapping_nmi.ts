import { discard } from "../collections/buffers.ts";
import { ascending, sortByDescendingScore, sumOf } from "../collections/indices.ts";
import type { OverlapTally } from "./overlaps.ts";

/** For each community X_i of one cover: its size, H(X_i), and the least H(X_i | Y_j) so far. */
interface CoverEntropy {
  sizes: Int32Array;
  entropies: Float64Array;
  left: Float64Array;
}

/**
 * The two overlapping NMIs. Both take a community as a binary variable over the nodes, and H(X_i | Y) as the least
 * H(X_i | Y_j) over the Y_j that resemble X_i more than its complement.
 *
 * - `nmiLfk` (Lancichinetti, Fortunato and Kertész, 2009) is 1 less the mean of H(X_i | Y) / H(X_i), over both sides.
 * - `nmiMax` (McDaid, Greene and Hurley, 2011) is the mutual information over the larger of the two entropies.
 */
export function overlappingNmi(
  xSizes: Int32Array,
  ySizes: Int32Array,
  n: number,
): OverlapTally & { scores(): { nmiLfk: number; nmiMax: number } } {
  const h = entropyTerms(n);
  const [x, y] = [xSizes, ySizes].map((sizes): CoverEntropy => {
    const entropies = new Float64Array(sizes.length).map((_, i) => h[sizes[i]] + h[n - sizes[i]]);
    return { sizes, entropies, left: entropies.slice() };
  });
  const largestFirst = sortByDescendingScore(ascending(new Int32Array(y.sizes.length)), (j) => y.sizes[j]);

  function consider(i: number, j: number, both: number): void {
    const onlyX = x.sizes[i] - both, onlyY = y.sizes[j] - both;
    const agreeing = h[both] + h[n - onlyX - onlyY - both], differing = h[onlyX] + h[onlyY];
    if (agreeing <= differing) return;
    x.left[i] = Math.min(x.left[i], Math.max(0, agreeing + differing - y.entropies[j]));
    y.left[j] = Math.min(y.left[j], Math.max(0, agreeing + differing - x.entropies[i]));
  }

  /** A community of all nodes has no entropy: it is matched by another such, and by nothing else. */
  function meanShareLeft({ left, entropies }: CoverEntropy, other: CoverEntropy): number {
    const unmatched = Number(!other.sizes.includes(n));
    return sumOf(left.map((rest, i) => entropies[i] > 0 ? rest / entropies[i] : unmatched)) / left.length;
  }

  return {
    add(i, others, shared) {
      for (let at = 0; at < others.length; at++) consider(i, others[at], shared[others[at]]);
      // A disjoint pair passes the test only if together it holds over half the nodes, since h is subadditive.
      for (let at = 0; at < largestFirst.length; at++) {
        const j = largestFirst[at];
        if (2 * (x.sizes[i] + y.sizes[j]) <= n) break;
        consider(i, j, shared[j]);
      }
    },
    scores() {
      discard(h);
      if (xSizes.length === 0) return { nmiLfk: 0, nmiMax: 0 };
      const [xEntropy, yEntropy] = [sumOf(x.entropies), sumOf(y.entropies)], larger = Math.max(xEntropy, yEntropy);
      const information = (xEntropy - sumOf(x.left) + yEntropy - sumOf(y.left)) / 2;
      return {
        nmiLfk: 1 - (meanShareLeft(x, y) + meanShareLeft(y, x)) / 2,
        nmiMax: larger > 0 ? information / larger : 1,
      };
    },
  };
}

/** −p log p, for each share p of n nodes. */
function entropyTerms(n: number): Float64Array {
  const terms = new Float64Array(n + 1);
  for (let count = 1; count <= n; count++) terms[count] = -count / n * Math.log(count / n);
  return terms;
}
