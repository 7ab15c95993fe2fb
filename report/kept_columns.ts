// A report is passed around, so of all that is known about the nodes it holds only what was given to describe them.
import { ascending } from "../core/collections/indices.ts";
import type { Graph } from "../core/graph/graph.ts";
import { byColumn, type Properties, PropertyList } from "../core/graph/properties.ts";
import type { Result } from "../core/result/result.ts";
import type { NodeColumn } from "./report_data.ts";

/** The attributes of a graph's nodes that are columns of the result's describing table, and were not left aside. */
export function describingColumns({ description }: Result, { nodeProperties }: Graph): NodeColumn[] | undefined {
  if (!description || !nodeProperties) return;
  const { used, leftOut: { names = [], constant = [] } } = description;
  const given = new Set([...Object.values(used).flat(), ...names, ...constant]);
  return byColumn(nodeProperties).filter(({ name }) => given.has(name));
}

export function asProperties(columns: NodeColumn[], nodeCount: number): Properties | undefined {
  const list = new PropertyList();
  for (const { name, items, values } of columns) items.forEach((node, at) => list.add(node, name, values[at]));
  return list.build(nodeCount, ascending(new Int32Array(nodeCount)));
}
