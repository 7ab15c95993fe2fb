import { Random } from "../../core/collections/random.ts";
import { blockModel, detect, evaluate, graphFromEdges, readAttributes } from "../../mod.ts";
import { SPARSE } from "../../scripts/planted.ts";
import { assert } from "../support/assert.ts";
import { codesOf, plantedBlocks, WORDS } from "../support/blocks.ts";
import { clique, plantedGraph, randomEdges, range, toLines } from "../support/graphs.ts";

function assertFound(result, truth, floor = 0.97) {
  const { acc } = evaluate(result, truth);
  assert.ok(acc >= floor, `${acc}`);
}

const TARGETS = {
  assortative: (block) => block,
  disassortative: (block) => block ^ 1,
  mixed: (block) => block < 2 ? block : block ^ 1,
};

for (const [structure, target] of Object.entries(TARGETS)) {
  Deno.test(`the block model finds ${structure} blocks, and their number, from the links alone`, async () => {
    const { graph, truth } = await plantedBlocks({ target }), result = await blockModel(graph);
    assertFound(result, truth);
    assert.deepEqual([result.communities.length, result.structure, codesOf(result)], [4, structure, []]);
    assert.equal(result.evidence.toSorted((a, b) => b.nats - a.nats)[0].k, 4);
  });
}

Deno.test("k is chosen right, from 2 to 20, with attributes and without", async () => {
  for (const k of [2, 3, 8, 20]) {
    for (const words of [{}, WORDS]) {
      const { graph, attributes, truth } = await plantedBlocks({ nodes: 1000, k, ...words }, k);
      const result = await blockModel(graph, { attributes });
      assert.equal(result.communities.length, k);
      assertFound(result, truth);
    }
  }
});

Deno.test("links and attributes together find more than either, and noise in one does not spoil the other", async () => {
  const accuracy = async (noise, signal) => {
    const { graph, attributes, truth } = await plantedBlocks({ ...WORDS, noise, signal });
    return evaluate(await blockModel(graph, { attributes, k: 4 }), truth).acc;
  };
  const [both, ...alone] = [await accuracy(0.65, 0.33), await accuracy(1, 0.33), await accuracy(0.65, 0)];
  assert.ok(both > Math.max(...alone) + 0.1, `${both} and ${alone}`);
  assert.ok(await accuracy(0.2, 0) > 0.97 && await accuracy(1, 0.7) > 0.97);
});

Deno.test("direction, when asked for, tells apart the groups of a cycle", async () => {
  const { graph, truth } = await plantedBlocks({ target: (block) => (block + 1) % 4, directed: true });
  const result = await blockModel(graph, { k: 4 });
  assertFound(result, truth);
  assert.equal(result.treatment.direction, "used");
  const blocks = result.communities.map(({ members }) => members[0] % 4);
  assert.deepEqual(
    result.affinity.map((row) => blocks[row.indexOf(Math.max(...row))]),
    blocks.map((own) => (own + 1) % 4),
  );
  assert.ok(evaluate(await blockModel(graph, { k: 4, directed: false }), truth).acc < 0.6);
});

Deno.test("direction also tells the top of a food chain from its bottom, though both only touch the middle", async () => {
  const levels = range(3).map((level) => range(5, 5 * level));
  const edges = range(2).flatMap((level) => levels[level].flatMap((a) => levels[level + 1].map((b) => [a, b])));
  const result = await blockModel(graphFromEdges(edges, { directed: true }));
  assert.deepEqual([evaluate(result, levels).acc, codesOf(result)], [1, []]);
});

Deno.test("many small separate teams stay apart, and a note says if more were not tried", async () => {
  const teams = (count) => range(count).map((team) => range(5, 5 * team));
  for (const count of [10, 50]) {
    const result = await blockModel(graphFromEdges(teams(count).flatMap(clique)));
    assertFound(result, teams(count), 1);
    assert.deepEqual(codesOf(result), []);
  }
  assert.deepEqual(codesOf(await blockModel(graphFromEdges(teams(1200).flatMap(clique)))), ["most-tried"]);
});

Deno.test("over 30 blocks are chosen, whether they link to themselves or to each other", async () => {
  for (const planting of [{ ...WORDS, vocabulary: 1000 }, { target: (block) => block ^ 1 }]) {
    const { graph, attributes, truth } = await plantedBlocks({ nodes: 1760, k: 44, edges: 8, noise: 0.1, ...planting });
    const result = await blockModel(graph, { attributes });
    assert.equal(result.communities.length, 44);
    assertFound(result, truth);
  }
});

Deno.test("one column decides over random links, which are said to have no structure, but not over clear ones", async () => {
  const column = (valueOf) =>
    readAttributes(toLines([["id", "team"], ...range(600).map((node) => [node, `t${valueOf(node)}`])]));
  const [noise, clear] = [await plantedBlocks({ k: 3, noise: 1 }), await plantedBlocks({ k: 3 })];
  const result = await blockModel(noise.graph, { k: 3, attributes: await column((node) => node % 3) });
  assert.deepEqual([evaluate(result, noise.truth).acc, result.structure], [1, undefined]);
  assertFound(
    await blockModel(clear.graph, { attributes: await column((node) => Math.floor(node / 200)) }),
    clear.truth,
  );
});

Deno.test("a table of noise casts no doubt on clear links", async () => {
  const { graph, attributes, truth } = await plantedBlocks({
    nodes: 90,
    k: 3,
    noise: 0.1,
    ...WORDS,
    words: 40,
    signal: 0,
  });
  const result = await blockModel(graph, { attributes });
  assertFound(result, truth);
  assert.deepEqual(codesOf(result), []);
});

Deno.test("weights count: heavy links decide where light ones are random", async () => {
  const { edges, truth } = await plantedBlocks({ noise: 1, edges: 15 });
  const weighted = edges.map(([a, b]) => [a, b, a % 4 === b % 4 ? 20 : 1]);
  for (const options of [{ k: 4 }, {}]) assertFound(await blockModel(graphFromEdges(weighted), options), truth);
});

Deno.test("a table of numbers, categories and flags with gaps finds groups that the links do not show", async () => {
  const random = new Random(1), { graph, truth } = await plantedBlocks({ k: 3, noise: 1 });
  const rows = range(600).map((node) => {
    const block = node % 3, likely = (value, other) => random.next() < 0.9 ? value : other;
    const cells = [
      1e6 * (block + random.next()),
      -block - 1.5 * random.next(),
      likely(["oak", "elm", "fir"][block], "ash"),
      likely(block === 0, block !== 0),
      random.below(100),
    ];
    return [node, ...cells.map((cell) => likely(cell, ""))];
  });
  const attributes = await readAttributes(toLines([["id", "mass", "depth", "tree", "wet", "noise"], ...rows]));
  const result = await detect(graph, { attributes });
  assertFound(result, truth);
  for (const { members, attributes: telling } of result.communities) {
    assert.equal(telling.find(({ column }) => column === "tree").value, ["oak", "elm", "fir"][members[0] % 3]);
    assert.ok(telling.slice(0, 3).every(({ column }) => column !== "noise"));
  }
});

Deno.test("random links with random attributes are said to mean little", async () => {
  const { graph, attributes } = await plantedBlocks({ ...WORDS, noise: 1, signal: 0 });
  for (const options of [{}, { attributes }, { attributes, k: 4 }]) {
    assert.ok(codesOf(await blockModel(graph, options)).includes("no-structure"));
  }
});

Deno.test("the methods for dense groups say when a graph has two sides that they do not allow for, and only then", async () => {
  const sides = async (noise) => (await plantedBlocks({ k: 2, target: (block) => 1 - block, noise })).edges;
  const noteOn = async (edges, method) =>
    (await detect(graphFromEdges(edges), { method })).warnings.find(({ code }) => code === "two-mode")?.message;
  for (const method of ["agm", "community-gan"]) {
    assert.match(await noteOn(await sides(0.1), method), /nearly two-mode.*`method: "block-model"`/);
  }
  assert.match(await noteOn(await sides(0), "community-gan"), /two-mode/);
  for (const method of ["agm", "block-model"]) assert.equal(await noteOn(await sides(0), method), undefined);
  const others = [
    plantedGraph({ ...SPARSE, nodes: 300 }, 1).edges,
    range(30).flatMap((at) => clique(range(3, 2 * at))),
    ...[700, 1000, 5000].map((edges) => randomEdges(1000, edges, 1)),
  ];
  for (const edges of others) assert.equal(await noteOn(edges, "agm"), undefined);
});
