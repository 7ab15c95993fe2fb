import { sumOf } from "../collections/indices.ts";
import { type BestMatches, Matches } from "./matches.ts";
import type { OverlapTally } from "./overlaps.ts";

/**
 * Best-match F1 (Yang and Leskovec, WSDM 2013): each community's highest F1 against any on the other side, averaged
 * over its own side, and the mean of the two sides.
 */
export function bestMatchF1(xSizes: Int32Array, ySizes: Int32Array): OverlapTally & { scores(): { f1: number } } {
  const matches = new Matches(xSizes, ySizes);
  const meanF1 = ({ jaccards }: BestMatches) =>
    sumOf(jaccards.map((index) => 2 * index / (1 + index))) / jaccards.length;
  return {
    add: (community, others, shared) => matches.add(community, others, shared),
    scores: () => ({ f1: xSizes.length === 0 ? 0 : (meanF1(matches.ofX) + meanF1(matches.ofY)) / 2 }),
  };
}
