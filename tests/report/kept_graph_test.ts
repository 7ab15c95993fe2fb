import { Random } from "../../core/collections/random.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { detect, readAttributes, readGraph, withColumns, writeReport, writeResult } from "../../mod.ts";
import { readReport } from "../../report/read_report.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";

const reopen = (report) => TextFile.use(report, { name: "report.html" }, readReport);

Deno.test("a report gives back its result and its graph, with weights and direction, for every format", async () => {
  for (const seed of range(12)) {
    const random = new Random(seed), pick = (count) => Math.floor(count * random.next());
    const isWeighted = seed % 2 === 1, directed = seed % 4 > 1;
    const rows = range(60).map(() =>
      `n${pick(20)},n${pick(20)}${isWeighted ? `,${[0, 1, 1, 0.1, 7][pick(5)]}` : ""}\n`
    );
    const text = `source,target${isWeighted ? ",weight" : ""}\n${rows.join("")}`;
    const graph = await readGraph(text, { directed, properties: false });
    // The table has two nodes that the graph lacks.
    const table = `id,side\n${range(22).map((node) => `n${node},s${node % 2}\n`).join("")}`;
    const result = await detect(graph, directed ? { directed, k: 2, attributes: await readAttributes(table) } : {});
    const kept = await reopen(await writeReport(result, graph, { title: "Trees" }));
    assert.deepEqual([kept.result, kept.title], [result, "Trees"]);
    for (const format of ["json", "gexf", "graphml"]) {
      const written = ({ result, graph }) => [...writeResult(result, format, { graph })].join("");
      assert.equal(written(kept), written({ result, graph }), `${format}, seed ${seed}`);
    }
  }
});

Deno.test("a report that is cut, or that has lost its weights, is refused", async () => {
  const graph = await readGraph("a b 2\nb c 3\nc a 4\n"), report = await writeReport(await detect(graph), graph);
  for (const text of [report.slice(0, report.indexOf('"links"')), report.replace(/"edgeDetails":\{.*?\},/, "")]) {
    await assert.rejects(reopen(text), { code: "unreadable", file: "report.html" });
  }
});

Deno.test("a report holds the chosen columns of a describing table, and no other attribute", async () => {
  const graph = await readGraph("graph { a [secret=kept1]; b [pay=kept2]; a -- b -- c -- a; x -- y -- z -- x }");
  const text = `id,leaf,pay\n${
    graph.ids.map((id, at) => `${id},${id < "x" ? "broad" : "needle"},hidden${at % 2}\n`).join("")
  }`;
  const describe = await readAttributes(text, { dropColumns: ["pay"] });
  const report = await writeReport(await detect(graph, { describe }), withColumns(graph, describe));
  assert.doesNotMatch(report, /secret|kept\d|hidden\d/);
  const { names, values } = (await reopen(report)).graph.nodeProperties;
  assert.deepEqual([names, values], [["leaf"], ["broad", "broad", "broad", "needle", "needle", "needle"]]);
  assert.doesNotMatch(await writeReport(await detect(graph), withColumns(graph, describe)), /needle/);
});

Deno.test("a report names each node of a two-mode graph once, and gives its kinds back", async () => {
  const rows = range(12).flatMap((at) => range(3).map((item) => `buyer${at},item${3 * (at % 2) + item}\n`));
  const graph = await readGraph(`buyer,item\n${rows.join("")}`, { twoMode: true }), result = await detect(graph);
  const report = await writeReport(result, graph), kept = await reopen(report);
  assert.deepEqual([result.modes[0].nodes.length, report.split('"buyer7"').length - 1], [12, 1]);
  assert.deepEqual([kept.result, kept.graph.modes], [result, graph.modes]);
});
