// Which communities of two covers are each other's counterparts. Scores, stability and lineage all go by this.
import { type NumberedCover, type OverlapTally, sizesOf, tallyOverlaps } from "./overlaps.ts";

/** For each community of one cover: its best match in the other, or −1, and their Jaccard index. */
export interface BestMatches {
  places: Int32Array;
  jaccards: Float64Array;
}

/** Builds up each side's best matches. Of equally good ones, the first is taken. */
export class Matches implements OverlapTally {
  readonly ofX: BestMatches;
  readonly ofY: BestMatches;

  constructor(readonly xSizes: Int32Array, readonly ySizes: Int32Array) {
    [this.ofX, this.ofY] = [xSizes, ySizes].map(({ length }) => {
      return { places: new Int32Array(length).fill(-1), jaccards: new Float64Array(length) };
    });
  }

  add(community: number, others: Int32Array, shared: Int32Array): void {
    const size = this.xSizes[community];
    for (let i = 0; i < others.length; i++) {
      const other = others[i], index = jaccard(shared[other], size, this.ySizes[other]);
      offer(this.ofX, community, other, index);
      offer(this.ofY, other, community, index);
    }
  }
}

export function matchCovers(x: NumberedCover, y: NumberedCover, nodeCount: number): Matches {
  const matches = new Matches(sizesOf(x), sizesOf(y));
  tallyOverlaps(x, y, nodeCount, [matches]);
  return matches;
}

/** The share of two sets' union that they have in common. */
export function jaccard(shared: number, size: number, otherSize: number): number {
  return shared / (size + otherSize - shared);
}

function offer({ places, jaccards }: BestMatches, community: number, other: number, index: number): void {
  if (index < jaccards[community] || (index === jaccards[community] && other > places[community])) return;
  places[community] = other;
  jaccards[community] = index;
}
