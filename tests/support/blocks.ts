import { graphFromEdges, readAttributes } from "../../mod.ts";
import { plantBlocks } from "../../scripts/planted_blocks.ts";
import { toLines } from "./graphs.ts";

export const WORDS = { words: 12, vocabulary: 300, signal: 0.5 };

export const readWords = (pairs) => readAttributes(toLines([["node", "word"], ...pairs]));

/** A graph in which node i lies in block i mod k, as is word i, if there are any. */
export async function plantedBlocks({ directed, ...planting }, seed = 1) {
  const planted = plantBlocks({ nodes: 600, k: 4, edges: 5, noise: 0.2, ...planting }, seed);
  const edges = [...planted.edges()], words = [...planted.words()];
  const attributes = words.length > 0 ? await readWords(words) : undefined;
  return {
    graph: graphFromEdges(edges, { directed, repeats: "max" }),
    edges,
    words,
    attributes,
    truth: planted.truth(),
  };
}

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
