import { toCell } from "../table/spreadsheet_cells.ts";

/** Scored sets as CSV: a column for each node, left empty in smaller sets, then the score. */
export function* writePredictions(
  predictions: readonly { nodes: string[]; score: number; missingLinks: number }[],
  leastWidth: number,
  separator: string,
): Generator<string> {
  const width = predictions.reduce((most, { nodes }) => Math.max(most, nodes.length), leastWidth);
  const places = Array.from({ length: width }, (_, at) => at);
  const line = (cells: unknown[]) => `${cells.join(separator)}\n`;
  yield line([...places.map((at) => `node${at + 1}`), "score", "missing_links"]);
  for (const { nodes, score, missingLinks } of predictions) {
    yield line([...places.map((at) => toCell(nodes[at] ?? "")), score, missingLinks]);
  }
}
