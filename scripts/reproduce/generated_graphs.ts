import { generate, graphFromEdges } from "../../mod.ts";
import type { Labelled } from "./report.ts";

/**
 * The CommunityGAN paper's six graphs (its Tables 4 and 5): nodes, edges, communities, memberships a node, 3-cliques,
 * 4-cliques, 5-cliques and the nodes that they cover, and likewise for 6-cliques.
 */
export const TABLE_5: number[][] = [
  [1078, 29_491, 226, 2.76, 105_585, 82_617, 31_919, 1065, 14_354, 595],
  [1044, 30_055, 252, 3.03, 115_047, 96_661, 33_735, 1034, 9539, 617],
  [1023, 38_775, 339, 3.74, 175_639, 189_300, 126_720, 1018, 76_247, 714],
  [1018, 28_025, 372, 3.94, 122_566, 166_760, 163_765, 1012, 165_575, 798],
  [1007, 30_740, 371, 4.2, 140_547, 203_114, 211_604, 1005, 214_018, 797],
  [1123, 65_813, 381, 4.57, 377_686, 580_950, 811_522, 1120, 1_097_762, 907],
];

/** The paper gives only the exponents. The rest was searched for to match its table, with no regard to any F1. */
const MODELS = [
  { exponent: 2.9, maxMemberships: 15, minSize: 7, alpha: 1.07, gamma: 0.26, noise: 0.09, seed: 169 },
  { exponent: 2.8, maxMemberships: 30, minSize: 6, alpha: 1.29, gamma: 0.33, noise: 0.25, seed: 299 },
  { exponent: 2.76, maxMemberships: 100, minSize: 5, alpha: 1.48, gamma: 0.37, noise: 0.64, seed: 642 },
  { exponent: 2.73, maxMemberships: 100, minSize: 5, alpha: 2.04, gamma: 0.47, noise: 0.06, seed: 936 },
  { exponent: 2.7, maxMemberships: 100, minSize: 5, alpha: 1.83, gamma: 0.45, noise: 0.38, seed: 943 },
  { exponent: 2.67, maxMemberships: 150, minSize: 5, alpha: 1.07, gamma: 0.34, noise: 0.42, seed: 708 },
];

/** Graphs like the paper's, in the order of `TABLE_5`. */
export function generatedGraphs(): Labelled[] {
  return MODELS.map((model, at) => {
    const { edges, truth } = generate({ nodes: TABLE_5[at][0], minMemberships: 2, maxSize: 1000, ...model });
    return { name: `β = ${model.exponent}`, graph: graphFromEdges(edges), truth };
  });
}
