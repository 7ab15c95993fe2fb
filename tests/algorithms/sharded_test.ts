import { readBatch } from "../../algorithms/agm/sharded/sharded.ts";
import { agm, evaluate, generate, graphFromEdges } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { clique, randomEdges, range } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { fitInShards } from "../support/shards.ts";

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
    const { communities, rows, counts } = await fitInShards(edges, { shards });
    assert.deepEqual(asSets(communities), asSets(groups));
    assertClose(rows.map(([, , strength]) => strength), rows.map(() => inner), 0.1);
    assert.deepEqual([counts.communities, counts.overlappingNodes], [300, 299]);
  }
});

Deno.test("every node has a row, and nothing depends on the order of rows or messages", () =>
  forAll(
    fc.tuple(fc.nat(), fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9 }), fc.boolean()),
    async ([seed, size, shards, tightOnly]) => {
      const name = (node) => [node, `0${node}`, `é\t${node}`][node % 3];
      const edges = [...randomEdges(3 * size, 4 * size, seed), ...clique(range(size % 9)), [999, 999]]
        .map(([a, b], at) => [name(a), name(b), seed % 2 ? at % 4 : 1]);
      const graph = graphFromEdges(edges), { rows, counts } = await fitInShards(edges, { shards, tightOnly });
      assert.deepEqual([...new Set(rows.map(([node]) => node))].sort(), graph.ids.toSorted());
      assert.deepEqual([counts.nodes, counts.edges], [graph.counts.nodes, graph.counts.edges]);
      assert.equal(new Set(rows.map(([node, community]) => `${node} ${community}`)).size, rows.length);
      const numbers = new Set(rows.flatMap(([, community]) => community ?? []));
      assert.deepEqual([...numbers].sort((a, b) => a - b), range(counts.communities ?? 0, 1));
      assert.ok(rows.every(([, community, strength]) => !community || strength > 0));
      assert.deepEqual((await fitInShards(edges, { shards, tightOnly, shuffle: 1, batchRows: 17 })).rows, rows);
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

Deno.test("hubs that link to all nodes leave a shard's load near its size", async () => {
  const loads = await Array.fromAsync([4, 16], async (shards) => {
    const groups = range(1000 * shards).map((at) => range(5, 3 + 5 * at));
    const edges = [...groups.flatMap(clique), ...groups.flat().flatMap((node) => range(3).map((hub) => [hub, node]))];
    const { largest, communities } = await fitInShards(edges, { shards });
    assert.ok(evaluate(communities.map((members) => members.filter((node) => node > 2)), groups).f1 > 0.95);
    return largest;
  });
  for (const step in loads[0]) {
    assert.ok(
      loads[1][step] < 2 * loads[0][step],
      `${step}: ${loads.map((load) => load[step])}`,
    );
  }
});

Deno.test("a batch is read as the file's first lines are, and its malformed rows are named", async () => {
  const head = ["Calls in May", "", "when;From;To;Weight", ...range(9).map((at) => `x;n${at};n${at + 1};1,5`)];
  const rows = [...head.slice(0, 4), "x;a;b;2,5", "x;c;;1", "", 'x;"d;e;1', "x;f\ufffd;g;1", "x;h;i;-1", 'x;"j;k";l;3'];
  const faults = [],
    graph = await readBatch(
      rows,
      { head, options: { weights: true, separator: "semicolon" } },
      (row) => faults.push(row),
    );
  assert.deepEqual(faults.sort(), [5, 7, 8, 9]);
  assert.deepEqual([graph.counts.edges, new Set(graph.weights)], [11, new Set([1.5, 2.5, 3])]);
  assert.ok(graph.ids.includes("j;k") && !graph.ids.includes("From"));
});

Deno.test("a batch gets the columns of the first lines, though its own rows would suggest others", async () => {
  const head = ["1 2 7", "1 3 8", "2 3 9"];
  const log = range(600).map((at) => `${1000 + (at >> 2)} ${at % 50} ${1 + (at % 50 + at % 7) % 49}`);
  const { ids } = await readBatch(log, { head, options: { weights: true, separator: "space" } }, assert.fail);
  assert.ok(ids.includes("1000") && ids.includes("1149"));
});

Deno.test("tuples without a node or a sound weight are named", async () => {
  const rows = [["a", "b", "2"], [null, "b", "1"], ["a", "", "1"], ["a", "c", null], ["a", "d", "-1"], [
    "a",
    "e",
    "NaN",
  ]];
  const faults = [], graph = await readBatch(rows.map((row) => JSON.stringify(row)), {}, (row) => faults.push(row));
  assert.deepEqual([faults, graph.ids, [...graph.weights]], [[1, 2, 3, 4, 5], ["a", "b"], [2, 2]]);
});
