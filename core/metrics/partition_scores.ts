import { sumOf } from "../collections/indices.ts";
import { heaviestMatching, type Offer } from "./matching.ts";
import type { Lists } from "./node_lists.ts";
import { type OverlapTally, sizesOf } from "./overlaps.ts";

/**
 * Scores for two partitions, over the nodes that the truth labels. One of those that is in no found community counts as
 * wrong: it is matched to nothing, and forms no pair.
 */
export interface PartitionScores {
  /** The share of nodes that are right under the best one-to-one matching of found communities to true ones. */
  acc: number;
  /** Mutual information over the mean of the two entropies. */
  nmi: number;
  /** The F1 of "these two nodes are together", over all pairs. */
  pairwiseF1: number;
}

export function isPartition(cover: Lists, nodeCount: number): boolean {
  const isHeld = new Uint8Array(nodeCount);
  let isApart = true;
  cover.forEach((members) => isApart &&= members.every((node) => isHeld[node]++ === 0));
  return isApart;
}

export function partitionScores(truth: Lists): OverlapTally & { scores(): PartitionScores } {
  const rows: Offer[][] = [];
  return {
    add: (_, others, shared) => void rows.push(Array.from(others, (column) => ({ column, weight: shared[column] }))),
    scores() {
      const classes = [...sizesOf(truth)], missed = [...classes], nodes = sumOf(classes);
      for (const row of rows) for (const { column, weight } of row) missed[column] -= weight;
      const cells = rows.flatMap((row) => row.map(({ weight }) => weight));
      const sizes = rows.map((row) => sumOf(row.map(({ weight }) => weight)));
      const entropy = (counts: number[]) =>
        sumOf(counts.map((count) => count && count / nodes * Math.log(nodes / count)));
      const pairs = (counts: number[]) => sumOf(counts.map((count) => count * (count - 1) / 2));
      // For the NMI, the nodes in no community are one more group.
      const entropies = entropy([...sizes, sumOf(missed)]) + entropy(classes);
      const bothSides = pairs(sizes) + pairs(classes);
      const isWhole = Number(sumOf(missed) === 0);
      return {
        acc: heaviestMatching(rows, truth.length) / nodes,
        nmi: entropies > 0 ? Math.min(1, Math.max(0, 2 - 2 * entropy([...cells, ...missed]) / entropies)) : isWhole,
        pairwiseF1: bothSides > 0 ? 2 * pairs(cells) / bothSides : isWhole,
      };
    },
  };
}
