import { atlasIn, resultOf, unpackLinks } from "../../algorithms/report/atlas.ts";
import {
  detect,
  filterResult,
  graphFromEdges,
  OptionError,
  readAttributes,
  writeReport,
  writeResult,
} from "../../mod.ts";
import { LARGE, SPARSE } from "../../scripts/planted.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { coterie, filesIn, inFolder } from "../support/command.ts";
import { clique, plantedGraph, randomEdges, range, sum, toLines } from "../support/graphs.ts";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

async function reportOn(edges, options) {
  const graph = graphFromEdges(edges), result = await detect(graph, options);
  return { graph, result, atlas: atlasIn(await writeReport(result, graph)) };
}

Deno.test("a report holds its result and its graph whole, and a finite place for all that it draws", async () => {
  const graphs = [
    [["a", "a"]],
    [["a", "b"]],
    range(300).map((leaf) => ["hub", leaf]),
    range(3500).map((at) => [2 * at, 2 * at + 1]),
    range(7000).map((at) => [at, at]),
    clique(range(460)),
    ...range(5).map((seed) => randomEdges(10 + 20 * seed, 100, seed)),
  ];
  for (const edges of graphs) {
    const { graph, result, atlas } = await reportOn(edges), { of, items, discs } = atlas.drawing;
    assert.deepEqual(resultOf(atlas), result);
    assert.deepEqual(unpackLinks(atlas).neighbours, graph.neighbours);
    assert.equal(of, graph.counts.nodes > 6000 || graph.counts.edges > 100_000 ? "communities" : "nodes");
    assert.deepEqual(items.toSorted((a, b) => a - b), range((of === "nodes" ? graph.ids : result.communities).length));
    assert.ok(discs.length === items.length && discs.every(({ x, y, r }) => Number.isFinite(x + y) && r > 0));
  }
});

Deno.test("nodes that only the table has, and a filtered result, are drawn too", async () => {
  const graph = graphFromEdges([...clique([..."abc"]), ...clique([..."wxyz"])]);
  const attributes = await readAttributes("id,colour\na,red\nb,red\nw,blue\nx,blue\nextra,blue\n");
  const result = filterResult(await detect(graph, { attributes, k: 2 }), { minSize: 4 });
  const atlas = atlasIn(await writeReport(result, graph));
  assert.deepEqual([resultOf(atlas), atlas.drawing.discs.length], [result, 8]);
});

Deno.test("nodes lie with their communities, shared ones between them, and none covers another", async () => {
  const { atlas } = await reportOn([...clique([..."abcdefgX"]), ...clique([..."Xhijklmn"])]);
  const discOf = (id) => atlas.drawing.discs[atlas.ids.indexOf(id)];
  const middleOf = (ids) => ({ x: sum(ids.map((id) => discOf(id).x)) / 7, y: sum(ids.map((id) => discOf(id).y)) / 7 });
  const [left, right] = [middleOf([..."abcdefg"]), middleOf([..."hijklmn"])];
  assert.ok(distance(left, discOf("X")) + distance(discOf("X"), right) < 1.1 * distance(left, right));
  for (const id of "abcdefg") assert.ok(distance(discOf(id), left) < distance(discOf(id), right));
  assert.notEqual(...atlas.drawing.colours);

  const { communities, drawing: { discs } } = (await reportOn(plantedGraph(SPARSE, 2).edges)).atlas;
  const meanDistance = (pairs) => sum(pairs.map(([a, b]) => distance(discs[a], discs[b]))) / pairs.length;
  const within = communities.filter(({ kind }) => kind === "tight").flatMap(({ members }) =>
    clique(members.slice(0, 8))
  );
  assert.ok(meanDistance(within) < 0.5 * meanDistance(randomEdges(discs.length, 2000, 1)));
  assert.ok(discs.every((a, at) => discs.slice(0, at).every((b) => distance(a, b) > 0.9 * (a.r + b.r))));
});

Deno.test("on a map, areas go with sizes and regions keep apart", async () => {
  const { communities, drawing } =
    (await reportOn(plantedGraph({ ...LARGE, nodes: 9000 }, 2).edges, { tightOnly: true })).atlas;
  const areas = drawing.items.map((place, item) => drawing.discs[item].r ** 2 / communities[place].members.length);
  assert.ok(Math.max(...areas) < 1.1 * Math.min(...areas));
  assert.ok(drawing.regions.every((a, at) => drawing.regions.slice(0, at).every((b) => distance(a, b) > a.r + b.r)));
});

Deno.test("export writes the report of a saved result, and only a report has a title", async () => {
  const edges = plantedGraph({ nodes: 200 }, 1).edges, { atlas, result } = await reportOn(edges);
  await inFolder({ graph: toLines(edges) }, async (cwd) => {
    await coterie(["detect", "graph", "-o", "saved.json"], { cwd });
    await coterie(["export", "saved.json", "-o", "report.HTML", "--title", "A & B"], { cwd });
    assert.deepEqual(atlasIn(Deno.readTextFileSync(`${cwd}/report.HTML`)), { ...atlas, title: "A & B" });
    const { code, stderr } = await coterie(["detect", "graph", "-o", "groups.csv", "--title", "A"], { cwd });
    assert.deepEqual([code, stderr.includes("--format html"), filesIn(cwd)], [2, true, [
      "graph",
      "report.HTML",
      "saved.json",
    ]]);
  });
  await assertRefused(() => [...writeResult(result, "html")], OptionError, "writeReport");
});
