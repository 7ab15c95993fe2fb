import { agm, communityGan, evaluate, graphFromEdges, InputError, OptionError } from "../../mod.ts";
import { DENSE, SPARSE } from "../../scripts/planted.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, memberSets, plantedGraph, range, sum } from "../support/graphs.ts";

const sparse = plantedGraph({ ...SPARSE, nodes: 500, alpha: 2 }, 1), graph = graphFromEdges(sparse.edges);
const PUBLISHED = { step: "absolute", clip: 0, baseline: false, threshold: "paper", walkLength: 100 };
const ringOfCliques = range(8).flatMap((at) => [...clique(range(6, 6 * at)), [6 * at, (6 * at + 7) % 48]]);

Deno.test("with no epoch the result is the AGM fit's, at each level and k", async () => {
  for (const options of [{}, { k: 5 }, { level: "coarse" }, { tightOnly: true }]) {
    assert.deepEqual(
      (await communityGan(graph, { ...options, epochs: 0 })).communities,
      (await agm(graph, options)).communities,
    );
  }
});

Deno.test("the defaults do not spoil the start, with any motif size", async () => {
  const dense = plantedGraph({ ...DENSE, nodes: 300 }, 1);
  for (const [{ edges, truth }, sizes] of [[sparse, [2, 3]], [dense, [3, 4, 5, 6]]]) {
    const start = evaluate(await agm(graphFromEdges(edges)), truth).f1;
    for (const motifSize of sizes) {
      const result = await communityGan(graphFromEdges(edges), { motifSize });
      assert.ok(evaluate(result, truth).f1 >= start - 0.01);
      assert.deepEqual([result.options.motifSize, result.unassigned], [motifSize, []]);
    }
  }
});

Deno.test("from the neighbourhoods the generator learns to make cliques, and with no steps it does not", async () => {
  const shares = async (options) => {
    const { learningCurve } = await communityGan(graph, {
      start: "neighbourhoods",
      discriminatorSamples: 40,
      ...options,
    });
    assert.deepEqual(learningCurve.map(({ epoch }) => epoch), range(11));
    return learningCurve.map(({ cliqueShare }) => cliqueShare);
  };
  const learning = await shares({}), still = await shares({ generatorRate: 0 });
  assert.ok(learning[10] > 1.1 * learning[0], `${learning}`);
  assertClose(still, still.map(() => learning[0]), 0.015);
});

Deno.test("against a generator that stands still, the discriminator's score of real cliques gains on that of its sets", async () => {
  const ratios = (await communityGan(graph, { start: "neighbourhoods", generatorRate: 0 })).learningCurve
    .map(({ realScore, generatedScore }) => realScore / generatedScore);
  assert.ok(ratios[10] > 1.3 * ratios[0], `${ratios}`);
});

Deno.test("the neighbourhoods start has those whose conductance is below every neighbour's", async () => {
  const start = (edges, options) =>
    communityGan(graphFromEdges(edges), { start: "neighbourhoods", epochs: 0, ...options });
  assert.deepEqual(
    memberSets(await start(ringOfCliques)),
    range(8).map((at) => range(6, 6 * at).map(String).sort()).sort(),
  );
  // A component of its own has conductance 0, and so comes first.
  assert.deepEqual(memberSets(await start([...ringOfCliques, ...clique([..."abc"])], { k: 1 })), [[..."abc"]]);
});

Deno.test("the paper's threshold keeps the strengths of at least √(−log(1 − density))", async () => {
  const { nodes, edges } = graph.counts, least = Math.sqrt(-Math.log(1 - 2 * edges / (nodes * (nodes - 1))));
  const expected = (await agm(graph, { level: "fine" })).communities.map(({ members, strengths }) => {
    // A strength is f (S − f), from which a few rounds recover f.
    let f = strengths.map((strength) => strength / Math.sqrt(sum(strengths)));
    for (const _ of range(200)) f = f.map((own, at) => Math.sqrt(own * strengths[at] / (sum(f) - own)));
    return { members: members.filter((_, at) => f[at] >= least) };
  });
  const result = await communityGan(graph, { epochs: 0, threshold: "paper", level: "fine" });
  assert.deepEqual(
    memberSets(result),
    memberSets({ communities: expected.filter(({ members }) => members.length > 1) }),
  );
  assert.ok(
    result.learningCurve[0].memberships < (await communityGan(graph, { epochs: 0 })).learningCurve[0].memberships,
  );
});

Deno.test("the published settings, and rates far too high, give finite results", async () => {
  const wild = { generatorRate: 100, discriminatorRate: 100, clip: 0, epochs: 3 };
  for (
    const options of [PUBLISHED, { ...PUBLISHED, ...wild, motifSize: 6 }, wild, {
      ...wild,
      step: "absolute",
      generatorSamples: 1,
    }]
  ) {
    const result = await communityGan(graphFromEdges(ringOfCliques), options);
    assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
    assert.ok(
      result.communities.every(({ members, strengths }) =>
        members.length > 1 && strengths.every((strength) => strength > 0)
      ),
    );
    if (!options.threshold) assert.deepEqual(result.unassigned, []);
  }
});

Deno.test("a result's options make it again", async () => {
  const result = await communityGan(graph, { seed: 3, epochs: 2, start: "neighbourhoods" });
  assert.equal(JSON.stringify(await communityGan(graph, result.options)), JSON.stringify(result));
});

Deno.test("chooseK keeps the k that predicts hidden edges best", async () => {
  const { trials, communities, warnings } = await communityGan(graph, { chooseK: true, epochs: 1 });
  const best = trials.toSorted((a, b) => b.auc - a.auc)[0];
  assert.ok(trials.length > 4 && trials.every(({ k }, at) => k < (trials[at - 1]?.k ?? Infinity)));
  assert.ok(best.auc > 0.85 && best.k > sparse.truth.length / 2);
  assert.equal(
    communities.length,
    (await agm(graph, best === trials[0] ? {} : { k: best.k, level: "fine" })).communities.length,
  );
  assert.deepEqual(warnings, []);
  assert.ok((await communityGan(graph, { chooseK: true, epochs: 0, k: 6 })).trials.every(({ k }) => k <= 6));
  await assertRefused(
    () => communityGan(graphFromEdges(clique(range(5))), { chooseK: true }),
    InputError,
    "`chooseK`",
  );
});

Deno.test("a motif size that the graph lacks is refused, and by default a graph with no triangle plays on edges", async () => {
  const cycle = graphFromEdges(range(30).map((at) => [at, (at + 1) % 30]));
  await assertRefused(() => communityGan(cycle, { motifSize: 3 }), InputError, "3 nodes", "motifSize");
  const { options, warnings } = await communityGan(cycle);
  assert.equal(options.motifSize, 2);
  assert.ok(warnings.some(({ code }) => code === "no-triangles"));
});

Deno.test("options out of range, or for the other start, are refused", async () => {
  for (const options of [{ motifSize: 7 }, { generatorRate: NaN }, { clip: -1 }, { passes: 0 }]) {
    await assertRefused(() => communityGan(graph, options), OptionError, Object.keys(options)[0]);
  }
  await assertRefused(
    () => communityGan(graph, { start: "neighbourhoods", tightOnly: true }),
    OptionError,
    '`start: "agm"`',
  );
});
