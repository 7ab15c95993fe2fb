import type { WrittenColumn } from "../../graph/attributes.ts";
import type { Graph } from "../../graph/graph.ts";
import { byColumn, valuesNamed } from "../../graph/properties.ts";
import { findColumn } from "../../table/column_names.ts";
import { type InputCode, InputError } from "../../text/errors.ts";
import type { Grid } from "../../text/grid.ts";
import { option, phrase } from "../../text/message.ts";
import { listedBriefly, quoted } from "../../text/wording.ts";
import type { ReadAttributesOptions } from "./options.ts";
import { eachName } from "./selection.ts";

/** The nodes' attributes that `columns` names, as a wide table whose first column has the nodes' indices. */
export function tableOfGraph({ ids, nodeProperties }: Graph, options: ReadAttributesOptions): Grid {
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
  return {
    title: "the nodes' own attributes",
    isNamed: true,
    nameOfRow: (line) => `node ${quoted(ids[line - 2] ?? "")}`,
    scan(visit, done) {
      visit(["node index", ...chosen], 1);
      for (let node = 0; node < ids.length && !done?.(); node++) {
        visit([`${node}`, ...values.map((column) => `${column[node] ?? ""}`)], node + 2);
      }
      return Promise.resolve();
    },
  };
}

/** These columns with the graph's own values, whose types the table has lost. */
export function ownColumns({ nodeProperties }: Graph, columns: readonly WrittenColumn[]): WrittenColumn[] {
  const wanted = new Set(columns.map(({ name }) => name));
  return byColumn(nodeProperties!).filter(({ name }) => wanted.has(name))
    .map(({ name, items, values }) => ({ name, nodes: Int32Array.from(items), values }));
}
