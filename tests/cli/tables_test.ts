// Each sample in tests/tables gives what its expected.json says, through the library, the command and the endpoint.
import { detect, info, InputError, readGraph } from "../../mod.ts";
import { createHandler } from "../../web/handler.ts";
import { assert } from "../support/assert.ts";
import { coterie, ROOT } from "../support/command.ts";

const cwd = `${ROOT}tests/tables`, EXPECTED = JSON.parse(Deno.readTextFileSync(`${cwd}/expected.json`));
const graphOf = (name, options) => readGraph(Deno.readFileSync(`${cwd}/${name}`), options);

for (const [name, { nodes, edges, groups, error, orError }] of Object.entries(EXPECTED)) {
  Deno.test(`${name} is read as it is meant by the library, the command and the endpoint`, async () => {
    using handler = createHandler();
    const request = { method: "POST", body: Deno.readFileSync(`${cwd}/${name}`) };
    const response = await handler(new Request("http://localhost/v1/detect?partition=true", request));
    const answer = await response.json(), graph = await graphOf(name).catch((error) => error);
    const { stdout, stderr } = await coterie(["info", name, "--json"], { cwd });
    if (graph instanceof Error || error) {
      assert.ok(graph instanceof InputError && stderr.includes(error ?? orError), `${graph.stack}`);
      return assert.equal(answer.code, graph.code);
    }
    const facts = info(graph), result = await detect(graph, { partition: true });
    assert.deepEqual([facts.nodes, facts.edges], [nodes, edges ?? facts.edges]);
    assert.deepEqual([JSON.parse(stdout), answer.communities], [facts, result.communities]);
    assert.equal(result.communities.length, groups ?? result.communities.length);
  });
}

Deno.test("the samples' notes hold: names, weights, direction and kinds", async () => {
  const arcs = await graphOf("tail-head.csv", { directed: true }), trees = (await graphOf("plain.lgl")).ids;
  assert.deepEqual([arcs.ids[0], arcs.ids[arcs.neighbours[0]], arcs.outWeights[0]], ["Alder", "Birch", 1]);
  for (const name of ["vosviewer.json", "neo4j-apoc-all.csv", "network.cx", "network.cx2", "guess.gdf", "edges.xlsx"]) {
    assert.deepEqual((await graphOf(name)).ids, trees, name);
  }
  for (const name of ["weighted.lgl", "neighbour-weight-pairs.csv", "vosviewer.json", "edges.xlsx"]) {
    assert.ok((await graphOf(name)).weights, name);
  }
  for (const name of ["signed-ratings.csv", "signed.mtx", "correlations.csv"]) {
    const { counts, reading } = await graphOf(name);
    assert.deepEqual([counts.edges - counts.zeroWeightEdges, reading.messages.warnings[0].code], [18, "no-link"]);
  }
  for (const name of ["gene-pathway.tsv", "neo4j-admin.csv", "infomap-bipartite.net", "users-and-films.csv"]) {
    assert.ok((await graphOf(name)).modes, name);
  }
});
