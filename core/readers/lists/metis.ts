import { scanRows } from "../../table/rows.ts";
import type { Input, Report } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { metisLayout } from "./metis_shape.ts";
import { addNumberedNodes, checkCount, declaredCount, numberedNode, SPACED } from "./numbering.ts";

/** Reads METIS: the counts, then a line for each node with its neighbours. An empty line is a node without any. */
export async function readMetis(input: Input): Promise<Report> {
  const { file, builder, options } = input;
  const weights = new WeightColumn(file, 0, [], "space", "point");
  let nodes = 0, edges = 0, offset = 0, layout: ReturnType<typeof metisLayout>;
  await scanRows(file, SPACED, (row) => {
    if ("%#".includes(row.text[row.start(0)])) return void offset++;
    if (!layout) {
      [nodes, edges, offset] = [declaredCount(file, row, 0, "nodes"), declaredCount(file, row, 1, "edges"), row.line];
      if ((layout = metisLayout(row.cells()))) return;
      throw file.error(
        "the header should have the numbers of nodes and edges, and up to three flags such as 011.",
        row.line,
      );
    }
    const node = row.line - offset, { first, step } = layout;
    if (node > nodes) {
      throw file.error(`the header declares ${nodes} nodes, and this line is one more. Correct either.`, row.line);
    }
    if ((row.width - first) % step !== 0) {
      throw file.error("a neighbour has no weight. Correct the line or the header's flags.", row.line);
    }
    for (let column = first; column < row.width; column += step) {
      builder.addEdge(
        node,
        numberedNode(file, row, column, nodes),
        step > 1 && options.weights ? weights.read(row, column + 1) : 1,
      );
    }
  });
  // Some programs count each edge at both its ends.
  if (builder.rows !== edges) checkCount(file, edges, builder.rows / 2, "edge");
  addNumberedNodes(input, nodes);
  return {
    decisions: ["nodes numbered from 1", "undirected", layout?.first ? "the nodes' own weights not used" : undefined],
    warnings: [],
    isMirrored: true,
  };
}
