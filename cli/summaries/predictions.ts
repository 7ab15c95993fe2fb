import type { Prediction } from "../../algorithms/predict/predict.ts";
import type { PredictionTest } from "../../algorithms/predict/test_prediction.ts";
import { counted, grouped, listed, quoted } from "../../core/text/wording.ts";
import { percent } from "./reading.ts";

/** Fewer hidden sets than this give an AUC that may be off by 0.05 or more. */
const FEW_SETS = 100;

export function notesOnList(predictions: Prediction[], nodes: string[] = []): string[] {
  const served = new Set(predictions.map(({ nodes }) => nodes[0])), unserved = nodes.filter((id) => !served.has(id));
  if (predictions.length > 0 && unserved.length === 0) return [];
  const whose = unserved.length > 0 ? ` of ${listed(unserved.map(quoted), "or")}` : "";
  return [`Nothing is missing within three steps${whose}. Score other sets with --sets.`];
}

export function describeTest(test: PredictionTest): string {
  const { auc, baselines, size, edges, hiddenEdges, hiddenCliques, positives, negatives } = test;
  const cliques = size === 2 ? "" : `, those of ${counted(hiddenCliques, `${size}-clique`)}`;
  const others = counted(negatives, size === 2 ? "random pair" : "random set");
  return `Hid ${grouped(hiddenEdges)} of ${counted(edges, "edge")} (${percent(hiddenEdges / edges)})${cliques}.\n` +
    `AUC of ${grouped(positives)} hidden against ${others}, where 0.5 is chance:\n` +
    `  ${auc.toFixed(4)}  coterie predict\n` +
    `  ${baselines.affiliations.toFixed(4)}  shared communities alone\n` +
    `  ${baselines.commonNeighbours.toFixed(4)}  common neighbours\n` +
    `  ${baselines.adamicAdar.toFixed(4)}  Adamic-Adar\n`;
}

/** `share` is that of the edges which was to be hidden. */
export function notesOnTest(
  { edges, hiddenEdges, size, positives, negatives }: PredictionTest,
  share: number,
): string[] {
  const notes: string[] = [];
  if (hiddenEdges < Math.floor(share * edges)) {
    notes.push(`The ${size}-cliques that could be hidden cover only ${percent(hiddenEdges / edges)} of the edges.`);
  }
  if (Math.min(positives, negatives) < FEW_SETS) notes.push("With so few sets the AUC is rough. Try other seeds too.");
  return notes;
}
