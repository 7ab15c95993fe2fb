import { detect, graphFromEdges, InputError, OptionError, readCover, writeResult } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, gzip, memberSets, range, toLines } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";
import { fc, forAll } from "../support/property.ts";

const written = (result, format) => [...writeResult(result, format)].join("");
const ofCliques = (groups, nodes = []) => detect(graphFromEdges(groups.flatMap(clique), { nodes }));

Deno.test("csv has a row per membership, with its level, and one with empty cells for a node in no community", async () => {
  const communities = [
    { id: 1, level: 1, members: ["b", 'say "a", then'], strengths: [2.5, 1] },
    { id: 2, level: 1, members: ["b"], strengths: [0.001] },
    { id: 3, level: 2, members: ["b"], strengths: [2.5] },
  ];
  assert.equal(
    written({ communities, unassigned: ["lone"] }),
    'node,community,strength,level\nb,1,2.5,1\n"say ""a"", then",1,1,1\nb,2,0.001,1\nb,3,2.5,2\nlone,,,\n',
  );
  await assertRefused(() => written({ communities }, "xlsx"), OptionError, "csv, cmty, json, gexf or graphml");
});

Deno.test("csv and cmty hold the communities of all levels, coarsest first, however many rows that takes", () => {
  const { result } = nestedGroups(100), { communities } = result;
  const rows = communities.flatMap(({ id, level, members, strengths }) =>
    members.map((member, at) => [member, id, strengths[at], level])
  );
  assert.equal(written(result, "csv"), toLines([["node", "community", "strength", "level"], ...rows], ","));
  assert.equal(written(result, "cmty"), toLines(communities.map(({ members }) => members)));
});

Deno.test("csv keeps formulas as text and numbers as numbers, and reading takes the apostrophe off", async () => {
  const ids = ["=1+2", "@orla", "-tam", "+cmd|x", "'=quoted", "'plain", "-5", "+4412", "1e-3"];
  const text = written({ communities: [], unassigned: ids });
  const cells = text.trim().split("\n").slice(1).map((row) => row.split(",")[0]);
  assert.deepEqual(cells, ["'=1+2", "'@orla", "'-tam", "'+cmd|x", "''=quoted", "'plain", "-5", "+4412", "1e-3"]);
  assert.deepEqual((await readCover(text)).unassigned, ids);
});

Deno.test("every format reads back as the same communities", () => {
  const names = fc.string({ unit: fc.constantFrom(..."ab7 ,;\"'#=-é😀"), minLength: 1, maxLength: 5 });
  const groups = fc.array(fc.uniqueArray(names.filter((name) => name === name.trim()), { minLength: 3 }), {
    minLength: 1,
    maxLength: 4,
  });
  return forAll(groups, async (groups) => {
    const result = await ofCliques(groups, ["lone"]);
    for (const format of ["csv", "cmty", "json"]) {
      const cover = await readCover(written(result, format));
      assert.deepEqual(memberSets(cover), memberSets(result));
      assert.deepEqual(cover.unassigned, format === "cmty" ? [] : ["lone"]);
    }
  }, 200);
});

Deno.test("cmty refuses an id that it cannot hold, before it writes anything", async () => {
  const result = await ofCliques([...range(5000).map((at) => range(4, 4 * at)), ["a\tb", "c"]]);
  await assertRefused(() => writeResult(result, "cmty").next(), InputError, "a\\u0009b", "csv or json");
});

Deno.test("known communities are read as lines or as a table, however that is saved", async () => {
  const groups = [["1", "2", "3"], ["4", "5"]],
    rows = groups.flatMap((members, at) => members.map((id) => [id, "xy"[at]]));
  const texts = [
    ...["\t", " ", ",", ";"].flatMap((separator) => [toLines(groups, separator), toLines(rows, separator)]),
    `# two groups\n\n${toLines(groups)}`.replaceAll("\n", "\r\n"),
    `Plots of 2026\n\nNode;Community\n${toLines(rows, ";")}`,
    `wer,wo\n${toLines(rows, ",")}`,
    `Id,Label,modularity_class\n${toLines(rows.map(([id, label]) => [id, `n${id}`, label]), ",")}`,
    `cluster,name\n${toLines(rows.map((row) => row.toReversed()), ",")}`,
    `#groups\n${toLines(groups, " ")}`,
    `team,conference\n${toLines(rows, ",")}`,
    `,0\n${toLines(rows, ",")}`,
    `node,party,age\n${toLines(rows.map((row, at) => [...row, 30 + at]), ",")}`,
    `Id,Label,party\n${toLines(rows.map(([id, label]) => [id, `n${id}`, label]), ",")}`,
    `"node" "community"\n${toLines(rows.map((row, at) => [`"r${at}"`, ...row]), " ")}`,
    `"","V1","V2"\n${toLines(rows.map((row, at) => [`"r${at}"`, ...row]), ",")}`,
    "4,club\n5,club\n1,group\n2,group\n3,group\n6,NA\n",
    await gzip(toLines(groups)),
  ];
  for (const text of texts) assert.deepEqual(memberSets(await readCover(text)), groups, `${text}`);
  assert.deepEqual(memberSets(await readCover("a\tb\nc\td\n")), [["a", "b"], ["c", "d"]]);
  assert.deepEqual(memberSets(await readCover("a\tb\nc\td\n", { layout: "table" })), [["a"], ["c"]]);
  assert.deepEqual(memberSets(await readCover("a\tb\nc\tb\n", { layout: "cmty" })), [["a", "b"], ["b", "c"]]);
});

Deno.test("labels in words that we do not know, and several labels a node, are read right", async () => {
  const read = async (text) => memberSets(await readCover(text));
  assert.deepEqual(await read("ingredient,cuisine\na,x\nb,x\nc,y\nd,y\n"), [["a", "b"], ["c", "d"]]);
  assert.deepEqual(await read('node,group\n"a\tb",x\nc,x\n'), [["a\tb", "c"]]);
  assert.match((await readCover("node,group\na,Tall\nb,tall\n")).reading, /"Tall" and "tall" are two groups/);
  assert.deepEqual(await read("v,1\nw,1\nx,2\ny,2\n"), [["v", "w"], ["x", "y"]]);
  assert.deepEqual(await read("a 0\nb 0 1\nc 1\nd 1\n"), [["a", "b"], ["b", "c", "d"]]);
  assert.deepEqual(await read("a\tx\nb\tgroup\n"), [["a", "x"], ["b", "group"]]);
});

Deno.test("a truth is read with its groups first, with lists of groups, and under totals", async () => {
  const rows = range(12).map((node) => [`n${node}`, `g${node % 3}`]),
    read = async (...args) => memberSets(await readCover(...args));
  const groups = await read(toLines(rows, ",")), swapped = rows.map((row) => row.toReversed());
  assert.deepEqual(groups.map(({ length }) => length), [4, 4, 4]);
  for (
    const text of [
      toLines(swapped, ","),
      toLines([["Abteilung", "Wer"], ...swapped.toSorted()], ";"),
      toLines([["node", "community"], ...rows, ["Total", 12]], ","),
      toLines([...rows, ["TOTAL", ""]], ","),
      `| node | group |\n|---|---|\n${rows.map((row) => `| ${row.join(" | ")} |\n`).join("")}`,
      ` node | group\n------+------\n${toLines(rows, " | ")}(12 rows)\n`,
      toLines([["node", "group"], ...range(12).map((node) => [`n${node}`, `${node % 3}${node < 6 ? ".0" : ""}`])], ","),
    ]
  ) assert.deepEqual(await read(text), groups, text);
  for (const both of ["g0;g1", "g0|g1", "g1; g0", '"g0, g1"', `"['g0', 'g1']"`]) {
    assert.deepEqual(await read(`node,groups\na,g0\nb,${both}\nc,g1\nd,g1\n`), [["a", "b"], ["b", "c", "d"]], both);
  }
  assert.deepEqual(await read('node,group\na,"Arts, Fine"\nb,"Arts, Fine"\nc,Law\n'), [["a", "b"], ["c"]]);
  assert.deepEqual(await read("Two groups of 2026\n1 2 3\n4 5\n"), [["1", "2", "3"], ["4", "5"]]);

  const even = "a,x\na,y\nb,y\nb,z\n";
  await assertRefused(() => readCover(even), InputError, '`column: "1"`', '`column: "2"`');
  assert.deepEqual(await read(even, { column: "1" }), [["x", "y"], ["y", "z"]]);
  assert.deepEqual(await read(even, { beside: { communities: [{ members: ["a", "b"] }] } }), [
    ["a"],
    ["a", "b"],
    ["b"],
  ]);
});

Deno.test("a label a line is of the numbered nodes in their order, and is refused where those are not known", async () => {
  for (const first of [0, 1]) {
    const ids = range(5, first).map(String), beside = { communities: [{ members: ids }] };
    for (const text of ["0\n0\n1\n1\n0\n", "label\n0\n0\n1\n1\n0\n", "party\nx\nx\ny\ny\nx\n"]) {
      assert.deepEqual(memberSets(await readCover(text, { beside })), [[ids[0], ids[1], ids[4]], [ids[2], ids[3]]]);
      await assertRefused(() => readCover(text), InputError, "a label a line", "id before");
    }
    await assertRefused(() => readCover("0\n0\n1\n", { beside }), InputError, "3 labels");
  }
});

Deno.test("a table with a stray cell or two columns of groups is refused", async () => {
  await assertRefused(() => readCover("node,group\na,1\nb,1\nAsh, Old,2\n"), InputError, "line 4", "quotes");
  await assertRefused(() => readCover("node,party,town\na,x,p\nb,x,q\nc,y,q\n"), InputError, '"party" or "town"');
  await assertRefused(() => readCover("a\tb\tc\nd\te\tf\n", { layout: "table" }), InputError, "line 1");
});

Deno.test("known communities are also read from JSON's lists and labels, and a foreign JSON is refused", async () => {
  for (const text of ['[["a", "b"], ["c"]]', '{"communities": [["a", "b"], ["c"]]}', '{"a": 0, "b": 0, "c": 1}']) {
    assert.deepEqual(memberSets(await readCover(text)), [["a", "b"], ["c"]]);
  }
  await assertRefused(() => readCover('{"nodes": ["a"]}'), InputError, "no attribute for their group");
  await assertRefused(() => readCover('{"formatVersion": 3}'), InputError, "newer");
});
