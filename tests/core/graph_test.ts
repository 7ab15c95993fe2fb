import { detect, graphFromEdges, info, InputError, readGraph } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { edgesOf } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

Deno.test("ids are in canonical order: whole numbers by value, then the rest by code unit", () => {
  const ids = ["0", "7", "10", "67108863", "67108864", "99999999999999999999", "-1", "007", "7.0", "Z", "a", "é"];
  assert.deepEqual(graphFromEdges([], { nodes: ids.toReversed() }).ids, ids);
});

Deno.test("a graph holds each pair once, in sorted rows", () => {
  const ids = fc.oneof(fc.nat(12), fc.nat(2 ** 27), fc.constantFrom("a", "b", "05", "__proto__"));
  return forAll(fc.array(fc.tuple(ids, ids, fc.nat(3)), { maxLength: 700, size: "max" }), (edges) => {
    const graph = graphFromEdges(edges, { repeats: "max" }),
      heaviest = new Map(),
      links = edges.filter(([a, b]) => a !== b);
    for (const [a, b, weight] of links) {
      const pair = `${[`${a}`, `${b}`].sort()}`;
      heaviest.set(pair, Math.max(weight, heaviest.get(pair) ?? 0));
    }
    assert.deepEqual(edgesOf(graph), [...heaviest].map(([pair, weight]) => [...pair.split(","), weight]).sort());
    assert.deepEqual(new Set(graph.ids), new Set(edges.flatMap(([a, b]) => [`${a}`, `${b}`])));
    const { selfLoops, repeatedEdges } = graph.counts;
    assert.deepEqual([selfLoops, repeatedEdges], [edges.length - links.length, links.length - heaviest.size]);
    graph.ids.forEach((_, node) => {
      const row = graph.neighbours.slice(graph.offsets[node], graph.offsets[node + 1]);
      assert.deepEqual(row, row.toSorted());
    });
  });
});

Deno.test("a bad edge is refused by its number", async () => {
  for (
    const edge of [
      ["a", ""],
      ["a"],
      ["a", null],
      ["a", NaN],
      ["a", "b", -Infinity],
      ["a", "b", NaN],
      ["a", "b", "2"],
      null,
    ]
  ) {
    await assertRefused(() => graphFromEdges([["x", "y"], edge]), InputError, "Edge 2");
  }
});

Deno.test("info counts components, degrees and weights", () => {
  const facts = info(graphFromEdges([["a", "b", 0.5], ["b", "c", 4], ["b", "d"], ["x", "y"]], { nodes: ["lone"] }));
  const { components, largestComponent, maxDegree, meanDegree, weights, isolatedNodes } = facts;
  assert.deepEqual([components, largestComponent, maxDegree, meanDegree, isolatedNodes], [3, 4, 3, 8 / 7, 1]);
  assert.deepEqual(weights, { min: 0.5, max: 4 });
});

Deno.test("a weight that is not positive is no link, and weights of 0 and 1 leave a graph unweighted", async () => {
  const graph = graphFromEdges([["a", "b", 1], ["b", "c", 1], ["b", "d", -2], ["d", "e", 0], ["a", "c", -0.5]]);
  assert.deepEqual(info(graph), {
    nodes: 5,
    edges: 5,
    isolatedNodes: 2,
    selfLoops: 0,
    repeatedEdges: 0,
    zeroWeightEdges: 3,
    components: 3,
    largestComponent: 3,
    meanDegree: 4 / 5,
    maxDegree: 2,
  });
  const { treatment, unassigned } = await detect(graph);
  assert.deepEqual([treatment.weights, unassigned], ["none", ["d", "e"]]);
  assert.deepEqual(info(graphFromEdges([["a", "b", 3], ["b", "c", -1]])).weights, { min: 3, max: 3 });
});

Deno.test("a graph is plain data, though its ids are made only when they are read", async () => {
  const read = () => readGraph("10 2\n2 7\n"), ids = ["2", "7", "10"];
  const copies = [
    { ...await read() },
    structuredClone(await read()),
    Object.freeze(await read()),
    new Proxy(await read(), {}),
    JSON.parse(JSON.stringify(await read())),
  ];
  assert.deepEqual(copies.map((graph) => graph.ids), copies.map(() => ids));
  assert.deepEqual(await read(), copies[1]);
  assert.ok(copies[2].ids === copies[2].ids);
});
