import type { Graph } from "../../graph/graph.ts";
import { valuesNamed } from "../../graph/properties.ts";
import type { Result } from "../../result/result.ts";
import { tablesOf } from "./tables.ts";
import { XML_DECLARATION } from "./text.ts";

/** Version 1.2 is the latest that Gephi, NetworkX and graphology all read. */
const NAMESPACE = "http://www.gexf.net/1.2draft";

/** GEXF, with the graph, its own attributes, each node's memberships and, if it has an x and a y, its position. */
export function* writeGexf(result: Result, graph: Graph): Generator<string> {
  const { ids, nodes, edges, edgeList: { sources, targets, weights }, isDirected } = tablesOf(result, graph);
  const [xs, ys] = ["x", "y"].map((axis) => graph.nodeProperties ? valuesNamed(graph.nodeProperties, axis) : []);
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
    const [x, y] = [xs[node], ys[node]];
    const position = typeof x === "number" && typeof y === "number" ? `<viz:position x="${x}" y="${y}" z="0"/>` : "";
    const values = nodes.join(node, attvalue);
    yield `      <node id="${id}" label="${id}"><attvalues>${values}</attvalues>${position}</node>\n`;
  }
  yield "    </nodes>\n    <edges>\n";
  for (let edge = 0; edge < sources.length; edge++) {
    const values = edges.join(edge, attvalue), weight = weights ? ` weight="${weights[edge]}"` : "";
    const rest = values ? `><attvalues>${values}</attvalues></edge>` : "/>";
    yield `      <edge id="${edge}" source="${ids[sources[edge]]}" target="${ids[targets[edge]]}"${weight}${rest}\n`;
  }
  yield "    </edges>\n  </graph>\n</gexf>\n";
}

/** The keys are numbers, since some readers would take any other for the attribute's name. */
function attvalue(key: number, value: string): string {
  return `<attvalue for="${key}" value="${value}"/>`;
}
