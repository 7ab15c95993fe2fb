import type { WrittenColumn } from "../../graph/attributes.ts";
import type { Graph } from "../../graph/graph.ts";
import { byColumn, valuesNamed } from "../../graph/properties.ts";
import { findColumn } from "../../table/column_names.ts";
import { inQuotes } from "../../table/spreadsheet_cells.ts";
import { type InputCode, InputError } from "../../text/errors.ts";
import { option, phrase } from "../../text/message.ts";
import { listedBriefly, quoted } from "../../text/wording.ts";
import type { ReadAttributesOptions } from "./options.ts";
import { eachName } from "./selection.ts";

/** The nodes' attributes that `columns` names, as the text of a wide table with a line for each node. */
export function tableOfGraph({ ids, nodeProperties }: Graph, options: ReadAttributesOptions): string {
  const { name, answers, columns = answers && nodeProperties?.names || [] } = options;
  if (!nodeProperties) {
    const problem = phrase`this graph's nodes have no attributes. Give a table with ${option("attributes")}.`;
    throw new InputError("not-found", problem, { file: name });
  }
  const { names } = nodeProperties, wanted = eachName(columns, names);
  const missing = wanted.find((name) => findColumn(names, name) < 0);
  const remedy = phrase`Name those to use with ${option("columns")}: it has ${listedBriefly(names, 20)}.`;
  const refusal = (code: InputCode, text: string) => new InputError(code, phrase`${text}. ${remedy}`, { file: name });
  if (missing) throw refusal("not-found", `the nodes have no attribute ${quoted(missing)}`);
  if (wanted.length === 0) throw refusal("ambiguous", "a graph's own attributes often hold the answer");
  const chosen = [...new Set(wanted.map((name) => names[findColumn(names, name)]))];
  const values = chosen.map((name) => valuesNamed(nodeProperties, name));
  const line = (cells: unknown[]) => cells.map((cell) => inQuotes(`${cell ?? ""}`.replace(/[\r\n\0]/g, " "))).join(",");
  const rows = ids.map((_, node) => line([node, ...values.map((column) => column[node])]));
  return [line(["node index", ...chosen]), ...rows].join("\n");
}

/** These columns with the graph's own values, whose types and line breaks that text has lost. */
export function ownColumns({ nodeProperties }: Graph, columns: readonly WrittenColumn[]): WrittenColumn[] {
  const wanted = new Set(columns.map(({ name }) => name));
  return byColumn(nodeProperties!).filter(({ name }) => wanted.has(name))
    .map(({ name, items, values }) => ({ name, nodes: Int32Array.from(items), values }));
}
