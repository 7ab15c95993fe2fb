import { nearestOf } from "../../algorithms/predict/candidates.ts";
import { COLUMN, PairFeatures } from "../../algorithms/predict/pair_features.ts";
import { NodeSets } from "../../algorithms/shared/cliques/sets.ts";
import { Random } from "../../core/collections/random.ts";
import { EVIDENCE } from "../../core/wasm/kernels.generated.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { clique, neighbourSets, randomEdges, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { rateOf } from "./game_oracle.ts";
import { onMachine, readRows, upTo } from "./scenes.ts";

/** Graphs of 17 nodes, so that no list of neighbours is sampled, with three communities. */
const forAllGraphs = (check) =>
  forAll(fc.tuple(fc.nat(), fc.integer({ min: 10, max: 90 })), ([seed, edges]) =>
    onMachine(async (machine) => {
      const random = new Random(seed), graph = graphFromEdges(randomEdges(17, edges, seed), { nodes: range(17) });
      const nodes = Int32Array.from(range(3).flatMap(() => random.shuffle(range(17)).slice(0, 8)));
      const communities = {
        offsets: Int32Array.of(0, 8, 16, 24),
        nodes,
        strengths: Float32Array.from(nodes, () => 0.1 + random.next()),
      };
      await check({
        machine,
        random,
        links: neighbourSets(graph),
        features: await PairFeatures.of(machine, graph, communities),
      });
    }));

Deno.test("describePairs gives degrees, common neighbours, paths of three and rates", () =>
  forAllGraphs(async ({ links, features }) => {
    const f = readRows(features.affiliations.rows), pairs = clique(range(17)), degree = (node) => links[node].size;
    const smoothed = (u, v) => sum([...links[v]].map((a) => rateOf(f, [u, a]) / degree(v)));
    const expected = pairs.flatMap(([u, v]) => {
      const common = [...links[u].intersection(links[v])];
      const paths = [...links[u]].flatMap((a) =>
        [...links[a].intersection(links[v])].map((b) => 1 / (degree(a) * degree(b)))
      );
      return [
        ...[degree(u), degree(v)].sort((a, b) => a - b),
        ...[() => 1, (d) => 1 / Math.log(d), (d) => 1 / d].map((weigh) => sum(common.map((a) => weigh(degree(a))))),
        sum(paths),
        rateOf(f, [u, v]),
        smoothed(u, v) + smoothed(v, u),
      ];
    });
    assertClose(await features.about(new NodeSets(2, Int32Array.from(pairs.flat()))), expected, 1e-5);
  }));

Deno.test("proposeLinks lists the unlinked nodes that walks of two and of three steps most likely reach", () =>
  forAllGraphs(async ({ machine, random, links, features }) => {
    const most = 1 + random.below(6),
      longest = 2 + random.below(2),
      least = random.below(2) * random.next() / 2,
      candidates = SparseRows.withLengths(machine, new Int32Array(17).fill(2 * most));
    await machine.parallel(
      "proposeLinks",
      upTo(17),
      features.links,
      machine.copy(Int32Array.from(range(17))),
      longest,
      17,
      most,
      least,
      candidates,
    );
    const step = (masses) => links.map((row) => sum([...row].map((a) => masses[a] / links[a].size)));
    for (const root of range(17)) {
      const listed = [...candidates.indicesOf(root)],
        nearness = [...candidates.valuesOf(root)],
        barred = new Set([root, ...links[root]]),
        two = step(step(range(17).map((v) => +(v === root))));
      for (const masses of [two, step(two)].slice(0, longest - 1)) {
        const best = masses.filter((mass, node) => mass * links[root].size > least && !barred.has(node)).sort((a, b) =>
          b - a
        ).slice(0, most);
        const taken = listed.splice(0, best.length);
        assertClose(taken.map((node) => masses[node]).sort((a, b) => b - a), best, 1e-6);
        assertClose(nearness.splice(0, taken.length), taken.map((node) => masses[node] * links[root].size), 1e-5);
        for (const node of taken) assert.ok(!barred.has(node) && barred.add(node));
      }
      assert.deepEqual(listed, []);
    }
  }));

Deno.test("describePairs estimates the rate of two hubs from some of the communities that they share", () =>
  onMachine(async (machine) => {
    const pages = range(1000, 2), graph = graphFromEdges(pages.flatMap((page) => [[0, page], [1, page]]));
    const [a, b] = ["0", "1"].map((id) => graph.ids.indexOf(id)), random = new Random(1);
    const nodes = Int32Array.from(pages.flatMap((page) => [a, b, graph.ids.indexOf(`${page}`)]));
    const strengths = Float32Array.from(nodes, () => 0.5 + random.next());
    const offsets = Int32Array.from(range(1001), (page) => 3 * page);
    const features = await PairFeatures.of(machine, graph, { offsets, nodes, strengths });
    const numbers = await features.about(new NodeSets(2, Int32Array.of(a, b)));
    assertClose(numbers[COLUMN.rate], rateOf(readRows(features.affiliations.rows), [a, b]), 0.15);
  }));

Deno.test("nearestOf keeps the nearest candidates of all batches, in their order", async () => {
  const nearness = new Random(1).shuffle(range(500));
  const batches = range(25).map((batch) => ({
    pairs: new NodeSets(2, Int32Array.from(range(20, 20 * batch).flatMap((pair) => [pair, pair + 1]))),
    nearness: Float32Array.from(nearness.slice(20 * batch, 20 * batch + 20)),
  }));
  for (const most of [7, 90, 600]) {
    const walks = { least: 0 }, [{ pairs }] = await Array.fromAsync(nearestOf(batches, most, walks));
    assert.ok(most > 250 ? walks.least === 0 : walks.least > 0 && walks.least < 500 - most);
    const expected = range(500).filter((pair) => nearness[pair] >= 500 - most);
    assert.deepEqual([...pairs.nodes], expected.flatMap((pair) => [pair, pair + 1]));
  }
});

Deno.test("describePairs gives the same numbers for hubs with their rows of bits as by searching their lists", () =>
  onMachine(async (machine) => {
    const graph = graphFromEdges(randomEdges(100, 1000, 1), { nodes: range(100) }), links = neighbourSets(graph);
    const communities = { offsets: Int32Array.of(0), nodes: new Int32Array(0), strengths: new Float32Array(0) };
    const features = await PairFeatures.of(machine, graph, communities), pairs = clique(range(100));
    const describe = () => features.about(new NodeSets(2, Int32Array.from(pairs.flat())));
    const numbers = await describe(), { starts } = features["byNode"].hubs;
    assert.ok(starts.includes(-1) && starts.some((start) => start > 0));
    assert.deepEqual(
      pairs.map((_, pair) => numbers[EVIDENCE * pair + COLUMN.commonNeighbours]),
      pairs.map(([u, v]) => links[u].intersection(links[v]).size),
    );
    starts.fill(-1);
    assert.deepEqual(await describe(), numbers);
  }));
