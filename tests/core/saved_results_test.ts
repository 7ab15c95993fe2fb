import Ajv from "npm:ajv@8.21.0/dist/2020.js";
import Graphology from "npm:graphology@0.26.0";
import { parse as parseGexf } from "npm:graphology-gexf@0.13.2";
import { parse as parseGraphml } from "npm:graphology-graphml@0.5.2";
import { METHODS } from "../../algorithms/methods.ts";
import {
  detect,
  filterResult,
  graphFromEdges,
  InputError,
  OptionError,
  readAttributes,
  readCover,
  readGraph,
  readResult,
  writeResult,
} from "../../mod.ts";
import { Formatting } from "../../tasks/output.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { ROOT } from "../support/command.ts";
import { clique, edgesOf, memberSets, range } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";
import { fc, forAll } from "../support/property.ts";
import { propertiesOf } from "../support/reading.ts";

const written = (result, format, graph) => [...writeResult(result, format, { graph })].join("");
const savedText = (name) => Deno.readTextFileSync(`${ROOT}tests/saved/${name}.json`);
const VERSION_1 = savedText("version-1"), VERSION_2 = savedText("version-2");
const fitsSchema = new Ajv.default().compile(JSON.parse(Deno.readTextFileSync(`${ROOT}docs/result.schema.json`)));

const names = fc.oneof(
  fc.string({ unit: fc.constantFrom(..."ab7 \t\r\n,;\"'#=&<>]é😀"), minLength: 1, maxLength: 5 }),
  fc.constantFrom("__proto__", "007"),
);
const values = fc.oneof(names, fc.boolean(), fc.constantFrom(0, -3, 2.5, 1e21, 1e-7));
const own = fc.dictionary(fc.constantFrom("age", "a <b>", "x", "y"), fc.constant(0));
const graphs = fc.record({
  groups: fc.array(fc.uniqueArray(names, { minLength: 3 }), { minLength: 1, maxLength: 4 }),
  value: values,
  own,
  directed: fc.boolean(),
})
  .map(({ groups, value, own, directed }) => {
    const about = Object.fromEntries(Object.keys(own).map((name) => [name, value]));
    const edges = groups.flatMap(clique).map(([source, target], at) => ({
      source,
      target,
      weight: 1 + at % 3,
      ...(at % 2 && about),
    }));
    return readGraph(JSON.stringify({ nodes: [{ id: "lone", ...about }], edges }), { directed });
  });

Deno.test("json, gexf and graphml give back the graph and its attributes, and the memberships of all levels or the main one", () =>
  forAll(graphs, async (reading) => {
    const graph = await reading, result = await detect(graph), directed = graph.outWeights !== undefined;
    assert.deepEqual((await readResult(written(result, "json", graph))).result, result);
    for (const format of ["json", "gexf", "graphml"]) {
      const text = written(result, format, graph),
        back = await readGraph(text, { directed }),
        properties = propertiesOf(back);
      assert.deepEqual([back.ids, edgesOf(back), back.outWeights], [graph.ids, edgesOf(graph), graph.outWeights]);
      for (const [item, about] of Object.entries(propertiesOf(graph))) {
        assert.deepEqual({ ...properties[item], ...about }, properties[item]);
      }
      const cover = await readCover(text), held = format === "json" ? result : filterResult(result, { level: "main" });
      assert.deepEqual([memberSets(cover), cover.unassigned], [memberSets(held), ["lone"]]);
    }
  }, 150));

Deno.test("a node has its strongest community, all of them, and a column for each, beside the file's own of those names", async () => {
  const graph = await readGraph(
    '{"nodes": [{"id": "a", "community": "old", "level_1": 9, "label": "a"}, {"id": "b"}, {"id": "c"}], "edges": []}',
  );
  const result = {
    graph: graph.counts,
    treatment: {},
    attributes: { onlyInTable: 1 },
    levels: [{ level: 1, main: true }],
    communities: [
      { id: 1, level: 1, members: ["a", "b"], strengths: [1, 4] },
      { id: 3, level: 1, members: ["a", "far"], strengths: [2.5, 1] },
    ],
    unassigned: ["c"],
  };
  for (const format of ["gexf", "graphml"]) {
    const { a, c, far } = propertiesOf(await readGraph(written(result, format, graph)));
    const memberships = {
      community: 3,
      strength: 2.5,
      communities: "3;1",
      strengths: "2.5;1",
      memberships: 2,
      level_1: 3,
      community_1: 1,
      community_3: 2.5,
    };
    assert.deepEqual(a, {
      label: "a",
      ...memberships,
      original_community: "old",
      original_level_1: 9,
      original_label: "a",
    });
    assert.deepEqual([c, far.community], [{ label: "c", memberships: 0 }, 3]);
  }
});

Deno.test("in gexf and graphml a node has its memberships of the main level, and its strongest of each level", () => {
  const { graph, result } = nestedGroups();
  const holders = (node, level) =>
    result.communities.filter((one) => one.level === level && one.members.includes(node)).map(({ id }) => id);
  for (const [format, parse] of [["gexf", parseGexf], ["graphml", parseGraphml]]) {
    const theirs = parse(Graphology, written(result, format, graph));
    // Each node is equally strong in all its communities, so the first of them counts as its strongest.
    for (const node of graph.ids) {
      const own = theirs.getNodeAttributes(node), main = holders(node, 2);
      assert.deepEqual([own.community, own.communities, own.memberships], [main[0], main.join(";"), main.length]);
      assert.deepEqual([own.level_1, own.level_2, own.level_3], [1, 2, 3].map((level) => holders(node, level)[0]));
      assert.deepEqual(
        new Set(Object.keys(own).filter((name) => name.startsWith("community_"))),
        new Set([1, 2, 3].flatMap((level) => holders(node, level).map((id) => `community_${id}`))),
      );
    }
    assert.deepEqual(theirs.filterNodes((_, { memberships }) => memberships > 1), ["between"]);

    const fine = parse(Graphology, written(filterResult(result, { level: "fine" }), format, graph));
    const { community, communities, level_2, level_3 } = fine.getNodeAttributes("hinge"), tight = holders("hinge", 3);
    assert.deepEqual([community, communities, level_2, level_3], [tight[0], tight.join(";"), undefined, tight[0]]);
    assert.deepEqual(fine.getNodeAttributes("a-leaf"), { label: "a-leaf", memberships: 0 });
  }
});

Deno.test("only the communities of a level that has at most 100 have columns of their own", async () => {
  for (const [cliquesPerGroup, columns] of [[25, 2 + 4 + 100], [26, 2 + 4]]) {
    const { graph, result } = nestedGroups(cliquesPerGroup);
    const { names } = (await readGraph(written(result, "gexf", graph))).nodeProperties;
    assert.equal(names.filter((name) => name.startsWith("community_")).length, columns);
    assert.ok(names.includes("level_3"));
  }
});

Deno.test("an id that a format cannot hold, no graph and another graph are refused before anything is written", async () => {
  for (const [id, formats] of [["bell\x07", ["gexf", "graphml"]], ["half\ud83d", ["gexf", "graphml", "csv", "cmty"]]]) {
    const graph = graphFromEdges([...range(5000).flatMap((at) => clique(range(3, 3 * at))), [id, "z"]]),
      result = await detect(graph);
    for (const format of formats) {
      await assertRefused(
        () => writeResult(result, format, { graph }).next(),
        InputError,
        "cannot hold",
        id.slice(0, 4),
      );
    }
    assert.deepEqual((await readResult(written(result, "json"))).result, result);
  }
  const result = await detect(graphFromEdges([["a", "b"]]));
  await assertRefused(() => written(result, "gexf"), OptionError, "{ graph }");
  await assertRefused(
    () => written(result, "gexf", graphFromEdges([["a", "b"], ["b", "c"]])),
    InputError,
    "2 nodes and 1 edge",
  );
  await assertRefused(() => written(result, "gexf", graphFromEdges([["a", "b", 2]])), InputError, "1 weighted edge");
  await assertRefused(() => written(result, "json", graphFromEdges([["a", "c"]])), InputError, '"b" is not a node');
});

Deno.test("what each method saves fits the published schema, and opens as it was", async () => {
  const graph = await readGraph(Deno.readFileSync(`${ROOT}examples/market.csv`));
  const attributes = await readAttributes(Deno.readFileSync(`${ROOT}examples/market-traders.csv`));
  for (const [method, { usesAttributes }] of Object.entries(METHODS)) {
    const result = filterResult(await detect(graph, { method, ...(usesAttributes && { attributes }) }), { minSize: 2 }),
      text = written(result, "json", graph);
    assert.ok(fitsSchema(JSON.parse(text)), JSON.stringify(fitsSchema.errors));
    assert.deepEqual((await readResult(text)).result, result);
  }
  assert.ok(!fitsSchema({ ...JSON.parse(VERSION_2), communities: [{ members: [1] }] }));
});

Deno.test("levels, parents and what was picked fit the schema too, and open as they were", async () => {
  const { graph, result: whole } = nestedGroups();
  for (const options of [{}, { level: 3 }, { level: "coarse" }, { partition: true }, { minSize: 13 }]) {
    const result = filterResult(whole, options), text = written(result, "json", graph);
    assert.ok(fitsSchema(JSON.parse(text)), JSON.stringify(fitsSchema.errors));
    assert.deepEqual(await readResult(text), { result, graph });
  }
});

Deno.test("a result of format version 2 opens whole, and is written as it was", async () => {
  const { result, graph } = await readResult(VERSION_2);
  assert.ok(fitsSchema(JSON.parse(VERSION_2)));
  assert.deepEqual(result.communities.map(({ level, parent }) => [level, parent ?? 0]), [
    [1, 0],
    [1, 0],
    [2, 1],
    [2, 1],
    [2, 2],
  ]);
  assert.equal(written(result, "json", graph), VERSION_2);
});

Deno.test("a result of format version 1 opens whole", async () => {
  const { result, graph } = await readResult(VERSION_1);
  assert.deepEqual(memberSets(result), [["ash", "box", "elm", "fir"], ["fir", "oak", "pine", "yew"]]);
  assert.deepEqual([result.unassigned, graph.counts.edges, edgesOf(graph)[0]], [["lone"], 12, ["ash", "box", 2.5]]);
  assert.deepEqual(propertiesOf(graph), { "ash": { height: 35, native: true }, "ash box": { kind: "shade" } });
  assert.deepEqual(edgesOf(await readGraph(VERSION_1)), edgesOf(graph));
  assert.deepEqual(memberSets(await readCover(VERSION_1)), memberSets(result));
});

Deno.test("what each method saved as version 1 becomes one level, and nothing else in it changes", async () => {
  const areFine = { "": true, "-community-gan": true, "-coarse": false, "-block-model": false, "-gcdnmf": false };
  for (const [ending, fine] of Object.entries(areFine)) {
    const text = savedText(`version-1${ending}`), before = JSON.parse(text), { result, graph } = await readResult(text);
    const after = JSON.parse(written(result, "json", graph));
    assert.ok(fitsSchema(after), JSON.stringify(fitsSchema.errors));
    assert.deepEqual(after, {
      ...before,
      formatVersion: 2,
      levels: [{ level: 1, main: true, fine, overlappingNodes: before.overlappingNodes }],
      communities: before.communities.map((community) => ({ ...community, level: 1 })),
    });
    assert.deepEqual(filterResult(result, { level: "main" }), result);
  }
});

Deno.test("a field or a warning that a later release adds within a version is kept", async () => {
  for (const text of [VERSION_1, VERSION_2]) {
    const added = { remark: "new", warnings: [{ code: "later", message: "Mind this." }] };
    const { result: { remark, warnings } } = await readResult(JSON.stringify({ ...JSON.parse(text), ...added }));
    assert.deepEqual({ remark, warnings }, added);
  }
});

Deno.test("a json that would be too long to open leaves its graph out, or else says so", async () => {
  const id = "x".repeat(2 ** 20), graph = graphFromEdges([[id, "y"]]), small = await detect(graph);
  const notesWith = async (count) => {
    const communities = range(count, 1).map((number) => ({ ...small.communities[0], id: number }));
    return (await new Formatting({}).write({ ...small, communities }, graph)).notes.map((
      { code, option },
    ) => [code, option]);
  };
  assert.deepEqual(await notesWith(498), []);
  assert.deepEqual(await notesWith(499), [["graph-left-out", "graph"]]);
  assert.deepEqual(await notesWith(500), [["too-large", "level"]]);
});

Deno.test("a result that is damaged, foreign or from a newer version is refused", async () => {
  const saved = JSON.parse(VERSION_2), changed = (fields) => JSON.stringify({ ...saved, ...fields });
  const { levels: [coarse, fine], communities } = saved;
  const withLast = (fields) => changed({ communities: communities.with(-1, { ...communities.at(-1), ...fields }) });
  const cases = [
    [VERSION_2.slice(0, -9), "cut off"],
    ["node,community,strength,level\n", "not a saved result"],
    [JSON.stringify({ formatVersion: 3, groups: [] }), "version 3", "newer"],
    [changed({ formatVersion: 0 }), "formatVersion should be 2"],
    [changed({ unassigned: undefined }), "unassigned is missing"],
    [changed({ levels: undefined }), "levels is missing"],
    [changed({ levels: [], communities: [] }), "levels should be"],
    [changed({ levels: [fine, coarse] }), "order of their numbers"],
    [changed({ levels: [coarse, { ...fine, main: true }] }), "only one level"],
    [changed({ levels: [coarse] }), "level 2, which community 3 is in, is missing"],
    [changed({ network: { ...saved.network, nodes: ["ash"] } }), "network"],
    [withLast({ members: [1] }), "communities.4.members.0 should be string"],
    [withLast({ strengths: [] }), "a strength for each member"],
    [withLast({ level: undefined }), "communities.4.level is missing"],
    [withLast({ level: 1, parent: undefined }), "level by level"],
    [withLast({ id: 4 }), "community 4 should be listed once"],
    ...[4, 5, 9].map((parent) => [withLast({ parent }), "the parent of community 5"]),
    [VERSION_1.replace('"overlappingNodes": 1,', ""), "result: overlappingNodes is missing"],
    [JSON.stringify({ ...JSON.parse(VERSION_1), communities: [null] }), "communities.0 should be"],
    [VERSION_1.replace("2.811,", ""), "a strength for each member"],
  ];
  for (const [text, ...expected] of cases) {
    await assertRefused(() => readResult(text, { name: "r.json" }), InputError, "r.json", ...expected);
  }
});

Deno.test("weights that were not used do not come back as weights, nor edges' attributes under names that readers reserve", async () => {
  const graph = await readGraph("from,to,weight,id,key\na,b,3,7,k\n", { weights: false });
  const back = await readGraph(written(await detect(graph), "gexf", graph));
  assert.deepEqual(
    [back.weights, propertiesOf(back)["a b"]],
    [undefined, {
      original_weight: 3,
      original_id: 7,
      original_key: "k",
    }],
  );
});

Deno.test("our outputs are read back as communities when there are none, and when ids look like another format", async () => {
  for (
    const graph of [
      graphFromEdges([], { nodes: ["a"] }),
      graphFromEdges(clique(["graph {", "*Vertices 3", " a", "a "])),
    ]
  ) {
    const result = await detect(graph);
    for (const format of ["csv", "json", "gexf", "graphml"]) {
      const cover = await readCover(written(result, format, graph));
      assert.deepEqual([memberSets(cover), cover.unassigned], [memberSets(result), result.unassigned]);
    }
  }
});

Deno.test("a saved graph's own attributes can be the truth, or what a fit uses, whatever its ids", async () => {
  const graph = await readGraph(
    JSON.stringify({
      nodes: [" a", "b\nc", "d"].map((id, at) => ({ id, side: at < 2 ? "left" : "right" })),
      edges: [],
    }),
  );
  assert.deepEqual(memberSets(await readCover(written(await detect(graph), "json", graph), { column: "side" })), [
    [" a", "b\nc"],
    ["d"],
  ]);
  const { ids, indices } = await readAttributes(graph, { columns: ["side"] });
  assert.deepEqual([ids, [...indices]], [graph.ids, [0, 0, 1]]);
});

Deno.test("another program reads our GEXF and GraphML with the same nodes, edges and memberships", async () => {
  const graph = graphFromEdges([...clique(["<a>", 'b "&" c', "é", "007"]), ...clique(["007", "x", "y", "z"]), [
    "x",
    "y",
    2.5,
  ]], { nodes: ["lone"] });
  const result = await detect(graph);
  for (const [format, parse] of [["gexf", parseGexf], ["graphml", parseGraphml]]) {
    const theirs = parse(Graphology, written(result, format, graph));
    const edges = theirs.mapEdges((_, { weight }, a, b) => [...[a, b].sort(), weight]).sort();
    assert.deepEqual([theirs.nodes(), edges], [graph.ids, edgesOf(graph)]);
    for (const { id, members, strengths } of filterResult(result, { level: "main" }).communities) {
      assert.deepEqual(
        theirs.filterNodes((_, { communities }) => communities?.split(";").includes(`${id}`)).sort(),
        members.toSorted(),
      );
      assert.deepEqual(members.map((member) => theirs.getNodeAttribute(member, `community_${id}`)), strengths);
    }
  }
});

Deno.test("weights of twenty digits are still numbers when a result is opened", async () => {
  const graph = graphFromEdges([["a", "b", 1e19], ["b", "c", 3e20]]), result = await detect(graph);
  assert.deepEqual(await readResult(written(result, "json", graph)), { result, graph });
});
