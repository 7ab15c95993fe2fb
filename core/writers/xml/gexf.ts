import type { Graph } from "../../graph/graph.ts";
import type { Result } from "../../result/result.ts";
import { looksOf } from "./looks.ts";
import { tablesOf } from "./tables.ts";
import { XML_DECLARATION } from "./text.ts";

/** Version 1.2 is the latest that Gephi, NetworkX and graphology all read. */
const NAMESPACE = "http://www.gexf.net/1.2draft";

/** GEXF, with the graph, its own attributes, its colours, sizes and positions, and each node's memberships. */
export function* writeGexf(result: Result, graph: Graph): Generator<string> {
  const { ids, nodes, edges, edgeList: { sources, targets, weights, entries }, isDirected } = tablesOf(result, graph);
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

  yield "    <nodes>\n";
  for (const [node, id] of ids.entries()) {
    const values = nodes.join(node, attvalue);
    yield `      <node id="${id}" label="${id}"><attvalues>${values}</attvalues>${looksOfNode(node)}</node>\n`;
  }
  yield "    </nodes>\n    <edges>\n";
  for (let edge = 0; edge < sources.length; edge++) {
    const values = edges.join(edge, attvalue), weight = weights ? ` weight="${weights[edge]}"` : "";
    const inner = (values && `<attvalues>${values}</attvalues>`) + looksOfEntry(entries[edge]);
    const rest = inner ? `>${inner}</edge>` : "/>";
    yield `      <edge id="${edge}" source="${ids[sources[edge]]}" target="${ids[targets[edge]]}"${weight}${rest}\n`;
  }
  yield "    </edges>\n  </graph>\n</gexf>\n";
}

/** The keys are numbers, since some readers would take any other for the attribute's name. */
function attvalue(key: number, value: string): string {
  return `<attvalue for="${key}" value="${value}"/>`;
}
