// The command, the library and the endpoint give the same bytes and the same verdicts.
import { METHODS } from "../../algorithms/methods.ts";
import { AS_FLAG } from "../../cli/spelling.ts";
import { spellError } from "../../core/text/errors.ts";
import { detect, InputError, readAttributes, readGraph, withColumns, writeReport, writeResult } from "../../mod.ts";
import { LARGE } from "../../scripts/planted.ts";
import { asParameter } from "../../web/engine/spellings.ts";
import { assert } from "../support/assert.ts";
import { coterie, inFolder, ROOT } from "../support/command.ts";
import { plantedGraph, toLines } from "../support/graphs.ts";
import { assertProblem, form, okText, startServer } from "../support/server.ts";

const example = (name) => Deno.readFileSync(`${ROOT}examples/${name}`);

async function written(result, format, graph) {
  return format === "html" ? await writeReport(result, graph) : [...writeResult(result, format, { graph })].join("");
}

Deno.test("every method gives the same bytes through each interface, in every format", async (t) => {
  await using server = await startServer();
  for (const [method, { usesAttributes, usesDirection }] of Object.entries(METHODS)) {
    await t.step(method, async () => {
      const files = usesAttributes
        ? { graph: "market.csv", attributes: "market-traders.csv" }
        : { graph: "kitchen.csv" };
      const graph = await readGraph(example(files.graph), { directed: usesDirection });
      const attributes = usesAttributes && await readAttributes(example(files.attributes), { graph });
      const result = await detect(graph, { method, attributes, seed: 3 });
      const flags = usesAttributes ? ["--attributes", `examples/${files.attributes}`, "--directed"] : [];
      const body = form(Object.fromEntries(Object.entries(files).map(([part, name]) => [part, example(name)])));
      for (const format of ["json", "csv", "cmty", "gexf", "graphml", "html"]) {
        const args = ["detect", `examples/${files.graph}`, "--method", method, "--seed", "3", "--format", format];
        const path = `/v1/detect?method=${method}&seed=3&format=${format}${usesDirection ? "&directed" : ""}`;
        const [{ stdout }, served] = await Promise.all([coterie([...args, ...flags]), okText(server.post(path, body))]);
        assert.ok(stdout === await written(result, format, graph), `the command's ${format}`);
        assert.ok(served === stdout, `the endpoint's ${format}`);
      }
    });
  }
});

Deno.test("so does a graph that takes several threads, and is too large for a small job", async () => {
  await using server = await startServer();
  const text = toLines(plantedGraph({ ...LARGE, nodes: 25_000 }, 1).edges), graph = await readGraph(text);
  assert.ok(text.length > 2 ** 20);
  const result = await detect(graph);
  for (const format of ["json", "html"]) {
    const { stdout } = await coterie(["detect", "-", "--format", format], { input: text });
    assert.ok(stdout === await written(result, format, graph), `the command's ${format}`);
    assert.ok(await okText(server.post(`/v1/detect?format=${format}`, text)) === stdout, `the endpoint's ${format}`);
  }
});

Deno.test("each awkward file gets the same verdict through each interface", async (t) => {
  await using server = await startServer();
  const cwd = `${ROOT}tests/cases`, expected = JSON.parse(Deno.readTextFileSync(`${cwd}/expected.json`));
  for (const name of Object.keys(expected)) {
    await t.step(name, async () => {
      const bytes = Deno.readFileSync(`${cwd}/${name}`), body = form({ graph: new File([bytes], name) });
      const graph = await readGraph(bytes, { name }).catch((error) => error);
      for (const [task, ...flags] of [["detect", "--format", "json"], ["info", "--json"]]) {
        const { code, stdout, stderr } = await coterie([task, name, ...flags], { cwd });
        if (graph instanceof InputError) {
          const said = spellError(graph, asParameter(["graph", "attributes"]));
          const problem = await assertProblem(server.post(`/v1/${task}`, body), 422);
          assert.deepEqual(
            [problem.detail, problem.code, problem.file, problem.line],
            [said, graph.code, name, graph.line],
          );
          assert.deepEqual([code, stderr], [1, `coterie: ${spellError(graph, AS_FLAG)}\n`]);
          await assertProblem(server.post(`/v1/${task}`, bytes), 422, said.replace(name, "graph"));
        } else {
          if (task === "detect") assert.equal(stdout, await written(await detect(graph), "json", graph));
          for (const sent of [body, bytes]) assert.equal(await okText(server.post(`/v1/${task}`, sent)), stdout);
        }
      }
    });
  }
});

Deno.test("evaluate, and info with a table, answer what the command prints", async () => {
  await using server = await startServer();
  const found = await okText(server.post("/v1/detect", example("kitchen.csv")));
  const files = { found, truth: example("kitchen-cuisines.cmty"), graph: example("kitchen.csv") };
  await inFolder(files, async (cwd) => {
    const printed = async (...args) => (await coterie(["evaluate", "found", "--json", ...args], { cwd })).stdout;
    const all = await okText(server.post("/v1/evaluate?min-size=3", form(files)));
    assert.equal(all, await printed("truth", "--graph", "graph", "--min-size", "3"));
    assert.ok(JSON.parse(all).f1 > 0.9);
    assert.equal(await okText(server.post("/v1/evaluate", found)), await printed());
  });
  const { stdout } = await coterie([
    "info",
    "examples/market.csv",
    "--attributes",
    "examples/market-traders.csv",
    "--json",
  ]);
  const body = form({ graph: example("market.csv"), attributes: example("market-traders.csv") });
  assert.equal(await okText(server.post("/v1/info", body)), stdout);
  assert.deepEqual(JSON.parse(stdout).attributes.used.number, ["staff"]);
});

Deno.test("a describing table is a part of detect and of export, as a file or as records", async () => {
  await using server = await startServer();
  const [edges, table] = [example("market.csv"), example("market-traders.csv")], graph = await readGraph(edges);
  const describe = await readAttributes(table, { graph, dropColumns: ["district"] });
  const result = await detect(graph, { method: "block-model", describe });
  const expected = await written(result, "json", withColumns(graph, describe));
  assert.ok(result.communities.some(({ marks }) => marks.length > 0));
  const fit = "/v1/detect?method=block-model", plain = await okText(server.post(fit, form({ graph: edges })));
  const query = "describe-drop-columns=district";
  assert.equal(await okText(server.post(`${fit}&${query}`, form({ graph: edges, describe: table }))), expected);
  const later = await okText(server.post(`/v1/export?${query}`, form({ result: plain, describe: table })));
  assert.deepEqual(JSON.parse(later), JSON.parse(expected));

  const records = result.communities.flatMap(({ id, members }) => members.map((node) => ({ node, trade: `t${id}` })));
  const body = JSON.stringify({ graph: new TextDecoder().decode(edges), describe: records });
  const { communities } = JSON.parse(await okText(server.post(fit, body)));
  assert.deepEqual(communities.map(({ marks }) => marks[0].value), communities.map(({ id }) => `t${id}`));
});
