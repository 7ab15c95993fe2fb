import { scanRows } from "../../table/rows.ts";
import { counted, quoted } from "../../text/wording.ts";
import type { Input, Report } from "../reader.ts";
import { commentMark, joinTail } from "../../table/sample.ts";
import { WeightColumn } from "../weights.ts";
import { SPACED } from "./numbering.ts";

/** NetworkX's other form: a node and its degree, then a line for each neighbour with a dictionary. */
export async function readMultiline({ file, builder, options }: Input): Promise<Report> {
  const weights = options.weights ? new WeightColumn(file, 1, [], "space", "point") : undefined;
  let node = 0, left = 0;
  await scanRows(file, SPACED, (row) => {
    if (commentMark(row)) return;
    joinTail(row, 1);
    const code = builder.ids.code(row.text, row.start(0), row.end(0));
    if (left-- > 0) return builder.addEdge(node, code, row.width > 1 ? weights?.read(row) ?? 1 : 1);
    if (row.width !== 2 || !/^\d+$/.test(row.cell(1))) {
      throw file.error(
        `${quoted(row.cells().join(" "))} is not a node and its degree. Correct the degree above it.`,
        row.line,
      );
    }
    builder.addNode(node = code);
    left = Number(row.cell(1));
  });
  if (left > 0) {
    throw file.error(`the last node lacks ${counted(left, "neighbour")}. Check that the file was copied whole.`);
  }
  return { decisions: ["a line for each neighbour"], warnings: [] };
}
