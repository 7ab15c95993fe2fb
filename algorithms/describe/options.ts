import { type Attributes, isAttributes } from "../../core/graph/attributes.ts";
import { NodeIndex } from "../../core/graph/node_index.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { noSharedNode } from "../shared/unmatched_ids.ts";

/** Refuses what is no table, or one that has none of these nodes, which are in the order of a graph's ids. */
export function checkTable(ids: readonly string[], table: Attributes): void {
  if (!isAttributes(table)) {
    throw new OptionError("bad-option", phrase`${option("describe")} must be a table that readAttributes has read.`);
  }
  const index = new NodeIndex({ ids });
  if (ids.length > 0 && !table.ids.some((id) => index.find(id) >= 0)) throw noSharedNode(ids, table);
}
