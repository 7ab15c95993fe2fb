import { DirectedGraph, MultiGraph, UndirectedGraph } from "npm:graphology@0.26.0";
import * as coterie from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, range } from "../support/graphs.ts";

const EDGES = [...clique(range(6)), ...clique(range(6, 5)), [0, 10]].map(([a, b], at) => [a, b, 1 + at % 3]);

function filled(graph) {
  for (const [source, target, weight] of EDGES) graph.mergeEdge(source, target, { weight });
  graph.addNode("lone");
  return graph;
}

const text = (pieces) => [...pieces].join("");

Deno.test("every function gives for a graphology graph what it does for the same edges", async () => {
  const theirs = filled(new UndirectedGraph()), ours = coterie.graphFromEdges(EDGES, { nodes: ["lone"] });
  const before = theirs.export(), result = await coterie.detect(ours);
  const calls = [
    ...["detect", "agm", "communityGan", "blockModel", "gcdnmf", "info", "motifs", "predict", "testPrediction"].map((
      name,
    ) => coterie[name]),
    (graph) => coterie.assess(result, graph),
    (graph) => coterie.readSets("0 9\n", graph),
    (graph) => coterie.readAttributes("colour,id\nred,0\nred,1\nblue,9\n", { graph }),
    (graph) => text(coterie.writeResult(result, "gexf", { graph })),
    (graph) => coterie.writeReport(result, graph),
  ];
  for (const call of calls) assert.deepEqual(await call(theirs), await call(ours));
  assert.deepEqual(theirs.export(), before);
});

Deno.test("its direction is used on request, and its parallel edges are merged", async () => {
  const theirs = filled(new DirectedGraph()), ours = coterie.graphFromEdges(EDGES, { nodes: ["lone"], directed: true });
  const result = await coterie.blockModel(theirs, { directed: true });
  assert.deepEqual(result, await coterie.blockModel(ours));
  assert.equal(
    text(coterie.writeResult(result, "json", { graph: theirs })),
    text(coterie.writeResult(result, "json", { graph: ours })),
  );
  const { edges, repeatedEdges } = coterie.info(
    filled(new MultiGraph()).import({ edges: [{ source: "1", target: "0" }] }),
  );
  assert.deepEqual([edges, repeatedEdges], [EDGES.length, 1]);
});

Deno.test("its nodes' attributes are used by name, and written", async () => {
  const graph = filled(new UndirectedGraph());
  graph.forEachNode((node) => graph.mergeNodeAttributes(node, { side: node < 6 ? "left" : "right", nested: {} }));
  const result = await coterie.detect(graph, {
    attributes: await coterie.readAttributes(graph, { columns: ["side"] }),
  });
  assert.deepEqual(result.attributes.used, { category: ["side"] });
  assert.deepEqual(
    (await coterie.readResult(text(coterie.writeResult(result, "json", { graph })))).graph.nodeProperties.names,
    ["side"],
  );
});

Deno.test("a bad weight, and what is no graph, are refused", async () => {
  const graph = new UndirectedGraph();
  graph.mergeEdge("oak", "elm", { weight: "2" });
  await assertRefused(() => coterie.detect(graph), coterie.InputError, '"oak" to "elm"', 'not "2"');
  for (const wrong of ["edges.csv", EDGES, undefined, coterie.readGraph("a b\n")]) {
    await assertRefused(() => coterie.detect(wrong), coterie.InputError, "Expected a graph");
  }
});

Deno.test("an unknown option of assign or detect is answered with all that they take", async () => {
  const elements = [{ data: { source: "oak", target: "elm" } }];
  await assert.rejects(coterie.assign(elements, { wieght: "shade" }), {
    code: "unknown-option",
    message: /Use communityAttribute, method, .*\bweight, .*seed, .*resample/,
  });
  await assert.rejects(coterie.detect(elements, { wieght: "shade", method: "leiden" }), {
    message: /\bweight, .*resolution/,
  });
});
