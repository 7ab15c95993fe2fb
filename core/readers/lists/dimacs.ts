import { scanRows } from "../../table/rows.ts";
import { quoted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { addEntry, weightIn } from "./entries.ts";
import { addNumberedNodes, checkCount, declaredCount, numberedNode, SPACED } from "./numbering.ts";

/** Reads DIMACS: a line `p` with the counts, then lines `e` for edges or `a` for arcs. */
export async function readDimacs(input: Input): Promise<void> {
  const { file, builder } = input;
  const weights = new WeightColumn(file, 3, "point");
  let nodes = 0, edges = 0;
  await scanRows(file, SPACED, (row) => {
    const isEdge = row.holds(0, "e");
    if (isEdge || row.holds(0, "a")) {
      const source = numberedNode(file, row, 1, nodes), target = numberedNode(file, row, 2, nodes);
      addEntry(input, source, target, weightIn(input, weights, row, 3), row.line);
      if (isEdge) builder.markMutual();
    } else if (row.holds(0, "p")) {
      [nodes, edges] = [declaredCount(file, row, 2, "nodes"), declaredCount(file, row, 3, "edges")];
    } else if (!/^(?:c|[nv]$)/.test(row.cell(0))) {
      const problem = `a line starts with c, p, n, e or a, not with ${quoted(row.cell(0))}`;
      throw file.error("bad-syntax", `${problem}. Correct it.`, row.line);
    }
  });
  // Some programs count each edge at both its ends, and some list it so.
  if (builder.rows < edges && 2 * builder.rows !== edges) checkCount(file, edges, builder.rows, "edge");
  addNumberedNodes(input, nodes);
}
