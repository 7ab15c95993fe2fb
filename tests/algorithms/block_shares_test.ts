// Nodes between two blocks, and what the strengths mean.
import { Random } from "../../core/collections/random.ts";
import { blockModel, graphFromEdges, readAttributes } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { readWords } from "../support/blocks.ts";
import { normal, range, sum, toLines } from "../support/graphs.ts";

const NODES = 1200, K = 4;

/** Each node has two halves, which lie in different blocks for the share `between`. Either makes each link and word. */
async function plant({ between, edges, noise, words = 0, signal, apart }) {
  const random = new Random(3), pick = (items) => items[random.below(items.length)];
  const halves = range(NODES).map((node) => {
    return [node % K, (random.next() < between ? node + 1 + random.below(K - 1) : node) % K];
  });
  const pools = range(K).map((block) => halves.flatMap((own, node) => own.filter((x) => x === block).map(() => node)));
  const draws = (count, draw) => halves.flatMap((own, node) => range(count).map(() => [node, draw(pick(own))]));
  const links = draws(edges, (block) => random.next() < noise ? random.below(NODES) : pick(pools[block]));
  const said = draws(words, (block) => random.next() < signal ? block + K * random.below(75) : random.below(300));
  const places = halves.map((own, node) => {
    return [node, ...range(K).map((axis) => apart * own.filter((x) => x === axis).length / 2 + normal(random))];
  });
  const attributes = apart
    ? await readAttributes(toLines([["id", ..."abcd"], ...places]))
    : words > 0
    ? await readWords(said)
    : undefined;
  return { halves, graph: graphFromEdges(links, { repeats: "max" }), attributes };
}

/** Each membership, with the share of its node that truly lies in that block. */
function membershipsOf({ communities }, halves) {
  return communities.flatMap(({ members, strengths }) => {
    const shares = (block) => members.map((id) => halves[id].filter((x) => x === block).length / 2);
    const truths = range(K).map(shares).toSorted((a, b) => sum(b) - sum(a))[0];
    return members.map((id, at) => ({ id, strength: strengths[at], truth: truths[at] }));
  });
}

const CLEAR = {
  "links": { edges: 12, noise: 0.1 },
  "links and words": { edges: 8, noise: 0.1, words: 25, signal: 0.6 },
  "numbers": { edges: 3, noise: 0.3, apart: 12 },
};

for (const [name, planting] of Object.entries(CLEAR)) {
  Deno.test(`a node whose ${name} lie between two blocks is in both, at about a half, and others are in one`, async () => {
    const { graph, attributes, halves } = await plant({ between: 0.08, ...planting });
    const result = await blockModel(graph, { attributes, k: K });
    const byNode = Object.groupBy(membershipsOf(result, halves), ({ id }) => id);
    const [mixed, pure] = [true, false].map((isMixed) =>
      range(NODES).filter((n) => halves[n][0] !== halves[n][1] === isMixed)
    );
    const inBoth = mixed.filter((node) => {
      return byNode[node].filter(({ strength, truth }) => truth === 0.5 && Math.abs(strength - 0.5) < 0.1).length === 2;
    });
    assert.ok(inBoth.length > 0.8 * mixed.length, `${inBoth.length} of ${mixed.length}`);
    assert.ok(pure.filter((node) => byNode[node].length > 1).length < 0.01 * pure.length);
    assert.equal(result.overlappingNodes, Object.values(byNode).filter(({ length }) => length > 1).length);
    const one = await blockModel(graph, { attributes, k: K, partition: true });
    assert.deepEqual([one.overlappingNodes, membershipsOf(one, halves).length], [0, NODES]);
  });
}

Deno.test("strengths are calibrated: members of about one strength have about that share in their block", async () => {
  const plantings = [
    { between: 0, edges: 5, noise: 0.5 },
    { between: 0, edges: 5, noise: 0.6, words: 12, signal: 0.3 },
    { between: 0.1, edges: 5, noise: 0.2, words: 12, signal: 0.5 },
  ];
  for (const planting of plantings) {
    const { graph, attributes, halves } = await plant(planting);
    const memberships = membershipsOf(await blockModel(graph, { attributes, k: K }), halves);
    const bins = Object.values(Object.groupBy(memberships, ({ strength }) => Math.ceil(5 * strength)));
    const error = sum(bins.map((bin) => Math.abs(sum(bin.map(({ strength, truth }) => strength - truth)))));
    assert.ok(error < 0.06 * memberships.length, `${error / memberships.length}`);
    assert.ok(memberships.filter(({ strength }) => strength < 0.8).length > 30);
  }
});
