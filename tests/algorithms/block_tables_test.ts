// Columns of numbers, and tables that disagree with the links.
import { Random } from "../../core/collections/random.ts";
import { detect, evaluate, graphFromEdges, readAttributes } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { codesOf, plantedBlocks, readWords } from "../support/blocks.ts";
import { clique, normal, randomEdges, range, toLines } from "../support/graphs.ts";

const SEEDS = [11, 12];

/** Fits 600 nodes with k chosen. `row` makes a node's cells from its group and a stream of normal draws. */
async function fit({ row, groupOf, k = 3, noise = 1, target, options }, seed) {
  const random = new Random(seed), group = groupOf ?? ((node) => node % k);
  const { graph } = await plantedBlocks({ k, noise, target }, seed);
  const rows = range(600).map((node) => [node, ...row(group(node), () => normal(random), random)]);
  const attributes = await readAttributes(
    toLines([["id", ...range(rows[0].length - 1).map((at) => `x${at}`)], ...rows]),
  );
  const result = await detect(graph, { attributes, seed, ...options });
  return { ...result, ...evaluate(result, Object.values(Object.groupBy(range(600), group))) };
}

function correlated(draw, correlation = 0.8, count = 8) {
  const common = draw();
  return range(count).map(() => Math.sqrt(correlation) * common + Math.sqrt(1 - correlation) * draw());
}

const withGaps = (cells, random) => cells.map((cell) => random.next() < 0.1 ? "" : cell);

function clustered(draw, random) {
  const cluster = random.below(4);
  return range(8).map(() => 6 * cluster + draw());
}

const UNRELATED = {
  "correlate with each other": { row: (_, draw) => correlated(draw) },
  "are skewed and have gaps": { row: (_, draw, random) => withGaps(correlated(draw, 0.95).map(Math.exp), random) },
  "have clusters of their own": { row: (_, draw, random) => clustered(draw, random) },
  "stand beside one that goes with the links": {
    row: (group, draw, random) => [...clustered(draw, random), 3 * group + draw()],
  },
  "are categories": { row: (_, draw) => correlated(draw).map((value) => value > 0 ? "high" : "low") },
  "hardly go with them": {
    row: (group, draw) => correlated(draw).map((value) => value + 0.4 * group > 0.4 ? "high" : "low"),
  },
  "cross groups that link to each other": { k: 4, target: (block) => block ^ 1, row: (_, draw) => correlated(draw) },
};

for (const [name, table] of Object.entries(UNRELATED)) {
  Deno.test(`8 irrelevant columns that ${name} do not spoil clear links, and a note names them`, async () => {
    const { k = 3 } = table;
    for (const [seed, options] of [[SEEDS[0], {}], [SEEDS[1], { k }]]) {
      const result = await fit({ noise: 0.2, ...table, options }, seed);
      assert.ok(result.ami >= 0.9, `${result.ami}`);
      assert.deepEqual([result.communities.length, codesOf(result)], [k, ["disagreement"]]);
      assert.match(result.warnings[0].message, /8 columns \("x0", "x1" and 6 more\).*follow the links/);
      assert.ok(result.structure);
    }
  });
}

Deno.test("words on topics that have nothing to do with clear links do not spoil them", async () => {
  const { graph, truth } = await plantedBlocks({ k: 3 });
  const { words } = await plantedBlocks({ k: 4, words: 30, vocabulary: 400, signal: 0.7 });
  const result = await detect(graph, { attributes: await readWords(words) });
  assert.ok(evaluate(result, truth).ami >= 0.9);
  assert.deepEqual(codesOf(result), ["disagreement"]);
});

Deno.test("links that only seem to have groups do not overrule clear clusters", async () => {
  const random = new Random(1), scattered = randomEdges(600, 3000, 1);
  const rows = range(600).map((node) => [node, 20 * (node % 3) + normal(random)]);
  const attributes = await readAttributes(toLines([["id", "x"], ...rows]));
  const graphs = {
    "one clique among random links": [...scattered, ...clique(range(12))],
    "few linked nodes": [...clique(range(12)), ...clique(range(12, 12))],
    "random teams": range(300).flatMap(() => clique(range(4).map(() => random.below(600)))),
    "a few heavy weights": scattered.map((edge) => [...edge, Math.exp(2 * normal(random))]),
  };
  for (const [name, edges] of Object.entries(graphs)) {
    const result = await detect(graphFromEdges(edges), { attributes });
    assert.ok(evaluate(result, Object.values(Object.groupBy(range(600), (node) => node % 3))).ami >= 0.9, name);
    assert.deepEqual(codesOf(result), [], name);
  }
});

Deno.test("a k that the links cannot make up is made up with the table, and the note says so", async () => {
  const row = (_, draw, random) => [20 * random.below(2) + draw()];
  const { communities, warnings } = await fit({ noise: 0.1, row, options: { k: 6 } }, SEEDS[0]);
  assert.ok(communities.every(({ members }) => members.length > 70));
  assert.match(warnings.find(({ code }) => code === "disagreement").message, /show only 3, so both were used/);
});

const CLUSTERS = {
  "20 deviations apart in one column": { row: (group, draw) => [20 * group + draw()] },
  "20 deviations apart in two columns": {
    k: 4,
    row: (group, draw) => [20 * (group >> 1) + draw(), 20 * (group & 1) + draw()],
  },
  "of 30 nodes that lie 50 away, and the rest": {
    k: 2,
    groupOf: (node) => Number(node < 30),
    row: (group, draw) => [50 * group + draw(), draw()],
  },
  "in a row of eight": { k: 8, row: (group, draw) => [20 * group + draw()] },
  "of unlike spread": { row: (group, draw) => [60 * group + (1 + 4 * group) * draw()] },
  "in whole numbers, with a wild one": {
    row: (group, draw, random) => [random.next() < 0.004 ? 1e12 : Math.round(20 * group + draw())],
  },
  "beside columns that merely correlate": { row: (group, draw) => [8 * group + draw(), ...correlated(draw)] },
  "beside 60 columns that merely correlate": {
    row: (group, draw) => [20 * group + draw(), ...correlated(draw, 0.8, 60)],
  },
  "of exactly 0, 100 and 200": { row: (group) => [100 * group] },
  "of which one is all zeros": { row: (group, draw) => [group && 100 * group + 5 * draw()] },
  "in columns with gaps": {
    row: (group, draw, random) => withGaps(range(3).map((at) => 20 * ((group + at) % 3) + draw()), random),
  },
  "that no single column of 40 shows": {
    k: 4,
    row: (group, draw) => range(40).map((at) => 1.5 * (at % 4 === group) + draw()),
  },
};

for (const [name, table] of Object.entries(CLUSTERS)) {
  Deno.test(`with random links, clusters ${name} are found, and their number`, async () => {
    for (const seed of SEEDS) {
      const result = await fit(table, seed);
      assert.ok(result.ami >= 0.9, `${result.ami}`);
      assert.deepEqual([result.communities.length, codesOf(result)], [table.k ?? 3, []]);
    }
  });
}

Deno.test("numbers with one peak do not pass for clusters, whatever their shape", async () => {
  const rows = [
    (_, draw, random) => [random.next(), Math.exp(3 * draw()), random.below(5), Math.max(0, draw()), draw() / draw()],
    (_, draw, random) => withGaps(correlated(draw, 0.95), random),
    (_, draw, random) => [45 + 12 * draw()].map((age) => random.next() < 0.5 ? 10 * Math.round(age / 10) : age),
    (_, draw) => [draw()].flatMap((value) => [value, 2 * value, value + draw()]),
  ];
  for (const row of rows) assert.deepEqual(codesOf(await fit({ row }, SEEDS[0])), ["no-structure"]);
});
