// What every method promises. A method joins this suite by being in METHODS.
import { METHODS } from "../../algorithms/methods.ts";
import { Random } from "../../core/collections/random.ts";
import * as library from "../../mod.ts";
import { SPARSE } from "../../scripts/planted.ts";
import { plantNested } from "../../scripts/planted_groups.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { coterie } from "../support/command.ts";
import { clique, edgesOf, memberSets, plantedGraph, randomEdges, range, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const { detect, graphFromEdges, InputError, OptionError, readGraph, writeResult } = library;

const small = plantedGraph({ ...SPARSE, nodes: 300 }, 1).edges;
/** Enough edges for three threads to start. */
const large = plantedGraph({ ...SPARSE, nodes: 10_000 }, 2).edges;
const weighted = (edges) => edges.map(([a, b]) => [a, b, 1 + (a * b) % 5]);

const weights = fc.oneof(fc.constantFrom(0, 1, 1, 1e-300, 1e300), fc.double({ min: 0, max: 100, noNaN: true }));
const oddGraphs = fc.oneof(
  fc.array(fc.tuple(fc.nat(25), fc.nat(25)), { maxLength: 150, size: "max" }),
  fc.array(fc.tuple(fc.nat(25), fc.nat(25), weights), { maxLength: 150, size: "max" }),
  fc.array(fc.uniqueArray(fc.nat(40), { maxLength: 8 }), { maxLength: 12 }).map((sets) => sets.flatMap(clique)),
);

/** Checks how a whole result's levels hold together. `linked` has the ids of the nodes with an edge. */
function assertLevels({ levels, communities, overlappingNodes }, linked) {
  assert.deepEqual(levels.map(({ level }) => level), range(levels.length, 1));
  assert.equal(levels.filter(({ main }) => main).length, 1);
  assert.ok(levels.slice(0, -1).every(({ fine }) => !fine));
  assert.ok(communities.every(({ level }, at) => level >= (communities[at - 1]?.level ?? 1)));
  const byLevel = levels.map(({ level }) => communities.filter((community) => community.level === level));
  assert.equal(new Set(byLevel.map((own) => JSON.stringify(memberSets({ communities: own })))).size, levels.length);
  const overlapping = byLevel.flatMap((own, at) => {
    const placed = own.flatMap(({ members }) => members);
    const repeated = new Set(placed.filter((id, place) => placed.indexOf(id) < place));
    assert.equal(levels[at].overlappingNodes, repeated.size);
    assert.equal(new Set(memberSets({ communities: own }).map(String)).size, own.length);
    if (!levels[at].fine) assert.deepEqual(new Set(placed), linked);
    for (const { members, parent } of own) {
      const held = (above) => above.members.filter((id) => members.includes(id)).length;
      if (at === 0) assert.equal(parent, undefined);
      else assert.equal(held(byLevel[at - 1].find(({ id }) => id === parent)), Math.max(...byLevel[at - 1].map(held)));
    }
    return [...repeated];
  });
  assert.equal(overlappingNodes, new Set(overlapping).size);
}

for (const [method, { findsExactlyK, overlaps, options: declared }] of Object.entries(METHODS)) {
  const takesK = "k" in declared, withK = (k) => takesK ? { k } : {};
  const run = (edges, options = {}, nodes = []) => detect(graphFromEdges(edges, { nodes }), { method, ...options });

  Deno.test(`${method}: the order and the direction of rows do not change the result`, async () => {
    for (const edges of [small, weighted(small), small.map((edge) => edge.map((node) => `n${node}`))]) {
      const shuffled = new Random(3).shuffle(
        edges.map(([a, b, ...rest], at) => at % 3 ? [a, b, ...rest] : [b, a, ...rest]),
      );
      assert.deepEqual(await run(shuffled), await run(edges));
    }
  });

  Deno.test(`${method}: the number of threads does not change the result`, async () => {
    assert.ok(large.length > 50_000);
    for (const [edges, options] of [[large, {}], [weighted(large), { ...withK(12), seed: 5 }]]) {
      const alone = await run(edges, { ...options, threads: 1 });
      for (const threads of [2, 3]) assert.deepEqual(await run(edges, { ...options, threads }), alone);
    }
  });

  Deno.test(`${method}: the command, detect and the method's own function agree`, async () => {
    const text = toLines(small), graph = await readGraph(text), result = await detect(graph, { method, seed: 9 });
    const ownName = method.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    assert.deepEqual(await library[ownName](graph, { seed: 9 }), result);
    const { stdout } = await coterie(["detect", "-", "--method", method, "--seed", "9", "--format", "json"], {
      input: text,
    });
    assert.equal(stdout, [...writeResult(result, "json", { graph })].join(""));
    assert.deepEqual((await library.readResult(stdout)).result, result);
  });

  Deno.test(`${method}: calls at the same time share nothing, and leave the graph as it was`, async () => {
    const graph = graphFromEdges(weighted(large)), copy = structuredClone(graph), seeds = [1, 2];
    const together = await Promise.all(seeds.map((seed) => detect(graph, { method, seed })));
    for (const [at, seed] of seeds.entries()) assert.deepEqual(together[at], await detect(graph, { method, seed }));
    assert.deepEqual(graph, copy);
  });

  Deno.test(`${method}: any graph gives distinct communities with finite strengths, and accounts for every node`, () =>
    forAll(fc.tuple(oddGraphs, fc.option(fc.integer({ min: 1, max: 8 }), { nil: undefined })), async ([edges, k]) => {
      const links = edgesOf(graphFromEdges(edges)).filter(([, , weight]) => weight > 0);
      const linkedIds = new Set(links.flatMap(([a, b]) => [a, b])), linked = linkedIds.size;
      if (findsExactlyK && linked > 0 && k > linked) {
        return await assertRefused(() => run(edges, { k }, ["lone"]), InputError, `k is ${k}`, `${linked} nodes`);
      }
      const result = await run(edges, withK(k), ["lone"]), { communities, unassigned } = result;
      const placed = communities.flatMap(({ members }) => members);
      const mentioned = new Set([...edges.flatMap(([a, b]) => [`${a}`, `${b}`]), "lone"]);
      assert.deepEqual([...new Set(placed), ...unassigned].sort(), [...mentioned].sort());
      if (!takesK || k === undefined) assertLevels(result, linkedIds);
      else assert.ok(communities.length <= k && result.levels.length === 1);
      assert.equal(
        new Set(communities.map(({ level, members }) => `${level} ${members.toSorted()}`)).size,
        communities.length,
      );
      if (!overlaps) assert.equal(placed.length, linked);
      if (findsExactlyK && k && linked > 0) assert.equal(communities.length, k);
      communities.forEach(({ id, members, strengths }, at) => {
        assert.equal(id, at + 1);
        assert.ok(
          members.length > 0 && new Set(members).size === members.length && strengths.length === members.length,
        );
        assert.ok(
          strengths.every((strength, i) => Number.isFinite(strength) && strength > 0 && !(strength > strengths[i - 1])),
        );
      });
    }, 400));

  Deno.test(`${method}: ids are opaque text`, async () => {
    const ids = ["007", "7", "7.0", "18446744073709551616", "18446744073709551617", "__proto__", "é", "e\u0301"];
    const { communities, unassigned } = await run(clique(ids));
    assert.deepEqual(new Set([...communities.flatMap(({ members }) => members), ...unassigned]), new Set(ids));
  });

  Deno.test(`${method}: a level or a partition is a part of the whole result, with its numbers`, async () => {
    const { edges, labels } = plantNested([3, 4, 20], [10, 4, 1], 1), whole = await run(edges);
    assertLevels(whole, new Set(labels.map((_, node) => `${node}`)));
    // CommunityGAN's game goes to the level that is picked, and by default to the finest.
    const comparable = method === "community-gan" ? whole.levels.slice(-1) : whole.levels;
    for (const { level } of comparable) {
      const own = whole.communities.filter((community) => community.level === level).map(({ parent: _, ...rest }) =>
        rest
      );
      assert.deepEqual((await run(edges, { level })).communities, own);
    }
    const { communities, levels } = await run(edges, { partition: true });
    assert.deepEqual(levels.map(({ main }) => main), [true]);
    assert.deepEqual(communities.flatMap(({ members }) => members.map(Number)).sort((a, b) => a - b), range(240));
    await assertRefused(() => run(edges, { level: 9 }), InputError, "level 9");
  });

  Deno.test({ name: `${method}: it says when fewer than k communities are supported`, ignore: !takesK }, async () => {
    const { communities, warnings } = await run([...clique(range(6)), ...clique(range(6, 6))], { k: 10 });
    assert.ok(findsExactlyK ? communities.length === 10 : communities.length < 10);
    assert.ok(warnings.some(({ code }) => code === "fewer-than-k"));
  });

  Deno.test(`${method}: the result says how direction, weights, self-loops and repeats were treated`, async () => {
    const { graph, treatment } = await run([["a", "b", 2], ["b", "a", 3], ["b", "c", 0], ["c", "a"], ["d", "d"]]);
    assert.deepEqual(graph, {
      nodes: 4,
      edges: 3,
      isolatedNodes: 1,
      selfLoops: 1,
      repeatedEdges: 1,
      zeroWeightEdges: 1,
    });
    assert.deepEqual(treatment, {
      direction: "ignored",
      weights: "used",
      selfLoops: "dropped",
      repeatedEdges: "merged",
    });
    assert.equal((await run([["a", "b"]])).treatment.weights, "none");
  });

  Deno.test(`${method}: memory goes with the edges, and a job that cannot fit is refused before it starts`, async () => {
    // Even one bit for each pair of these nodes would take 1.2 GB.
    const edges = range(25_000).flatMap((at) => clique(range(5, 4 * at))), stages = [];
    assert.equal((await run(edges, { maxMemory: 64 })).graph.nodes, 100_001);
    const refused = () => run(edges, { maxMemory: 8, onProgress: ({ stage }) => stages.push(stage) });
    await assertRefused(refused, InputError, "250,000 edges", "MB", "`maxMemory`");
    assert.deepEqual(stages, []);
  });

  Deno.test(`${method}: a dense graph fits in the memory that it is said to need`, async () => {
    for (
      const edgesAt of [
        (scale) => clique(range(400 * scale)),
        (scale) => randomEdges(500 * scale, 80_000 * scale ** 2, 1),
      ]
    ) {
      // Methods differ in how large a graph has to be before it is refused.
      let edges, message;
      for (let scale = 1; !message; scale++) {
        edges = edgesAt(scale);
        message = await run(edges, { maxMemory: 8 }).then(() => "", (error) => error.message);
      }
      const maxMemory = Number(/needs about (\d+) MB/.exec(message)[1]);
      assert.deepEqual((await run(edges, { maxMemory })).unassigned, []);
    }
  });

  Deno.test(`${method}: progress rises to its total`, async () => {
    const reports = [];
    await run(small, { onProgress: (progress) => reports.push(progress) });
    assert.ok(reports.length > 2 && reports.every(({ stage, total }) => stage && total === reports[0].total));
    assert.ok(reports.every(({ done }, at) => done >= (reports[at - 1]?.done ?? 0)));
    assert.equal(reports.at(-1).done, reports[0].total);
  });

  Deno.test(`${method}: a cancelled job stops at once, with the signal's reason`, async () => {
    const reason = new Error("enough"), controller = new AbortController(), isReason = (error) => error === reason;
    let reports = 0;
    const onProgress = () => ++reports === 2 && controller.abort(reason);
    await assert.rejects(run(large, { signal: controller.signal, onProgress, threads: 2 }), isReason);
    assert.equal(reports, 2);
    await assert.rejects(run(small, { signal: controller.signal }), isReason);
  });

  Deno.test(`${method}: impossible and unknown options are refused`, async () => {
    for (const options of [{ k: 0 }, { k: 2.5 }, { k: "3" }, { seed: -1 }, { threads: 0 }, { treads: 2 }]) {
      await assertRefused(() => run(small, options), OptionError, `\`${Object.keys(options)[0]}\``);
    }
  });
}
