import Graphology from "npm:graphology@0.26.0";
import { Random } from "../../core/collections/random.ts";
import { detect, graphFromEdges, info, readGraph, readResult, writeResult } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { clique, edgesOf, memberSets, range, sum, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const weightsOf = (graph) => edgesOf(graph).map(([, , weight]) => weight);
const bothWays = (edges) => edges.flatMap(([a, b, ...rest]) => [[a, b, ...rest], [b, a, ...rest]]);
const arcsOf = ({ ids, offsets, neighbours, outWeights }) =>
  ids.flatMap((id, node) =>
    range(offsets[node + 1] - offsets[node], offsets[node]).map((at) => [id, ids[neighbours[at]], outWeights[at]])
  );

const RULES = { sum, max: (weights) => Math.max(...weights), once: (weights) => sum(weights) / weights.length };
const rows = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.constantFrom(0, 0.1, 0.2, 0.7, 1, 3, 1e16)), {
  size: "medium",
});

Deno.test("each rule gives a pair, or an arc, the weight of its rows, to the same bits in any order", () =>
  forAll(rows, (edges) => {
    for (const [repeats, rule] of Object.entries(RULES)) {
      for (const directed of [false, true]) {
        const graph = graphFromEdges(edges, { repeats, directed });
        for (const [a, b, weight] of directed ? arcsOf(graph) : edgesOf(graph)) {
          const own = edges.filter(([x, y, w]) => w > 0 && (x == a && y == b || !directed && x == b && y == a));
          assertClose(weight, own.length > 0 ? rule(own.map(([, , w]) => w)) : 0, 1e-12);
        }
        assert.deepEqual(graphFromEdges(edges.toReversed(), { repeats, directed }), graph);
      }
    }
  }));

Deno.test("a saved result's network opens as the same graph", () =>
  forAll(
    fc.tuple(rows, fc.boolean(), fc.constantFrom(undefined, "sum", "once")),
    async ([edges, directed, repeats]) => {
      const graph = graphFromEdges(edges, { directed, repeats }), result = await detect(graph, { method: "leiden" });
      const saved = await readResult([...writeResult(result, "json", { graph })].join(""));
      assert.deepEqual(saved.result, result);
      for (const part of ["ids", "neighbours", "weights", "outWeights"]) {
        assert.deepEqual(saved.graph[part], graph[part]);
      }
    },
  ));

Deno.test("by default rows add up, as counts or amounts, in every kind of source", async () => {
  const multigraph = new Graphology({ multi: true });
  for (const [a, b] of ["ab", "ab", "ba", "bc"]) multigraph.mergeEdge(a, b);
  assert.deepEqual(info(multigraph).weights, { min: 1, max: 3 });
  assert.deepEqual(weightsOf(await readGraph("a b\na b\nb a\nb c\n")), [3, 1]);
  assert.deepEqual(weightsOf(await readGraph("digraph { a -> b; a -> b; b -> a; b -> c }")), [3, 1]);
  assert.deepEqual(weightsOf(await readGraph("a b 1\na b 2\nb a 6\nb c 0.5\n")), [9, 0.5]);
});

Deno.test("a file that only writes edges both ways keeps the heavier direction", async () => {
  const plain = await readGraph("a b\nb a\nb c\n");
  assert.deepEqual([plain.weights, plain.repeats, plain.counts.repeatedEdges], [undefined, undefined, 1]);
  assert.deepEqual(weightsOf(await readGraph("a b 2\nb a 5\nb c 1\n")), [5, 1]);
  assert.deepEqual(weightsOf(await readGraph("a b 2\nb a 5\na b 0\nb c 1\n")), [5, 1]);
  assert.deepEqual(weightsOf(await readGraph("a b 2\nb a 5\nb c 1\n", { repeats: "sum" })), [7, 1]);
});

Deno.test("a stray duplicate changes only its own pair", () => {
  const pairs = clique(range(6));
  for (const edges of [bothWays(pairs), [...bothWays(pairs.slice(0, 5)), ...pairs.slice(5)]]) {
    const graph = graphFromEdges([...edges, pairs[0]]);
    assert.deepEqual([weightsOf(graph), graph.repeats], [[2, ...Array(14).fill(1)], "summed-each-way"]);
  }
});

Deno.test("an undirected edge runs both ways once, though it is written both ways", async () => {
  const graph = await readGraph("graph { a -- b; b -- a; b -- c }", { directed: true });
  assert.deepEqual([...graph.outWeights], [1, 1, 1, 1]);
  const parallel = await readGraph("graph { a -- b; a -- b; b -- a; b -- c }", { directed: true });
  assert.deepEqual([...parallel.outWeights], [3, 3, 1, 1]);
});

Deno.test("without weights every edge weighs 1, unless rows are to be counted", async () => {
  const text = "a b 5\na b 7\nb c 2\n";
  assert.equal((await readGraph(text, { weights: false })).weights, undefined);
  assert.deepEqual(weightsOf(await readGraph(text, { weights: false, repeats: "sum" })), [2, 1]);
});

Deno.test("the greatest weights stay finite", () => {
  const edges = [["a", "b", 1e308], ["a", "b", 1e308], ["b", "a", 1e308]];
  assert.deepEqual(weightsOf(graphFromEdges(edges)), [Number.MAX_VALUE]);
  assert.deepEqual(weightsOf(graphFromEdges(edges, { repeats: "once" })), [1e308]);
});

Deno.test("teams that show only in how often pairs repeat are found, and the result says how rows were taken", async () => {
  const random = new Random(1), teams = range(4).map((team) => range(10, 10 * team));
  const log = toLines(
    range(20_000).map((row) => {
      const sender = random.below(40);
      return [sender, row % 2 ? random.below(40) : sender - sender % 10 + random.below(10)];
    }),
  );
  const result = await detect(await readGraph(log), { partition: true });
  assert.deepEqual(memberSets(result), teams.map((team) => team.map(String).sort()));
  const treatmentOf = async (repeats) => (await detect(await readGraph(log, { repeats }))).treatment.repeatedEdges;
  assert.deepEqual(await Promise.all([undefined, "max", "once"].map(treatmentOf)), ["summed", "merged", "averaged"]);
});
