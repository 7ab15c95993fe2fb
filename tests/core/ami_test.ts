import { Random } from "../../core/collections/random.ts";
import { evaluate } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const groupsOf = (labels) => [...Map.groupBy(labels.keys(), (node) => labels[node]).values()];
const amiOf = (x, y) => evaluate(groupsOf(x), groupsOf(y)).ami;

/** The definition of Vinh, Epps and Bailey, over every pair of groups and every count that they could share. */
function plainAmi(x, y) {
  const n = x.length, sizes = (labels) => groupsOf(labels).map(({ length }) => length);
  const entropy = (labels) => sum(sizes(labels).map((size) => size / n * Math.log(n / size)));
  const logFactorials = [0];
  for (const count of range(n, 1)) logFactorials.push(logFactorials.at(-1) + Math.log(count));
  const logChoose = (all, some) => logFactorials[all] - logFactorials[some] - logFactorials[all - some];
  const expectedOf = (a, b) =>
    range(Math.min(a, b), 1).filter((both) => a + b - both <= n).map((both) => {
      const chance = Math.exp(logChoose(a, both) + logChoose(n - a, b - both) - logChoose(n, b));
      return chance * both / n * Math.log(n * both / (a * b));
    });
  const expected = sum(sizes(x).flatMap((a) => sizes(y).flatMap((b) => expectedOf(a, b))));
  const information = entropy(x) + entropy(y) - entropy(x.map((label, node) => `${label} ${y[node]}`));
  return (information - expected) / ((entropy(x) + entropy(y)) / 2 - expected);
}

Deno.test("AMI agrees with its definition", () => {
  const labelPairs = fc.tuple(fc.nat(25), fc.nat(25)).chain(([a, b]) =>
    fc.array(fc.tuple(fc.nat(a), fc.nat(b)), { maxLength: 300, size: "max" })
  );
  return forAll(labelPairs, (drawn) => {
    const nodes = [[0, 0], [0, 0], [1, 1], ...drawn], [x, y] = [0, 1].map((side) => nodes.map((pair) => pair[side]));
    assertClose(amiOf(x, y), plainAmi(x, y), 1e-8);
  }, 200);
});

Deno.test("AMI is 1 for the same groups, 0 where a side tells nothing, and negative where worse than chance", () => {
  for (const labels of [[0], [0, 0, 0], [0, 1, 2], [0, 0, 1]]) assert.equal(amiOf(labels, labels), 1);
  assertClose([amiOf([0, 0, 0, 0], [0, 0, 1, 1]), amiOf([0, 1, 2, 3], [0, 0, 1, 1])], [0, 0], 1e-12);
  // One of the 3 ways to pair four nodes is right, so E[I] = H / 3, and a wrong one has (0 − H / 3) / (H − H / 3).
  assertClose(amiOf([0, 1, 0, 1], [0, 0, 1, 1]), -0.5, 1e-12);
  assert.equal(evaluate([], [[1, 2]]).ami, 0);
});

Deno.test("AMI takes each node's strongest community, and needs strengths to choose one", () => {
  const truth = [[..."abc"], [..."de"]], lists = [[..."aabc"], [..."cde"]];
  const withStrength = (strength) => ({
    communities: [{ members: lists[0], strengths: [9, 9, 9, 2] }, { members: lists[1], strengths: [strength, 9, 9] }],
  });
  assert.equal(evaluate(withStrength(1), truth).ami, 1);
  assert.equal(evaluate(truth, withStrength(1)).ami, 1);
  assertClose(evaluate(withStrength(3), truth).ami, plainAmi([0, 0, 1, 1, 1], [0, 0, 0, 1, 1]), 1e-9);
  assert.deepEqual([evaluate(lists, truth).ami, evaluate(truth, lists).ami], [undefined, undefined]);
});

Deno.test("AMI leaves out the nodes without a label, and takes those in no found community as one group", () => {
  const { ami } = evaluate([[..."abx"], [..."cy"]], [[..."abc"], [..."de"], ["f"]]);
  assertClose(ami, plainAmi([0, 0, 1, 2, 2, 2], [0, 0, 0, 1, 1, 2]), 1e-9);
});

Deno.test("tens of thousands of random groups have an AMI near 0, in seconds", () => {
  const random = new Random(1), draw = () => range(200_000).map(() => Math.floor(40_000 * random.next() ** 3));
  const [x, y] = [draw(), draw()], start = performance.now();
  assertClose(amiOf(x, y), 0, 0.002);
  assert.ok(performance.now() - start < 20_000);
});
