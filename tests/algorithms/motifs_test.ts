import { graphFromEdges, InputError, motifs } from "../../mod.ts";
import { DENSE } from "../../scripts/planted.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, listCliques, neighbourSets, plantedGraph, randomEdges, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const subsets = (nodes, size) => listCliques(range(20).map(() => new Set(range(20))), size, nodes);

Deno.test("counts and chances, at random and inside communities, agree with listing every set", () =>
  forAll(
    fc.tuple(
      fc.nat(),
      fc.array(fc.uniqueArray(fc.nat(11), { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 4 }),
    ),
    async ([seed, communities]) => {
      const graph = graphFromEdges(randomEdges(12, 70, seed), { nodes: range(12) }), links = neighbourSets(graph);
      const found = await motifs(graph, { size: 4, communities }),
        isClique = (set) => clique(set).every(([a, b]) => links[a].has(b));
      for (const size of [2, 3, 4]) {
        const cliques = listCliques(links, size), eligible = communities.filter(({ length }) => length >= size);
        assert.deepEqual(
          [found.cliques[size], found.coveredNodes[size]],
          [cliques.length, new Set(cliques.flat()).size],
        );
        assertClose(found.randomChance[size], cliques.length / subsets(range(12), size).length, 1e-12);
        assert.equal(size in found.communities.insideChance, eligible.length > 0);
        if (eligible.length === 0) continue;
        const draws = eligible.flatMap((members) =>
          subsets(members, size).map((set, _, all) => ({ set, chance: 1 / all.length / eligible.length }))
        );
        const chanceOf = (those) => sum(those.map(({ chance }) => chance)),
          cliquesIn = (those) => those.filter(({ set }) => isClique(set));
        assertClose(found.communities.insideChance[size], chanceOf(cliquesIn(draws)), 1e-12);
        const byShared = Map.groupBy(
          draws,
          ({ set }) => communities.filter((members) => set.every((node) => members.includes(node))).length,
        );
        for (const row of found.communities.byShared[size]) {
          assertClose(
            [row.sets / 1e5, row.cliques / 1e5],
            [chanceOf(byShared.get(row.shared)), chanceOf(cliquesIn(byShared.get(row.shared)))],
            0.008,
          );
        }
      }
    },
    12,
  ));

Deno.test("a clique of 200 is counted exactly", async () => {
  const { cliques, coveredNodes, estimated } = await motifs(graphFromEdges(clique(range(200))));
  assert.deepEqual(cliques, { 2: 19_900, 3: 1_313_400, 4: 64_684_950, 5: 2_535_650_040, 6: 82_408_626_300 });
  assert.deepEqual([coveredNodes[6], estimated], [200, {}]);
});

Deno.test("what the effort does not allow is estimated and labelled, the same on any number of threads", async () => {
  const { edges, truth } = plantedGraph({ ...DENSE, nodes: 1500 }, 1), graph = graphFromEdges(edges);
  const exact = await motifs(graph, { communities: truth }),
    rough = await motifs(graph, { communities: truth, effort: 0.003, threads: 1 });
  assert.deepEqual(exact.estimated, {});
  assert.ok("6" in rough.estimated && !("3" in rough.estimated) && rough.communities.estimated.includes(6));
  for (const size of range(5, 2)) {
    const error = rough.estimated[size]?.standardError ?? 0;
    assert.ok(Math.abs(rough.cliques[size] - exact.cliques[size]) <= 4 * error && error < 0.05 * exact.cliques[size]);
    assert.ok(rough.coveredNodes[size] <= exact.coveredNodes[size]);
    assertClose(rough.communities.insideChance[size] / exact.communities.insideChance[size], 1, 0.1);
  }
  assert.deepEqual(await motifs(graph, { communities: truth, effort: 0.003, threads: 2 }), rough);
});

Deno.test("an edge of weight 0 is no link, and a graph with no edge has no cliques", async () => {
  assert.deepEqual((await motifs(graphFromEdges([["a", "b", 2], ["b", "c", 1], ["a", "c", 0]]), { size: 3 })).cliques, {
    2: 2,
    3: 0,
  });
  for (const nodes of [[], ["a"]]) {
    const { cliques, randomChance } = await motifs(graphFromEdges([], { nodes }), { size: 3 });
    assert.deepEqual([cliques, randomChance], [{ 2: 0, 3: 0 }, { 2: 0, 3: 0 }]);
  }
});

Deno.test("members that the graph lacks are counted and left out, unless that is all of them", async () => {
  const graph = graphFromEdges(clique([..."abc"]));
  const { communities } = await motifs(graph, { communities: [[..."abbcx"], ["y"]] });
  assert.deepEqual([communities.count, communities.unknownMembers, communities.insideChance], [1, 2, { 2: 1, 3: 1 }]);
  await assertRefused(() => motifs(graph, { communities: [["A", "B"]] }), InputError, '"A"', 'Did you mean "a"?');
});

Deno.test("nested communities fit in the memory that they are said to need", async () => {
  const graph = graphFromEdges(randomEdges(600, 150_000, 1)),
    options = { size: 3, communities: range(8).map((at) => range(600 - at)) };
  const { message } = await motifs(graph, { ...options, maxMemory: 8 }).catch((error) => error);
  const { communities } = await motifs(graph, {
    ...options,
    maxMemory: Number(/needs about (\d+) MB/.exec(message)[1]),
  });
  assert.equal(communities.count, 8);
});
