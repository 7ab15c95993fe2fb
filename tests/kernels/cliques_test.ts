import { takeCensus } from "../../algorithms/shared/cliques/census.ts";
import { estimateCliques, hasClique, startChains } from "../../algorithms/shared/cliques/chains.ts";
import { loadLinks, ownEdges } from "../../algorithms/shared/network.ts";
import { Random } from "../../core/collections/random.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert, assertFrequencies } from "../support/assert.ts";
import { clique, listCliques, neighbourSets, range } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { onMachine } from "./scenes.ts";

/** Graphs of 14 nodes from sparse to nearly complete, with a clique size. */
const forAllGraphs = (check, runs) =>
  forAll(
    fc.tuple(fc.nat(), fc.constantFrom(0.2, 0.5, 0.7, 0.9), fc.integer({ min: 2, max: 6 })),
    ([seed, density, size]) => {
      const random = new Random(seed),
        graph = graphFromEdges(clique(range(14)).filter(() => random.next() < density), { nodes: range(14) });
      const sets = neighbourSets(graph), cliques = listCliques(sets, size);
      return onMachine(async (machine) =>
        check({ machine, random, size, sets, cliques, links: await loadLinks(machine, graph) })
      );
    },
    runs,
  );

Deno.test("countCliques agrees with listing them, in counts and in covered nodes", () =>
  forAllGraphs(async ({ machine, size: largest, sets, links }) => {
    const { counts, covered } = await takeCensus(machine, await ownEdges(machine, links), largest);
    for (const size of range(largest - 1, 2)) {
      const cliques = listCliques(sets, size);
      assert.deepEqual([counts[size], covered[size]], [cliques.length, new Set(cliques.flat()).size]);
    }
  }, 150));

Deno.test("countCliques handles rows of several words, and stops at its budget", () =>
  onMachine(async (machine) => {
    // Each of 75 parts of 4 nodes gives a clique one node at most.
    const graph = graphFromEdges(clique(range(300)).filter(([a, b]) => a % 75 !== b % 75));
    const owned = await ownEdges(machine, await loadLinks(machine, graph));
    assert.deepEqual((await takeCensus(machine, owned, 4)).counts.slice(2), [2775 * 16, 67_525 * 64, 1_215_450 * 256]);
    assert.equal(await takeCensus(machine, owned, 6, 1e6), undefined);
  }));

Deno.test("startChains finds a clique for just those roots that are in one", () =>
  forAllGraphs(async ({ machine, size, cliques, links }) => {
    const chains = await startChains(machine, links, size);
    for (const root of range(14)) {
      const found = chains.cliques.slice(root * size, (root + 1) * size);
      assert.equal(hasClique(chains, root), cliques.some((nodes) => nodes.includes(root)));
      if (hasClique(chains, root)) {
        assert.ok(found[0] === root && cliques.some((nodes) => `${nodes}` === `${found.toSorted()}`));
      }
    }
  }, 100));

Deno.test("drawCliques is uniform over the cliques that hold the root", () =>
  forAllGraphs(async ({ machine, random, size, cliques, links }) => {
    if (cliques.length === 0) return;
    const root = cliques[0][0], own = cliques.filter((nodes) => nodes.includes(root)), count = 4000, draws = 30;
    const chains = {
        links,
        size,
        weights: machine.floats(count),
        cliques: machine.copy(Int32Array.from(range(count).flatMap(() => cliques[0]))),
      },
      sets = machine.ints(count * draws * size);
    await machine.parallel("drawCliques", { to: count, grain: 500 }, chains, draws, random.seed(), 0, sets);
    assertFrequencies(
      range(count).map((chain) => `${sets.slice(((chain + 1) * draws - 1) * size, (chain + 1) * draws * size).sort()}`),
      new Map(own.map((nodes) => [`${nodes}`, 1 / own.length])),
    );
  }, 25));

Deno.test("weighGrowths estimates each node's cliques to within its standard error", () =>
  forAllGraphs(async ({ machine, random, size, cliques, links }) => {
    const { counts, variances } = await estimateCliques(machine, links, size, 100_000, random);
    for (const node of range(14)) {
      const exact = cliques.filter((nodes) => nodes.includes(node)).length;
      assert.ok(Math.abs(counts[node] - exact) <= Math.min(5 * Math.sqrt(variances[node]), 0.5 * exact) + 1e-9);
    }
  }, 30));
