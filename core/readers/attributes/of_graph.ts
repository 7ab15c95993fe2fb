import { InputError } from "../../text/errors.ts";
import type { Graph } from "../../graph/graph.ts";
import { valuesNamed } from "../../graph/properties.ts";
import { inQuotes } from "../../table/spreadsheet_cells.ts";
import { listedBriefly, quoted } from "../../text/wording.ts";
import { findColumn } from "../../table/column_names.ts";
import type { ReadAttributesOptions } from "./options.ts";
import { eachName } from "./selection.ts";

/**
 * The attributes of a graph's nodes that `columns` names, as the text of a wide table that starts with each node's
 * index.
 */
export function tableOfGraph(
  { ids, nodeProperties }: Graph,
  { columns = [], name: file }: ReadAttributesOptions,
): string {
  const names = nodeProperties?.names ?? [], wanted = eachName(columns, names);
  const missing = wanted.find((name) => findColumn(names, name) < 0);
  if (!nodeProperties) {
    throw new InputError("todo", "this graph's nodes have no attributes. Give a table with --attributes.", { file });
  }
  if (wanted.length === 0 || missing) {
    const problem = missing
      ? `the nodes have no attribute ${quoted(missing)}`
      : "a graph's own attributes often hold the answer";
    throw new InputError("todo", `${problem}. Name those to use with --columns: it has ${listedBriefly(names, 20)}.`, {
      file,
    });
  }
  const chosen = [...new Set(wanted.map((name) => names[findColumn(names, name)]))];
  const values = chosen.map((name) => valuesNamed(nodeProperties, name));
  const line = (cells: unknown[]) => cells.map((cell) => inQuotes(`${cell ?? ""}`.replace(/[\r\n\0]/g, " "))).join(",");
  return [["node index", ...chosen], ...ids.map((_, node) => [node, ...values.map((column) => column[node])])].map(line)
    .join(
      "\n",
    );
}
