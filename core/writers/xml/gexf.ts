import type { Graph } from "../../graph/graph.ts";
import type { Result } from "../../result/result.ts";
import { literal, TextBuffer } from "../text_buffer.ts";
import { looksOf } from "./looks.ts";
import { tablesOf } from "./tables.ts";
import { addEscaped, valueAdder, XML_DECLARATION } from "./text.ts";

/** Version 1.2 is the latest that Gephi, NetworkX and graphology all read. */
const NAMESPACE = "http://www.gexf.net/1.2draft";
const [NODE, LABEL, VALUES, NODE_END] = ['      <node id="', '" label="', '"><attvalues>', "</node>\n"].map(literal);
const [EDGE, SOURCE, TARGET, WEIGHT] = ['      <edge id="', '" source="', '" target="', '" weight="'].map(literal);
const [VALUES_END, BARE_END] = ["</attvalues>", '"/>\n'].map(literal);

/** GEXF, with the graph, its own attributes, its colours, sizes and positions, and each node's memberships. */
export function* writeGexf(result: Result, graph: Graph): Generator<string> {
  const { ids, nodes, edges, sourceOf, weights, isDirected } = tablesOf(result, graph);
  const looksOfNode = looksOf(nodes.own, "node"), looksOfEntry = looksOf(edges.own, "edge");
  yield `${XML_DECLARATION}<gexf xmlns="${NAMESPACE}" xmlns:viz="${NAMESPACE}/viz" version="1.2">\n`;
  yield `  <graph defaultedgetype="${isDirected ? "directed" : "undirected"}" mode="static">\n`;
  for (const [kind, { columns }] of Object.entries({ node: nodes, edge: edges })) {
    if (columns.length === 0) continue;
    yield `    <attributes class="${kind}" mode="static">\n`;
    for (const [key, { name, type }] of columns.entries()) {
      yield `      <attribute id="${key}" title="${name}" type="${type}"/>\n`;
    }
    yield "    </attributes>\n";
  }

  const text = new TextBuffer();
  // The keys are numbers, since some readers would take any other for the attribute's name.
  const [ofNode, ofEdge] = [nodes, edges].map(({ columns }) => {
    return valueAdder(text, columns.map((_, key) => `<attvalue for="${key}" value="`), '"/>');
  });
  yield "    <nodes>\n";
  yield* text.piecesOf(ids.length, (node) => {
    addEscaped(text.put(NODE), ids[node]);
    addEscaped(text.put(LABEL), ids[node]).put(VALUES);
    nodes.forEachValue(node, ofNode);
    text.put(VALUES_END).text(looksOfNode(node)).put(NODE_END);
  });
  yield "    </nodes>\n    <edges>\n";
  let written = 0;
  yield* text.piecesOf(graph.neighbours.length, (entry) => {
    const source = sourceOf(entry);
    if (source < 0) return;
    addEscaped(text.put(EDGE).number(written++).put(SOURCE), ids[source]);
    addEscaped(text.put(TARGET), ids[graph.neighbours[entry]]);
    if (weights) text.put(WEIGHT).number(weights[entry]);
    if (!edges.hasValues(entry)) return text.put(BARE_END);
    text.put(VALUES);
    edges.forEachValue(entry, ofEdge);
    text.put(VALUES_END).text(looksOfEntry(entry)).text("</edge>\n");
  });
  yield "    </edges>\n  </graph>\n</gexf>\n";
}
