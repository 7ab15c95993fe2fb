import type { Graph } from "../../graph/graph.ts";
import type { Result } from "../../result/result.ts";
import { tablesOf } from "./tables.ts";
import { XML_DECLARATION } from "./text.ts";

/** GraphML 1.0, with the graph, its own attributes and each node's memberships. */
export function* writeGraphml(result: Result, graph: Graph): Generator<string> {
  const { ids, nodes, edges, edgeList: { sources, targets, weights }, isDirected } = tablesOf(result, graph);
  const declare = (id: string, domain: string, name: string, type: string) =>
    `  <key id="${id}" for="${domain}" attr.name="${name}" attr.type="${type}"/>\n`;
  yield `${XML_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n`;
  yield declare("label", "node", "label", "string");
  for (const [key, { name, type }] of nodes.columns.entries()) yield declare(`n${key}`, "node", name, type);
  if (weights) yield declare("weight", "edge", "weight", "double");
  for (const [key, { name, type }] of edges.columns.entries()) yield declare(`e${key}`, "edge", name, type);
  yield `  <graph edgedefault="${isDirected ? "directed" : "undirected"}">\n`;

  const [ofNode, ofEdge] = ["n", "e"].map((kind) => (key: number, value: string) =>
    `<data key="${kind}${key}">${value}</data>`
  );
  for (const [node, id] of ids.entries()) {
    yield `    <node id="${id}"><data key="label">${id}</data>${nodes.join(node, ofNode)}</node>\n`;
  }
  for (let edge = 0; edge < sources.length; edge++) {
    const data = (weights ? `<data key="weight">${weights[edge]}</data>` : "") + edges.join(edge, ofEdge);
    yield `    <edge source="${ids[sources[edge]]}" target="${ids[targets[edge]]}"${data ? `>${data}</edge>` : "/>"}\n`;
  }
  yield "  </graph>\n</graphml>\n";
}
