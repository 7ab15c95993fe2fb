import { TextFile } from "../../core/text/text_file.ts";
import { detect, filterResult, graphFromEdges, pickPeriod, readGraph, writeReport, writeResult } from "../../mod.ts";
import { graphIn } from "../../report/kept_graph.ts";
import { resultOf } from "../../report/kept_result.ts";
import { readReport } from "../../report/read_report.ts";
import { dataInReport } from "../../report/report_data.ts";
import { dataOfPeriod } from "../../report/time/kept_timeline.ts";
import { assert } from "../support/assert.ts";
import { logOf, rowsOfLog } from "../support/logs.ts";

const written = ({ result, graph }, format) => [...writeResult(result, format, { graph })].join("");
const table = (row) => `source,target,weight,time\n${rowsOfLog().map(row).join("\n")}\n`;
const PLAIN = table(({ source, target, time }, at) => [source, target, [1, 0, 2.5][at % 3], time]);
const TWO_MODE = table(({ source, target, time }) => [`p${source}`, `e${target}`, 1, time]);

Deno.test("a report gives back a log's result and each period's, for every format", async () => {
  const cases = [[PLAIN], [PLAIN, { directed: true }], [PLAIN, {}, { minSize: 16 }], [TWO_MODE, { twoMode: true }]];
  for (const [text, reading, filter] of cases) {
    const graph = await readGraph(text, { time: "time", properties: false, ...reading });
    const result = filterResult(await detect(graph, { every: 1 }), filter);
    const report = await writeReport(result, graph), data = dataInReport(report);
    const kept = await TextFile.use(report, {}, readReport);
    assert.deepEqual(kept.result, result);
    assert.deepEqual(JSON.parse(written(kept, "json")), JSON.parse(written({ result, graph }, "json")));
    for (const period of data.timeline.periods) {
      const own = dataOfPeriod(data, period), expected = pickPeriod(result, period.label, graph);
      assert.deepEqual(resultOf(own), expected.result);
      assert.equal(written({ result: resultOf(own), graph: graphIn(own) }, "gexf"), written(expected, "gexf"));
    }
  }
});

Deno.test("a community has the whole log's colour, and no other has it at the same time", async () => {
  const graph = logOf(), data = dataInReport(await writeReport(await detect(graph, { every: 1 }), graph));
  const { periods, colours } = data.timeline;
  assert.deepEqual(data.communities.map(({ id }) => colours[id]), data.colours);
  for (const { communities } of periods) {
    assert.equal(new Set(communities.map(({ id }) => colours[id])).size, communities.length);
  }
});

Deno.test("a report of periods asks for the graph's times", async () => {
  const result = await detect(logOf(), { every: 1 });
  const timeless = graphFromEdges(rowsOfLog().map(({ source, target }) => ({ source, target })));
  await assert.rejects(writeReport(result, timeless), { code: "missing-option", option: "time" });
});
