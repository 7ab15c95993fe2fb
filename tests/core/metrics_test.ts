import { evaluate, InputError } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

Deno.test("best-match F1, worked out on paper", () => {
  // {a,b,c} meets {a,b} with 2·2/5 and {d} meets {c,d,e} with 2·1/4, so the found side has (4/5 + 1/2) / 2 = 13/20.
  // The true side has 4/5, 1/2 and, for {f}, 0: a mean of 13/30. The mean of the two is 13/24.
  assertClose(evaluate([[..."abc"], ["d"]], [[..."ab"], [..."cde"], ["f"]]).f1, 13 / 24, 1e-12);
});

Deno.test("both NMIs, worked out on paper", () => {
  // Of 8 nodes, X = {1,2,3,4} and Y = {1,2}. In bits H(X) = 1 and H(Y) = 2 − ¾ log 3. The joint shares are ¼, ¼, 0, ½,
  // so H(X,Y) = 1.5, and they agree (h(¼) + h(½) = 1) more than they differ (h(¼) = ½).
  // H(X|Y) = ¾ log 3 − ½ = 0.688722, H(Y|X) = ½ and I = 0.311278.
  // LFK: 1 − (0.688722 / 1 + 0.5 / 0.811278) / 2 = 0.347483. McDaid: 0.311278 / 1.
  const { nmiLfk, nmiMax } = evaluate({ communities: [{ members: [1, 2, 3, 4] }], unassigned: [5, 6, 7, 8] }, [[1, 2]]);
  assertClose([nmiLfk, nmiMax], [0.347483, 0.311278], 1e-6);
});

Deno.test("a community's complement tells nothing, and identical covers score 1", () => {
  const opposite = evaluate({ communities: [{ members: [1, 2] }], unassigned: [3, 4] }, [[3, 4]]);
  assert.deepEqual([opposite.f1, opposite.nmiLfk, opposite.nmiMax], [0, 0, 0]);
  for (const cover of [[[1, 2, 3], [3, 4], [5]], [[1, 2, 3]], [[1, 2, 3], [1]]]) {
    const { f1, nmiLfk, nmiMax } = evaluate(cover, cover.toReversed());
    assertClose([f1, nmiLfk, nmiMax], [1, 1, 1], 1e-12);
  }
});

/** The definitions, over all pairs of communities. */
function plainScores(x, y, n) {
  const h = (count) => count > 0 ? -count / n * Math.log2(count / n) : 0,
    entropy = (a) => h(a.length) + h(n - a.length);
  const both = (a, b) => a.filter((node) => b.includes(node)).length, mean = (values) => sum(values) / values.length;
  const bestF1 = (side, other) =>
    mean(side.map((a) => Math.max(...other.map((b) => 2 * both(a, b) / (a.length + b.length)))));
  const given = (a, b) => {
    const d = both(a, b),
      [same, differing] = [h(d) + h(n - a.length - b.length + d), h(a.length - d) + h(b.length - d)];
    return same > differing ? same + differing - entropy(b) : entropy(a);
  };
  const left = (side, other) => side.map((a) => Math.min(...other.map((b) => given(a, b))));
  const share = (side, other) => mean(left(side, other).map((rest, i) => rest / entropy(side[i])));
  const [hx, hy] = [x, y].map((side) => sum(side.map(entropy)));
  return [
    (bestF1(x, y) + bestF1(y, x)) / 2,
    1 - (share(x, y) + share(y, x)) / 2,
    (hx - sum(left(x, y)) + hy - sum(left(y, x))) / 2 / Math.max(hx, hy),
  ];
}

Deno.test("the scores agree with their definitions, also where a tiny community lies outside a huge one", () => {
  const community = fc.oneof(...[3, 90].map((maxLength) => fc.subarray(range(100), { minLength: 1, maxLength })));
  const covers = fc.array(community, { minLength: 1, maxLength: 6 });
  return forAll(fc.tuple(covers, covers), ([x, y]) => {
    const { f1, nmiLfk, nmiMax } = evaluate(
      { communities: x.map((members) => ({ members })), unassigned: range(100) },
      y,
    );
    assertClose([f1, nmiLfk, nmiMax], plainScores(x, y, 100), 1e-9);
  }, 300);
});

Deno.test("a member listed twice counts once, and minSize leaves out small found communities", () => {
  assert.equal(evaluate([[1, 2, 2, "2"]], [[1, 2]]).f1, 1);
  const { f1, foundCommunities, nodes } = evaluate([[1, 2, 3], [4, 5]], [[1, 2, 3]], { minSize: 3 });
  assert.deepEqual([f1, foundCommunities, nodes], [1, 1, 5]);
  assert.equal(evaluate([], [[1, 2]]).f1, 0);
});

Deno.test("sides that cannot be compared are refused", async () => {
  await assertRefused(() => evaluate([["a", "b"]], [[1, 2]]), InputError, "no node in common", '"a"', '"1"');
  await assertRefused(() => evaluate([["a"]], []), InputError, "no communities");
});
