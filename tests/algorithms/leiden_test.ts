import { graphFromEdges, leiden, OptionError } from "../../mod.ts";
import { plantLfr } from "../../scripts/planted_groups.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { coterie } from "../support/command.ts";
import { clique, edgesOf, memberSets, randomEdges, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

/** Modularity by its definition, from weighted edges and each node's group. */
function modularity(edges, groupOf, resolution = 1) {
  const total = sum(edges.map(([, , weight = 1]) => weight)), volumes = new Map();
  for (const [a, b, weight = 1] of edges) {
    for (const node of [a, b]) volumes.set(groupOf(node), (volumes.get(groupOf(node)) ?? 0) + weight);
  }
  const inside = sum(edges.map(([a, b, weight = 1]) => groupOf(a) === groupOf(b) ? weight : 0));
  return inside / total - resolution * sum(volumes.values().map((volume) => (volume / (2 * total)) ** 2));
}

function groupsIn({ communities }) {
  const groups = new Map(communities.flatMap(({ id, members }) => members.map((member) => [member, id])));
  return (node) => groups.get(`${node}`);
}

Deno.test("each node is in one connected community, and no two communities would gain by merging", () =>
  forAll(
    fc.tuple(fc.integer({ min: 5, max: 80 }), fc.nat(1000), fc.constantFrom(0.3, 1, 4)),
    async ([nodeCount, seed, resolution]) => {
      const graph = graphFromEdges(randomEdges(nodeCount, 2 * nodeCount, seed).map(([a, b]) => [a, b, 1 + a * b % 4]));
      const edges = edgesOf(graph), result = await leiden(graph, { resolution, seed }), groupOf = groupsIn(result);
      const found = modularity(edges, groupOf, resolution);
      assert.equal(result.overlappingNodes, 0);
      for (const { id, members } of result.communities) {
        const reached = new Set([members[0]]);
        for (const node of reached) {
          for (const [a, b] of edges) if ([a, b].includes(node) && groupOf(a) === groupOf(b)) reached.add(a).add(b);
        }
        assert.equal(reached.size, members.length);
        for (const other of range(id - 1, 1)) {
          const merged = (node) => groupOf(node) === other ? id : groupOf(node);
          assert.ok(modularity(edges, merged, resolution) <= found + 1e-6);
        }
      }
    },
  ));

Deno.test("on a large graph, where the first iteration is rough, each community is connected too", async () => {
  const edges = randomEdges(30_000, 70_000, 1), result = await leiden(graphFromEdges(edges), { resolution: 8 });
  const groupOf = groupsIn(result), inner = new Map();
  for (const [a, b] of edges.filter(([a, b]) => groupOf(a) === groupOf(b))) {
    for (const [u, v] of [[a, b], [b, a]]) inner.set(`${u}`, [...inner.get(`${u}`) ?? [], `${v}`]);
  }
  for (const { members } of result.communities) {
    const reached = new Set([members[0]]);
    for (const node of reached) for (const other of inner.get(node) ?? []) reached.add(other);
    assert.equal(reached.size, members.length);
  }
});

Deno.test("it reaches at least the modularity of the planted groups", async () => {
  for (const mixing of [0.2, 0.5]) {
    const { edges, labels } = plantLfr(3000, [20, 100], mixing, 1);
    const found = modularity(edges, groupsIn(await leiden(graphFromEdges(edges))));
    assert.ok(found >= modularity(edges, (node) => labels[node]) - 1e-9);
  }
});

Deno.test("the resolution sets the scale, and a strength is the edge weight inside", async () => {
  const cliques = range(30).map((at) => range(5, 5 * at));
  const graph = graphFromEdges([...cliques.flatMap(clique), ...range(30).map((at) => [5 * at, (5 * at + 6) % 150])]);
  const fine = await leiden(graph, { resolution: 2 });
  assert.deepEqual(memberSets(fine), cliques.map((nodes) => nodes.map(String).sort()).sort());
  assertClose(fine.communities[0].strengths, [4, 4, 4, 4, 4]);
  assert.deepEqual(fine.levels, [{ level: 1, main: true, fine: false, resolution: 2, overlappingNodes: 0 }]);
  // Modularity's resolution limit joins neighbouring cliques.
  assert.ok((await leiden(graph)).communities.length < 20);
  assert.equal((await leiden(graph, { resolution: 0 })).communities.length, 1);
});

Deno.test("the resolution belongs to leiden, and k does not", async () => {
  await assertRefused(() => leiden(graphFromEdges([[1, 2]]), { resolution: -1 }), OptionError, "resolution");
  const detect = (...flags) => coterie(["detect", "-", ...flags], { input: "a b\n" });
  assert.match((await detect("--resolution", "2")).stderr, /Add --method leiden/);
  assert.match((await detect("--method", "leiden", "-k", "2")).stderr, /belongs to another method/);
});
