// Reading times, cutting a log into periods, and writing those.
import { cutLog } from "../../core/graph/log.ts";
import * as coterie from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { fixture, rowsXml, workbookOf } from "../support/grids.ts";
import { logOf } from "../support/logs.ts";
import { fc, forAll } from "../support/property.ts";

const { detect, filterResult, graphFromEdges, InputError, OptionError, pickPeriod, readGraph, readResult } = coterie;
const tableOf = (times) => `from,to,at\n${times.map((time, at) => `n${at},n${at + 1},"${time}"\n`).join("")}`;
const read = (times, options) => readGraph(tableOf(times), { time: "at", ...options });
const labelsOf = async (times, every, options) =>
  cutLog((await read(times, options)).log, every).slices.map(({ label }) => label);
const written = (result, format, graph) => [...coterie.writeResult(result, format, { graph })].join("");

Deno.test("dates are read as people write them", async () => {
  const days = {
    "2024-01-31": [
      ...["2024-01-31", "2024/1/31", "31/01/2024", "1/31/2024", "31.01.2024", "31.01.24", "31-01-2024", "1/31/24"],
      ...["31 Jan 2024", "31-Jan-24", "January 31, 2024", "Jan. 31st, 2024", "Wednesday, 31 January 2024", "31JAN2024"],
      ...["20240131", "20240131235959", "20240131T235959Z", "2024-01-31 23:59", "2024-01-31T23:59:59.999999"],
      ...["2024-02-01T00:30:00+01:00", "2024-01-30T19:00-0500", "2024-01-31 10:00:00+00", "2024-01-31 10:00:00 UTC"],
      ...["1/31/2024 11:59:00 PM", "1/31/2024 12:00 am", "Wed, 31 Jan 2024 10:00:00 GMT", "31/Jan/2024:10:00:00 +0000"],
      ...["Wed Jan 31 10:00:00 +0000 2024", "1706745599", "1706745599.5", "1706745599999", "1706700000000000000"],
    ],
    "2024-01-01": ["2024-01", "202401", "Jan 2024", "1/2024", "2024-Q1", "2024-W01"],
  };
  for (const [day, texts] of Object.entries(days)) {
    for (const text of texts) assert.deepEqual(await labelsOf([text], "day"), [day], text);
  }
});

Deno.test("calendar periods agree with Temporal", { ignore: !globalThis.Temporal }, async () => {
  await forAll(fc.integer({ min: -3e4, max: 3e4 }), async (days) => {
    const date = Temporal.PlainDate.from("1970-01-01").add({ days }), { log } = await read([`${date}T23:59:59`]);
    const [week, month, quarter] = ["week", "month", "quarter"].map((every) => cutLog(log, every).slices[0]);
    const monday = date.subtract({ days: date.dayOfWeek - 1 }), first = date.with({ day: 1 });
    assert.equal(week.label, `${date.yearOfWeek}-W${`${date.weekOfYear}`.padStart(2, "0")}`);
    assert.deepEqual([week.start, week.end], [`${monday}`, `${monday.add({ days: 7 })}`]);
    assert.deepEqual([month.start, month.end], [`${first}`, `${first.add({ months: 1 })}`]);
    assert.equal(quarter.label, `${date.year}-Q${Math.ceil(date.month / 3)}`);
  }, 300);
});

Deno.test("numbers are years, seconds or their own units", async () => {
  assert.deepEqual(await labelsOf(["2021-01-03", "2021-01-04", "2024-12-30"], "week"), [
    "2020-W53",
    "2021-W01",
    "2025-W01",
  ]);
  assert.deepEqual(await labelsOf([1999, 2024], "year"), ["1999", "2024"]);
  assert.deepEqual(await labelsOf([1999, 2024], 10), ["1990", "2020"]);
  assert.deepEqual(await labelsOf([-1, 0, 4.9, 5], 5), ["-5", "0", "5"]);
  assert.deepEqual(await labelsOf([20, 86399, 86400], "day"), ["day 1", "day 2"]);
  assert.deepEqual(await labelsOf(["1970-01-10", "1970-01-11"], 10), ["1970-01-01", "1970-01-11"]);
  assert.deepEqual(await labelsOf(["2024-01-31 09:59"], "hour"), ["2024-01-31T09:00Z"]);
  await assertRefused(() => labelsOf([1999, 2024], "month"), InputError, "are years");
  await assertRefused(() => labelsOf([1, 2], "month"), InputError, "plain numbers");
});

Deno.test("the whole column decides the order of day and month", async () => {
  const doubtful = Array(3000).fill("01/02/2024");
  assert.deepEqual(await labelsOf([...doubtful, "13/02/2024"], "month"), ["2024-02"]);
  assert.deepEqual(await labelsOf(["2024-01-09", ...doubtful, "01/13/2024"], "month"), ["2024-01"]);
  assert.deepEqual(await labelsOf(["01.02.2024"], "month"), ["2024-02"]);
  assert.deepEqual(await labelsOf(["02/02/2024"], "month"), ["2024-02"]);
  assert.deepEqual(await labelsOf(["01/02/2024"], "month", { dateOrder: "month-first" }), ["2024-01"]);
  await assertRefused(() => read(["02/02/2024", "01/02/2024"]), InputError, "line 3", "day-first", "month-first");
  await assertRefused(() => read(["13/02/2024", "02/13/2024"]), InputError, "line 3", "in one way");
  await assertRefused(() => read(["13/02/2024"], { dateOrder: "month-first" }), InputError, "line 2", "no date");
});

Deno.test("a time that cannot be read is refused with its line", async () => {
  for (const time of ["", "soon", "2024-02-30", "2024-13-01", "2024-01-01 25:00", "17", "1e999"]) {
    await assertRefused(() => read(["2024-01-01", time]), InputError, "line 3", time);
  }
  await assertRefused(() => read([1], { time: "when" }), InputError, '"when"');
  await assertRefused(() => read([1], { time: "from" }), InputError, "holds nodes");
  await assertRefused(() => read([1], { weight: "at" }), InputError, "holds the weights");
  await assertRefused(() => readGraph("a b\n", { every: "day" }), OptionError, "time");
  await assertRefused(() => readGraph("*Vertices 2\n*Edges\n1 2\n", { time: "3" }), OptionError, "Pajek");
  await assertRefused(() => graphFromEdges([{ source: 1, target: 2 }], { every: 1 }), InputError, "Edge 1");
});

Deno.test("the time is never an end or a weight", async () => {
  const tables = [
    ["1 5 6\n2 6 7\n", 1],
    ["5 1 6\n6 2 7\n", "2"],
    ["5 6 1\n6 7 2\n", 3],
    ["a,b,weight\n5,6,1\n6,7,2\n", 3],
  ];
  for (const [text, time] of tables) {
    const { ids, weights, log } = await readGraph(text, { time });
    assert.deepEqual([ids, weights, [...log.times.values].sort()], [["5", "6", "7"], undefined, [1, 2]], text);
  }
  assert.deepEqual([...(await readGraph("a b 1 9\nb c 2 8\n", { time: 3 })).weights], [9, 9, 8, 8]);
});

Deno.test("graph formats and workbooks have times too", async () => {
  const [one, two] = ["2024-01-05", "2024-02-05"];
  const files = [
    `graph { a -- b [start="${one}"]; b -- c [start="${two}"] }`,
    JSON.stringify({ edges: [{ source: "a", target: "b", start: one }, { source: "b", target: "c", start: two }] }),
    `<gexf><graph><edges><edge source="a" target="b" start="${one}"/><edge source="b" target="c" start="${two}"/>
      </edges></graph></gexf>`,
    `<graphml><key id="t" for="edge" attr.name="start"/><graph><edge source="a" target="b"><data key="t">${one}</data>
      </edge><edge source="b" target="c"><data key="t">${two}</data></edge></graph></graphml>`,
    workbookOf({ Log: rowsXml([["start", "from", "to"], [one, "a", "b"], [two, "b", "c"]]) }),
  ];
  for (const file of files) {
    assert.deepEqual([...(await readGraph(file, { time: "start" })).log.times.values], [one, two].map(Date.parse));
  }
  await assertRefused(() => readGraph(files[0], { time: "at" }), InputError, 'no attribute "at"', '"start"');
  await assertRefused(() => readGraph("graph {\na -- b [at=1]\nb -- c;\n}", { time: "at" }), InputError, "line 3");
});

Deno.test("Parquet has times too, and the fast path reads the same as any other", async () => {
  const weighted = await readGraph(fixture("people-edges.parquet"), { time: 3, properties: false });
  const kept = await readGraph(fixture("people-edges.parquet"), { time: 3 });
  assert.deepEqual([weighted.log, weighted.weights], [kept.log, undefined]);
  const rows = Array.from({ length: 5000 }, (_, at) => [at % 70, at % 31, at % 9 === 0 ? 0 : 1.7e12 + at]);
  const logWith = async (cell) => {
    const text = `from,to,at\n${rows.map(([a, b, time]) => `${a},${b},${cell(time)}\n`).join("")}`;
    return (await readGraph(text, { time: "at", properties: false, oneMode: true })).log;
  };
  assert.deepEqual(await logWith((time) => time), await logWith((time) => `"${time}"`));
  await assertRefused(() => logWith((time) => time === 1.7e12 + 4999 ? "2024-01-01" : time), InputError, "line 5001");
});

Deno.test("a period's graph is that of its rows alone, and is saved whole", async () => {
  const node = fc.integer({ min: 0, max: 7 }), time = fc.integer({ min: 0, max: 2 });
  const row = fc.record({ source: node, target: node, weight: fc.integer({ min: 0, max: 4 }), time });
  const shape = fc.constantFrom(
    { oneMode: true },
    { oneMode: true, directed: true },
    { twoMode: true },
    { project: "left" },
  );
  const repeats = fc.constantFrom("sum", "max", "once"), rows = fc.array(row, { minLength: 20, maxLength: 60 });
  const edgesOf = ({ ids, offsets, neighbours, weights, outWeights, modes }) => {
    return { ids, offsets, neighbours, weights, outWeights, modes };
  };
  await forAll(fc.tuple(rows, shape, repeats), async ([given, shape, repeats]) => {
    const rows = shape.oneMode ? given : given.map((row) => ({ ...row, target: `club ${row.target}` }));
    const log = graphFromEdges(rows, { ...shape, repeats }), result = await detect(log, { every: 1 });
    const saved = await readResult(written(result, "json", log));
    assert.deepEqual(saved.result, result);
    assert.equal(written(saved.result, "json", saved.graph), written(result, "json", log));
    for (const { label, start } of result.timeline.periods) {
      const expected = graphFromEdges(rows.filter(({ time }) => time === start), { ...shape, repeats });
      const own = pickPeriod(result, label, log), reopened = pickPeriod(saved.result, label, saved.graph);
      assert.deepEqual([edgesOf(own.graph), own.result.graph], [edgesOf(expected), expected.counts]);
      const named = [...own.result.communities.flatMap(({ members }) => members), ...own.result.unassigned];
      assert.deepEqual(named.sort(), expected.ids.toSorted());
      assert.equal(written(reopened.result, "gexf", reopened.graph), written(own.result, "gexf", own.graph));
    }
  });
});

Deno.test("a period follows the whole log's rule for repeats, and is thinned by its own weights", async () => {
  const weightsIn = async (text, options) => {
    const log = await readGraph(text, { time: 3, ...options }), result = await detect(log, { every: 1 });
    return result.timeline.periods.map(({ label }) => [...pickPeriod(result, label, log).graph.weights ?? "1"]);
  };
  const log = "a b 0\na b 0\nb c 0\na b 1\nb a 1\nc d 2\n";
  assert.deepEqual(await weightsIn(log), [[2, 2, 1, 1], [2, 2], ["1"]]);
  assert.deepEqual(await weightsIn("a b 0\nb a 0\nc d 1\nd c 1\n"), [["1"], ["1"]]);
  assert.deepEqual(await weightsIn(log, { minWeight: 2 }), [[2, 2], [2, 2]]);
  assert.deepEqual(await weightsIn(log, { nearest: 1 }), [[2, 2, 1, 1], [2, 2], ["1"]]);
});

Deno.test("each format holds the periods or refuses them, and none is read back mixed", async () => {
  const log = logOf(), result = await detect(log, { every: 1 }), { periods } = result.timeline;
  const csv = written(result, "csv"), [header, ...rows] = csv.trimEnd().split("\n");
  assert.equal(header, "node,community,strength,level,period");
  assert.deepEqual(
    rows,
    periods.flatMap(({ label, communities }) =>
      communities.flatMap(({ id, level, members, strengths }) =>
        members.map((node, at) => `${[node, id, strengths[at], level, label]}`)
      )
    ),
  );
  await assertRefused(() => coterie.readCover(csv), InputError, "several periods");
  const last = await coterie.readCover([header, ...rows.filter((row) => row.endsWith(",5"))].join("\n"));
  assert.equal(coterie.evaluate(last, pickPeriod(result, "last").result).ami, 1);
  await assertRefused(() => written(result, "cmty"), InputError, "no place for periods");
  assert.equal(written(pickPeriod(result, "whole").result, "cmty").split("\n").length, result.communities.length + 1);
  for (const format of ["gexf", "graphml"]) {
    const column = await coterie.readCover(written(result, format, log), { column: "period_3" });
    const sets = ({ communities }) => new Set(communities.map(({ members }) => `${members.toSorted()}`));
    assert.deepEqual(sets(column), sets(periods[3]));
  }
  await assertRefused(() => pickPeriod(result, "9"), InputError, '"9"', '"5"');
  await assertRefused(() => pickPeriod(result, "1", logOf({ seed: 2 })), InputError, "other rows");
  const damaged = JSON.parse(written(result, "json", log));
  damaged.network.periods[0].nodes[0] = 1e6;
  await assertRefused(() => readResult(JSON.stringify(damaged)), InputError, "periods of its network");
});

Deno.test("filters apply to each period", async () => {
  const result = await detect(logOf(), { every: 1 }), options = { threshold: 9, minSize: 8 };
  const kept = filterResult(result, options), near = filterResult(result, { around: [100] }).timeline.periods;
  for (const { label, communities, unassigned, flows } of kept.timeline.periods) {
    const expected = filterResult(pickPeriod(result, label).result, options);
    assert.deepEqual([communities, unassigned], [expected.communities, expected.unassigned]);
    assert.ok(unassigned.length > 0 && flows.every(({ to }) => communities.some(({ id }) => id === to)));
  }
  assert.deepEqual(filterResult(result, { threshold: 1e-6 }).timeline, result.timeline);
  assert.ok(near.every(({ communities, changes }) => communities.length <= 1 && changes.length === 0));
});
