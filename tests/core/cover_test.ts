// The quick ways of ordering, printing and ruling out, against the plain ones.
import { median } from "../../core/collections/median.ts";
import { Random } from "../../core/collections/random.ts";
import { twoModeShare } from "../../core/graph/two_mode.ts";
import { coverOf } from "../../core/result/cover.ts";
import { TextBuffer } from "../../core/writers/text_buffer.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

Deno.test("members come strongest first and then by node, and a parent holds most of them", () => {
  const random = new Random(1), ids = range(70_000).map(String), pool = range(2000).map((at) => 35 * at);
  const levelOf = (sizes) => {
    const lists = sizes.map((size) => random.shuffle([...pool]).slice(0, size)), nodes = Int32Array.from(lists.flat());
    const offsets = Int32Array.from([0, ...sizes], (_, at) => lists.slice(0, at).flat().length);
    const strengths = Float32Array.from(nodes, () => [0, 1.5, 9 * random.next(), 1e4][random.below(4)]);
    return { main: false, fine: false, kinds: sizes.map(() => "broad"), offsets, nodes, strengths };
  };
  const levels = [levelOf([1500, 1400, 1300]), levelOf([300, 49, 48, 3, 1])], { communities } = coverOf(ids, levels);
  const expected = levels.flatMap(({ kinds, offsets, nodes, strengths }) =>
    kinds.map((_, own) =>
      range(offsets[own + 1]).slice(offsets[own])
        .map((at) => [ids[nodes[at]], Math.max(1, Math.round(1000 * strengths[at])) / 1000])
        .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    )
  );
  assert.deepEqual(communities.map(({ members, strengths }) => members.map((id, at) => [id, strengths[at]])), expected);
  for (const { members, parent } of communities.slice(3)) {
    const shared = communities.slice(0, 3).map((above) => new Set(above.members).intersection(new Set(members)).size);
    assert.equal(parent, Math.max(...shared) > 0 ? 1 + shared.indexOf(Math.max(...shared)) : undefined);
  }
});

Deno.test("a buffer holds what adding up the strings gives", () => {
  const thousandths = fc.nat({ max: 2 ** 42 }).map((count) => count / 1000);
  const item = fc.oneof(
    fc.double(),
    fc.integer(),
    fc.nat({ max: 3000 }).map((count) => count / 1000),
    thousandths,
    fc.string({ unit: "grapheme" }),
  );
  return forAll(fc.array(item, { size: "large" }), (items) => {
    const all = ["\ufeff", ...items, "é".repeat(100_000)], text = new TextBuffer();
    for (const own of all) (typeof own === "number" ? text.number(own) : text.text(own)).text(" ");
    assert.ok(text.take() === all.map((own) => `${own} `).join(""));
  });
});

Deno.test("a large graph is nearly two-mode though every edge is in a triangle, and one of cliques is not", () => {
  const pages = range(60_000).flatMap((page) => [[`p${page}`, `a${page % 600}`], [`p${page}`, `b${page % 600}`]]);
  const spines = range(600).map((book) => [`a${book}`, `b${book}`]);
  assert.ok(twoModeShare(graphFromEdges([...pages, ...spines])) > 0.9);
  const triangles = range(60_000).map((node) => [node, node % 3 === 2 ? node - 2 : node + 1]);
  assert.equal(twoModeShare(graphFromEdges(triangles)), undefined);
});

Deno.test("communities come tight first, then larger first, then by their members, and each once", () => {
  const ids = range(5).map(String), members = fc.uniqueArray(fc.nat(4), { maxLength: 4 });
  forAll(fc.array(fc.tuple(fc.constantFrom("tight", "broad"), members), { maxLength: 40, size: "max" }), (given) => {
    const lists = given.map(([, list]) => list), nodes = Int32Array.from(lists.flat());
    const offsets = Int32Array.from([0, ...lists], (_, at) => lists.slice(0, at).flat().length);
    const strengths = new Float32Array(nodes.length).fill(1), kinds = given.map(([kind]) => kind);
    const { communities } = coverOf(ids, [{ main: true, fine: true, kinds, offsets, nodes, strengths }]);
    const keyOf = (kind, list) => `${kind === "tight" ? 0 : 1} ${9 - list.length} ${list.toSorted()}`;
    const keys = given.filter(([, list]) => list.length > 0).map(([kind, list]) => keyOf(kind, list)).sort();
    const distinct = keys.filter((key, at) => keys.findIndex((other) => other.slice(1) === key.slice(1)) === at);
    assert.deepEqual(communities.map(({ kind, members }) => keyOf(kind, members)), distinct);
  });
});

Deno.test("the median is that of the sorted numbers", () => {
  forAll(fc.array(fc.oneof(fc.nat(3), fc.nat(1000)), { minLength: 1, maxLength: 60, size: "max" }), (numbers) => {
    const sorted = numbers.toSorted((a, b) => a - b), { length } = sorted;
    assert.equal(median(Float64Array.from(numbers)), (sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2);
  });
});
