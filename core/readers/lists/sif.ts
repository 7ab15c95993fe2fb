import { scanRows } from "../../table/rows.ts";
import type { Input, Report } from "../reader.ts";
import { commentMark } from "../../table/sample.ts";
import { untitled } from "./sif_shape.ts";

/** Reads Cytoscape's simple interaction format: a node, a relation and one or more targets, or a node alone. */
export async function readSif(input: Input): Promise<Report> {
  const { file, builder, options } = input, sample = await input.sample(), { separator, dialect, preamble } = sample;
  const firstLine = preamble.headerLine ? preamble.headerLine + 1 : untitled(sample)[0]?.line ?? 1;
  await scanRows(file, dialect, (row) => {
    if (row.line < firstLine || commentMark(row) === "loose") return;
    if (row.isEmpty(0) || row.width === 2) {
      throw file.error("a node is missing. Write a node, a relation and its targets, or a node alone.", row.line);
    }
    const source = builder.ids.code(row.text, row.start(0), row.end(0));
    if (row.width === 1) builder.addNode(source);
    for (let column = 2; column < row.width; column++) {
      if (row.isEmpty(column)) continue;
      if (options.properties) builder.edgeProperties.add(builder.rows, "interaction", row.cell(1));
      builder.addEdge(source, builder.ids.code(row.text, row.start(column), row.end(column)), 1);
    }
  });
  return { decisions: [`${separator}-separated`, "relations in column 2"], warnings: [] };
}
