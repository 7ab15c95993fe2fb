import { fitLogistic } from "../../algorithms/predict/regression.ts";
import { drawNonCliques, hideCliques } from "../../algorithms/shared/cliques/holdout.ts";
import { Random } from "../../core/collections/random.ts";
import { areaUnderCurve } from "../../core/metrics/auc.ts";
import { graphFromEdges, InputError, OptionError, predict, testPrediction } from "../../mod.ts";
import { SPARSE } from "../../scripts/planted.ts";
import { onMachine } from "../kernels/scenes.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, edgesOf, plantedGraph, randomEdges, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const { edges } = plantedGraph({ ...SPARSE, nodes: 400, alpha: 2.5 }, 1), graph = graphFromEdges(edges);
const key = (nodes) => `${nodes.map(String).sort()}`, linked = new Set(edges.map(key));
const listOf = async (graph, options) => (await predict(graph, options)).predictions;
const setsIn = (sets) => range(sets.count).map((at) => [...sets.at(at)]);
const pairsAmong = (graph) => clique([...graph.ids]);

Deno.test("links taken out of cliques come first, and so do the cliques that they break", async () => {
  const whole = range(20).flatMap((at) => clique(range(8, 7 * at))),
    taken = [whole[0], whole[100], whole[300]].map(key);
  const broken = graphFromEdges(whole.filter((edge) => !taken.includes(key(edge))));
  assert.deepEqual((await listOf(broken, { top: 3 })).map(({ nodes }) => key(nodes)).sort(), taken.toSorted());
  for (const size of [3, 6]) {
    const sets = await listOf(broken, { top: 3, size });
    assert.deepEqual(await listOf(broken, { sets: sets.map(({ nodes }) => nodes) }), sets);
    assert.ok(sets.every(({ nodes, missingLinks }) => new Set(nodes).size === size && missingLinks === 1));
    assert.deepEqual(
      sets.flatMap(({ nodes }) => clique(nodes).map(key)).filter((pair) => taken.includes(pair)).sort(),
      taken.toSorted(),
    );
  }
});

Deno.test("the list, in all and for a node, is the top of the scores of all unlinked pairs", async () => {
  const all = await listOf(graph, { sets: pairsAmong(graph) }),
    unlinked = all.filter(({ nodes }) => !linked.has(key(nodes)));
  assert.ok(
    all.every(({ nodes, score, missingLinks }) =>
      linked.has(key(nodes)) ? score === 1 && missingLinks === 0 : score < 1
    ),
  );
  const best = (those, count) => those.map(({ score }) => score).sort((a, b) => b - a).slice(0, count);
  assert.deepEqual((await listOf(graph, { top: 200 })).map(({ score }) => score), best(unlinked, 200));
  const own = await listOf(graph, { nodes: [7, "30", 7], top: 5 });
  assert.deepEqual(
    own.map(({ nodes, score }) => [nodes[0], score]),
    ["7", "30"].flatMap((id) =>
      best(unlinked.filter(({ nodes }) => nodes.includes(id)), 5).map((score) => [id, score])
    ),
  );
});

Deno.test("a large graph's short list is the head of its long one, with triangles or without", async () => {
  const random = new Random(1), groups = range(3000).map((at) => range(10, 9 * at));
  // One triangle keeps the second graph from being taken for a two-mode one.
  for (const isLinked of [() => true, ([a, b]) => (a + b) % 2 === 1 || a + b === 2]) {
    const large = graphFromEdges(groups.flatMap(clique).filter((pair) => isLinked(pair) && random.next() < 0.85));
    const [short, long] = await Array.fromAsync([20, 2000], (top) => listOf(large, { top }));
    assert.deepEqual(short.map(({ score }) => score), long.slice(0, 20).map(({ score }) => score));
  }
});

Deno.test("a set's score is the product of its links', whatever the order of its nodes", async () => {
  const set = ["3", "50", "200", "9"],
    [whole, reversed, ...pairs] = await listOf(graph, { sets: [set, set.toReversed(), ...clique(set)] });
  assertClose(whole.score / pairs.reduce((product, { score }) => product * score, 1), 1, 1e-4);
  assert.deepEqual([whole.nodes, whole.score], [set, reversed.score]);
});

Deno.test("scores are about the chance of a link where a tenth are missing", async () => {
  const random = new Random(1), thinned = graphFromEdges(edges.filter(() => random.next() > 0.1));
  const likely = await listOf(thinned, { top: 600 });
  assertClose(
    likely.filter(({ nodes }) => linked.has(key(nodes))).length / sum(likely.map(({ score }) => score)),
    1,
    0.25,
  );
});

Deno.test("on a two-mode graph it proposes links across", async () => {
  const twoMode = randomEdges(400, 5000, 1).map(([a, b]) => [`buyer${a}`, `item${a - a % 20 + b % 20}`]);
  assert.ok((await listOf(graphFromEdges(twoMode))).every(({ nodes: [a, b] }) => a[0] !== b[0]));
});

Deno.test("the result does not depend on threads or row order", async () => {
  const large = plantedGraph({ ...SPARSE, nodes: 4000 }, 2).edges;
  assert.deepEqual(
    await predict(graphFromEdges(large.toReversed()), { threads: 2, size: 3 }),
    await predict(graphFromEdges(large), { threads: 1, size: 3 }),
  );
});

Deno.test("a hold-out hides real cliques up to its share, and leaves just the other edges", () =>
  forAll(
    fc.tuple(fc.nat(), fc.integer({ min: 2, max: 4 }), fc.boolean()),
    ([seed, size, disjoint]) =>
      onMachine(async (machine) => {
        const { rest, hidden, hiddenEdges } = await hideCliques(
          machine,
          graph,
          { size, share: 0.1, disjoint },
          new Random(seed),
        );
        const pairs = setsIn(hidden).flatMap((set) => clique(set.map((node) => graph.ids[node])).map(key)),
          gone = new Set(pairs);
        assert.ok(gone.isSubsetOf(linked) && gone.size === hiddenEdges && (!disjoint || pairs.length === gone.size));
        assert.ok(Math.abs(hiddenEdges - edges.length / 10) < 7);
        assert.deepEqual(new Set(edgesOf({ ...graph, ...rest }).map(([a, b]) => key([a, b]))), linked.difference(gone));
      }),
    12,
  ));

Deno.test("the test's AUC is what predict gives when it has never seen the hidden edges", async () => {
  for (const size of [2, 3]) {
    const random = new Random(4),
      { rest, hidden } = await onMachine((machine) => hideCliques(machine, graph, { size, share: 0.1 }, random));
    const thinned = graphFromEdges(edgesOf({ ...graph, ...rest }), { nodes: graph.ids });
    const [high, low] = await Array.fromAsync(
      [hidden, drawNonCliques(graph, size, hidden.count, random)],
      async (sets) => {
        const named = setsIn(sets).map((set) => set.map((node) => graph.ids[node]));
        return (await listOf(thinned, { sets: named, seed: 4 })).map(({ score }) => score);
      },
    );
    const wins = sum(high.flatMap((a) => low.map((b) => a > b ? 1 : a === b ? 0.5 : 0))) / high.length / low.length;
    const { auc, baselines } = await testPrediction(graph, { size, seed: 4 });
    assertClose(auc, wins, 1e-4);
    assert.ok(auc > (size === 2 ? Math.max(...Object.values(baselines)) : 0.95), `${auc}`);
  }
});

Deno.test("on a random graph the test finds no more than chance, with either method", async () => {
  for (const method of ["agm", "community-gan"]) {
    const { auc, baselines } = await testPrediction(graphFromEdges(randomEdges(500, 10_000, 1)), {
      method,
      ...method !== "agm" && { epochs: 1 },
    });
    assertClose([auc, ...Object.values(baselines)], [0.5, 0.5, 0.5, 0.5], 0.05);
  }
});

Deno.test("any small graph gives finite scores or a clear refusal", () =>
  forAll(
    fc.tuple(
      fc.array(fc.tuple(fc.nat(8), fc.nat(8), fc.constantFrom(0, 1, 1, 5)), { maxLength: 30, size: "max" }),
      fc.integer({ min: 2, max: 4 }),
    ),
    async ([rows, size]) => {
      for (const job of [predict, testPrediction]) {
        const outcome = await job(graphFromEdges(rows), { size }).catch((error) =>
          assert.ok(error instanceof InputError, `${error}`)
        );
        assert.doesNotMatch(JSON.stringify(outcome ?? {}), /null/);
      }
    },
    80,
  ));

Deno.test("the game's motif size is checked on the whole graph, though a rehearsal may hide its only clique", async () => {
  const sparse = graphFromEdges([...clique(range(4)), ...range(6, 3).map((node) => [node, node + 1])]);
  const options = { method: "community-gan", epochs: 1, top: 2 };
  assert.equal((await listOf(sparse, { ...options, motifSize: 4 })).length, 2);
  await assertRefused(() => predict(sparse, { ...options, motifSize: 5 }), InputError, "`motifSize`");
});

Deno.test("what cannot be predicted or tested is refused with the cause", async () => {
  const path = graphFromEdges([["a", "b"], ["b", "c"]]), triangle = graphFromEdges(clique([..."abc"]));
  await assertRefused(
    () => predict(path, { sets: [["a", "c"], ["a", "B"]] }),
    InputError,
    "Set 2",
    '"B" is not a node',
    '"b"',
  );
  await assertRefused(() => predict(path, { sets: [["a", "a"]] }), InputError, "twice");
  await assertRefused(() => predict(path, { sets: [["a"]] }), InputError, "1 node", "2 to 6");
  await assertRefused(() => predict(path, { nodes: ["z"] }), InputError, '"z" is not a node');
  await assertRefused(() => predict(path, { size: 3 }), InputError, "3 nodes", "`size`");
  await assertRefused(() => predict(path, { epochs: 3 }), OptionError, "epochs");
  await assertRefused(() => testPrediction(path, { size: 3 }), InputError, "3 nodes", "`size`");
  await assertRefused(() => testPrediction(triangle, { size: 3 }), InputError, "nothing to fit");
  await assertRefused(() => testPrediction(graph, { holdout: 1 }), InputError, "nothing to fit");
  await assertRefused(() => testPrediction(graph, { holdout: 0 }), OptionError, "hides nothing");
  await assertRefused(() => testPrediction(triangle), InputError, "is a clique");
});

Deno.test("AUC counts the pairs that a positive wins, with a tie as half", () =>
  forAll(fc.tuple(fc.array(fc.nat(5), { minLength: 1 }), fc.array(fc.nat(5), { minLength: 1 })), ([high, low]) => {
    assertClose(
      areaUnderCurve(high, low),
      sum(high.flatMap((a) => low.map((b) => (Math.sign(a - b) + 1) / 2))) / high.length / low.length,
      1e-12,
    );
  }));

Deno.test("the regression recovers the weights that made the labels", () => {
  const random = new Random(1),
    weights = [-1, 2, 0.5],
    rows = range(20_000).map(() => [1, 4 * random.next() - 2, 6 * random.next()]);
  const labels = Uint8Array.from(
    rows,
    (row) => random.next() < 1 / (1 + Math.exp(-sum(row.map((x, at) => x * weights[at])))),
  );
  assertClose(fitLogistic(Float64Array.from(rows.flat()), labels, [5, -5, 5]), weights, 0.07);
});
