import { Random } from "../../core/collections/random.ts";
import { agm, communityGan, evaluate, graphFromEdges, InputError, OptionError } from "../../mod.ts";
import { DENSE, SPARSE } from "../../scripts/planted.ts";
import { recoverMembers } from "../../scripts/reproduce/players.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, memberSets, plantedGraph, range, sum } from "../support/graphs.ts";

const sparse = plantedGraph({ ...SPARSE, nodes: 500, alpha: 2 }, 1), graph = graphFromEdges(sparse.edges);
const dense = plantedGraph({ ...DENSE, nodes: 300 }, 1);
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
  for (const [{ edges, truth }, sizes] of [[sparse, [2, 3]], [dense, [3, 4, 5, 6]]]) {
    const start = evaluate(await agm(graphFromEdges(edges)), truth).f1;
    for (const motifSize of sizes) {
      const result = await communityGan(graphFromEdges(edges), { motifSize });
      assert.ok(evaluate(result, truth).f1 >= start - 0.01);
      assert.deepEqual([result.options.motifSize, result.unassigned], [motifSize, []]);
    }
  }
});

const playWithMembersOut = (options) => recoverMembers({ ...SPARSE, nodes: 500, alpha: 2, seed: 1 }, options);

Deno.test("the game recovers planted members that were taken out of its start, and adds few others", async () => {
  const { recall, precision } = await playWithMembersOut({});
  assert.ok(recall > 0.65 && precision > 0.9, `${recall}, ${precision}`);
  // It takes both players.
  assert.equal((await playWithMembersOut({ generatorRate: 0 })).recall, 0);
  assert.ok((await playWithMembersOut({ discriminatorRate: 0 })).recall < 0.2);
});

Deno.test("with the published settings, too, members that were taken out join again", async () => {
  assert.ok((await playWithMembersOut({ ...PUBLISHED, threshold: "authors", epochs: 10 })).recall > 0.75);
});

Deno.test("from the neighbourhoods the game raises F1", async () => {
  const [start, end] = await Array.fromAsync([{ epochs: 0 }, {}], async (options) => {
    return evaluate(await communityGan(graph, { start: "neighbourhoods", ...options }), sparse.truth).f1;
  });
  assert.ok(end > start + 0.04, `${start} to ${end}`);
});

Deno.test("newcomers are judged by the weights of their links", async () => {
  // Two classes in which nearly all pairs meet, and only the weights tell them apart.
  const random = new Random(1), classes = [range(20), range(20, 20)], pairs = clique(range(40));
  const edges = pairs.filter(() => random.next() < 0.9).map(([a, b]) => [a, b, a < 20 === b < 20 ? 30 : 1]);
  assert.equal(evaluate(await communityGan(graphFromEdges(edges), { epochs: 10 }), classes).f1, 1);
});

Deno.test("the game stops once three epochs have moved the memberships by no more than the tolerance", async () => {
  const counts = async (options) =>
    (await communityGan(graph, { start: "neighbourhoods", ...options })).learningCurve.map((at) => at.memberships);
  const whole = await counts({ epochs: 30 });
  assert.equal(whole.length, 31);
  for (const [options, tolerance] of [[{ tolerance: 0.05 }, 0.05], [{ tolerance: 1 }, 1], [{}, 0.002]]) {
    const hasSettled = (last) => last.length === 4 && Math.max(...last) - Math.min(...last) <= tolerance * last[0];
    const epochs = range(30).find((epoch) => hasSettled(whole.slice(Math.max(0, epoch - 3), epoch + 1))) ?? 30;
    assert.deepEqual(await counts(options), whole.slice(0, epochs + 1));
  }
  assert.deepEqual(await counts({ tolerance: 0, epochs: 5 }), whole.slice(0, 6));
  assert.equal((await communityGan(graphFromEdges(ringOfCliques))).learningCurve.length, 4);
});

Deno.test("against a discriminator that stands still, the generator's sets gain in score, and with no steps they do not", async () => {
  // With one community there is none to join, so only the strengths move.
  const rules = { k: 1, discriminatorRate: 0, discriminatorSamples: 40, epochs: 10 };
  const [learning, still] = await Array.fromAsync([1, 0], async (generatorRate) => {
    const { learningCurve } = await communityGan(graphFromEdges(dense.edges), { ...rules, generatorRate });
    assert.deepEqual(learningCurve.map(({ epoch }) => epoch), range(11));
    return learningCurve.map(({ generatedScore }) => generatedScore / learningCurve[0].generatedScore);
  });
  assert.ok(learning[10] > 1.1, `${learning}`);
  assertClose(still, still.map(() => 1), 0.03);
});

Deno.test("against a generator that stands still, the discriminator's score of real cliques gains on that of its sets", async () => {
  const ratios = (await communityGan(graph, { start: "neighbourhoods", generatorRate: 0, epochs: 10 })).learningCurve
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

Deno.test("the authors' threshold keeps the weak members that the paper's removes", async () => {
  const [authors, paper] = await Array.fromAsync(["authors", "paper"], (threshold) => {
    return communityGan(graph, { epochs: 0, level: "fine", threshold });
  });
  assert.deepEqual(memberSets(authors), memberSets(await agm(graph, { level: "fine" })));
  assert.ok(authors.learningCurve[0].memberships > paper.learningCurve[0].memberships);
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
  for (const options of [{ seed: 3, epochs: 2, start: "neighbourhoods" }, {}]) {
    const result = await communityGan(graph, options);
    assert.equal(JSON.stringify(await communityGan(graph, result.options)), JSON.stringify(result));
  }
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
