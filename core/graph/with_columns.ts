import { ascending } from "../collections/indices.ts";
import { wrongArgument } from "../options/arguments.ts";
import { type Attributes, isAttributes, type WrittenColumn } from "./attributes.ts";
import type { Graph } from "./graph.ts";
import { asGraph, type GraphLike } from "./graph_like.ts";
import { NodeIndex } from "./node_index.ts";
import { byColumn, PropertyList, type PropertyValue } from "./properties.ts";

/**
 * A graph whose nodes also have the columns of a table, as they were written, for `gexf`, `graphml`, `json` and the
 * report. An attribute of the graph that has a column's name but other values gets the prefix `original_`. If they are
 * too many to keep, the graph comes back as it is.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readAttributes, readGraph, withColumns } from "@coterie/coterie";
 *
 * const graph = withColumns(await readGraph("oak fir\n"), await readAttributes("id,leaf\noak,broad\nfir,needle\n"));
 * assert.deepEqual(graph.nodeProperties!.values, ["needle", "broad"]);
 * ```
 */
export function withColumns(network: GraphLike, table: Attributes): Graph {
  if (!isAttributes(table)) throw wrongArgument("a table: what readAttributes resolves to", table);
  const graph = asGraph(network), { ids, written } = table;
  if (!written) return graph;
  const index = new NodeIndex(graph), places = Int32Array.from(ids, (id) => index.find(id));
  const own = graph.nodeProperties ? byColumn(graph.nodeProperties) : [], list = new PropertyList();
  const namesakes = new Map(own.map((column) => [column.name, column]));
  const taken = new Set([...own, ...written].map(({ name }) => name));
  for (const column of written) {
    const cells = cellsByNode(column, places), namesake = namesakes.get(column.name);
    const differs = (node: number, at: number) => cells.has(node) && `${cells.get(node)}` !== `${namesake!.values[at]}`;
    if (namesake?.items.some(differs)) {
      while (taken.has(namesake.name)) namesake.name = `original_${namesake.name}`;
      taken.add(namesake.name);
    }
    for (const [node, value] of cells) list.add(node, column.name, value);
  }
  for (const { name, items, values } of own) items.forEach((node, at) => list.add(node, name, values[at]));
  if (list.isOverfull) return graph;
  const nodeProperties = list.build(graph.ids.length, ascending(new Int32Array(graph.ids.length)));
  return { ...graph, ...(nodeProperties && { nodeProperties }) };
}

/** A column's cells by the graph's nodes. A node's several rows in a long table become one list. */
function cellsByNode({ nodes, values }: WrittenColumn, places: Int32Array): Map<number, PropertyValue> {
  const cells = new Map<number, PropertyValue>(), lists = new Map<number, Set<PropertyValue>>();
  nodes.forEach((row, at) => {
    const node = places[row], value = values?.[at] ?? 1, first = cells.get(node);
    if (node < 0 || value === first) return;
    if (first === undefined) cells.set(node, value);
    else lists.set(node, (lists.get(node) ?? new Set([first])).add(value));
  });
  for (const [node, items] of lists) cells.set(node, [...items].sort().join("; "));
  return cells;
}
