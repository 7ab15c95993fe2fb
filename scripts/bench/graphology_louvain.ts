/**
 * A peer for the benchmark: `graphology_louvain.ts EDGES OUTPUT` writes graphology's Louvain groups, one a line.
 *
 * @module
 */
import { UndirectedGraph } from "npm:graphology@0.26.0";
import louvainModule from "npm:graphology-communities-louvain@2.0.2";

// The package's types describe an ES module, but it is CommonJS and its one export is the function itself.
const louvain = louvainModule as unknown as typeof louvainModule.default;

const [edges, output] = Deno.args, graph = new UndirectedGraph();
for (const line of Deno.readTextFileSync(edges).split("\n")) {
  const [source, target, weight] = line.split("\t");
  if (target !== undefined && source !== target) {
    graph.mergeEdge(source, target, weight ? { weight: Number(weight) } : undefined);
  }
}
const groups = Map.groupBy(Object.entries(louvain(graph)), ([, group]) => group);
Deno.writeTextFileSync(
  output,
  [...groups.values()].map((group) => `${group.map(([node]) => node).join("\t")}\n`).join(""),
);
