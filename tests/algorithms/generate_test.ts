import { generate, OptionError } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const recipes = fc.record({
  nodes: fc.integer({ min: 20, max: 300 }),
  minMemberships: fc.integer({ min: 1, max: 4 }),
  minSize: fc.integer({ min: 2, max: 12 }),
  maxSize: fc.integer({ min: 12, max: 80 }),
  exponent: fc.constantFrom(0, 2, 2.9),
  alpha: fc.constantFrom(0.5, 4, 1000),
  noise: fc.constantFrom(0, 0.1, 100),
  seed: fc.nat(),
});

Deno.test("any recipe gives a simple graph within its bounds, the same on each reading", () =>
  forAll(recipes, (recipe) => {
    const { nodes, edges, edgeBlocks, truth } = generate(recipe), listed = [...edges];
    assert.equal(nodes, recipe.nodes);
    assert.ok(listed.every(([a, b]) => a >= 0 && a < b && b < nodes));
    assert.equal(new Set(listed.map(String)).size, listed.length);
    assert.ok(truth.every((members) => members.length >= recipe.minSize && members.length <= recipe.maxSize));
    assert.ok(truth.every((members) => members.every((node, at) => node > (members[at - 1] ?? -1))));
    assert.equal(`${[...edgeBlocks].join()}`, `${listed}`);
    assert.equal(`${[...generate(recipe).edges]}`, `${listed}`);
    if (recipe.noise === 0 && recipe.alpha === 1000) {
      assert.deepEqual(new Set(listed.map(String)), new Set(truth.flatMap(clique).map(String)));
    }
  }, 25));

Deno.test("memberships and sizes follow their power laws, and members link with probability α / z^γ", () => {
  const { nodes, edges, truth } = generate({
    nodes: 40_000,
    exponent: 2,
    maxMemberships: 4,
    minSize: 10,
    maxSize: 13,
    gamma: 0.7,
    noise: 0,
  });
  const linked = new Set(Array.from(edges, ([a, b]) => a * nodes + b));
  const shares = (values, all) => all.map((value) => values.filter((other) => other === value).length / values.length);
  const law = (all) => all.map((value) => value ** -2 / sum(all.map((other) => other ** -2)));
  assertClose(
    shares([...Map.groupBy(truth.flat(), (node) => node).values()].map(({ length }) => length), range(4, 1)),
    law(range(4, 1)),
    0.01,
  );
  assertClose(shares(truth.map(({ length }) => length), range(4, 10)), law(range(4, 10)), 0.02);
  for (const [size, alike] of Map.groupBy(truth, ({ length }) => length)) {
    assertClose(
      shares(alike.flatMap(clique).map(([a, b]) => linked.has(a * nodes + b)), [true])[0],
      1.5 / size ** 0.7,
      0.01,
    );
  }
});

Deno.test("noise adds its share of edges, and edges gives about as many as asked", () => {
  const count = (options) => sum(Array.from(generate(options).edgeBlocks, ({ length }) => length / 2));
  assertClose(count({ nodes: 20_000, noise: 0.5 }) / count({ nodes: 20_000, noise: 0 }), 1.5, 0.01);
  for (const seed of range(5)) assertClose(count({ edges: 1000, seed }) / 1000, 1, 0.2);
  assertClose(count({ edges: 300_000 }) / 300_000, 1, 0.01);
  assert.notDeepEqual(generate({ seed: 1 }).truth, generate({ seed: 2 }).truth);
});

Deno.test("a recipe that contradicts itself or is too large is refused", async () => {
  await assertRefused(() => generate({ nodes: 10, edges: 100 }), OptionError, "either");
  await assertRefused(() => generate({ minSize: 30, maxSize: 20 }), OptionError, "`minSize`", "`maxSize`");
  await assertRefused(() => generate({ nodes: 20, minSize: 30 }), OptionError, "`nodes`");
  await assertRefused(() => generate({ minMemberships: 3, maxMemberships: 2 }), OptionError, "`maxMemberships`");
  await assertRefused(
    () => generate({ nodes: 200_000, minSize: 100_000, gamma: 0 }),
    OptionError,
    "1,000,000,000 edges",
  );
  await assertRefused(() => generate({ nodes: 100_000, minMemberships: 10_000 }), OptionError, "memberships");
});
