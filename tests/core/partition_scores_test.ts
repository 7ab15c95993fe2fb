import { munkres } from "npm:munkres@2.0.4";
import { evaluate } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const groupsOf = (labels) => [...Map.groupBy(labels.keys(), (node) => labels[node]).values()];

Deno.test("ACC, NMI and pairwise F1, worked out on paper", () => {
  // Matching the largest overlap, of 3, first would leave 0; the other matching has 2 + 2 of the 7.
  // Of the 11 pairs on each side, 3 + 1 + 1 are shared. Both entropies are 0.598270 nats, and the joint one 1.078992.
  const { acc, nmi, pairwiseF1 } = evaluate([[..."abcde"], [..."fg"]], [[..."abcfg"], [..."de"]]);
  assertClose([acc, nmi, pairwiseF1], [4 / 7, 2 - 1.078992 / 0.598270, 5 / 11], 1e-5);
});

Deno.test("the scores of two partitions agree with their definitions, and with the Hungarian method", () => {
  const labelPairs = fc.tuple(fc.nat(25), fc.nat(25)).chain(([a, b]) =>
    fc.array(fc.tuple(fc.nat(a + 1), fc.nat(b + 1)), { maxLength: 120, size: "max" })
  );
  return forAll(labelPairs, (drawn) => {
    const nodes = [[0, 0], [0, 0], [1, 1], ...drawn],
      n = nodes.length,
      [x, y] = [0, 1].map((side) => nodes.map((pair) => pair[side]));
    const shared = groupsOf(x).map((a) => groupsOf(y).map((b) => a.filter((node) => b.includes(node)).length));
    const matched = sum(munkres(shared.map((row) => row.map((count) => n - count))).map(([a, b]) => shared[a][b]));
    const entropy = (labels) => sum(groupsOf(labels).map(({ length }) => length / n * Math.log(n / length)));
    const together = (labels) => sum(range(n).map((a) => range(a).filter((b) => labels[a] === labels[b]).length));
    const both = nodes.map(String), { acc, nmi, pairwiseF1 } = evaluate(groupsOf(x), groupsOf(y));
    assertClose(
      [acc, nmi, pairwiseF1],
      [
        matched / n,
        2 * (entropy(x) + entropy(y) - entropy(both)) / (entropy(x) + entropy(y)),
        2 * together(both) / (together(x) + together(y)),
      ],
      1e-9,
    );
  }, 300);
});

Deno.test("a labelled node in no community counts as wrong, and one without a label not at all", () => {
  const truth = [[..."ab"], [..."cd"]], whole = evaluate([[..."abx"], [..."cd"], [..."yz"]], truth);
  assert.deepEqual([whole.acc, whole.nmi, whole.pairwiseF1], [1, 1, 1]);
  const { acc, pairwiseF1 } = evaluate([[..."ab"]], truth);
  assert.deepEqual([acc, pairwiseF1], [1 / 2, 2 / 3]);
});

Deno.test("overlapping communities, on either side, get no scores of partitions", () => {
  const [partition, overlapping] = [[[1, 2], [3]], [[1, 2], [2, 3]]];
  for (const scores of [evaluate(partition, overlapping), evaluate(overlapping, partition)]) {
    assert.deepEqual([scores.acc, scores.nmi, scores.pairwiseF1], [undefined, undefined, undefined]);
  }
});
