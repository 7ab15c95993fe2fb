// What is said where the ids of a table are not those of a graph.
import type { Attributes } from "../../core/graph/attributes.ts";
import { lookalikePairsOf, NodeIndex } from "../../core/graph/node_index.ts";
import { InputError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { counted, quoted } from "../../core/text/wording.ts";

export function noSharedNode(ids: readonly string[], table: Attributes): InputError {
  const example = table.ids.length > 0 ? new NodeIndex({ ids }).describeUnknown(table.ids[0]) : "it has no rows.";
  const text = phrase`No id in the table of attributes matches a node: ${example} Use the same ids in both files, \
name the table's column of ids with ${option("nodeColumn")} or, if the graph's labels have replaced its ids, use \
${option("labels", false)}.`;
  return new InputError("not-found", text, { file: table.name });
}

/** Two sentences on the ids that differ only in spelling, if there are any. */
export function lookalikeIds(onlyInGraph: string[], onlyInTable: string[]): string | undefined {
  const alike = lookalikePairsOf(onlyInGraph, onlyInTable);
  if (alike.length === 0) return;
  const more = alike.length > 1 ? `, as are ${counted(alike.length - 1, "more pair")}` : "";
  const [inGraph, inTable] = alike[0].map(quoted);
  const finding = `${inGraph} in the graph and ${inTable} in the table look alike but are different nodes${more}.`;
  return `${finding} If they are one, spell them the same.`;
}
