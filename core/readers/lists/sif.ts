import { columnOf, isNumeric, overlap, unmarked } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import type { Input } from "../reader.ts";

/** The relations that Cytoscape's manual lists, and the one that it writes by default. */
const RELATION = /^(?:p[pdrm]|[rc][cr]|gl|mp|interacts.?with)$/i;
/** A column of more different words than this is taken for relations only if sources and targets are of one kind. */
const FEW_RELATIONS = 8;

/** Whether rows are a node, a relation and its targets, or a node alone. A relation is a word that is no node. */
export function isSif(table: Table): boolean {
  const { separator, names } = table;
  if (names || (separator !== "tab" && separator !== "space")) return false;
  const body = unmarked(table.body), linked = body.filter(({ cells }) => cells.length > 1);
  if (linked.length === 0 || linked.some(({ cells }) => cells.length === 2)) return false;
  const sources = columnOf(linked, 0), relations = [...new Set(columnOf(linked, 1))];
  const targets = linked.flatMap(({ cells }) => cells.slice(2));
  if (relations.some((name) => !/^\p{L}/u.test(name)) || overlap(relations, [...sources, ...targets]) > 0) return false;

  // Rows of one width past three, or with numbers after names, are those of a table with more columns.
  const isEven = new Set(body.map(({ cells }) => cells.length)).size === 1;
  const further = linked.flatMap(({ cells }) => cells.slice(3));
  const areUnlikeTargets = isNumeric(further) !== isNumeric(columnOf(linked, 2));
  if (further.length > 0 && (areUnlikeTargets || (isEven && overlap(further, sources) <= 0.5))) return false;
  if (relations.every((name) => RELATION.test(name))) return true;
  if (isNumeric(targets) !== isNumeric(sources)) return false;
  const distinctTargets = new Set(targets).size;
  if (overlap(columnOf(body, 0), targets) > 0) return relations.length < distinctTargets;
  return relations.length <= FEW_RELATIONS && 3 * relations.length <= Math.min(linked.length, distinctTargets);
}

/** Reads Cytoscape's simple interaction format: a node, a relation and one or more targets, or a node alone. */
export async function readSif(input: Input): Promise<void> {
  const { file, builder, options } = input, table = await input.table();
  await table.scan([0], (row) => {
    if (row.isEmpty(0) || row.width === 2) {
      const remedy = "Write a node, a relation and its targets, or a node alone.";
      throw file.error("bad-syntax", `a node is missing. ${remedy}`, row.line);
    }
    const source = input.nodeIn(row, 0);
    if (row.width === 1) builder.addNode(source);
    for (let column = 2; column < row.width; column++) {
      if (row.isEmpty(column)) continue;
      if (options.properties) builder.edgeProperties.add(builder.rows, "interaction", row.cell(1));
      builder.addEdge(source, input.nodeIn(row, column), 1);
    }
  });
  table.describe();
  file.decide("layout", "relations in column 2");
}
