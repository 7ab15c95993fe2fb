import { assess, evaluate, graphFromEdges, InputError } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, edgesOf, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

Deno.test("two triangles that share a node, worked out on paper", () => {
  // Each has inner weights 2 (1 + ½ + ½) = 4 and shared degrees 2 + 2 + 4 / 2 = 6 of 14, so 2 (4 − 36 / 14) / 14 = 10 /
  // 49.
  const graph = graphFromEdges([...clique([..."abc"]), ...clique([..."cde"]), ["x", "y"]], { nodes: ["z"] });
  const { modularity, conductance, ...rest } = assess([[..."abc"], [..."cde?"]], graph);
  assertClose([modularity, ...Object.values(conductance)], [10 / 49, 1 / 3, 1 / 3, 1 / 3, 1 / 3], 1e-12);
  const sizes = { min: 3, median: 3.5, mean: 3.5, max: 4 };
  assert.deepEqual(rest, {
    communities: 2,
    sizes,
    coverage: 5 / 8,
    edgeCoverage: 6 / 7,
    overlap: 1 / 8,
    meanMemberships: 6 / 5,
    unknownNodes: 1,
  });
});

Deno.test("modularity and conductance agree with their definitions, with weights and overlaps", () => {
  const edges = fc.array(fc.tuple(fc.nat(11), fc.nat(11), fc.integer({ min: 1, max: 9 })), {
    maxLength: 40,
    size: "max",
  });
  return forAll(
    fc.tuple(edges, fc.array(fc.subarray(range(12), { minLength: 1 }), { minLength: 1, maxLength: 4 })),
    ([edges, cover]) => {
      const graph = graphFromEdges([[0, 1], ...edges], { nodes: range(12) }),
        a = range(12).map(() => range(12).fill(0));
      for (const [u, v, weight] of edgesOf(graph)) a[u][v] = a[v][u] = weight;
      const degrees = a.map(sum),
        volume = sum(degrees),
        held = (node) => cover.filter((members) => members.includes(node)).length;
      const overPairs = (us, vs, term) => sum(us.flatMap((u) => vs.map((v) => term(u, v))));
      const modularity = sum(
        cover.map((own) =>
          overPairs(own, own, (u, v) => (a[u][v] - degrees[u] * degrees[v] / volume) / (held(u) * held(v)))
        ),
      ) / volume;
      const conductances = cover.map((own) => {
        const cut = overPairs(
            own,
            range(12).filter((node) => !own.includes(node)),
            (u, v) => a[u][v],
          ),
          inside = sum(own.map((node) => degrees[node]));
        return cut && cut / Math.min(inside, volume - inside);
      });
      const found = assess(cover, graph);
      assertClose(
        [found.modularity, found.conductance.mean, found.conductance.max],
        [modularity, sum(conductances) / cover.length, Math.max(...conductances)],
        1e-9,
      );
    },
    200,
  );
});

Deno.test("no communities and no edges give zeros, and members of another graph are refused", async () => {
  const graph = graphFromEdges([], { nodes: ["a"] });
  for (const cover of [[], [["a"]]]) assert.ok(!/null/.test(JSON.stringify(assess(cover, graph))));
  await assertRefused(() => assess([["A"]], graph), InputError, '"A"', 'Did you mean "a"');
});

Deno.test("where the truth covers only some nodes, the scores are also given without the others", () => {
  const truth = [[..."ab"], [..."cd"]],
    { f1, unlabelledNodes, labelledOnly } = evaluate([[..."abx"], [..."cd"], [..."yz"]], truth);
  assert.ok(f1 < 0.8);
  assertClose([unlabelledNodes, ...Object.values(labelledOnly)], [3, 1, 1, 1], 1e-12);
  assert.equal(evaluate(truth, truth).labelledOnly, undefined);
  assert.deepEqual(evaluate([[..."aB"]], truth).lookalikes, ["B", "b"]);
});

Deno.test("on a two-mode graph the modularity is Barber's", () => {
  const graph = graphFromEdges([["a", "x"], ["b", "x"], ["b", "y"], ["c", "y"], ["c", "z"]], { twoMode: true });
  // Inside lie 2 and 2 of 5 edges. Chance puts there 3 × 2 / 5 and 2 × 3 / 5.
  assertClose([assess([["a", "b", "x"], ["c", "y", "z"]], graph).modularity], [(4 - 12 / 5) / 5], 1e-12);
});
