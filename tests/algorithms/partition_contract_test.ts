// What the methods that take attributes promise, beside what every method does.
import { METHODS } from "../../algorithms/methods.ts";
import { Random } from "../../core/collections/random.ts";
import { detect, filterResult, graphFromEdges, InputError, OptionError, readAttributes } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { codesOf, plantedBlocks, readWords, WORDS } from "../support/blocks.ts";
import { clique, edgesOf, memberSets, range, sum, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const small = await plantedBlocks(WORDS), large = await plantedBlocks({ ...WORDS, nodes: 10_000, directed: true });

for (const [method, { usesAttributes }] of Object.entries(METHODS)) {
  const run = ({ graph, attributes }, options) => detect(graph, { method, attributes, ...options });

  if (!usesAttributes) {
    Deno.test(`${method}: attributes are refused, not ignored`, () =>
      assertRefused(() => run(small), OptionError, "block-model"));
    continue;
  }

  Deno.test(`${method}: neither the order of the table's rows nor the threads change the result`, async () => {
    const attributes = await readWords(new Random(1).shuffle([...large.words]));
    const [a, b] = [await run(large, { threads: 1 }), await run({ ...large, attributes }, { threads: 3 })];
    assert.deepEqual(b, a);
  });

  Deno.test(`${method}: the affinities and the telling attributes are those of the communities found`, async () => {
    const { communities, affinity } = await run(small, { k: 4 }), edges = edgesOf(small.graph);
    const sets = communities.map(({ members }) => new Set(members));
    const links = sets.map((a) =>
      sets.map((b) => sum(edges.map(([u, v]) => (a.has(u) && b.has(v)) + (a.has(v) && b.has(u)))))
    );
    const expected = (r, s) => sum(links[r]) * sum(links[s]) / (2 * edges.length);
    assertClose(affinity, links.map((row, r) => row.map((count, s) => count / expected(r, s))));

    for (const [at, { attributes }] of communities.entries()) {
      const own = small.words.filter(([node]) => sets[at].has(`${node}`));
      const scored = range(WORDS.vocabulary).map((word) => {
        const count = (pairs) => pairs.filter((pair) => pair[1] === word).length;
        const whole = count(small.words) / small.words.length;
        const share = (count(own) + WORDS.vocabulary * whole) / (own.length + WORDS.vocabulary);
        return { word, lift: share / whole, score: share * Math.log(share / whole) };
      }).sort((a, b) => b.score - a.score);
      assertClose(
        attributes.map(({ column, lift }) => [Number(column), lift]),
        scored.slice(0, 10).map(({ word, lift }) => [word, lift]),
      );
    }
  });

  Deno.test(`${method}: nodes in only one of the two files are placed by what is known of them, and counted`, async () => {
    const graph = graphFromEdges([...clique([..."abcde"]), ...clique([..."vwxyz"]), ["e", "v"]], { nodes: ["lone"] });
    const rows = [..."abcdf"].map((id) => `${id},red,round`).concat([..."uvwxy"].map((id) => `${id},blue,square`));
    const attributes = await readAttributes(["id,colour,shape", ...rows, "blank,,"].join("\n"));
    const result = await run({ graph, attributes }, { k: 2 });
    assert.deepEqual(memberSets(result), [[..."abcdef"], [..."uvwxyz"]]);
    assert.deepEqual([result.attributes.onlyInGraph, result.attributes.onlyInTable], [3, 3]);
    assert.deepEqual([result.unassigned, codesOf(result)], [["blank", "lone"], ["unassigned-nodes"]]);
  });

  Deno.test(`${method}: a table that misses the graph is refused, and ids that nearly match are pointed out`, async () => {
    const graph = graphFromEdges(clique(["oak", "elm", "fir", "ash"]));
    const withIds = async (...ids) =>
      run({ graph, attributes: await readAttributes(toLines([["id", "age"], ...ids.map((id, at) => [id, at + 5])])) });
    await assertRefused(() => withIds("OAK", "ELM"), InputError, "No id", '"ELM"', '"elm"', "`nodeColumn`");
    assert.ok(codesOf(await withIds("oak", "elm", "Fir")).includes("unmatched-ids"));
  });

  Deno.test(`${method}: a k above the nodes, and a direction that was not read, are refused`, async () => {
    await assertRefused(() => run(small, { k: 601 }), InputError, "k is 601", "600 nodes");
    await assertRefused(() => run(small, { directed: true }), OptionError, "`directed: true`");
    await assertRefused(() => run(small, { attributes: "id,age" }), OptionError, "readAttributes");
  });

  Deno.test(`${method}: there is one level, which every name picks and a partition leaves as it is`, async () => {
    const whole = await run(small, { k: 4 });
    assert.deepEqual(whole.levels, [{ level: 1, main: true, fine: false, overlappingNodes: 0 }]);
    assert.ok(whole.communities.every((community) => community.level === 1 && !("parent" in community)));
    for (
      const picked of [{ level: "main" }, { level: "coarse" }, { level: "fine" }, { level: 1 }, { partition: true }]
    ) {
      assert.deepEqual(await run(small, { k: 4, ...picked }), { ...whole, options: { ...whole.options, ...picked } });
      assert.deepEqual(filterResult(whole, picked), whole);
    }
    const onProgress = () => assert.fail("The fit began.");
    await assertRefused(() => run(small, { level: 2, onProgress }), InputError, "no level 2", "Leave out `level`");
  });

  Deno.test(`${method}: any graph and table give exactly k communities with strengths up to 1`, () => {
    const cell = fc.constantFrom("", 0, 1, 2, -3.5, 1e15),
      shortList = (item) => fc.array(item, { maxLength: 30, size: "max" });
    const cases = fc.record({
      edges: shortList(fc.tuple(fc.nat(15), fc.nat(15), fc.constantFrom(1, 1, 1e-30, 1e30))),
      rows: shortList(fc.tuple(cell, cell, fc.constantFrom("", "a", "b"))),
      directed: fc.boolean(),
      share: fc.double({ min: 0, max: 1, noNaN: true }),
    });
    return forAll(cases, async ({ edges, rows, directed, share }) => {
      const graph = graphFromEdges([[0, 1], ...edges], { directed });
      const attributes = await readAttributes(
        toLines([["id", "x", "y", "z"], ...rows.map((row, at) => [at, ...row])], ","),
      );
      const placed = memberSets(await run({ graph, attributes }, { partition: true })).flat();
      const k = Math.ceil(share * placed.length) || 1;
      const { communities, affinity, unassigned } = await run({ graph, attributes }, { k });
      assert.deepEqual(
        [communities.length, [...new Set(memberSets({ communities }).flat())].sort()],
        [k, placed.sort()],
      );
      assert.deepEqual([...placed, ...unassigned].sort(), [...new Set([...graph.ids, ...attributes.ids])].sort());
      assert.ok(communities.every(({ strengths }) => strengths.every((strength) => strength > 0 && strength <= 1)));
      assert.equal((await run({ graph, attributes }, { k, partition: true })).communities.length, k);
      assert.ok(affinity.flat().every(Number.isFinite));
    }, 200);
  });

  Deno.test(`${method}: many attributes, or many communities, fit in the memory that they are said to need`, async () => {
    const wordy = await plantedBlocks({ ...WORDS, words: 100, vocabulary: 40_000 });
    for (const [input, k] of [[wordy, 20], [large, 40], [small, 400]]) {
      const options = { k, ...(method === "gcdnmf" && { rounds: 2 }) };
      const { message } = await run(input, { ...options, maxMemory: 8 }).catch((error) => error);
      const maxMemory = Number(/attribute values needs about (\d+) MB/.exec(message)[1]);
      assert.equal((await run(input, { ...options, maxMemory })).communities.length, k);
    }
  });
}
