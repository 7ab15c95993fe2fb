import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { LINE_BREAK, type TextFile } from "../../text/text_file.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { addEntry, weightIn } from "./entries.ts";
import { addNumberedNodes, checkCount, declaredCount, numberedNode, SPACED } from "./numbering.ts";

const MOST_LINES = 1000;

/** Where the neighbours start in each line of a METIS file, and how many numbers each takes. */
function metisLayout([, , flags = "0", constraints = "1"]: string[]): { first: number; step: number } | undefined {
  if (!/^[01]{1,3}$/.test(flags) || !/^\d+$/.test(constraints)) return;
  const [hasSize, hasWeights, hasEdgeWeights] = Array.from(flags.padStart(3, "0"), Number);
  return { first: hasSize + hasWeights * Number(constraints), step: 1 + hasEdgeWeights };
}

/**
 * Whether a file starts with counts, and each later line lists the neighbours of the node of its number. An edge list
 * looks the same line by line, but only here does each neighbour list the node in turn.
 */
export function isMetis({ head, headIsAll }: TextFile): boolean {
  const lines = head.replace(/^[%#].*(?:\r\n?|\n)?/gm, "").trimStart().split(LINE_BREAK, MOST_LINES);
  const header = lines[0].trim().split(/[ \t]+/), layout = metisLayout(header), [nodes, edges] = header.map(Number);
  if (!layout || header.length > 4 || !(nodes > 1 && edges >= 0) || !/^[\d \t]+$/.test(lines[0])) return false;
  const isWhole = headIsAll && lines.length < MOST_LINES;
  while (lines.at(-1)!.trim() === "") lines.pop();
  const lists = [new Set<number>()], widths = new Set<number>();
  let entries = 0, mirrored = 0, unanswered = 0;
  for (let node = 1; node < lines.length; node++) {
    const cells = lines[node].match(/\S+/g) ?? [], list = new Set<number>();
    if (node > nodes || (cells.length > 0 && (cells.length - layout.first) % layout.step !== 0)) return false;
    for (let at = layout.first; at < cells.length; at += layout.step) {
      const other = Number(cells[at]);
      const isOtherNode = Number.isInteger(other) && other >= 1 && other <= nodes && other !== node;
      if (!isOtherNode || (other < node && !lists[other].has(node))) return false;
      list.add(other);
      entries++;
      if (other < node) mirrored++;
      else if (other < lines.length) unanswered++;
    }
    lists.push(list);
    widths.add(cells.length);
  }
  if (unanswered !== mirrored) return false;
  if (isWhole && entries === 2 * edges && entries === 2 * mirrored) return entries > 0;
  // What is left is the start of a long file, or one that was cut off.
  return isWhole ? mirrored > 2 && widths.size > 1 : mirrored > 2 || widths.size > 3;
}

/** Reads METIS: the counts, then a line for each node with its neighbours. An empty line is a node without any. */
export async function readMetis(input: Input): Promise<void> {
  const { file, builder } = input, weights = new WeightColumn(file, 0, "point");
  const refusal = (problem: string, { line }: Row) => file.error("bad-syntax", problem, line);
  let nodes = 0, edges = 0, offset = 0, layout: ReturnType<typeof metisLayout>;
  await scanRows(file, SPACED, (row) => {
    if ("%#".includes(row.text[row.start(0)])) return void offset++;
    if (!layout) {
      nodes = declaredCount(file, row, 0, "nodes");
      edges = declaredCount(file, row, 1, "edges");
      offset = row.line;
      layout = metisLayout(row.cells());
      if (layout) return;
      throw refusal("the header should have the numbers of nodes and edges, and up to three flags such as 011.", row);
    }
    const node = row.line - offset, { first, step } = layout;
    if (node > nodes) {
      throw refusal(`the header declares ${nodes} nodes, and this line is one more. Correct either.`, row);
    }
    if ((row.width - first) % step) {
      throw refusal("a neighbour has no weight. Correct the line or the header's flags.", row);
    }
    for (let column = first; column < row.width; column += step) {
      const weight = step > 1 ? weightIn(input, weights, row, column + 1) : 1;
      addEntry(input, node, numberedNode(file, row, column, nodes), weight, row.line);
    }
  });
  // Some programs count each edge at both its ends.
  if (builder.rows !== edges) checkCount(file, edges, builder.rows / 2, "edge");
  addNumberedNodes(input, nodes);
  file.decide("direction", "undirected");
  if (layout?.first) file.decide("unused-columns", "the nodes' own weights not used");
  input.isMirrored = true;
}
