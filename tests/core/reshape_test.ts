// Projection and thinning.
import { Random } from "../../core/collections/random.ts";
import { detect, graphFromEdges, InputError, LimitError, readGraph } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, edgesOf, range, sum, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { propertiesOf } from "../support/reading.ts";

const rows = fc.array(fc.tuple(fc.nat(11), fc.nat(11), fc.nat(4)), { minLength: 1, maxLength: 80, size: "max" });

Deno.test("a projection has Newman's weights, and every node of its kind under its own id", () =>
  forAll(fc.tuple(rows, fc.nat(1)), ([edges, side]) => {
    const graph = graphFromEdges(edges, { project: ["left", "right"][side] });
    const people = [...new Set(edges.map((row) => row[side]))].sort((a, b) => a - b).map(String);
    const events = [...Map.groupBy(edges.filter((row) => row[2] > 0), (row) => row[1 - side]).values()]
      .map((own) => new Set(own.map((row) => `${row[side]}`)));
    const expected = clique(people.toSorted()).map(([a, b]) => {
      return [a, b, sum(events.filter((event) => event.has(a) && event.has(b)).map(({ size }) => 1 / (size - 1)))];
    }).filter(([, , weight]) => weight > 0).sort();
    assert.deepEqual([graph.ids, graph.modes], [people, undefined]);
    assert.deepEqual(edgesOf(graph).map(([a, b]) => [a, b]), expected.map(([a, b]) => [a, b]));
    assertClose(edgesOf(graph).map((edge) => edge[2]), expected.map((edge) => edge[2]), 1e-12);
  }));

Deno.test("a projection keeps its nodes' attributes, and names the kinds if it is given neither", async () => {
  const text = "digraph { ann [age=30]; choir [room=2]; cy [age=50]; {ann bob} -> choir; cy -> chess }";
  const graph = await readGraph(text, { project: "Left" });
  assert.deepEqual([edgesOf(graph), graph.counts.isolatedNodes], [[["ann", "bob", 1]], 1]);
  assert.deepEqual([propertiesOf(graph), graph.nodeProperties.names], [{ ann: { age: 30 }, cy: { age: 50 } }, ["age"]]);
  await assertRefused(() => readGraph(text, { project: "people" }), InputError, '"people"', '"left" or "right"');
});

Deno.test("a projection that would be quadratic is refused, with its largest event", async () => {
  const guests = (count) => toLines([[0, "tea"], [1, "tea"], ...range(count).map((person) => [person, "gala"])]);
  await assertRefused(() => readGraph(guests(50_000), { project: "left" }), LimitError, '"gala"', "50,000", "Remove");
  await assertRefused(() => readGraph(guests(50), { project: "left", limits: { edges: 1000 } }), LimitError, "1,226");
});

Deno.test("people in overlapping clubs get the clubs back", async (t) => {
  const random = new Random(1);
  const someOf = (people, count) => [...random.shuffle(Int32Array.from(people)).subarray(0, count)];
  const clubsOf = (people, count, least, most) =>
    range(count).map((club) => someOf(range(people), Math.round(least * (most / least) ** (club / (count - 1)))));
  const assertFound = async (clubs, events, least) => {
    const table = toLines(events.flatMap((event, at) => event.map((person) => [`p${person}`, `e${at}`])));
    const { communities } = await detect(await readGraph(table, { project: "left" }), { level: "fine" });
    const matches = clubs.map((club) => {
      const ids = new Set(club.map((person) => `p${person}`));
      const f1 = ({ members }) => 2 * members.filter((id) => ids.has(id)).length / (members.length + ids.size);
      return Math.max(...communities.map(f1));
    });
    assert.ok(sum(matches) / clubs.length >= least, `${matches}`);
  };
  await t.step("where each club is one event", async () => {
    const clubs = clubsOf(1000, 30, 5, 200);
    await assertFound(clubs, clubs, 0.95);
  });
  await t.step("where some members attend each of its events, beside chance meetings and a huge one", async () => {
    const clubs = clubsOf(500, 16, 20, 80);
    const meetings = clubs.flatMap((club) => range(20).map(() => club.filter(() => random.below(10) < 3)));
    await assertFound(clubs, [...meetings, ...clubsOf(500, 60, 2, 7), someOf(range(500), 300)], 0.9);
  });
});

Deno.test("thinning keeps every node, and the edges that are heavy enough and among an end's nearest", () =>
  forAll(
    fc.tuple(rows, fc.constantFrom(undefined, 2), fc.constantFrom(undefined, 1, 3)),
    ([some, minWeight, nearest]) => {
      if (!minWeight && !nearest) return;
      const edges = [...some, [0, 1, 5]],
        whole = graphFromEdges(edges),
        links = edgesOf(whole).filter((edge) => edge[2]);
      const isNear = (edge, end) => {
        const other = ([a, b]) => Number(a === end ? b : a), own = links.filter(([a, b]) => a === end || b === end);
        return own.sort((a, b) => b[2] - a[2] || other(a) - other(b)).slice(0, nearest).includes(edge);
      };
      const kept = links.filter((edge) =>
        edge[2] >= (minWeight ?? 0) && (isNear(edge, edge[0]) || isNear(edge, edge[1]))
      );
      const graph = graphFromEdges(edges.toReversed(), { minWeight, nearest });
      assert.deepEqual([graph.ids, edgesOf(graph), graph.counts.edges], [whole.ids, kept, kept.length]);
    },
  ));

Deno.test("thinning follows repeats, keeps attributes and direction, and says what it dropped", async () => {
  const text = "source,target,weight,note\na,b,2,x\na,b,2,x\nb,a,1,y\nb,c,2,z\nc,d,3,w\n";
  const graph = await readGraph(text, { minWeight: 3 });
  assert.deepEqual(edgesOf(graph), [["a", "b", 5], ["c", "d", 3]]);
  assert.deepEqual(propertiesOf(graph), { "a b": { note: "x" }, "c d": { note: "w" } });
  assert.ok(graph.reading.decisions.includes("1 of 3 edges dropped as lighter than 3"));
  assert.deepEqual([...(await readGraph(text, { minWeight: 3, directed: true })).outWeights], [4, 0, 3, 0]);
});

Deno.test("thinning refuses a graph without weights, and a weight that no edge has", async () => {
  await assertRefused(() => readGraph("a b\nb c\n", { nearest: 1, name: "x.txt" }), InputError, "x.txt", "`nearest`");
  await assertRefused(() => readGraph("a b 1\nb c 0\n", { minWeight: 0.5 }), InputError, "weighs 1");
  await assertRefused(() => readGraph("a b 2\nb c 3\n", { minWeight: 4 }), InputError, "the heaviest weighs 3");
});
