import { Machine } from "../../core/wasm/machine.ts";
import { loadNetwork, releaseNetwork } from "../../algorithms/shared/network.ts";
import { aggregate, modularityOf } from "../../algorithms/shared/partition.ts";
import { detect, evaluate, InputError, leiden, predict, readAttributes, testPrediction } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { edgesOf, randomEdges, range, sum, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { plantClubs, twoModeGraph } from "../support/two_mode.ts";

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const kindsIn = (ids) => new Set(ids.map((id) => id[0])).size;
const stars = (random) => 1 + random.below(5);

const smallGraphs = fc.tuple(
  fc.integer({ min: 2, max: 60 }),
  fc.integer({ min: 1, max: 4 }),
  fc.nat(1000),
  fc.boolean(),
)
  .map(([people, degree, seed, isWeighted]) =>
    twoModeGraph(
      randomEdges(people, degree * people, seed)
        .map(([a, b]) => [`p${a}`, `c${b % (1 + seed % 40)}`, isWeighted ? 1 + a * b % 4 : undefined]),
    )
  );

/** Barber's modularity by its definition: a sum over every person and club of one group. */
function barber(graph, groupOf, resolution = 1) {
  const edges = edgesOf(graph), total = sum(edges.map(([, , weight]) => weight)), degrees = new Map();
  for (const [club, person, weight] of edges) {
    for (const node of [club, person]) degrees.set(node, (degrees.get(node) ?? 0) + weight);
  }
  let modularity = sum(edges.map(([club, person, weight]) => groupOf(club) === groupOf(person) ? weight : 0));
  for (const [club, a] of degrees) {
    for (const [person, b] of degrees) {
      if (club[0] < person[0] && groupOf(club) === groupOf(person)) modularity -= resolution * a * b / total;
    }
  }
  return modularity / total;
}

Deno.test("the modularity of a two-mode network, and of the network of its groups, is Barber's", () =>
  forAll(smallGraphs, (graph) =>
    Machine.run({ threads: 1, maxMemory: 64 }, async (machine) => {
      const groups = Int32Array.from(graph.ids, (_, node) => node * node % 7 % 3), partition = { groups, count: 3 };
      const network = loadNetwork(machine, graph, graph.modes.sides),
        merged = await aggregate(machine, network, partition);
      const expected = barber(graph, (id) => groups[graph.ids.indexOf(id)], 1.5);
      const found = await modularityOf(machine, network, partition, 1.5);
      releaseNetwork(machine, network);
      assertClose(
        [found, await modularityOf(machine, merged, { groups: Int32Array.of(0, 1, 2), count: 3 }, 1.5)],
        [expected, expected],
      );
    })));

Deno.test("no two of Leiden's communities would gain in Barber's modularity by merging", () =>
  forAll(smallGraphs, async (graph) => {
    const { communities } = await leiden(graph);
    const groups = new Map(communities.flatMap(({ id, members }) => members.map((member) => [member, id])));
    const found = barber(graph, (node) => groups.get(node));
    for (const id of range(Math.min(communities.length, 6), 1)) {
      for (const other of range(id - 1, 1)) {
        assert.ok(barber(graph, (node) => groups.get(node) === other ? id : groups.get(node)) <= found + 1e-6);
      }
    }
  }));

Deno.test("Leiden keeps together people who are all in the same clubs", async () => {
  for (const [people, clubs] of [[1, 1], [20, 1], [6, 5], [300, 40]]) {
    const graph = twoModeGraph(
      range(people).flatMap((person) => range(clubs).map((club) => [`p${person}`, `c${club}`])),
    );
    assert.equal((await leiden(graph)).communities.length, 1);
  }
});

Deno.test("every community of the default holds both kinds, at every level and for any k", () =>
  forAll(fc.tuple(smallGraphs, fc.constantFrom(undefined, undefined, 1, 2, 5, 20)), async ([graph, k]) => {
    const result = await detect(graph, { k });
    for (const { members } of result.communities) assert.equal(kindsIn(members), 2, `${members}`);
    assert.deepEqual(result.unassigned, []);
    assert.ok(!codesOf(result).includes("two-mode"));
  }));

const PLANTED = {
  "few people": { people: 60, clubs: 30, groups: 3, degree: 5, noise: 0.1 },
  "few clubs": { people: 1000, clubs: 20, groups: 4, degree: 3, noise: 0.1 },
  "much noise": { people: 1000, clubs: 1000, groups: 10, degree: 8, noise: 0.3 },
  "many groups": { people: 2000, clubs: 1000, groups: 100, degree: 5, noise: 0.1 },
  "people in two groups": { people: 600, clubs: 120, groups: 6, degree: 8, noise: 0.1, overlap: 0.3 },
  "random ratings": { people: 500, clubs: 100, groups: 5, degree: 10, noise: 0.3, weight: stars },
  "groups in the ratings alone": {
    ...{ people: 120, clubs: 60, groups: 4, degree: 300, noise: 1 },
    weight: (random, isInside) => (isInside ? 3 : 1) + random.below(3),
  },
};

for (const [name, plan] of Object.entries(PLANTED)) {
  Deno.test(`two-mode groups are found with ${name}`, async () => {
    const { graph, truth } = plantClubs(plan);
    for (const options of [{ level: "main" }, { level: "fine" }, { k: plan.groups }]) {
      const result = await detect(graph, options);
      assert.deepEqual([result.communities.length, result.warnings], [plan.groups, []]);
      assert.ok(evaluate(result, truth).f1 > 0.96);
    }
  });
}

Deno.test("nested two-mode groups are two levels", async () => {
  const { graph } = plantClubs({ people: 800, clubs: 480, groups: 16, degree: 12, noise: 0.05, nesting: 4 });
  const { levels, communities } = await detect(graph);
  assert.deepEqual(levels.map(({ level }) => communities.filter((own) => own.level === level).length), [4, 16]);
});

Deno.test("a random two-mode graph has no structure", async () => {
  for (const [people, clubs, degree] of [[40, 12, 4], [1000, 20, 3], [500, 500, 2], [100, 60, 40]]) {
    for (const weight of [undefined, stars]) {
      const { graph } = plantClubs({ people, clubs, groups: 2, degree, noise: 1, weight });
      assert.deepEqual(codesOf(await detect(graph)), ["no-structure"]);
    }
  }
});

Deno.test("CommunityGAN says that a two-mode graph does not suit it", async () => {
  const { graph } = plantClubs(PLANTED["few people"]);
  assert.ok(codesOf(await detect(graph, { method: "community-gan" })).includes("two-mode"));
});

Deno.test("no block mixes the two kinds", () =>
  forAll(
    fc.tuple(smallGraphs, fc.constantFrom("block-model", "gcdnmf"), fc.constantFrom(undefined, 2, 3, 9), fc.boolean()),
    async ([graph, method, most, hasTable]) => {
      const k = most && Math.min(most, graph.ids.length),
        rows = graph.ids.map((id, at) => [id, ["oak", "elm"][at % 2]]);
      const attributes = hasTable && rows.length > 5
        ? await readAttributes(toLines([["id", "tree"], ...rows]))
        : undefined;
      const { communities } = await detect(graph, { method, k, attributes });
      for (const { members } of communities) assert.equal(kindsIn(members), 1);
      if (k) assert.equal(communities.length, k);
    },
  ));

Deno.test("the block model finds each kind's part of each group, and refuses one block for both", async () => {
  const { graph, truth } = plantClubs({ people: 500, clubs: 200, groups: 10, degree: 10, noise: 0.1 });
  const blocks = truth.flatMap((members) => Object.values(Object.groupBy(members, (id) => id[0])));
  assert.ok(evaluate(await detect(graph, { method: "block-model" }), blocks).f1 > 0.98);
  await assertRefused(() => detect(graph, { method: "block-model", k: 1 }), InputError, "two kinds");
});

Deno.test("only links across are predicted, and tested against", async () => {
  const { graph } = plantClubs(PLANTED["few people"]);
  const { predictions } = await predict(graph, { top: 5000 });
  assert.ok(predictions.length > 100 && predictions.every(({ nodes }) => kindsIn(nodes) === 2));
  assert.equal((await predict(graph, { sets: [["p0", "p3"]] })).predictions[0].score, 0);
  const { auc, baselines } = await testPrediction(graph);
  assert.ok(auc > 0.75);
  // Two nodes of different kinds have no common neighbour.
  assert.equal(baselines.commonNeighbours, 0.5);
});
