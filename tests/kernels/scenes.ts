import { Fit } from "../../algorithms/agm/tight/fit.ts";
import { loadNetwork, withOwnedEdges } from "../../algorithms/shared/network.ts";
import { Random } from "../../core/collections/random.ts";
import { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { clique, randomEdges, range } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { Oracle } from "./oracle.ts";

export const onMachine = (work, threads = 1) => Machine.run({ threads, maxMemory: 256 }, work);

/** A kernel's items in chunks of 3, so that chunk bounds are tried too. */
export const upTo = (to) => ({ to, grain: 3 });

/** A sparse matrix as a Map a row. */
export function readRows(rows) {
  return range(rows.count).map((row) => {
    return new Map([...rows.indicesOf(row)].map((index, at) => [index, rows.valued ? rows.valuesOf(row)[at] : 1]));
  });
}

export function writeRows(machine, maps) {
  const offsets = new Int32Array(maps.length + 1), entries = maps.flatMap((map) => [...map]);
  maps.forEach((map, row) => offsets[row + 1] = offsets[row] + map.size);
  const indices = Int32Array.from(entries, ([index]) => index);
  return SparseRows.fromOffsets(machine, offsets, indices, entries.map(([, value]) => value));
}

/** The rows hold the same indices as the Maps, in any order, with close values. A missing Map is an empty row. */
export function assertRows(rows, maps, tolerance) {
  const sorted = (map) => [...map ?? []].sort(([a], [b]) => a - b), actual = readRows(rows).map(sorted);
  assert.deepEqual(
    actual.map((row) => row.map(([index]) => index)),
    maps.map((map) => sorted(map).map(([index]) => index)),
  );
  assertClose(actual, maps.map(sorted), tolerance);
}

/** Dense overlapping groups with some noise, weighted or not, and a rough guess at them: some joined, cut or missed. */
function randomScene(seed, weighted) {
  const random = new Random(seed), nodeCount = 50 + random.below(40);
  const someNodes = (count) => random.shuffle(range(nodeCount)).slice(0, count);
  const groups = range(5 + random.below(6)).map(() => someNodes(4 + random.below(8)));
  const pairs = [...groups.flatMap(clique).filter(() => random.next() < 0.9), ...randomEdges(nodeCount, 20, seed)];
  const edges = pairs.map((pair) => weighted ? [...pair, 0.05 + 2 * random.next()] : pair);
  const graph = graphFromEdges(edges, { nodes: range(nodeCount) });
  const guesses = groups.flatMap((group, at) => {
    const kinds = [[group], [group], [], [group.slice(0, 5), group.slice(2)], [[...group, ...groups.at(at - 1)]]];
    return kinds[random.below(kinds.length)];
  });
  const hasEdges = (node) => graph.offsets[node + 1] > graph.offsets[node];
  const cover = [...guesses, someNodes(6)].map((nodes) => [...new Set(nodes)].filter(hasEdges).sort((a, b) => a - b))
    .filter(({ length }) => length >= 2)
    .map((nodes) => new Map(nodes.map((node) => [node, Math.fround(0.5 + 0.5 * random.next())])));
  return { graph, cover, random, nodeCount };
}

/**
 * Checks a property of a fit in progress, with current rates, on random scenes. `check` may return how many times the
 * outcome under test came about, so that a test cannot pass without ever meeting it.
 */
export async function forAllScenes(check) {
  let met = 0;
  await forAll(fc.tuple(fc.nat(), fc.boolean()), ([seed, weighted]) =>
    onMachine(async (machine) => {
      const scene = randomScene(seed, weighted), order = Int32Array.from(range(scene.nodeCount));
      const loaded = await withOwnedEdges(machine, loadNetwork(machine, scene.graph), order);
      const fit = new Fit(machine, loaded, scene.random), { model } = fit;
      fit.replace(writeRows(machine, scene.cover));
      await fit.updateRates();
      met += await check({ ...scene, machine, model, fit, oracle: new Oracle(readRows(model.network.links)) }) ?? 1;
    }));
  assert.ok(met >= 5, `The outcome under test came about only ${met} times.`);
}

/** The model's rates are those of this cover. */
export function assertRates({ model, oracle }, cover) {
  const expected = readRows(model.owned).flatMap((row, u) => [...row.keys()].map((v) => oracle.explained(cover, u, v)));
  assertClose(model.explained, expected, 1e-4);
}
