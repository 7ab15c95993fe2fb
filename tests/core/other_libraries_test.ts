// What people who come from graphology's Louvain or from Cytoscape.js expect.
import cytoscape from "npm:cytoscape@3.35.1";
import { UndirectedGraph } from "npm:graphology@0.26.0";
import louvain from "npm:graphology-communities-louvain@2.0.2";
import * as coterie from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, range } from "../support/graphs.ts";

const { assign, communityMap, detect, evaluate, InputError, OptionError } = coterie;

const GROUPS = [["007", "7", "__proto__", "communities", "a b"], ["constructor", "elements", "x", "y", "z"]];
const EDGES = [...GROUPS.flatMap(clique), ["007", "x"]], IDS = [...GROUPS.flat(), "lone"];

/** Each label is another node's id. */
const definitions = () => ({
  nodes: IDS.map((id, at) => ({ data: { id, label: IDS.at(at - 3), name: IDS.at(at - 3), community: 9 } })),
  edges: EDGES.map(([source, target]) => ({ data: { source, target } })),
});

function graphologyOf(edges) {
  const graph = new UndirectedGraph();
  for (const [source, target, attributes] of edges) graph.mergeEdge(source, target, attributes);
  return graph;
}

/** The nodes of each community, whatever its number. */
const groupsOf = (pairs) =>
  Array.from(Map.groupBy(pairs, ([, own]) => own).values(), (group) => group.map(([id]) => id).sort()).sort();
const EXPECTED = [...GROUPS, ["lone"]].map((ids) => ids.toSorted()).sort();

Deno.test("assign gives each node its community, and communityMap has the same", async () => {
  const graph = graphologyOf(EDGES);
  graph.addNode("lone", { community: 9, colour: "red" });
  const result = await assign(graph), written = graph.mapNodes((id, { community }) => [id, community]);
  assert.deepEqual(groupsOf(written), EXPECTED);
  assert.deepEqual(graph.getNodeAttributes("lone"), { community: null, colour: "red" });
  assert.deepEqual(new Map(Object.entries(communityMap(result))), new Map(written));
  await assertRefused(() => assign(coterie.graphFromEdges(EDGES)), InputError, "communityMap");
});

Deno.test("they take the main level, or the one that is named", async () => {
  const rows = Deno.readTextFileSync("examples/services.csv").trim().split("\n").slice(3).map((row) => row.split(";"));
  const graph = graphologyOf(rows.map(([from, to, calls]) => [from, to, { weight: parseFloat(calls) }])),
    result = await assign(graph);
  await assign(graph, { level: "fine", communityAttribute: "team" });
  await assign(graph, { level: "coarse", communityAttribute: "division" });
  assert.ok(result.levels.length > 1);
  for (const [attribute, level] of [["community", undefined], ["team", "fine"], ["division", "coarse"]]) {
    const { communities, unassigned } = coterie.filterResult(result, { level, partition: true });
    const map = communityMap(result, { level });
    for (const { id, members } of [...communities, { id: null, members: unassigned }]) {
      for (const node of members) assert.deepEqual([graph.getNodeAttribute(node, attribute), map[node]], [id, id]);
    }
  }
});

Deno.test("the weights come from the attribute that is named, or from none", async () => {
  // One attribute ties the halves, and the other the even and the odd.
  const tie = (isClose) => isClose ? 50 : 1;
  const edges = clique(range(12)).map((
    [a, b],
  ) => [a, b, { weight: tie(a < 6 === b < 6), calls: tie((a + b) % 2 === 0) }]);
  const graph = graphologyOf(edges),
    groups = async (options) => groupsOf(Object.entries(communityMap(await detect(graph, options))));
  assert.deepEqual(await groups(), groupsOf(range(12).map((node) => [`${node}`, node < 6])));
  assert.deepEqual(await groups({ weight: "calls" }), groupsOf(range(12).map((node) => [`${node}`, node % 2])));
  for (const options of [{ weights: false }, { weight: null }, { weight: "calls" }]) {
    const result = await detect(graph, options);
    const ours = coterie.graphFromEdges(edges.map(([a, b, { calls }]) => [a, b, options.weight ? calls : 1]));
    assert.deepEqual({ ...result, options: {} }, { ...await detect(ours), options: {} });
    assert.deepEqual(coterie.toGraph(graph, options).weights, ours.weights);
    const saved = await coterie.readResult([...coterie.writeResult(result, "json", { graph })].join(""));
    assert.deepEqual([saved.result, saved.graph.weights], [result, ours.weights]);
  }
  await assertRefused(() => detect(graph, { weight: "cals" }), InputError, '"cals"', '"weight" and "calls"');
  await assertRefused(() => detect(graph, { weight: "calls", weights: false }), OptionError, "either");
  await assertRefused(() => detect(coterie.graphFromEdges(EDGES), { weights: false }), OptionError, "readGraph");
});

Deno.test("Cytoscape.js's graph is taken in each of its forms, and keeps its ids", async () => {
  const cy = cytoscape({ elements: definitions() }), { nodes, edges } = definitions();
  const expected = await detect(coterie.graphFromEdges(EDGES, { nodes: IDS }));
  const forms = [cy, cy.elements(), cy.json(), cy.json(true), cy.elements().jsons(), { nodes, edges }, [
    ...edges,
    ...nodes,
  ]];
  for (const form of forms) assert.deepEqual(await detect(form), expected);
  assert.equal(coterie.info(cy.edges()).nodes, IDS.length - 1);
  assert.equal(coterie.info(cytoscape().json()).nodes, 0);
  await assertRefused(() => detect([...nodes, { data: { label: "oak" } }]), InputError, "Element 12", "its id");
});

Deno.test("assign writes to an instance, which hears of it, and to elements", async () => {
  const cy = cytoscape({ elements: definitions() }), elements = definitions();
  let changes = 0;
  cy.on("data", "node", () => changes++);
  await Promise.all([assign(cy), assign(elements)]);
  assert.deepEqual(groupsOf(cy.nodes().map((node) => [node.id(), node.data("community")])), EXPECTED);
  assert.deepEqual(groupsOf(elements.nodes.map(({ data }) => [data.id, data.community])), EXPECTED);
  assert.equal(changes, IDS.length);
  await assertRefused(() => assign([{ data: Object.freeze({ id: "oak" }) }]), InputError, "frozen");
});

Deno.test("a map from node to community is scored as the lists that it stands for", async () => {
  const groups = [["a", "b", "c", "communities"], ["w", "x", "y", "z"]], graph = graphologyOf(groups.flatMap(clique));
  const result = await detect(graph), map = louvain(graph), truth = [["a", "b"], ["c", "communities", "w", "x"]];
  for (const form of [map, new Map(Object.entries(map)), louvain.detailed(graph), communityMap(result)]) {
    assert.equal(evaluate(result, form).ami, 1);
    assert.deepEqual(evaluate(form, truth), evaluate(groups, truth));
    assert.equal(coterie.assess(form, graph).modularity, louvain.detailed(graph).modularity);
  }
  const { matches, unlabelledNodes } = evaluate(
    { a: 0, b: 0, c: 5 },
    { a: "oak", b: "oak", c: null },
    { matches: true },
  );
  assert.deepEqual(matches.map(({ found, match }) => [found, match]), [[0, "oak"], [5, undefined]]);
  assert.equal(unlabelledNodes, 1);
});
