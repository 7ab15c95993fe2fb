import { evaluate, gcdnmf, OptionError } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { plantedBlocks, WORDS } from "../support/blocks.ts";
import { range } from "../support/graphs.ts";

/** A start may end in a poor minimum, which its loss then shows. */
async function bestOfSeeds(graph, options) {
  const results = await Array.fromAsync(range(6), (seed) => gcdnmf(graph, { ...options, seed }));
  return results.sort((a, b) => a.lossCurve.at(-1) - b.lossCurve.at(-1))[0];
}

Deno.test("GCDNMF finds planted blocks in either factor, and its loss falls in each of the 100 rounds", async () => {
  const { graph, attributes, truth } = await plantedBlocks({ ...WORDS, edges: 10, noise: 0.1 });
  for (const factor of ["u", "v"]) {
    const result = await gcdnmf(graph, { attributes, k: 4, factor }), { lossCurve } = result;
    assert.ok(evaluate(result, truth).acc > 0.9, `${factor}: ${evaluate(result, truth).acc}`);
    assert.equal(lossCurve.length, 101);
    assert.ok(lossCurve.slice(1).every((loss, round) => loss < lossCurve[round]));
    assert.deepEqual(result.options, {
      k: 4,
      directed: false,
      alpha: 1,
      beta: 1,
      rounds: 100,
      start: "k-rank-d",
      factor,
      seed: 0,
    });
  }
});

Deno.test("GCDNMF finds a directed cycle of groups from either start, and has their number chosen", async () => {
  const cycle = { k: 3, target: (block) => (block + 1) % 3, edges: 10, noise: 0.1, directed: true };
  const { graph, truth } = await plantedBlocks(cycle);
  for (const start of ["k-rank-d", "random"]) {
    const result = await bestOfSeeds(graph, { start, rounds: 300 });
    assert.ok(evaluate(result, truth).acc > 0.95, `${evaluate(result, truth).acc}`);
    assert.deepEqual([result.communities.length, result.structure], [3, "disassortative"]);
  }
});

Deno.test("with α and β at 0, GCDNMF is what it is without attributes", async () => {
  const { graph, attributes } = await plantedBlocks(WORDS);
  const [without, ignored] = await Array.fromAsync(
    [{}, { attributes, alpha: 0, beta: 0 }],
    (options) => gcdnmf(graph, { k: 4, ...options }),
  );
  assert.deepEqual(ignored.lossCurve, without.lossCurve);
  assert.deepEqual(
    ignored.communities.map(({ members }) => members),
    without.communities.map(({ members }) => members),
  );
});

Deno.test("GCDNMF refuses to read a factor that is not there, and a negative weight", async () => {
  const { graph } = await plantedBlocks({});
  await assertRefused(() => gcdnmf(graph, { factor: "v" }), OptionError, "`attributes`");
  await assertRefused(() => gcdnmf(graph, { alpha: -1 }), OptionError, "`alpha`");
});
