import { detect, evaluate, graphFromEdges } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { clique, memberSets, plantedGraph, range } from "../support/graphs.ts";
import { plantCorrelations, plantMessages, projectClubs } from "../support/weighted.ts";

const SHOWN = { correlations: (r) => r, "shifted correlations": (r) => (1 + r) / 2, cosines: (r) => 0.9 + r / 10 };

async function assertFound({ graph, truth }, options, least = 0.97) {
  const result = await detect(graph, options), { f1 } = evaluate(result, truth);
  assert.deepEqual([result.communities.length, result.warnings], [truth.length, []]);
  assert.ok(f1 >= least, `${f1}`);
}

async function assertStructureless({ graph }) {
  assert.deepEqual((await detect(graph)).warnings.map(({ code }) => code), ["no-structure"]);
}

for (const [name, shown] of Object.entries(SHOWN)) {
  Deno.test(`a full table of ${name} gives its groups`, async () => {
    for (const sizes of [[15, 15], [5, 10, 15], [80, 20], [50, 25, 15, 10]]) {
      for (const [inside, outside] of [[0.7, 0], [0.7, 0.45], [(group) => [0.9, 0.4, 0.6][group % 3], 0]]) {
        await assertFound(plantCorrelations({ sizes, inside, outside, samples: 200, shown }), { partition: true });
      }
    }
  });

  Deno.test(`a full table of ${name} of pure noise has no structure`, async () => {
    for (const size of [30, 100, 200]) {
      for (const common of [0, 0.5]) {
        await assertStructureless(plantCorrelations({ sizes: [size], inside: common, outside: common, shown }));
      }
    }
  });
}

Deno.test("a sparse graph gives the same with a row of weight 0 for every other pair", async () => {
  const edges = plantedGraph({ nodes: 200 }, 1).edges.map(([a, b], at) => [a, b, 1 + at % 3]);
  const graph = graphFromEdges(edges), zeros = clique([...graph.ids]).map((pair) => [...pair, 0]);
  assert.deepEqual(memberSets(await detect(graphFromEdges([...edges, ...zeros]))), memberSets(await detect(graph)));
});

Deno.test("a log of messages gives its teams though the activity is uneven, and none if there are none", async () => {
  for (const [sizes, spreads] of [[[10, 10, 10], [0.5, 1]], [[25, 25, 25, 25], [0.5, 1, 1.5]]]) {
    for (const spread of spreads) {
      await assertFound(plantMessages({ sizes, each: 400, bias: 4, spread }), { partition: true }, 0.9);
      await assertStructureless(plantMessages({ sizes, each: 400, bias: 1, spread }));
    }
  }
});

Deno.test("a projection gives its overlapping clubs back at the fine level", async () => {
  for (const sizes of [[5, 8, 12, 20, 30, 50, 80, 120, 200], range(20).map((at) => 20 + 2 * at)]) {
    for (const memberships of [1.2, 2]) {
      for (const [events, attendance] of [[1, 1], [20, 0.3]]) {
        const { graph, truth } = projectClubs({ sizes, memberships, events, attendance });
        const { f1 } = evaluate(await detect(graph, { level: "fine" }), truth);
        assert.ok(f1 > (events === 1 ? 0.95 : 0.9), `${[sizes.length, memberships, events, f1]}`);
      }
    }
  }
});
