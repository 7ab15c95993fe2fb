import { coverOf } from "../../core/result/cover.ts";
import { message, option, phrase } from "../../core/text/message.ts";
import {
  detect,
  filterResult,
  graphFromEdges,
  OptionError,
  readAttributes,
  writeReport,
  writeResult,
} from "../../mod.ts";
import { notesOf } from "../../report/notes.ts";
import { resultOf } from "../../report/kept_result.ts";
import { dataInReport, unpackLinks } from "../../report/report_data.ts";
import { packRuns, unpackRuns } from "../../report/run_lengths.ts";
import { LARGE, SPARSE } from "../../scripts/planted.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { coterie, filesIn, inFolder } from "../support/command.ts";
import { clique, plantedGraph, randomEdges, range, sum, toLines } from "../support/graphs.ts";
import { levelOf, nestedGroups } from "../support/nested_groups.ts";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const mean = (numbers) => sum(numbers) / numbers.length;
const middleOf = (discs) => ({ x: mean(discs.map(({ x }) => x)), y: mean(discs.map(({ y }) => y)) });

function nearest(spots, to) {
  const distances = spots.map((spot) => distance(spot, to));
  return distances.indexOf(Math.min(...distances));
}

async function reportOn(edges, options) {
  const graph = graphFromEdges(edges), result = await detect(graph, options);
  return { graph, result, data: dataInReport(await writeReport(result, graph)) };
}

Deno.test("a report's notes name options in words, and leave a user's text as it is", async () => {
  const { data } = await reportOn([...clique(range(6)), ...clique([..."abcdef"])], { method: "block-model", k: 6 });
  assert.match(notesOf(data).join(), /“k”/);
  const text = phrase`"--x": ${option("weights", false)}, ${option("maxMemory")} or ${option("method", "agm")}`;
  const [note] = notesOf({ ...data, reading: { messages: { warnings: [message("any", text)] } } });
  assert.equal(note, '"--x": “weights: off”, “max memory” or “method: agm”');
});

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
    const { graph, result, data } = await reportOn(edges), { drawings } = data, [{ of }] = drawings;
    const items = drawings.flatMap(({ items }) => items), discs = drawings.flatMap(({ discs }) => discs);
    assert.deepEqual(resultOf(data), result);
    assert.deepEqual(unpackLinks(data).neighbours, graph.neighbours);
    assert.equal(of, graph.counts.nodes > 6000 || graph.counts.edges > 100_000 ? "communities" : "nodes");
    assert.deepEqual(items.toSorted((a, b) => a - b), range((of === "nodes" ? graph.ids : result.communities).length));
    assert.ok(discs.length === items.length && discs.every(({ x, y, r }) => Number.isFinite(x + y) && r > 0));
  }
});

Deno.test("nodes that only the table has, and a filtered result, are drawn too", async () => {
  const graph = graphFromEdges([...clique([..."abc"]), ...clique([..."wxyz"])]);
  const attributes = await readAttributes("id,colour\na,red\nb,red\nw,blue\nx,blue\nextra,blue\n");
  const result = filterResult(await detect(graph, { attributes, k: 2 }), { minSize: 4 });
  const data = dataInReport(await writeReport(result, graph));
  assert.deepEqual([resultOf(data), data.drawings[0].discs.length], [result, 8]);
});

Deno.test("nodes lie with their communities, shared ones between them, and none covers another", async () => {
  const { data } = await reportOn([...clique([..."abcdefgX"]), ...clique([..."Xhijklmn"])]);
  const discOf = (id) => data.drawings[0].discs[data.ids.indexOf(id)];
  const [left, right] = ["abcdefg", "hijklmn"].map((ids) => middleOf([...ids].map(discOf)));
  assert.ok(distance(left, discOf("X")) + distance(discOf("X"), right) < 1.1 * distance(left, right));
  for (const id of "abcdefg") assert.ok(distance(discOf(id), left) < distance(discOf(id), right));
  assert.notEqual(...data.colours);

  const { communities, drawings: [{ discs }] } = (await reportOn(plantedGraph(SPARSE, 2).edges)).data;
  const meanDistance = (pairs) => sum(pairs.map(([a, b]) => distance(discs[a], discs[b]))) / pairs.length;
  const within = communities.filter(({ kind }) => kind === "tight").flatMap(({ members }) =>
    clique(members.slice(0, 8))
  );
  assert.ok(meanDistance(within) < 0.5 * meanDistance(randomEdges(discs.length, 2000, 1)));
  assert.ok(discs.every((a, at) => discs.slice(0, at).every((b) => distance(a, b) > 0.9 * (a.r + b.r))));
});

Deno.test("on a map, areas go with sizes and regions keep apart", async () => {
  const { communities, drawings: [drawing] } =
    (await reportOn(plantedGraph({ ...LARGE, nodes: 9000 }, 2).edges, { tightOnly: true })).data;
  const areas = drawing.items.map((place, item) => drawing.discs[item].r ** 2 / communities[place].members.length);
  assert.ok(Math.max(...areas) < 1.1 * Math.min(...areas));
  assert.ok(drawing.regions.every((a, at) => drawing.regions.slice(0, at).every((b) => distance(a, b) > a.r + b.r)));
});

Deno.test("all levels share one layout, in which each node lies nearest to its own group of each", async () => {
  const { graph, result } = nestedGroups(3), data = dataInReport(await writeReport(result, graph));
  const { communities, drawings: [{ discs }, ...others] } = data;
  assert.deepEqual([resultOf(data), others], [result, []]);
  for (const { level } of result.levels) {
    const groups = communities.filter((community) => community.level === level).map(({ members }) => members);
    const middles = groups.map((members) => middleOf(members.map((node) => discs[node])));
    const unshared = [...data.ids.keys()].filter((node) => !["between", "hinge"].includes(data.ids[node]));
    for (const node of unshared.filter((node) => groups.flat().includes(node))) {
      assert.ok(groups[nearest(middles, discs[node])].includes(node), `${data.ids[node]} at level ${level}`);
    }
  }
});

Deno.test("a community's colour passes to one that lies in it, and those of a level differ", async () => {
  const { graph, result } = nestedGroups(3), { communities, levels } = result;
  const { colours } = dataInReport(await writeReport(result, graph));
  const coloursWhere = (test) => communities.filter(test).map(({ id }) => colours[id - 1]);
  for (const { level } of levels) {
    const own = coloursWhere((community) => community.level === level);
    assert.equal(new Set(own).size, own.length);
  }
  for (const { id } of communities.filter(({ level }) => level < 3)) {
    assert.ok(coloursWhere(({ parent }) => parent === id).includes(colours[id - 1]));
  }
});

Deno.test("a map gathers many communities in the ring of their parent", async () => {
  const { graph, result } = nestedGroups(320), { drawings } = dataInReport(await writeReport(result, graph));
  assert.deepEqual(drawings.map(({ items }) => items.length), [2, 4, 1280]);
  const { items, discs, regions } = drawings[2];
  for (const [item, place] of items.entries()) {
    const parent = result.communities[place].parent - 1, ring = regions.find(({ holder }) => holder === parent);
    assert.ok(distance(discs[item], ring) < ring.r);
  }
  // A ring lies on the same side as its community does in the map above.
  const above = drawings[1];
  for (const ring of regions) assert.equal(above.items[nearest(above.discs, ring)], ring.holder);
});

Deno.test("a map gathers by the graph where the level above has too many communities for rings", async () => {
  const { graph, result } = nestedGroups(320);
  const cliques = result.communities.filter(({ level }) => level === 3).map(({ members }) => members);
  const cover = coverOf(graph.ids, [
    levelOf(graph, "broad", cliques, { main: true }),
    levelOf(graph, "tight", cliques.map((members) => members.slice(1)), { fine: true }),
  ]);
  const [, { regions }] = dataInReport(await writeReport({ ...result, ...cover }, graph)).drawings;
  assert.ok(regions.length > 4 && regions.every(({ holder }) => holder === undefined));
});

Deno.test("a filter that empties a level, or leaves one alone, leaves a map for each", async () => {
  const { graph, result } = nestedGroups(320);
  for (const [filter, counts] of [[{ minSize: 7 }, [2, 4, 0]], [{ level: 3 }, [1280]]]) {
    const kept = filterResult(result, filter), data = dataInReport(await writeReport(kept, graph));
    assert.deepEqual([resultOf(data), data.drawings.map(({ items }) => items.length)], [kept, counts]);
  }
});

Deno.test("runs of equal strengths are packed, and come back as they were", () => {
  const strengths = [2.5, 2.5, 2.5, 1, 0.001, 0.001, 0, 0];
  assert.deepEqual(packRuns(strengths), [2.5, -2, 1, 0.001, -1, 0, -1]);
  assert.deepEqual(unpackRuns(packRuns(strengths)), strengths);
});

Deno.test("export writes the report of a saved result, and only a report has a title", async () => {
  const edges = plantedGraph({ nodes: 200 }, 1).edges, { data, result } = await reportOn(edges);
  await inFolder({ graph: toLines(edges) }, async (cwd) => {
    await coterie(["detect", "graph", "-o", "saved.json"], { cwd });
    await coterie(["export", "saved.json", "-o", "report.HTML", "--title", "A & B"], { cwd });
    assert.deepEqual(dataInReport(Deno.readTextFileSync(`${cwd}/report.HTML`)), { ...data, title: "A & B" });
    const { code, stderr } = await coterie(["detect", "graph", "-o", "groups.csv", "--title", "A"], { cwd });
    assert.deepEqual(
      [code, stderr.includes("--format html"), filesIn(cwd)],
      [2, true, [
        "graph",
        "report.HTML",
        "saved.json",
      ]],
    );
  });
  await assertRefused(() => [...writeResult(result, "html")], OptionError, "writeReport");
});
