import { shareBorders } from "../../algorithms/agm/divisions/borders.ts";
import { scorePartition, searchIn } from "../../algorithms/agm/divisions/score.ts";
import { loadNetwork, withOwnedEdges } from "../../algorithms/shared/network.ts";
import { aggregate, membersOf, outerWeights } from "../../algorithms/shared/partition.ts";
import { Machine } from "../../core/wasm/machine.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { edgesOf, randomEdges, range, sum } from "../support/graphs.ts";
import { assertRows, forAllScenes, readRows, upTo } from "./scenes.ts";

Deno.test("countOwnedEdges, listOwnedEdges and mirrorEdges renumber the graph and give each edge one owner", () =>
  forAllScenes(async ({ machine, graph, nodeCount, random }) => {
    const order = random.shuffle(range(nodeCount)), expected = range(nodeCount).map(() => new Map());
    for (const [a, b, weight] of edgesOf(graph)) {
      const [u, v] = [a, b].map((id) => order.indexOf(Number(id)));
      expected[u].set(v, weight);
      expected[v].set(u, weight);
    }
    const { network, owned, edgeIds } = await withOwnedEdges(
      machine,
      loadNetwork(machine, graph),
      Int32Array.from(order),
    );
    assertRows(network.links, expected);
    assertClose(network.degrees, expected.map((row) => sum(row.values())));
    const ownedEdges = readRows(owned).flatMap((row, u) => [...row.keys()].map((v) => [u, v]));
    assert.equal(ownedEdges.length, graph.counts.edges);
    assert.ok(ownedEdges.every(([u, v]) => expected[u].size <= expected[v].size));
    const entries = readRows(network.links).flatMap((row, u) => [...row.keys()].map((v) => [u, v].sort()));
    assert.deepEqual([...edgeIds].map((edge) => ownedEdges[edge].toSorted()), entries);
  }));

Deno.test("draftMoves, wakeNeighbours and commitMoves make Leiden's moves, each block blind to the other", () =>
  forAllScenes(async ({ machine, model, oracle, nodeCount, random }) => {
    const { links, degrees, volume } = oracle, resolution = 0.5 + 4 * random.next(), cut = nodeCount >> 1;
    const before = range(nodeCount).map(() => random.below(nodeCount)), due = before.map(() => +(random.next() < 0.8));
    const order = random.shuffle(random.shuffle(range(nodeCount), 0, cut), cut), after = [...before];
    const volumeOf = (groups, group) => sum(degrees.filter((_, u) => groups[u] === group));
    for (const block of [order.slice(0, cut), order.slice(cut)]) {
      const groups = [...before];
      for (const u of block.filter((u) => due[u])) {
        const own = groups[u];
        groups[u] = -1;
        const link = (group) => sum([...links[u]].map(([v, w]) => groups[v] === group ? w : 0));
        const gain = (group) => link(group) - resolution * degrees[u] * volumeOf(groups, group) / volume;
        const choices = [...links[u].keys()].map((v) => groups[v]);
        const best = choices.reduce((best, group) => gain(group) > gain(best) + 1e-9 ? group : best, own);
        after[u] = groups[u] = gain(best) < 0 && gain(u) > gain(best) + 1e-9 ? u : best;
      }
    }

    const ints = (numbers) => machine.copy(Int32Array.from(numbers)), pending = machine.zeros(Uint8Array, nodeCount);
    const volumes = machine.copy(Float64Array.from(range(nodeCount), (group) => volumeOf(before, group)));
    pending.set(due);
    const state = { resolution, temperature: 0, seed: 0, groups: ints(before), drafts: ints(before), volumes, pending };
    const blocks = { starts: ints([0, cut]), ends: ints([cut, nodeCount]), order: ints(order) };
    await machine.parallel("draftMoves", upTo(2), model.network, blocks, state);
    await machine.parallel("wakeNeighbours", upTo(2), model.network, blocks, state);
    await machine.inOrder("commitMoves", upTo(2), model.network, blocks, state);
    assert.deepEqual([...state.groups], after);
    assertClose(volumes, range(nodeCount).map((group) => volumeOf(after, group)));
    const isWoken = (row, u) => [...row.keys()].some((v) => after[v] !== before[v] && after[v] !== after[u]);
    assert.deepEqual([...pending], links.map(isWoken).map(Number));
  }));

Deno.test("with a temperature, draftMoves draws a group about in proportion to exp(gain / temperature)", () =>
  Machine.run({ threads: 1, maxMemory: 64 }, async (machine) => {
    // Node 0 has one edge into the group 1, and two into the group 2.
    const network = loadNetwork(machine, graphFromEdges([[0, 1], [0, 2], [0, 3]]));
    const ints = (...numbers) => machine.copy(Int32Array.from(numbers)), counts = [0, 0, 0];
    const blocks = { starts: ints(0), ends: ints(1), order: ints(0, 1, 2, 3) }, pending = machine.zeros(Uint8Array, 4);
    for (const seed of range(4000)) {
      const state = { resolution: 0, temperature: 1, seed, groups: ints(0, 1, 2, 2), drafts: ints(0, 1, 2, 2) };
      await machine.inOrder("draftMoves", upTo(1), network, blocks, {
        ...state,
        volumes: network.degrees,
        pending: pending.fill(1),
      });
      counts[state.drafts[0]]++;
    }
    counts.forEach((count, gain) =>
      assert.ok(Math.abs(count / 4000 - Math.exp(gain) / (1 + Math.E + Math.E ** 2)) < 0.03)
    );
  }));

Deno.test("refineGroups cuts groups into connected parts, and leaves no two linked nodes alone that would gain", () =>
  forAllScenes(async ({ machine, model, oracle: { links, degrees, volume }, nodeCount, random }) => {
    const groups = Int32Array.from(range(nodeCount), () => random.below(3)), parts = machine.ints(nodeCount);
    const members = membersOf(machine, { groups: machine.copy(groups), count: 3 }), resolution = 4 * random.next();
    await machine.parallel("refineGroups", upTo(3), model.network, members, resolution, random.seed(), parts);
    const sizeOf = (u) => parts.filter((part) => part === parts[u]).length;
    links.forEach((row, u) => {
      const reached = new Set([u]);
      for (const node of reached) for (const v of links[node].keys()) if (parts[v] === parts[u]) reached.add(v);
      assert.ok(reached.size === sizeOf(u) && groups[parts[u]] === groups[u]);
      for (const [v, w] of row) {
        if (groups[u] !== groups[v] || sizeOf(u) > 1 || sizeOf(v) > 1) continue;
        assert.ok(w < resolution * degrees[u] * degrees[v] / volume + 1e-6);
      }
    });
  }));

Deno.test("sumOuterWeights sums each node's weight to other groups", () =>
  forAllScenes(async ({ machine, model, oracle, nodeCount, random }) => {
    const groups = Int32Array.from(range(nodeCount), () => random.below(4));
    const expected = oracle.links.map((row, u) => sum([...row].map(([v, w]) => groups[u] === groups[v] ? 0 : w)));
    assertClose(await outerWeights(machine, model.network, { groups, count: 4 }), expected);
  }));

Deno.test("placeInGroups gives each node a home, and further groups only where it has much of its weight", () =>
  forAllScenes(async ({ machine, model, oracle: { links }, nodeCount, random }) => {
    const partition = { groups: Int32Array.from(range(nodeCount), () => random.below(6)), count: 6 };
    const search = searchIn(machine, model.network, random), scored = await scorePartition(search, partition);
    // Groups that are taken to be nearly closed make many nodes overlap.
    const rows = readRows(await shareBorders(search, { ...scored, observed: 0.99 }));
    const totals = rows.map((row) => sum(row.values()));
    links.forEach((row, u) => {
      const weightIn = (group) => sum([...row].map(([v, w]) => partition.groups[v] === group ? w : 0));
      const strengthIn = (group) => rows[group].get(u) * totals[group];
      const [home, ...further] = range(6).filter((group) => rows[group].has(u)).sort((a, b) =>
        strengthIn(b) - strengthIn(a)
      );
      if (row.size === 0) return assert.equal(home, undefined);
      assertClose([strengthIn(home)], [weightIn(home)]);
      if (weightIn(partition.groups[u]) > 0) assertClose([weightIn(home)], [weightIn(partition.groups[u])]);
      for (const group of further) assert.ok(weightIn(group) > Math.max(1.5, weightIn(home) / 2));
    });
  }));

Deno.test("linkGroups sums the weights between groups", () =>
  forAllScenes(async ({ machine, model, oracle, nodeCount, random }) => {
    const count = 7, groups = Int32Array.from(range(nodeCount), () => random.below(count));
    const expected = range(count).map(() => new Map());
    oracle.links.forEach((row, u) => {
      for (const [v, w] of row) {
        if (groups[u] !== groups[v]) expected[groups[u]].set(groups[v], w + (expected[groups[u]].get(groups[v]) ?? 0));
      }
    });
    assertRows((await aggregate(machine, model.network, { groups, count })).links, expected);
  }));

Deno.test("linkGroups also writes rows that fill several batches, or are longer than one", () =>
  Machine.run({ threads: 2, maxMemory: 64 }, async (machine) => {
    const count = 6000, groups = Int32Array.from(range(2 * count), (node) => node % count);
    const edges = range(2 * count - 1, 1).flatMap((node) => [[0, node], [node, (7 * node + 1) % (2 * count)]]);
    const graph = graphFromEdges([...edges, ...randomEdges(2 * count, 400_000, 1)], { nodes: range(2 * count) });
    const expected = range(count).map(() => new Map()), degrees = range(count).map(() => 0);
    for (const [a, b, weight = 1] of edgesOf(graph)) {
      for (const [u, v] of [[a % count, b % count], [b % count, a % count]]) {
        degrees[u] += weight;
        if (u !== v) expected[u].set(v, weight + (expected[u].get(v) ?? 0));
      }
    }
    const merged = await aggregate(machine, loadNetwork(machine, graph), { groups, count });
    assert.deepEqual([readRows(merged.links), [...merged.degrees]], [expected, degrees]);
  }));

Deno.test("rememberEdges and swapEnds swap the ends of edges where the graph stays simple", () =>
  forAllScenes(async ({ machine, graph, random }) => {
    const edges = edgesOf(graph).map(([a, b]) => [Number(a), Number(b)]), ends = edges.flat();
    const places = random.shuffle(range(edges.length)).map((edge) => 2 * edge + random.below(2));
    const state = {
      ends: machine.copy(Int32Array.from(ends)),
      table: machine.zeros(BigInt64Array, 4096),
      tableSize: 4096,
      swaps: machine.ints(1),
    };
    await machine.inOrder("rememberEdges", upTo(edges.length), state);
    await machine.inOrder("swapEnds", upTo(edges.length >> 1), state, machine.copy(Int32Array.from(places)));

    const seen = new Set(edges.map((edge) => `${edge.sort()}`));
    for (const pair of range(edges.length >> 1)) {
      const [here, there] = places.slice(2 * pair),
        swapped = [[ends[there], ends[here ^ 1]], [ends[here], ends[there ^ 1]]];
      if (swapped.some(([a, b]) => a === b || seen.has(`${[a, b].sort()}`))) continue;
      swapped.forEach((edge) => seen.add(`${edge.sort()}`));
      [ends[here], ends[there]] = [ends[there], ends[here]];
    }
    assert.deepEqual([...state.ends], ends);
    assert.equal(state.swaps[0], (seen.size - edges.length) / 2);
    return state.swaps[0];
  }));
