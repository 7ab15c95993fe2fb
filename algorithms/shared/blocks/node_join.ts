import { isLinked } from "../../../core/graph/adjacency.ts";
import type { Attributes } from "../../../core/graph/attributes.ts";
import type { Graph } from "../../../core/graph/graph.ts";
import { compareIds } from "../../../core/graph/id_table.ts";
import { noSharedNode } from "../unmatched_ids.ts";

/** The nodes of a graph and of its table together. A node is fitted if it has a link or an attribute. */
export interface NodeJoin {
  /** In the canonical order. */
  ids: readonly string[];
  /** The fitted ones, as indices of `ids`. */
  fitted: Int32Array;
  /** For each node of the graph and of the table, its place among the fitted, or −1. */
  graphPlaces: Int32Array;
  tablePlaces: Int32Array;
  onlyInGraph: string[];
  onlyInTable: string[];
}

/** Joins the two lists of ids. A table that has no node of the graph is refused. */
export function joinNodes(graph: Graph, attributes?: Attributes): NodeJoin {
  const own = graph.ids, { ids: theirs = [], offsets } = attributes ?? {};
  const ids: string[] = [], onlyInGraph: string[] = [], onlyInTable: string[] = [];
  const graphPlaces = new Int32Array(own.length), tablePlaces = new Int32Array(theirs.length);
  const fitted = new Int32Array(own.length + theirs.length);
  let count = 0;
  for (let node = 0, row = 0; node < own.length || row < theirs.length;) {
    const [a, b] = [own[node], theirs[row]];
    const order = a === b ? 0 : b === undefined ? -1 : a === undefined ? 1 : compareIds(a, b);
    const isKnown = (order <= 0 && isLinked(graph, node)) || (order >= 0 && offsets![row + 1] > offsets![row]);
    if (order <= 0) graphPlaces[node++] = isKnown ? count : -1;
    if (order >= 0) tablePlaces[row++] = isKnown ? count : -1;
    if (isKnown) fitted[count++] = ids.length;
    ids.push(order <= 0 ? a : b);
    if (order > 0) onlyInTable.push(b);
    if (order < 0 && attributes) onlyInGraph.push(a);
  }
  if (own.length > 0 && theirs.length > 0 && onlyInTable.length === theirs.length) throw noSharedNode(own, attributes!);
  return { ids, fitted: fitted.subarray(0, count), graphPlaces, tablePlaces, onlyInGraph, onlyInTable };
}
