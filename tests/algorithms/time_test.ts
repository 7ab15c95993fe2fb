import { MultiUndirectedGraph } from "npm:graphology@0.26.0";
import { Random } from "../../core/collections/random.ts";
import { detect, graphFromEdges, LimitError, OptionError, readGraph } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { eventsOf, logOf, numbersOfTeam, rowsOfLog } from "../support/logs.ts";

const PLANTED = ["2 merge", "3 split", "4 birth"];

Deno.test("a planted merge, split and birth are all that is reported, and other teams keep their numbers", async () => {
  for (const [teams, size] of [[6, 20], [8, 12], [25, 15], [6, 80]]) {
    for (const [rows, noise, absence] of [[8, 0, 0], [8, 0.1, 0.1], [8, 0.3, 0.1], [20, 0.2, 0.25]]) {
      for (const seed of [1, 2]) {
        const plan = { teams, size, rows, noise, absence, seed }, about = JSON.stringify(plan);
        const result = await detect(logOf(plan), { every: 1, seed }), of = (team) => numbersOfTeam(result, team, size);
        assert.deepEqual(eventsOf(result), PLANTED, about);
        const [merge, split, birth] = result.timeline.periods.flatMap(({ changes }) => changes);
        assert.deepEqual([new Set(merge.from), merge.to], [new Set([of(0)[1], of(1)[1]]), [of(0)[2]]], about);
        assert.deepEqual([split.from, new Set(split.to)], [[of(2)[2]], new Set([of(2)[3], of(3)[3]])], about);
        assert.deepEqual(birth.to, [of(4)[4]], about);
        for (let team = 5; team < teams; team++) {
          const whole = result.communities.find(({ members }) => members.includes(`${team * size}`));
          assert.deepEqual([...new Set(of(team))], [whole.id], about);
        }
      }
    }
  }
});

Deno.test("noise alone makes no change", async () => {
  for (const [rows, noise, absence] of [[4, 0.2, 0.2], [8, 0.4, 0.1], [10, 0.1, 0.5]]) {
    for (const seed of [1, 2]) {
      const log = logOf({ size: 25, periods: 10, rows, noise, absence, seed, groupOf: (team) => team });
      assert.deepEqual(eventsOf(await detect(log, { every: 1 })), [], `${[rows, noise, absence, seed]}`);
    }
  }
});

Deno.test("a silent community keeps its number, and one that never returns has ended", async () => {
  const groupOf = (team, period) => (team === 0 && period === 2) || (team === 1 && period >= 3) ? undefined : team;
  const result = await detect(logOf({ groupOf }), { every: 1 }), [number] = numbersOfTeam(result, 0);
  assert.deepEqual(numbersOfTeam(result, 0), [number, number, undefined, number, number, number]);
  assert.deepEqual(eventsOf(result), ["3 end"]);
  assert.deepEqual(result.timeline.periods[3].changes[0].from, [numbersOfTeam(result, 1)[0]]);
});

Deno.test("a silence that chance explains is no birth and no end, as in a first or last period that is cut short", async () => {
  const rows = rowsOfLog({ teams: 20, noise: 0, groupOf: (team) => team });
  const cut = rows.filter(({ time }, at) => (time > 0 && time < 5) || at % 170 === 0);
  const result = await detect(graphFromEdges(cut), { every: 1 });
  assert.ok([0, 5].every((period) => result.timeline.periods[period].communities.length < 20));
  assert.deepEqual(eventsOf(result), []);
  const triangle = ([a, b, c], time) => [[a, b], [b, c], [c, a]].map(([source, target]) => ({ source, target, time }));
  const few = graphFromEdges([
    ...triangle("abc", 0),
    ...triangle("xyz", 0),
    ...triangle("abc", 1),
    ...triangle("pqr", 1),
  ]);
  assert.deepEqual(eventsOf(await detect(few, { every: 1 })), ["1 birth", "1 end"]);
});

Deno.test("a team whose last member joins another has ended, and not merged", async () => {
  const rows = rowsOfLog({ absence: 0, groupOf: (team, period) => team === 0 && period >= 3 ? undefined : team });
  for (const time of [3, 4, 5]) for (let target = 15; target < 25; target++) rows.push({ source: 0, target, time });
  assert.deepEqual(eventsOf(await detect(graphFromEdges(rows), { every: 1 })), ["3 end"]);
});

Deno.test("a team that is drawn from all others is born", async () => {
  const isDrawn = (node) => node % 15 < 3, drawn = [...Array(105).keys()].filter(isDrawn);
  const rows = rowsOfLog({ groupOf: (team) => team })
    .filter(({ source, target, time }) => time < 4 || !(isDrawn(source) || isDrawn(target)));
  for (const { source, target, time } of rowsOfLog({ teams: 1, size: drawn.length, groupOf: () => 0 })) {
    if (time >= 4) rows.push({ source: drawn[source], target: drawn[target], time });
  }
  assert.deepEqual(eventsOf(await detect(graphFromEdges(rows), { every: 1 })), ["4 birth"]);
});

Deno.test("flows count the nodes that two consecutive periods share", async () => {
  const { periods } = (await detect(logOf(), { every: 1 })).timeline;
  periods.forEach(({ flows, communities }, at) => {
    const expected = (periods[at - 1]?.communities ?? []).flatMap((earlier) =>
      communities.map(({ id, members }) => {
        return { from: earlier.id, to: id, nodes: members.filter((node) => earlier.members.includes(node)).length };
      })
    );
    assert.deepEqual(flows, expected.filter(({ nodes }) => nodes > 0));
  });
});

Deno.test("the result depends on neither the threads nor the order of the rows", async () => {
  const rows = rowsOfLog({ teams: 60, size: 40, rows: 5 }), random = new Random(1);
  const shuffled = rows.map((row) => [random.below(1e9), row]).sort(([a], [b]) => a - b).map(([, row]) => row);
  const result = await detect(graphFromEdges(rows), { every: 1, threads: 1 });
  assert.deepEqual(await detect(graphFromEdges(shuffled), { every: 1, threads: 3 }), result);
});

Deno.test("k and resolution set the scale of every period", async () => {
  // Twelve teams, which also meet in threes.
  const plan = { teams: 12, size: 15, periods: 3, noise: 0.05 };
  const log = graphFromEdges([
    ...rowsOfLog({ ...plan, groupOf: (team) => team }),
    ...rowsOfLog({ ...plan, rows: 4, seed: 2, groupOf: (team) => team % 4 }),
  ]);
  const scales = [[{ k: 4 }, 4], [{ k: 12 }, 12], [{ method: "leiden", resolution: 0.4 }, 4]];
  for (const [options, count] of [...scales, [{ method: "leiden", resolution: 3 }, 12]]) {
    const { timeline } = await detect(log, { every: 1, ...options });
    assert.deepEqual(timeline.periods.map(({ communities }) => communities.length), [count, count, count]);
    if (options.resolution) assert.equal(timeline.resolution, options.resolution);
  }
});

Deno.test("a two-mode log is followed as it is, and projected", async () => {
  const rows = rowsOfLog({ rows: 10 }).map((row) => ({ ...row, target: `club ${row.target}` }));
  for (const options of [{ twoMode: true }, { project: "left" }]) {
    assert.deepEqual(eventsOf(await detect(graphFromEdges(rows, options), { every: 1 })), PLANTED);
  }
});

Deno.test("times and periods may be given to whichever function has the rows", async () => {
  const rows = rowsOfLog(), options = { time: "at", every: 1 }, expected = await detect(logOf(), { every: 1 });
  const text = `at,from,to\n${rows.map(({ source, target, time }) => `${time},${source},${target}\n`).join("")}`;
  const graphology = new MultiUndirectedGraph();
  for (const { source, target, time } of rows) {
    [source, target].forEach((node) => graphology.mergeNode(node));
    graphology.addEdge(source, target, { at: time });
  }
  const arrays = rows.map(({ source, target, time }) => [source, target, 1, time]);
  assert.deepEqual(await detect(await readGraph(text, options)), expected);
  assert.deepEqual(await detect(await readGraph(text, options), options), expected);
  assert.deepEqual(await detect(graphFromEdges(arrays, { time: 4, every: 1 })), expected);
  assert.deepEqual(await detect(graphology, options), expected);
  assert.equal((await detect(await readGraph(text, { time: "at" }))).timeline, undefined);
  assert.equal(graphFromEdges([{ source: "a", target: "b", time: "soon" }]).log, undefined);
});

Deno.test("progress never falls, and a job can be cancelled between periods", async () => {
  const steps = [], stop = new AbortController();
  await detect(logOf(), { every: 1, resample: 2, onProgress: (step) => steps.push(step) });
  assert.ok(steps.every(({ done }, at) => at === 0 || done >= steps[at - 1].done));
  assert.deepEqual(steps.filter(({ done, total }) => done === total), [steps.at(-1)]);
  const onProgress = ({ stage }) => stage === "period 2" && stop.abort();
  await assert.rejects(detect(logOf(), { every: 1, signal: stop.signal, onProgress }), { name: "AbortError" });
});

Deno.test("empty periods are named and bridged", async () => {
  const rows = rowsOfLog({ groupOf: (team) => team }).filter(({ time }) => time < 2 || time > 3);
  const result = await detect(graphFromEdges([...rows, { source: 1, target: 1, time: 6 }]), { every: 1 });
  assert.deepEqual(result.timeline.periods.map(({ label }) => label), ["0", "1", "4", "5"]);
  assert.deepEqual([result.timeline.emptyPeriods, eventsOf(result)], [3, []]);
  assert.match(result.warnings.find(({ code }) => code === "empty-periods").message, /: 2 to 3 and 6\./);
  const loops = await detect(graphFromEdges([{ source: 1, target: 1, time: 6 }]), { every: 1 });
  assert.deepEqual(loops.timeline.periods, []);
});

Deno.test("what cannot be followed through time is refused before the fit", async () => {
  const refuses = (graph, options, type, ...texts) =>
    assertRefused(() => detect(graph, { ...options, onProgress: assert.fail }), type, ...texts);
  await refuses(graphFromEdges([["a", "b"]]), { every: "day", time: "at" }, OptionError, "has none", "readGraph");
  await refuses(logOf(), { time: "time" }, OptionError, "length of a period");
  await refuses(logOf(), { every: "fortnight" }, OptionError, "week");
  await refuses(logOf(), { every: 1, tightOnly: true }, OptionError, "fine");
  for (const method of ["block-model", "gcdnmf", "community-gan"]) {
    await refuses(logOf(), { every: 1, method }, OptionError, method, "leiden");
  }
  const long = graphFromEdges(Array.from({ length: 1001 }, (_, time) => ({ source: "a", target: "b", time })));
  await refuses(long, { every: 1 }, LimitError, "1,000 periods", "longer period");
});
