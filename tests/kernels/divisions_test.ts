import { likenesses } from "../../algorithms/agm/divisions/likeness.ts";
import { searchIn } from "../../algorithms/agm/divisions/score.ts";
import { showsGroups } from "../../algorithms/agm/divisions/spectrum.ts";
import { findUnmatched } from "../../algorithms/agm/levels/against_division.ts";
import { loadNetwork } from "../../algorithms/shared/network.ts";
import { Random } from "../../core/collections/random.ts";
import { graphFromEdges } from "../../mod.ts";
import { plantPartition } from "../../scripts/planted_groups.ts";
import { assert, assertClose } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { forAllScenes, onMachine } from "./scenes.ts";

const partitionOf = (labels, count) => ({ groups: Int32Array.from(labels), count });
const setsOf = ({ groups, count }) =>
  range(count).map((g) => new Set(range(groups.length).filter((u) => groups[u] === g)));

Deno.test("compareDivisions gives the mean best Jaccard index by volume, of each two partitions", () =>
  forAllScenes(async ({ machine, model, oracle, nodeCount, random }) => {
    const all = [1, 3, 7, nodeCount].map((count) =>
      partitionOf(range(nodeCount).map(() => random.below(count)), count)
    );
    const volume = (nodes) => sum([...nodes].map((u) => oracle.degrees[u]));
    const jaccard = (a, b) => volume(a.intersection(b)) / volume(a.union(b)) || 0;
    const matched = (a, b) => sum(a.map((own) => volume(own) * Math.max(...b.map((other) => jaccard(own, other)))));
    const sets = all.map(setsOf);
    assertClose(
      await likenesses(searchIn(machine, model.network, random), all),
      sets.map((a) => sets.map((b) => (matched(a, b) + matched(b, a)) / (2 * oracle.volume))),
    );
  }));

Deno.test("meetGroups finds the communities that neither match a group nor unite several", () =>
  forAllScenes(async ({ fit, oracle, cover, nodeCount }) => {
    const count = cover.length + 1, volume = (nodes) => sum([...nodes].map((u) => oracle.degrees[u]));
    const division = partitionOf(range(nodeCount).map((u) => 1 + cover.findIndex((f) => f.has(u))), count);
    const groups = setsOf(division), matched = new Set();
    const unmatched = cover.map((f) => new Set(f.keys())).filter((own) => {
      if (groups.filter((group) => volume(group.intersection(own)) > 0.8 * volume(group)).length > 1) return false;
      const met = [...own].map((u) => groups[division.groups[u]]);
      const match = met.find((group) => volume(group.intersection(own)) >= 0.5 * volume(group.union(own)));
      return !match || matched.has(match) || !matched.add(match);
    });
    const found = await findUnmatched(fit, division);
    assertClose([found.count, found.share], [unmatched.length, sum(unmatched.map(volume)) / oracle.volume]);
    return unmatched.length;
  }));

const shows = (edges, seed, sides) =>
  onMachine((machine) => {
    const graph = graphFromEdges(edges), leans = sides && Uint8Array.from(graph.ids, sides);
    return showsGroups(searchIn(machine, loadNetwork(machine, graph, leans), new Random(seed)));
  });

// Two groups can be told apart once (inside − across)² > inside + across (Decelle et al., 2011).
Deno.test("the spectrum shows two groups above the threshold of detection, and none well below it", async () => {
  for (const [inside, across, expected] of [[7.2, 2.8, true], [5.8, 4.2, false], [36, 24, true], [30, 30, false]]) {
    for (const seed of range(3)) {
      assert.equal(await shows(plantPartition([2000, 2000], inside, across, seed).edges, seed), expected, `${inside}`);
    }
  }
});

Deno.test("the spectrum shows groups that only the weights mark, or that have two kinds of node", async () => {
  const random = new Random(1), pairs = range(40_000).map(() => [random.below(2000), 2000 + random.below(2000)]);
  const isInside = ([a, b]) => a % 2 === b % 2, sideOf = (id) => Number(id >= 2000);
  assert.equal(await shows(pairs, 1, sideOf), false);
  assert.equal(await shows(pairs.filter((pair) => isInside(pair) || random.next() < 0.4), 1, sideOf), true);
  const { edges } = plantPartition([2000, 2000], 10, 10, 1);
  assert.equal(await shows(edges.map((pair) => [...pair, random.next() < 0.5 ? 1.5 : 0.5]), 1), false);
  assert.equal(await shows(edges.map((pair) => [...pair, isInside(pair) ? 1.5 : 0.5]), 1), true);
});
