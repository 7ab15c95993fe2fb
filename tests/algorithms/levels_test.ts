// Graphs whose answer is plain, and what the default must make of them.
import { agm, evaluate, graphFromEdges } from "../../mod.ts";
import {
  groupsOf,
  plantBlobs,
  plantLfr,
  plantNested,
  plantPartition,
  plantWeights,
} from "../../scripts/planted_groups.ts";
import { assert } from "../support/assert.ts";
import { clique, memberSets, randomEdges, range } from "../support/graphs.ts";

const fit = (edges, options) => agm(graphFromEdges(edges), options);
const equal = (count, size) => Array(count).fill(size);
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const amiByLevel = (result, labels) => {
  const scores = evaluate(result, groupsOf(labels));
  return (scores.levels ?? [scores]).map(({ ami }) => ami);
};

const SIMPLE = {
  "two blocks of 1,000": (seed) => plantPartition(equal(2, 1000), 30, 10, seed),
  "two sparse blocks of 5,000": (seed) => plantPartition(equal(2, 5000), 10, 2, seed),
  "ten blocks of 500": (seed) => plantPartition(equal(10, 500), 15, 5, seed),
  "a complete graph of ten groups": (seed) => plantWeights(equal(10, 30), { inside: 0.8, across: 0.5 }, seed),
  "the same with noise": (seed) => plantWeights(equal(10, 30), { inside: 0.8, across: 0.5, noise: 0.15 }, seed),
};
const PLANTED = {
  ...SIMPLE,
  "blocks of very different sizes": (seed) => plantPartition([2000, 1000, 500, 200, 100, 50], 16, 3, seed),
  "four blobs": (seed) => plantBlobs(equal(4, 500), 7, 10, seed),
  "groups that only the weights show": (seed) =>
    plantWeights(equal(5, 200), { inside: 5, across: 1, noise: 0.5, density: 0.04 }, seed),
  ...Object.fromEntries([[10, 50], [20, 100], [100, 500]].flatMap((sizes) =>
    [0.1, 0.4, 0.6].map((mixing) => [
      `LFR with groups of ${sizes.join(" to ")} and μ = ${mixing}`,
      (seed) => plantLfr(5000, sizes, mixing, seed),
    ])
  )),
};

for (const [name, plant] of Object.entries(PLANTED)) {
  Deno.test(`the main level has the planted groups: ${name}`, async () => {
    for (const seed of [11, 12]) {
      const { edges, labels } = plant(seed), result = await fit(edges, { seed });
      const main = result.levels.findIndex(({ main }) => main), ami = amiByLevel(result, labels)[main];
      assert.ok(ami >= 0.9, `AMI ${ami}`);
      assert.ok(result.levels[main].overlappingNodes <= labels.length / 10);
      assert.deepEqual(codes(result), []);
      if (name in SIMPLE) assert.equal(result.levels.length, 1);
    }
  });
}

Deno.test("groups inside groups give both levels, and each group its parent", async () => {
  for (const [shape, links] of [[[4, 4, 32], [14, 6, 2]], [[2, 3, 100], [20, 8, 2]], [[10, 20, 20], [10, 4, 1]]]) {
    const { edges, labels, regions } = plantNested(shape, links, 11), result = await fit(edges);
    assert.equal(result.levels.length, 2);
    assert.ok(amiByLevel(result, regions)[0] >= 0.95 && amiByLevel(result, labels)[1] >= 0.95);
    for (const { parent, members } of result.communities.filter(({ level }) => level === 2)) {
      assert.equal(regions[result.communities[parent - 1].members[0]], regions[members[0]]);
    }
  }
});

Deno.test("the fine fit splits a community that is two blocks, beside many small ones", async () => {
  const { edges, labels } = plantPartition(equal(2, 500), 30, 10, 11);
  const cliques = range(40).map((at) => range(6, 1000 + 6 * at));
  const { communities } = await fit([...edges, ...cliques.flatMap(clique)], { tightOnly: true });
  assert.equal(communities.length, 42);
  const { f1 } = evaluate(communities.slice(0, 2).map(({ members }) => members), groupsOf(labels));
  assert.ok(f1 > 0.98, `${f1}`);
});

Deno.test("a node that lies between two groups is in both, and stronger where it has more edges", async () => {
  const { edges } = plantPartition(equal(2, 1000), 12, 0.5, 11);
  const between = [...range(12), ...range(10, 1000)].map((node) => ["between", node]);
  const { communities } = await fit([...edges, ...between], { level: "main" });
  const strengthBeside = (id) => {
    const { members, strengths } = communities.find(({ members }) => members.includes(id));
    return strengths[members.indexOf("between")];
  };
  assert.ok(communities.length === 2 && strengthBeside("0") > strengthBeside("1000") && strengthBeside("1000") > 0);
});

Deno.test("a chain or a ring of cliques has one firm level, since it divides as well at any link", async () => {
  const chain = range(8).map((at) => range(10, 7 * at)), ring = range(16).map((at) => range(4, 4 * at));
  const links = range(16).map((at) => [4 * at, (4 * at + 5) % 64]);
  for (const [groups, more] of [[chain, []], [ring, links]]) {
    const result = await fit([...groups.flatMap(clique), ...more]);
    assert.deepEqual(memberSets(result), groups.map((group) => group.map(String).sort()).sort());
    assert.ok(result.levels[0].firmness > 0.85);
  }
});

Deno.test("separate chains of cliques are a level above the cliques", async () => {
  const cliques = range(6).flatMap((chain) => range(4).map((at) => range(8, 100 * chain + 7 * at)));
  const { communities } = await fit(cliques.flatMap(clique));
  assert.deepEqual([1, 2].map((number) => communities.filter(({ level }) => level === number).length), [6, 24]);
});

Deno.test("a random graph is not called firm", async () => {
  for (const edges of [randomEdges(3000, 2000, 1), randomEdges(300, 12_000, 2), randomEdges(10_000, 50_000, 3)]) {
    const result = await fit(edges);
    assert.deepEqual([codes(result), result.levels.map(({ firmness }) => firmness)], [["no-structure"], [undefined]]);
  }
});

Deno.test("k gives one level of that many communities, which cover the graph", async () => {
  const { edges, labels, regions } = plantNested([4, 4, 32], [14, 6, 2], 11);
  const triangles = range(12).flatMap((at) => clique(range(3, 1000 + 3 * at)));
  for (const k of [1, 2, 3, 4, 7, 16, 25]) {
    for (const graph of [edges, [...edges, ...triangles]]) {
      const { levels, communities, unassigned } = await fit(graph, { k });
      assert.deepEqual([levels.length, communities.length, unassigned], [1, k, []]);
    }
  }
  assert.ok(amiByLevel(await fit(edges, { k: 4 }), regions)[0] > 0.95);
  assert.ok(amiByLevel(await fit(edges, { k: 16 }), labels)[0] > 0.95);
  assert.equal((await fit(edges, { k: 100, level: "coarse" })).communities.length, 4);
  assert.equal((await fit(edges, { k: 100, level: "fine" })).communities.length < 30, true);
});

Deno.test("k may be far above the number of groups at any level", async () => {
  const { edges } = plantPartition(equal(4, 1500), 8, 1, 11);
  for (const k of [100, 700]) assert.equal((await fit(edges, { k })).communities.length, k);
});

Deno.test("the true k finds faint blocks too", async () => {
  const { edges, labels } = plantPartition(equal(2, 5000), 10, 2, 11);
  assert.ok(amiByLevel(await fit(edges, { k: 2 }), labels)[0] >= 0.9);
});
