import type { Graph } from "../../graph/graph.ts";
import type { Result } from "../../result/result.ts";
import { literal, TextBuffer } from "../text_buffer.ts";
import { tablesOf } from "./tables.ts";
import { addEscaped, valueAdder, XML_DECLARATION } from "./text.ts";

const [NODE, LABEL, NODE_END] = ['    <node id="', '"><data key="label">', "</node>\n"].map(literal);
const [EDGE, TARGET, EDGE_END] = ['    <edge source="', '" target="', "</edge>\n"].map(literal);
const [WEIGHT, DATA_END, TAG_END, BARE_END] = ['<data key="weight">', "</data>", '">', '"/>\n'].map(literal);

/** GraphML 1.0, with the graph, its own attributes and each node's memberships. */
export function* writeGraphml(result: Result, graph: Graph): Generator<string> {
  const { ids, nodes, edges, sourceOf, weights, isDirected } = tablesOf(result, graph);
  const declare = (id: string, domain: string, name: string, type: string) =>
    `  <key id="${id}" for="${domain}" attr.name="${name}" attr.type="${type}"/>\n`;
  yield `${XML_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n`;
  yield declare("label", "node", "label", "string");
  for (const [key, { name, type }] of nodes.columns.entries()) yield declare(`n${key}`, "node", name, type);
  if (weights) yield declare("weight", "edge", "weight", "double");
  for (const [key, { name, type }] of edges.columns.entries()) yield declare(`e${key}`, "edge", name, type);
  yield `  <graph edgedefault="${isDirected ? "directed" : "undirected"}">\n`;

  const text = new TextBuffer();
  const [ofNode, ofEdge] = Object.entries({ n: nodes, e: edges }).map(([kind, { columns }]) => {
    return valueAdder(text, columns.map((_, key) => `<data key="${kind}${key}">`), "</data>");
  });
  yield* text.piecesOf(ids.length, (node) => {
    addEscaped(text.put(NODE), ids[node]);
    addEscaped(text.put(LABEL), ids[node]).put(DATA_END);
    nodes.forEachValue(node, ofNode);
    text.put(NODE_END);
  });
  yield* text.piecesOf(graph.neighbours.length, (entry) => {
    const source = sourceOf(entry);
    if (source < 0) return;
    addEscaped(text.put(EDGE), ids[source]);
    addEscaped(text.put(TARGET), ids[graph.neighbours[entry]]);
    if (!weights && !edges.hasValues(entry)) return text.put(BARE_END);
    text.put(TAG_END);
    if (weights) text.put(WEIGHT).number(weights[entry]).put(DATA_END);
    edges.forEachValue(entry, ofEdge);
    text.put(EDGE_END);
  });
  yield "  </graph>\n</graphml>\n";
}
