import { totalOf } from "../../cli/spark/summary.ts";
import { agm, evaluate, generate, graphFromEdges } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { clique, randomEdges, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { fitInShards } from "../support/shards.ts";
import { twoLevels } from "../support/two_levels.ts";

const asSets = (groups) => groups.map((group) => group.map(String).sort()).sort();

Deno.test("a fit in shards is nearly as good as one in a single process", async () => {
  const { edges, truth } = generate({ edges: 150_000, maxSize: 60, seed: 3 }), all = [...edges];
  const whole = evaluate(await agm(graphFromEdges(all)), truth).f1;
  const { communities } = await fitInShards(all, { shards: 8 });
  assert.ok(evaluate(communities, truth).f1 > whole - 0.03);
});

Deno.test("cliques come out once each, with the nodes that they share and the strengths of a single fit", async () => {
  const groups = range(300).map((at) => range(8, 7 * at)), edges = groups.flatMap(clique);
  const { communities: whole } = await agm(graphFromEdges(edges)), inner = whole[0].strengths[0];
  for (const shards of [1, 5]) {
    const { communities, rows, reports } = await fitInShards(edges, { shards });
    assert.deepEqual(asSets(communities), asSets(groups));
    assertClose(rows.map(([, , strength]) => strength), rows.map(() => inner), 0.1);
    const levels = reports.flatMap(({ levels = [] }) => levels);
    assert.deepEqual([levels[0].communities, sum(levels.map(({ overlappingNodes }) => overlappingNodes))], [300, 299]);
  }
});

Deno.test("every node has a row, and nothing depends on the order of rows or messages", () =>
  forAll(
    fc.tuple(fc.nat(), fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9 }), fc.boolean()),
    async ([seed, size, shards, tightOnly]) => {
      const name = (node) => [node, `0${node}`, `é\t${node}`][node % 3];
      const edges = [...randomEdges(3 * size, 4 * size, seed), ...clique(range(size % 9)), [999, 999]]
        .map(([a, b], at) => [name(a), name(b), seed % 2 ? at % 4 : 1]);
      const settings = { shards, tightOnly, groupLinks: seed % 3 ? undefined : 40 };
      const graph = graphFromEdges(edges), { rows, reports, levels } = await fitInShards(edges, settings);
      assert.deepEqual([...new Set(rows.map(([node]) => node))].sort(), graph.ids.toSorted());
      const totals = ["nodes", "edges", "rows"].map((name) => totalOf(reports, name));
      assert.deepEqual(totals, [graph.counts.nodes, graph.counts.edges, rows.length]);
      assert.equal(new Set(rows.map(([node, community]) => `${node} ${community}`)).size, rows.length);
      // Numbers run on from level to level, and each coarser level has every linked node once.
      const counts = reports.find(({ levels }) => levels).levels.map(({ communities }) => communities);
      const numbered = new Map(
        rows.filter(([, community]) => community).map(([, community, , level]) => [community, level]),
      );
      const expected = counts.flatMap((count, at) => Array(count).fill(at + 1)).map((level, at) => [at + 1, level]);
      assert.deepEqual([...numbered].sort(([a], [b]) => a - b), expected);
      for (const level of levels.slice(0, -1)) {
        assert.equal(
          level.flat().length,
          graph.counts.nodes - graph.counts.isolatedNodes,
        );
      }
      assert.ok(rows.every(([, community, strength]) => !community || strength > 0));
      assert.deepEqual((await fitInShards(edges, { ...settings, shuffle: 1, batchRows: 17 })).rows, rows);
    },
    25,
  ));

Deno.test("weights decide where edges do not", async () => {
  const groups = range(40).map((at) => range(10, 10 * at));
  const edges = range(20).flatMap((at) => clique(range(20, 20 * at))).map((
    [a, b],
  ) => [a, b, (a / 10 | 0) === (b / 10 | 0) ? 1000 : 1]);
  const whole = evaluate(await agm(graphFromEdges(edges), { tightOnly: true }), groups).f1;
  assert.ok(evaluate((await fitInShards(edges, { shards: 3 })).communities, groups).f1 >= whole - 0.03);
});

/** Cliques of five, and the hubs 0, 1 and 2, which link to all their nodes. */
function cliquesWithHubs(count) {
  const groups = range(count).map((at) => range(5, 3 + 5 * at));
  const toHubs = groups.flat().flatMap((node) => range(3).map((hub) => [hub, node]));
  return { groups, edges: [...groups.flatMap(clique), ...toHubs] };
}

Deno.test("hubs that link to all nodes leave a shard's load near its size", async () => {
  const loads = await Array.fromAsync([4, 16], async (shards) => {
    // One shard gathers the graph of the groups, which grows until it fills its room. Here both graphs fill that.
    const { groups, edges } = cliquesWithHubs(1000 * shards), groupLinks = 4000;
    const { largest, communities, levels } = await fitInShards(edges, { shards, groupLinks });
    assert.ok(evaluate(communities.map((members) => members.filter((node) => node > 2)), groups).f1 > 0.95);
    assert.equal(levels.length, 1);
    return largest;
  });
  for (const step in loads[1]) {
    assert.ok(loads[1][step] < 2 * loads[0][step], `${step}: ${loads.map((load) => load[step])}`);
  }
});

Deno.test("hubs that link to all nodes make no coarser level, as in a single process", async () => {
  const { edges } = cliquesWithHubs(2000), countsOf = (levels) => levels.map(({ length }) => length);
  assert.equal((await agm(graphFromEdges(edges))).levels.length, 1);
  for (const settings of [{ shards: 8 }, { shards: 16, groupLinks: 5000 }]) {
    assert.deepEqual(countsOf((await fitInShards(edges, settings)).levels), [2000]);
  }
});

Deno.test("two planted levels are found as a single process finds them, and the same is the main one", async () => {
  // Each with the F1 that the fine level has without the coarser ones.
  const shapes = [[0.99, 4, 4, 30, 20, 3, 1], [0.9, 8, 8, 20, 14, 4, 2], [0.89, 6, 6, 50, 10, 4, 2]];
  for (const [f1, ...shape] of shapes) {
    const { edges, coarse, fine } = twoLevels(...shape),
      { levels, mainLevel } = await fitInShards(edges, { shards: 4 });
    const whole = await agm(graphFromEdges(edges)), main = whole.levels.findIndex(({ main }) => main);
    assert.deepEqual([levels.length, mainLevel], [2, main + 1]);
    assert.ok(evaluate(levels[0], coarse).ami > evaluate(whole, coarse).levels[0].ami - 0.03);
    assert.ok(evaluate(levels[1], fine).f1 > f1);
  }
});

Deno.test("groups that are too faint for tight communities make a level, and communities without an order make none", async () => {
  const faint = twoLevels(8, 1, 500, 8, 0, 3), flat = twoLevels(1, 100, 20, 14, 0, 3);
  assert.ok(evaluate((await fitInShards(faint.edges, { shards: 4 })).levels[0], faint.coarse).ami > 0.95);
  assert.equal((await fitInShards(flat.edges, { shards: 4 })).levels.length, 1);
});

Deno.test("where the graph of the communities is too large for a shard, it is merged and sampled", async () => {
  const { edges, coarse } = twoLevels(10, 60, 20, 12, 4, 3), groupLinks = 5000;
  const { levels, largest } = await fitInShards(edges, { shards: 6, groupLinks });
  assert.ok(evaluate(levels[0], coarse).ami > 0.97);
  assert.ok(largest["choosing levels"] < 20 * groupLinks);
  // Chance patterns in the sample are no level.
  assert.equal((await fitInShards(twoLevels(1, 600, 20, 14, 0, 4).edges, { shards: 6, groupLinks })).levels.length, 1);
});
