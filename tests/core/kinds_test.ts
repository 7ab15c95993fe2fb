import { Random } from "../../core/collections/random.ts";
import { GraphBuilder } from "../../core/graph/graph_builder.ts";
import {
  detect,
  filterResult,
  graphFromEdges,
  info,
  InputError,
  OptionError,
  readCover,
  readGraph,
  readResult,
  writeResult,
} from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { edgesOf, memberSets, range } from "../support/graphs.ts";

const kindsOf = ({ ids, modes }) => modes?.names.map((_, side) => ids.filter((_, node) => modes.sides[node] === side));
const written = (result, format, graph) => [...writeResult(result, format, { graph })].join("");
const random = new Random(1);
const MEMBERSHIPS = range(40).flatMap((person) => range(3).map((at) => [`p${person}`, `c${3 * random.below(3) + at}`]));

/** The graph of a reader that adds these rows and lone nodes, and knows this of their kinds. */
function built(rows, kinds, lone = []) {
  const builder = new GraphBuilder();
  for (const [a, b] of rows) builder.addEdge(builder.ids.code(a), builder.ids.code(b), 1);
  for (const id of lone) builder.addNode(builder.ids.code(id));
  builder.kinds = kinds;
  return builder.build();
}

Deno.test("an id in both columns is two nodes, and then all ids get their kind as a prefix", () => {
  const graph = built([["7", "7"], ["8", "7"], ["8", "10"]], { twoMode: true, names: ["user", "film"] });
  assert.deepEqual(kindsOf(graph), [["user:7", "user:8"], ["film:10", "film:7"]]);
  assert.deepEqual(edgesOf(graph), [["film:10", "user:8", 1], ["film:7", "user:7", 1], ["film:7", "user:8", 1]]);
  assert.deepEqual(built([["7", "7"]], { twoMode: true, names: ["id", "id"] }).ids, ["left:7", "right:7"]);
  assert.deepEqual(kindsOf(graphFromEdges([[1, 2]], { twoMode: true, nodes: [2, 3] })), [["1", "3"], ["2"]]);
  assert.deepEqual(built([["1", "2"]], { twoMode: true, isPrefixed: true }).ids, ["left:1", "right:2"]);
});

Deno.test("a node alone in its row is of its column's kind", () => {
  const isSecond = (place) => place === 1;
  const graph = built([["1", "2"]], { twoMode: true, isSecond }, ["3", "1"]);
  assert.deepEqual(kindsOf(graph), [["left:1", "left:3"], ["right:1", "right:2"]]);
  const [people, clubs] = kindsOf(built(MEMBERSHIPS, { isSecond }, ["hermit", "empty"]));
  assert.ok(people.includes("hermit") && clubs.includes("empty"));
});

Deno.test("a file's own word on each node holds whichever way its edges run", () => {
  const builder = new GraphBuilder();
  builder.addEdges(Int32Array.of(0, 2, 3, 1));
  builder.nodeProperties.add(2, "year", 1927);
  builder.rename(["a", "b", "a", "c", "d"]);
  builder.kinds = { twoMode: true, isSecond: (place) => place >= 2 };
  const graph = builder.build();
  assert.deepEqual(kindsOf(graph), [["left:a", "left:b"], ["right:a", "right:c", "right:d"]]);
  assert.deepEqual(edgesOf(graph), [["left:a", "right:a", 1], ["left:b", "right:c", 1]]);
  assert.deepEqual([...graph.nodeProperties.offsets], [0, 0, 0, 1, 1, 1]);
});

Deno.test("a membership list is two-mode by its shape, however its rows are turned, unless that is denied", () => {
  const expected = [0, 1].map((side) => [...new Set(MEMBERSHIPS.map((row) => row[side]))].sort());
  assert.deepEqual(kindsOf(graphFromEdges(MEMBERSHIPS)), expected);
  assert.deepEqual(kindsOf(graphFromEdges(MEMBERSHIPS.map((row) => row.toReversed()))), expected.toReversed());
  assert.deepEqual(kindsOf(graphFromEdges(MEMBERSHIPS.map((row, at) => at % 2 ? row.toReversed() : row))), expected);
  assert.deepEqual(info(graphFromEdges(MEMBERSHIPS)).modes, [{ name: "left", nodes: 40 }, { name: "right", nodes: 9 }]);
  assert.equal(graphFromEdges(MEMBERSHIPS, { oneMode: true }).modes, undefined);
  assert.equal(graphFromEdges([...MEMBERSHIPS, [MEMBERSHIPS[0][1], MEMBERSHIPS[1][1]]]).modes, undefined);
});

Deno.test("named columns that share no value are two kinds, if the names say what they hold", () => {
  const rows = range(30).map((person) => [`p${person}`, `c${person % 3}`]);
  assert.deepEqual(built(rows, { names: ["person", "club"] }).modes.names, ["person", "club"]);
  for (const names of [undefined, ["Source", "Target"], ["node_1", "node_2"], ["from_id", "to_id"]]) {
    assert.equal(built(rows, { names }).modes, undefined);
  }
});

Deno.test("a graph that has two sides by accident has one kind of node", () => {
  const grid = (...steps) =>
    range(steps.at(-1)).flatMap((node) =>
      steps.slice(0, -1).filter((step, at) => node % steps[at + 1] + step < steps[at + 1])
        .map((step) => [node, node + step])
    );
  const shapes = {
    tree: range(500, 1).map((node) => [random.below(node), node]),
    path: range(50).map((node) => [node, node + 1]),
    star: range(50, 1).map((node) => [0, node]),
    ring: range(50).map((node) => [node, (node + 1) % 50]),
    pairs: range(50).map((node) => [node, node + 50]),
    grid: grid(1, 20, 400),
    cube: grid(1, 6, 36, 216),
    hypercube: grid(...range(9).map((power) => 2 ** power)),
    handful: [[1, 4], [1, 5], [1, 6], [2, 4], [2, 5], [2, 6], [3, 4]],
  };
  for (const [shape, edges] of Object.entries(shapes)) {
    assert.equal(built(edges.map((edge) => edge.map(String)), { names: ["boss", "aide"] }).modes, undefined, shape);
  }
});

Deno.test("declared nodes are never split, and options that contradict each other are refused", async () => {
  assert.deepEqual(kindsOf(await readGraph("graph { a -- x -- b }", { twoMode: true })), [["a", "b"], ["x"]]);
  await assertRefused(() => readGraph("graph { a -- b -- c -- a }", { twoMode: true }), InputError, "two kinds");
  for (const options of [{ twoMode: true, oneMode: true }, { project: "left", oneMode: true }]) {
    await assertRefused(() => readGraph("a b\n", options), OptionError, "`oneMode`");
  }
});

Deno.test("csv and json say which kind each node is, and are read back", async () => {
  const rows = [...MEMBERSHIPS, [" spaced ", "c0"]];
  const graph = built(rows, { names: ["person", "=club, or so"] }, ["hermit"]), result = await detect(graph);
  const csv = written(result, "csv"), [header, ...lines] = csv.trimEnd().split("\n");
  assert.equal(header, "node,community,strength,level,kind");
  for (const line of lines) assert.ok(line.endsWith(line[0] === "c" ? `,"'=club, or so"` : ",person"), line);
  assert.equal(lines.at(-1), "hermit,,,,person");
  assert.deepEqual(memberSets(await readCover(csv)), memberSets(result));

  assert.equal(written(filterResult((await readResult(written(result, "json"))).result), "csv"), csv);
  const text = written(result, "json", graph);
  assert.deepEqual([(await readResult(text)).graph.modes, (await readGraph(text)).modes], [graph.modes, graph.modes]);
});

Deno.test("a graph that was read as one kind is saved as one", async () => {
  const graph = graphFromEdges(MEMBERSHIPS, { oneMode: true }), result = await detect(graph);
  assert.ok(written(result, "csv").startsWith("node,community,strength,level\n"));
  assert.equal((await readResult(written(result, "json", graph))).graph.modes, undefined);
});
