import {
  detect,
  evaluate,
  filterResult,
  graphFromEdges,
  InputError,
  OptionError,
  readCover,
  readGraph,
  readResult,
  writeResult,
} from "../../mod.ts";
import { METHOD_NAMES } from "../../algorithms/methods.ts";
import { plantPartition } from "../../scripts/planted_groups.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, memberSets, randomEdges, range, sum } from "../support/graphs.ts";

const written = (result, format, graph) => [...writeResult(result, format, { graph })].join("");
const planted = (sizes, inside, across, seed) => graphFromEdges(plantPartition(sizes, inside, across, seed).edges);
const CLEAR = planted([30, 30, 30, 30], 10, 0.7, 1);

for (const method of METHOD_NAMES) {
  Deno.test(`with ${method}, clear groups are stable, and resampling changes no community`, async () => {
    const plain = await detect(CLEAR, { method }), result = await detect(CLEAR, { method, resample: 5 });
    assert.deepEqual(result.communities.map(({ stability: _, confidences: __, ...rest }) => rest), plain.communities);
    for (const { stability, confidences, members } of result.communities) {
      assert.ok(stability > (method === "gcdnmf" ? 0.8 : 0.95) && stability <= 1, `${stability}`);
      assert.equal(confidences.length, members.length);
    }
  });
}

Deno.test("the groups of a random graph, sparse or dense, are not stable", async () => {
  for (const [nodes, edges] of [[100, 400], [600, 900], [300, 3000]]) {
    for (const method of ["agm", "leiden"]) {
      const graph = graphFromEdges(randomEdges(nodes, edges, nodes), { repeats: "max" });
      const { communities } = await detect(graph, { method, resample: 6 });
      assert.ok(sum(communities.map(({ stability }) => stability)) < 0.5 * communities.length, `${method} ${nodes}`);
    }
  }
});

Deno.test("among noisy groups, confident memberships are right, and more often than the others", async () => {
  const tally = { true: [0, 0], false: [0, 0] };
  for (const seed of range(3)) {
    const { communities } = await detect(planted(Array(8).fill(30), 7, 8, seed), { resample: 12, level: "main" });
    for (const { members, confidences } of communities) {
      const groupOf = (id) => Math.floor(id / 30), groups = [...Map.groupBy(members, groupOf)];
      const [[commonest]] = groups.sort((a, b) => b[1].length - a[1].length);
      members.forEach((id, at) => tally[confidences[at] > 0.9][Number(groupOf(id) === commonest)]++);
    }
  }
  const [confident, others] = [tally.true, tally.false].map(([wrong, right]) => right / (wrong + right));
  assert.ok(confident >= 0.9 && confident > others && tally.true[1] > 100, JSON.stringify(tally));
});

Deno.test("weights, direction and two kinds of node last through the refits", async () => {
  const pairs = clique(range(24)), weight = (a, b) => a % 3 === b % 3 ? 0.8 : 0.5;
  const table = graphFromEdges(pairs.map(([a, b]) => [a, b, weight(a, b) + (a * b) % 7 / 100]));
  const cycle = range(30).flatMap((a) => range(30).filter((b) => b % 3 === (a + 1) % 3).map((b) => [a, b]));
  const clubs = range(30).flatMap((a) => range(15).filter((b) => b % 3 === a % 3).map((b) => [`p${a}`, `c${b}`]));
  const cases = [
    [table],
    [graphFromEdges(cycle, { directed: true }), { method: "block-model", directed: true }],
    [graphFromEdges(clubs)],
  ];
  for (const [graph, options] of cases) {
    const { communities } = await detect(graph, { ...options, resample: 4, partition: true });
    assert.deepEqual(communities.map(({ stability }) => stability > 0.9), [true, true, true]);
  }
});

Deno.test("resampling does not depend on the threads, reports rising progress, and can be cancelled", async () => {
  const graph = planted(Array(60).fill(100), 8, 2, 1), steps = [];
  const one = await detect(graph, { resample: 2, threads: 1, onProgress: (step) => steps.push(step) });
  assert.deepEqual(await detect(graph, { resample: 2, threads: 2 }), one);
  assert.ok(steps.every(({ done, total }, at) => done >= (steps[at - 1]?.done ?? 0) && total === steps[0].total));
  assert.deepEqual(steps.filter(({ stage }) => stage === "done"), [{ stage: "done", done: 300, total: 300 }]);
  const controller = new AbortController(), onProgress = ({ stage }) => stage.startsWith("refit") && controller.abort();
  await assert.rejects(detect(CLEAR, { resample: 1000, signal: controller.signal, onProgress }), {
    name: "AbortError",
  });
  await assertRefused(() => detect(CLEAR, { resample: 1 }), OptionError, "`resample`", "from 2");
});

Deno.test("every output that can holds stability and confidence, and filters go by them", async () => {
  const graph = graphFromEdges([...clique([..."abcdefg"]), ...clique([..."tuvwxyz"]), ["a", "z"], ["m", "n"]], {
    nodes: ["lone"],
  });
  const result = await detect(graph, { resample: 20 }), [{ members, stability, confidences }] = result.communities;
  const rows = written(result, "csv").split("\n");
  assert.deepEqual([rows[0], rows.at(-2)], ["node,community,strength,level,stability,confidence", "lone,,,,,"]);
  assert.ok(rows[1].startsWith(`${members[0]},`) && rows[1].endsWith(`,${stability},${confidences[0]}`));
  assert.deepEqual(memberSets(await readCover(written(result, "csv"))), memberSets(result));
  assert.deepEqual((await readResult(written(result, "json"))).result, result);
  for (const format of ["gexf", "graphml"]) {
    const { names } = (await readGraph(written(result, format, graph))).nodeProperties;
    assert.ok(["stability", "confidence", "level_1_stability"].every((name) => names.includes(name)), format);
  }
  const stable = filterResult(result, { minStability: 0.9 }), sure = filterResult(result, { minConfidence: 1 });
  assert.deepEqual(
    [stable.communities.length, stable.unassigned, stable.filter.minStability],
    [2, ["lone", "m", "n"], 0.9],
  );
  assert.deepEqual(
    sure.communities.flatMap((own) => own.confidences),
    result.communities.flatMap((own) => own.confidences).filter((c) => c === 1),
  );
  const plain = await detect(graph);
  await assertRefused(() => filterResult(plain, { minStability: 0.5 }), InputError, "`minStability`", "`resample: 20`");
});

Deno.test("a main level that another seed would not repeat is said to be so, and a clear one is not", async () => {
  const isUnstable = ({ warnings }) => warnings.some(({ code }) => code === "unstable");
  // A lattice with diagonals divides as well in one place as in another.
  const lattice = graphFromEdges(range(1600).flatMap((at) => [1, 40, 41].map((step) => [at, (at + step) % 1600])));
  const [one, other] = await Array.fromAsync([1, 2], (seed) => detect(lattice, { seed, partition: true }));
  assert.ok(evaluate(one, other).f1 < 0.8 && isUnstable(one) && isUnstable(other));
  assert.ok(!isUnstable(await detect(CLEAR)) && !isUnstable(await detect(lattice, { resample: 2 })));
});
