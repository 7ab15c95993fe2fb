import { Random } from "../../core/collections/random.ts";
import { agm, evaluate, graphFromEdges, OptionError } from "../../mod.ts";
import { DENSE, SPARSE } from "../../scripts/planted.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, memberSets, plantedGraph, randomEdges, range, sum } from "../support/graphs.ts";

const fit = (edges, options) => agm(graphFromEdges(edges), options);
const asSets = (groups) => groups.map((group) => group.map(String).sort()).sort();
const warns = ({ warnings }, code) => warnings.some((warning) => warning.code === code);
const sparse = plantedGraph(SPARSE, 1);

Deno.test("a clique that stands out in a looser community is found too, if k leaves room", async () => {
  const random = new Random(1), loose = clique(range(24)).filter(() => random.next() < 0.3), core = range(8);
  const others = range(200).flatMap((at) => clique(range(6, 100 + 6 * at))),
    edges = [...loose.filter(([, node]) => !core.includes(node)), ...clique(core), ...others];
  const holds = (result, group) => memberSets(result).some((members) => `${members}` === `${asSets([group])}`);
  const all = await fit(edges), fewer = await fit(edges, { k: all.communities.length - 1 });
  assert.deepEqual([holds(all, core), holds(all, range(24)), all.communities.length], [true, true, 202]);
  assert.deepEqual([holds(fewer, core), holds(fewer, range(24))], [false, true]);
  assertClose(all.communities.find(({ members }) => members.length === 8).strengths, core.map(() => 7));
});

for (const [kind, planting, least] of [["dense", DENSE, 0.98], ["sparse", SPARSE, 0.89]]) {
  Deno.test(`F1 on three ${kind} planted graphs is at least ${least}`, async () => {
    const scores = [];
    for (const { edges, truth } of [1, 2, 3].map((seed) => plantedGraph(planting, seed))) {
      const result = await fit(edges);
      assert.deepEqual(result.warnings, []);
      scores.push(evaluate(result, truth, { minSize: 3 }).f1);
    }
    assert.ok(sum(scores) / 3 >= least, `${scores}`);
  });
}

Deno.test("cliques in a chain come out exactly, with the nodes that they share", async () => {
  for (const [size, shared, count] of [[6, 1, 2], [5, 1, 12], [8, 2, 5], [150, 10, 3]]) {
    const groups = range(count).map((at) => range(size, at * (size - shared))),
      result = await fit(groups.flatMap(clique));
    assert.deepEqual(memberSets(result), asSets(groups));
    assert.equal(result.overlappingNodes, shared * (count - 1));
  }
});

Deno.test("a hub may be shared by more cliques than a sweep lets it join", async () => {
  const groups = [
    ...range(300).map((at) => [0, ...range(5, 1 + 5 * at)]),
    ...range(300).map((at) => range(6, 2000 + 6 * at)),
  ];
  assert.deepEqual(memberSets(await fit(groups.flatMap(clique))), asSets(groups));
});

Deno.test("a node whose edges all weigh 0 is unassigned, which is no cause for a warning", async () => {
  const result = await fit([...clique(range(4)), [3, 4, 0]]);
  assert.deepEqual([result.unassigned, warns(result, "unassigned-nodes")], [["4"], false]);
});

Deno.test("a strength is about the number of a node's edges in the community", async () => {
  const { communities } = await fit(range(200).flatMap((at) => clique(range(10, 10 * at))));
  assertClose(communities.map(({ strengths }) => strengths), range(200).map(() => Array(10).fill(9)), 0.01);
});

Deno.test("nodes outside tight communities get broad ones, unless only tight ones are wanted", async () => {
  const star = range(30, 101).map((leaf) => [100, leaf]),
    edges = [...clique(range(8)), ...clique(range(8, 8)), ...star];
  const kinds = ({ communities }) => communities.map(({ kind, members }) => [kind, members.length]);
  assert.deepEqual(kinds(await fit(edges)), [["tight", 8], ["tight", 8], ["broad", 31]]);
  const tight = await fit(edges, { tightOnly: true });
  assert.deepEqual(kinds(tight), [["tight", 8], ["tight", 8]]);
  assert.deepEqual(tight.unassigned, range(31, 100).map(String));
  assert.ok(warns(tight, "unassigned-nodes"));
});

Deno.test("a node that hangs on a tight community joins it, and makes no broad copy of it", async () => {
  const cliques = range(3).map((at) => range(15, 15 * at));
  const result = await fit([...cliques.flatMap(clique), [0, 100]], { level: "fine" });
  assert.deepEqual(memberSets(result), asSets(cliques.with(0, [...cliques[0], 100])));
});

Deno.test("without k every node with an edge is covered, and no community spans components", async () => {
  const pieces = range(40).map((at) =>
    randomEdges(5 + 3 * at, 4 + 5 * at, at).map((edge) => edge.map((u) => `${at}:${u}`))
  );
  for (const level of ["fine", "coarse"]) {
    const { communities, unassigned, graph } = await fit(pieces.flat(), { level });
    assert.equal(unassigned.length, graph.isolatedNodes);
    assert.ok(communities.every(({ members }) => new Set(members.map((id) => id.split(":")[0])).size === 1));
  }
});

Deno.test("k is an upper bound that leaves a connected graph covered", async () => {
  const edges = [...sparse.edges, ...range(999).map((node) => [node, node + 1])];
  assert.deepEqual(memberSets(await fit(edges, { k: 5000 })), memberSets(await fit(edges, { level: "fine" })));
  for (const k of [1, 3, 10, 50]) {
    const { communities, unassigned } = await fit(edges, { k });
    assert.equal(communities.length, k);
    assert.deepEqual(unassigned, []);
  }
  const { communities } = await fit(sparse.edges, { k: 3, tightOnly: true });
  assert.deepEqual(communities.map(({ kind }) => kind), ["tight", "tight", "tight"]);
});

Deno.test("the coarse level finds the regions that hold the fine communities", async () => {
  const regions = range(3).map((at) => range(120, 120 * at)), random = new Random(1);
  const groups = regions.flatMap((nodes) => range(30).map(() => random.shuffle([...nodes]).slice(0, 7)));
  const edges = [
    ...groups.flatMap(clique),
    ...regions.flatMap((nodes) => nodes.slice(1).map((u) => [u, u - 1])),
    [0, 120],
    [120, 240],
  ];
  assert.deepEqual(memberSets(await fit(edges, { level: "coarse" })), asSets(regions));
  assert.equal((await fit(edges, { level: "coarse", k: 2 })).communities.length, 2);
  assert.ok((await fit(edges)).communities.length > 60);
  await assertRefused(() => fit(edges, { level: "coarse", tightOnly: true }), OptionError, "`tightOnly`");
});

Deno.test("weights alone can make the communities, and their unit does not matter", async () => {
  const edges = (unit) => clique(range(30)).map(([a, b]) => [a, b, unit * (a % 3 === b % 3 ? 64 : 1)]);
  const result = await fit(edges(1));
  assert.deepEqual(memberSets(result), asSets(range(3).map((rest) => range(10).map((at) => 3 * at + rest))));
  assert.deepEqual(result.warnings, []);
  assert.deepEqual(await fit(edges(2 ** -40)), result);
});

Deno.test("groups are found in a noisy table of similarities, where every pair is linked", async () => {
  const random = new Random(1);
  for (const [nodeCount, groupCount] of [[100, 2], [60, 6], [200, 10]]) {
    const weight = (a, b) => (a % groupCount === b % groupCount ? 0.55 : 0.05) + 0.3 * random.next();
    const result = await fit(clique(range(nodeCount)).map(([a, b]) => [a, b, weight(a, b)]));
    const groups = range(groupCount).map((rest) => range(nodeCount).filter((node) => node % groupCount === rest));
    assert.deepEqual(memberSets(result), asSets(groups));
  }
});

Deno.test("weights that are pure noise cost little accuracy", async () => {
  const random = new Random(2), plain = evaluate(await fit(sparse.edges), sparse.truth, { minSize: 3 }).f1;
  const noisy = await fit(sparse.edges.map((edge) => [...edge, Math.exp(7 * random.next())]));
  assert.ok(evaluate(noisy, sparse.truth, { minSize: 3 }).f1 > plain - 0.03);
});

Deno.test("weights that mark groups count in full, even where the edges are random", async () => {
  const weighted = randomEdges(400, 16_000, 1).map(([a, b]) => [a, b, a % 5 === b % 5 ? 20 : 1]);
  const groups = range(5).map((rest) => range(80).map((at) => 5 * at + rest));
  assert.ok(evaluate(await fit(weighted), groups, { minSize: 3 }).f1 > 0.95);
});

Deno.test("a team that spans two departments, and groups that share half their nodes, are no gap communities", async () => {
  const random = new Random(3), thinned = (nodes, density) => clique(nodes).filter(() => random.next() < density);
  const team = [...range(8), ...range(8, 100)],
    ring = range(12).map((at) => range(40, 20 * at).map((u) => 1000 + u % 240));
  const departments = range(6).map((at) => range(100, 100 * at));
  const edges = [...departments.flatMap((nodes) => thinned(nodes, 0.2)), ...thinned(team, 0.85)];
  const all = [...edges, ...ring.flatMap((nodes) => thinned(nodes, 0.6))], result = await fit(all, { tightOnly: true });
  assert.ok(memberSets(result).some((members) => `${members}` === `${asSets([team])}`));
  assert.deepEqual(result.unassigned, []);
});

Deno.test("equal weights are as good as none, and weight 0 as no edge", async () => {
  const distinct = new Set(sparse.edges.map((edge) => `${edge.toSorted()}`));
  const absent = randomEdges(900, 500, 1).filter((edge) => !distinct.has(`${edge.toSorted()}`)).map((
    edge,
  ) => [...edge, 0]);
  const nodes = range(1000), plain = await agm(graphFromEdges(sparse.edges, { nodes }));
  const same = await agm(graphFromEdges([...sparse.edges.map((edge) => [...edge, 7]), ...absent], { nodes }));
  assert.deepEqual(same.communities, plain.communities);
});

Deno.test("random graphs are said to show no structure", async () => {
  const random = new Random(4), skewed = () => Math.floor(2000 * random.next() ** 3);
  const graphs = [
    randomEdges(60, 150, 1),
    randomEdges(3000, 2500, 2),
    randomEdges(2000, 8000, 3),
    randomEdges(300, 12_000, 4),
    randomEdges(1000, 5000, 5).map((edge) => [...edge, Math.exp(4 * random.next())]),
    range(10_000).map(() => [skewed(), skewed()]),
  ];
  for (const edges of graphs) assert.ok(warns(await fit(edges), "no-structure"), `${edges.length} edges`);
});

Deno.test("blocks, one hidden clique and mere triangles all count as structure", async () => {
  const blocks = randomEdges(2000, 8000, 1).map(([a, b], at) => [a, at % 3 ? b - b % 4 + a % 4 : b]);
  const hidden = [...randomEdges(3000, 9000, 2), ...clique(range(9))];
  for (const edges of [blocks, hidden, range(500).flatMap((at) => clique(range(3, 3 * at)))]) {
    for (const level of edges === hidden ? ["fine"] : ["fine", "coarse"]) {
      assert.ok(!warns(await fit(edges, { level }), "no-structure"), `${edges.length} edges, ${level}`);
    }
  }
});

Deno.test("a graph without usable edges gives no communities, and says why", async () => {
  for (const [edges, cause] of [[[], "no edges"], [[["a", "a"]], "self-loops"], [[["a", "b", 0]], "weight 0"]]) {
    const { communities, warnings } = await fit(edges);
    assert.deepEqual(communities, []);
    assert.match(warnings[0].message, new RegExp(cause));
  }
});
