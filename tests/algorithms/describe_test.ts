import { METHODS } from "../../algorithms/methods.ts";
import { Random } from "../../core/collections/random.ts";
import { markEvidence, markLabel } from "../../core/result/marks.ts";
import {
  describeCommunities,
  detect,
  filterResult,
  graphFromEdges,
  InputError,
  OptionError,
  readAttributes,
  readGraph,
  readResult,
  withColumns,
  writeResult,
} from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { plantedBlocks, WORDS } from "../support/blocks.ts";
import { clique, range, toLines } from "../support/graphs.ts";

const EMPTY = await detect(graphFromEdges([]));

/** A result with these lists of nodes as its communities. */
function resultOf(lists, unassigned = []) {
  const communities = lists.map((nodes, at) => {
    return { id: at + 1, level: 1, kind: "broad", members: nodes.map(String), strengths: nodes.map(() => 1) };
  });
  return { ...EMPTY, warnings: [], communities, unassigned: unassigned.map(String) };
}

const groups = (count, size) => range(count).map((group) => range(size, group * size));

/** A wide table, with a function that gives each column's cells. */
function tableOf(nodeCount, columns, options) {
  const rows = range(nodeCount).map((node) => [node, ...Object.values(columns).map((cellOf) => cellOf(node))]);
  return readAttributes(toLines([["id", ...Object.keys(columns)], ...rows]), options);
}

const marksOf = async (lists, table) =>
  (await describeCommunities(resultOf(lists), await table)).communities.map(({ marks }) => marks);
const inWords = (mark) => `${markLabel(mark)} (${markEvidence(mark).replace(/; p .*/, "")})`;
const wordsOf = async (lists, table) => (await marksOf(lists, table)).map((marks) => marks.map(inWords));

function choose(n, k) {
  let ways = k > n ? 0n : 1n;
  for (let i = 1; i <= k; i++) ways = ways * BigInt(n - k + i) / BigInt(i);
  return ways;
}

/** The hypergeometric tail, summed in whole numbers. */
function exactP(count, of, countInAll, ofAll) {
  const ways = range(of - count + 1, count)
    .reduce((sum, n) => sum + choose(countInAll, n) * choose(ofAll - countInAll, of - n), 0n);
  return Number(ways * 10n ** 200n / choose(ofAll, of)) / 1e200;
}

Deno.test("counts and p-values agree with a recount and exact sums, with gaps, overlaps and unassigned nodes", async () => {
  let checked = 0;
  for (const seed of range(12, 1)) {
    const random = new Random(seed), size = 20 + random.below(30), count = 4 * size + 10;
    const lists = groups(4, size).map((nodes) => [...nodes, nodes.at(-1) + 1, nodes.at(-1) + 2]);
    const leaning = (node) => random.below(4) > 0 ? Math.floor(node / size) : random.below(4);
    const columns = {
      team: (node) => `t${leaning(node)}`,
      smoker: (node) => leaning(node) % 2 ? "yes" : "no",
      age: (node) => 20 * leaning(node) + random.below(250) / 10,
      likes: (node) => `f${leaning(node)}; g${random.below(3)}; h${random.below(2)}`,
    };
    const cells = Object.fromEntries(
      Object.entries(columns).map(([name, cellOf]) => {
        return [name, range(count + 5).map((node) => random.below(6) > 0 ? cellOf(node) : ["", "NA"][node % 2])];
      }),
    );
    const table = await tableOf(
      count + 5,
      Object.fromEntries(Object.keys(cells).map((name) => [name, (node) => cells[name][node]])),
    );
    const { communities, description } = await describeCommunities(resultOf(lists, range(8, 4 * size + 2)), table);
    for (const [at, { marks }] of communities.entries()) {
      for (const mark of marks) {
        const { column, value, from = -Infinity, to = Infinity } = mark;
        const has = (cell) => value ? cell.split("; ").includes(value) : cell >= from && cell <= to;
        const [own, all] = [lists[at], range(count)]
          .map((nodes) => nodes.map((node) => cells[column][node]).filter((cell) => cell !== "" && cell !== "NA"));
        const counts = [own, all].flatMap((known) => [known.filter(has).length, known.length]);
        assert.deepEqual([mark.count, mark.of, mark.countInAll, mark.ofAll], counts);
        assertClose(mark.p / (exactP(...counts) * description.tests), 1, 1e-5);
        assert.ok(mark.p <= description.significance);
        const sorted = own.toSorted((a, b) => a - b);
        if (!value) assertClose(mark.median, (sorted[(own.length - 1) >> 1] + sorted[own.length >> 1]) / 2, 1e-12);
        checked++;
      }
      assert.deepEqual(marks, marks.toSorted((a, b) => a.p - b.p));
    }
  }
  assert.ok(checked > 100, `${checked}`);
});

Deno.test("the correction counts each value in each community, and the first count that passes is a mark", async () => {
  for (const held of range(14, 7)) {
    const table = await tableOf(60, { side: (node) => node < held || node >= 40 + held ? "in" : "out" });
    const { description, communities } = await describeCommunities(resultOf(groups(3, 20)), table);
    assert.equal(description.tests, 6);
    assert.equal(communities[0].marks.some(({ value }) => value === "in"), 6 * exactP(held, 20, 20, 60) <= 0.01);
  }
});

Deno.test("each kind of column is put in plain words", async () => {
  const cases = {
    "team: red (20 of 20, against 20 of 40 in all)": (node) => node < 20 ? "red" : "blue",
    "smoker: no (20 of 20, against 20 of 40 in all)": (node) => node < 20 ? "FALSE" : "TRUE",
    "likes: tea (20 of 20, against 20 of 40 in all)": (node) =>
      `${node < 20 ? "tea" : "jam"};a${node % 2};b${node % 3}`,
    "age: median 69.5, against 49.5 in all (60 or more for 20 of 20, against 20 of 40 in all)": (node) =>
      node < 20 ? 60 + node : node,
    "joined: median 2020-01-10, against 2020-01-20 in all (2020-01-20 or earlier for 20 of 20, against 20 of 40 in all)":
      (node) => `${1 + node % 20} Jan ${node < 20 ? 2020 : 2024}`,
    "seen: median 2024-03-01 09:19, against 2024-03-01 09:29 in all (2024-03-01 09:29 or earlier for 20 of 20, against 20 of 40 in all)":
      (node) => `2024-03-01T09:${10 + node}:00`,
    "floor: 3 (20 of 20, against 20 of 40 in all)": (node) => node < 20 ? 3 : [1, 2, 4, 5][node % 4],
  };
  for (const [expected, cellOf] of Object.entries(cases)) {
    assert.deepEqual((await wordsOf(groups(2, 20), tableOf(40, { [expected.split(":")[0]]: cellOf })))[0], [expected]);
  }
});

Deno.test("a middle range, a rare extreme and numbers that are mostly 0 are found", async () => {
  const [, [middle]] = await marksOf(groups(3, 40), tableOf(120, { age: (node) => node + 0.5 }));
  assert.deepEqual([middle.from, middle.to, middle.count], [45.5, 74.5, 30]);
  const [rich] = await wordsOf([range(4, 4996), range(4996)], tableOf(5000, { pay: (node) => node + 0.5 }));
  assert.match(rich[0], /or more for 4 of 4, against (19|20) of 5,000/);
  const [fined] = await wordsOf(groups(5, 40), tableOf(200, { fines: (node) => node < 15 ? node + 0.5 : 0 }));
  assert.deepEqual(fined, ["fines: 0.5 or more (15 of 40, against 15 of 200 in all)"]);
});

Deno.test("a gap is not a no, in a narrow table or a broad one", async () => {
  for (const fillers of [0, 30, 120]) {
    const others = Object.fromEntries(range(fillers).map((at) => [`w${at}`, (node) => Number(node % 10 === at % 10)]));
    for (const gap of ["", "NA"]) {
      for (const [yes, no] of [["yes", "no"], [1, 0], [3, 0]]) {
        for (const answering of [30, 90]) {
          const asked = (node) => node >= answering ? gap : node % 3 ? yes : no;
          assert.deepEqual((await marksOf(groups(4, 30), tableOf(120, { ...others, asked }))).flat(), []);
        }
      }
    }
    const marked = tableOf(120, { ...others, member: (node) => node < 30 ? "x" : node < 60 ? "NA" : "" });
    assert.deepEqual(await wordsOf(groups(4, 30), marked), [
      ["member (30 of 30, against 30 of 90 in all)"],
      [],
      [],
      [],
    ]);
  }
});

Deno.test("counts of words are tested by who uses them, in a long table as in a wide one", async () => {
  const uses = (node, word) => word === 0 ? (node < 25) * (1 + node % 4) : (node % 10 === word % 10) * (1 + node % 3);
  const long = range(120).flatMap((node) => range(150).map((word) => [node, `w${word}`, uses(node, word)]));
  const tables = [
    readAttributes(toLines([["node", "word", "count"], ...long.filter(([, , count]) => count > 0)])),
    tableOf(120, Object.fromEntries(range(150).map((word) => [`w${word}`, (node) => uses(node, word)]))),
  ];
  for (const table of tables) {
    assert.deepEqual(await wordsOf(groups(4, 30), table), [["w0 (25 of 30, against 25 of 120 in all)"], [], [], []]);
  }
});

Deno.test("the labels of a table without a header are classes, even if they are numbers", async () => {
  const graph = graphFromEdges(groups(2, 12).flatMap(clique));
  for (const labels of [["a", "b"], ["0", "1"], ["7", "12"]]) {
    for (const options of [{ graph }, {}]) {
      const describe = await readAttributes(toLines(range(24).map((node) => [node, labels[+(node >= 12)]])), options);
      const { communities } = await detect(graph, { describe });
      assert.deepEqual(
        communities.map(({ marks }) => [marks[0].value, marks[0].count]),
        labels.map((own) => [own, 12]),
      );
    }
  }
});

Deno.test("a p-value too small for a float is a bound, and not 0", async () => {
  const [[mark]] = await marksOf(groups(2, 2000), tableOf(4000, { side: (node) => node < 2000 ? "in" : "out" }));
  assert.equal(mark.p, 1e-300);
  assert.match(markEvidence(mark), /p < 1e-300$/);
});

Deno.test("with shuffled labels, far fewer than 1 run in 20 has a mark", async () => {
  const random = new Random(5),
    many = (count, cellOf) => Object.fromEntries(range(count).map((at) => [`c${at}`, cellOf]));
  const scenes = [
    [4, 100, { team: () => `t${random.below(4)}` }],
    [4, 100, { pay: () => Math.exp(random.below(1000) / 100).toFixed(2), age: () => random.below(40) }],
    [5, 40, many(150, () => Number(random.below(5) === 0))],
    [5, 40, many(30, () => random.below(3) ? random.below(1000) : "")],
    [150, 8, { team: () => `t${random.below(9)}`, age: () => random.below(900) }],
  ];
  for (const [count, size, columns] of scenes) {
    const table = await tableOf(count * size, columns), nodes = range(count * size);
    let marked = 0;
    for (let run = 0; run < 200; run++) {
      for (let at = nodes.length - 1; at > 0; at--) {
        const other = random.below(at + 1);
        [nodes[at], nodes[other]] = [nodes[other], nodes[at]];
      }
      const lists = [...groups(count, size), ...groups(2, count * size / 2)].map((list) => list.map((at) => nodes[at]));
      marked += Number((await marksOf(lists, table)).flat().length > 0);
    }
    assert.ok(marked <= 5, `${marked} of 200 runs with ${Object.keys(columns)}`);
  }
});

const RING = graphFromEdges([...groups(4, 12).flatMap(clique), [0, 12], [13, 24], [25, 36], [37, 1]]);
const TEAMS = await tableOf(48, { team: (node) => `t${Math.floor(node / 12)}`, name: (node) => `n${node}` });

Deno.test("every method finds the same with a description as without, and a saved result keeps it", async () => {
  for (const method of Object.keys(METHODS)) {
    const plain = await detect(RING, { method }), result = await detect(RING, { method, describe: TEAMS });
    const { description, communities, ...rest } = result;
    assert.deepEqual({ ...rest, communities: communities.map(({ marks: _, ...own }) => own) }, plain);
    assert.equal(description.tests, 4 * communities.length);
    assert.deepEqual(communities.map(({ marks }) => marks[0].value).sort(), ["t0", "t1", "t2", "t3"]);
    assert.deepEqual(await describeCommunities(plain, TEAMS), result);
    assert.deepEqual((await readResult([...writeResult(result, "json")].join(""))).result, result);
  }
});

Deno.test("a filter takes the marks of a community that loses members, and leaves the others", async () => {
  const whole = await describeCommunities(
    resultOf([range(20), range(21, 19)]),
    await tableOf(40, { side: (node) => node < 20 }),
  );
  const { communities } = filterResult(whole, { partition: true });
  assert.deepEqual(communities.map(({ marks }) => marks), [whole.communities[0].marks, undefined]);
});

Deno.test("unmatched ids are counted, and a second description replaces the first", async () => {
  const describe = await readAttributes(
    toLines([["id", "side"], ...range(45).map((node) => [node, node < 12]), ["047", true]]),
  );
  const result = await detect(RING, { describe });
  assert.deepEqual([result.description.onlyInGraph, result.description.onlyInTable], [3, 1]);
  assert.match(result.warnings[0].message, /^3 nodes have no row.* 1 id is only in/);
  assert.match(result.warnings[1].message, /"47" in the graph and "047" in the table look alike/);
  assert.deepEqual(await describeCommunities(result, TEAMS), await detect(RING, { describe: TEAMS }));
});

Deno.test("a table without a node of the graph, or no table, is refused before the fit", async () => {
  const onProgress = () => assert.fail("the fit has begun");
  for (const text of ["id,side\nx,in\ny,out\nz,in\n", "id,side\n"]) {
    const describe = await readAttributes(text);
    await assertRefused(() => detect(RING, { describe, onProgress }), InputError, "No id in the table");
  }
  await assertRefused(() => detect(RING, { describe: "nodes.csv", onProgress }), OptionError, "readAttributes");
  await assert.rejects(describeCommunities(resultOf([[1]]), TEAMS, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
});

Deno.test("a table's columns join a graph's own as they were written, and replace none", async () => {
  const graph = await readGraph("graph { a [team=old, size=3]; b [size=4]; c; a -- b }");
  const table = await readAttributes(
    "id,team,size,zip,born\na,red,3,007,5 Jan 2024\nb,Red,4,NA,6 Jan 2024\nc,,0,009,\nz,x,1,1,\n",
  );
  const { names, offsets, keys, values } = withColumns(graph, table).nodeProperties;
  const rows = range(3).map((node) => range(offsets[node + 1] - offsets[node], offsets[node]));
  assert.deepEqual(rows.map((row) => Object.fromEntries(row.map((at) => [names[keys[at]], values[at]]))), [
    { team: "red", original_team: "old", size: 3, zip: "007", born: "5 Jan 2024" },
    { team: "Red", size: 4, born: "6 Jan 2024" },
    { size: 0, zip: "009" },
  ]);
  const long = await readAttributes("node,attribute,value\na,likes,tea\na,likes,jam\nb,likes,tea\nb,likes,egg\n");
  assert.deepEqual(withColumns(graphFromEdges([["a", "b"]]), long).nodeProperties.values, ["jam; tea", "egg; tea"]);
});

Deno.test("in a block, members of one strength come by their links", async () => {
  const { graph, attributes } = await plantedBlocks(WORDS);
  const degrees = new Map(graph.ids.map((id, node) => [id, graph.offsets[node + 1] - graph.offsets[node]]));
  for (const method of ["block-model", "gcdnmf"]) {
    const ties = (await detect(graph, { method, attributes, k: 4 })).communities.flatMap(({ members, strengths }) => {
      assert.deepEqual(strengths, strengths.toSorted((a, b) => b - a));
      return range(members.length - 1).filter((at) => strengths[at] === strengths[at + 1])
        .map((at) => degrees.get(members[at]) - degrees.get(members[at + 1]));
    });
    assert.ok(ties.some((drop) => drop > 0) && ties.every((drop) => drop >= 0));
  }
});

Deno.test("a table with more cells than may be kept still describes, and adds no column", async () => {
  const columns = { a: (node) => Number(node < 12), b: (node) => Number(node < 6) };
  const describe = await tableOf(48, columns, { limits: { values: 60 } });
  assert.equal(withColumns(RING, describe), RING);
  assert.ok((await detect(RING, { describe })).communities.some(({ marks }) => marks[0]?.column === "a"));
});
