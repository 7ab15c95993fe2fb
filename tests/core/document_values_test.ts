// What all formats do alike with weights, blank ends, lists and kinds of node, and what is written of them.
import { detect, InputError, readCover, readGraph, writeResult } from "../../mod.ts";
import { FLAVOURS } from "../../scripts/graph_texts.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { edgesOf } from "../support/graphs.ts";
import { assertReads, propertiesOf } from "../support/reading.ts";

const gexf = (body) => `<gexf xmlns:viz="v"><graph>${body}</graph></gexf>`;
const written = async (graph, format) => [...writeResult(await detect(graph), format, { graph })].join("");
const weighted = Object.entries(FLAVOURS).filter(([, { format, lacks }]) =>
  !lacks.includes("weights") && !["edges", "matrix", "metis"].includes(format)
);

for (const [name, { write, format }] of weighted) {
  Deno.test(`${name}: a listed weight that is not positive is no link, and is counted`, async () => {
    const text = [...write({ names: [..."1234"], edges: [[0, 1, 2], [1, 2, -7], [2, 3, 0]] })].join("");
    const { reading } = await assertReads(text, [[1, 2, 2], [2, 3, 0], [3, 4, 0]]);
    const line = text.split("\n").findIndex((line) => line.includes("-7")) + 1;
    const place = format === "json" ? "at edge 2" : `on line ${line}`;
    // GML's reader is at an edge's closing bracket when it takes the weight.
    assert.match(reading.warnings.join(), RegExp(`2 weights .* the first ${format === "gml" ? "on line" : place}\\b`));
    await assertReads(text, [[1, 2], [2, 3], [3, 4]], { weights: false });
  });
}

Deno.test("of a full matrix, only negative cells off the diagonal are counted", async () => {
  const cells = [[-1, 2, -3], [2, 0, 0], [-3, 0, 0]], rows = cells.map((row) => row.join(" ")).join("\n");
  const texts = [
    JSON.stringify(cells),
    `*Vertices 3\n*Matrix\n${rows}`,
    `dl n=3 data:\n${rows}`,
    `%%MatrixMarket matrix array real general\n3 3\n${cells.flat().join("\n")}`,
  ];
  for (const text of texts) {
    const { counts, reading } = await readGraph(text);
    assert.deepEqual([counts.nodes, counts.edges, counts.zeroWeightEdges], [3, 2, 1]);
    assert.match(reading.warnings.join(), /^2 weights are not positive/);
  }
});

Deno.test("a default weight of 0 that each edge replaces is not counted", async () => {
  const { reading } = await assertReads("graph { edge [weight=0] a -- b [weight=2] }", [["a", "b", 2]]);
  assert.deepEqual(reading.warnings, []);
});

Deno.test("weights in text are read as a table's column is", async () => {
  const writers = [
    (cells) => JSON.stringify(cells.map((weight, at) => ({ source: "a", target: `b${at}`, weight }))),
    (cells) => gexf(cells.map((weight, at) => `<edge source="a" target="b${at}" weight="${weight}"/>`).join("")),
    (cells) => `graph { ${cells.map((weight, at) => `a -- b${at} [weight="${weight}"]`).join("\n")} }`,
  ];
  const table = (cells) => `source\ttarget\tweight\n${cells.map((weight, at) => `a\tb${at}\t${weight}\n`).join("")}`;
  const outcome = (text, options) => readGraph(text, options).then(edgesOf, ({ code }) => code);
  for (const cells of [["1,500", "20"], ["1,500", "2.5"], ["2,5", "1.500"], ["2.5", "2,5"], ["12%", "1e3"]]) {
    for (const options of [{}, { decimal: "comma" }]) {
      const expected = await outcome(table(cells), options);
      for (const write of writers) assert.deepEqual(await outcome(write(cells), options), expected, write(cells));
    }
  }
  await assertRefused(() => readGraph(writers[0](["20", "1,500"])), InputError, "edge 2", "`decimal");
});

Deno.test("a blank end in JSON adds its other end and no edge", async () => {
  const links = [{ source: "a", target: null }, { source: " ", target: "b" }, { source: "c", target: "d", weight: 2 }];
  await assertReads(JSON.stringify(links), [["c", "d", 2]], { nodes: ["a", "b"] });
  const byPlace = { nodes: [..."abc"].map((name) => ({ name })), links: [[0, 1], [2, null]] };
  await assertReads(JSON.stringify(byPlace), [["a", "b"]], { nodes: ["c"] });
});

Deno.test("GEXF's lists are a node's several groups", async () => {
  const withList = (list) =>
    gexf(`<attributes class="node"><attribute id="0" title="group" type="liststring"/></attributes>
      <node id="a"><attvalues><attvalue for="0" value="${list}"/></attvalues></node>`);
  const lists = {
    "[x, y]": "x;y",
    "x|y": "x;y",
    "x, y": "x;y",
    "[x]": "x",
    "['x, z', y]": "x, z;y",
    "x, z|y": "x, z;y",
  };
  for (const [list, group] of Object.entries(lists)) {
    assert.deepEqual(propertiesOf(await readGraph(withList(list))), { a: { group } });
  }
  assert.deepEqual(await readCover(withList("[x, y]")), await readCover(withList("x;y")));
});

Deno.test("a file that marks two kinds of node is two-mode, if all its edges cross", async () => {
  const marked = (name, values, links) =>
    JSON.stringify({ nodes: values.map((value, id) => ({ id, [name]: value })), links });
  const isTwoMode = async (text) =>
    (await readGraph(text)).reading.messages.decisions.some(({ code }) => code === "two-mode");
  for (const [name, values] of [["bipartite", [1, 0, 0]], ["type", [true, false, false]]]) {
    assert.ok(await isTwoMode(marked(name, values, [[0, 1], [2, 0]])));
    assert.ok(!await isTwoMode(marked(name, values, [[0, 1], [2, 1]])));
  }
  assert.ok(await isTwoMode("*Vertices 3 2\n*Edges\n3 1\n"));
  assert.ok(!await isTwoMode("*Vertices 3 2\n*Edges\n2 1\n"));
});

Deno.test("GEXF output keeps colours, sizes and positions", async () => {
  const looks = '<viz:color r="1" g="2" b="3" a="0.5"/><viz:position x="4" y="5" z="6"/><viz:size value="7"/>';
  const ofEdge = '<viz:color r="9" g="8" b="7"/><viz:thickness value="2"/>';
  const body = `<node id="a">${looks}</node><node id="b"><viz:color hex="#FF8800"/></node>
    <edge source="b" target="a">${ofEdge}</edge>`;
  const text = await written(await readGraph(gexf(body)), "gexf");
  for (const part of [`${looks}</node>`, '<viz:color r="255" g="136" b="0"/></node>', `${ofEdge}</edge>`]) {
    assert.ok(text.includes(part), part);
  }
});

Deno.test("no output has a number that is not finite, and words that look like one stay", async () => {
  const graph = await readGraph(`{"nodes": [
    {"id": "a", "x": NaN, "y": 1, "size": Infinity, "none": NaN, "field": "inf"},
    {"id": "b", "x": 2.5, "y": "nan", "size": 3, "field": "law"}
  ], "links": [{"source": "a", "target": "b", "km": -Infinity}]}`);
  for (const format of ["gexf", "graphml", "json"]) {
    const text = await written(graph, format), { a, b } = propertiesOf(await readGraph(text));
    assert.doesNotMatch(text, /\bnan\b|infinity/i);
    assert.deepEqual([a.x, a.y, a.field, b.x, b.size], [undefined, 1, "inf", 2.5, 3]);
  }
});

Deno.test("XML output names each node's kind, and has no edge of weight 0", async () => {
  const read = await readGraph("graph { a -- x [weight=2]; b -- x [weight=0, note=none] }");
  const graph = { ...read, modes: { names: ["person", "club"], sides: Uint8Array.of(0, 0, 1) } };
  for (const format of ["gexf", "graphml"]) {
    const again = await assertReads(await written(graph, format), [["a", "x", 2]], { nodes: ["b"] });
    assert.deepEqual(Object.values(propertiesOf(again)).map(({ kind }) => kind), ["person", "person", "club"]);
  }
});
