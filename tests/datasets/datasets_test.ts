import { Random } from "../../core/collections/random.ts";
import { detect, evaluate, info, InputError, readGraph, writeResult } from "../../mod.ts";
import { spellError } from "../../core/text/errors.ts";
import { asParameter } from "../../web/engine/spellings.ts";
import { createHandler } from "../../web/handler.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { coterie } from "../support/command.ts";
import { gzip, sum } from "../support/graphs.ts";
import { bytesOf, FOLDER, graphOf, truthOf } from "./folder.ts";

async function f1On(set, options, minSize) {
  const result = await detect(await graphOf(set), options);
  assert.ok(!result.warnings.some(({ code }) => code === "no-structure"), set);
  return evaluate(result, await truthOf(set), { minSize }).f1;
}

const EGOS = [348, 414, 686, 698, 1684, 1912].map((ego) => `facebook-${ego}`).join(" ");
const DEFAULT_FLOORS = {
  "karate": 0.93,
  "football": 0.887,
  "email-eu-core": 0.475,
  "yeast-krogan": 0.5,
  "yeast-collins": 0.68,
  "procom-amazon": 0.895,
  [EGOS]: 0.585,
  "com-dblp": 0.413,
};

for (const [sets, floor] of Object.entries(DEFAULT_FLOORS)) {
  Deno.test(`at the fine level, F1 on ${sets} is at least ${floor}`, async () => {
    const scores = await Array.fromAsync(sets.split(" "), (set) => f1On(set, { level: "fine" }, 3));
    assert.ok(sum(scores) / scores.length >= floor, `${scores}`);
  });
}

for (const [set, floor] of Object.entries({ amazon: 0.9, youtube: 0.74, dblp: 0.63 })) {
  Deno.test(`at the coarse level with k = 100, F1 on ${set} is at least ${floor}`, async () => {
    const f1 = await f1On(set, { k: 100, level: "coarse" }, 1);
    assert.ok(f1 >= floor, `${f1}`);
  });
}

Deno.test("github-social gives the same result on one thread as, with its rows shuffled, on two", async () => {
  const bytes = bytesOf("github-social", "edges.tsv"), rows = new TextDecoder().decode(bytes).trim().split("\n");
  const shuffled = await readGraph(new Random(1).shuffle(rows).join("\n"));
  assert.deepEqual(await detect(shuffled, { threads: 2 }), await detect(await readGraph(bytes), { threads: 1 }));
});

const EXPECTED = JSON.parse(Deno.readTextFileSync(`${FOLDER}/formats/expected.json`));

for (const [name, { nodes, edges, orError }] of Object.entries(EXPECTED)) {
  Deno.test(`${name} is read right by the library and the command, gzipped or not`, async () => {
    const path = `${FOLDER}/formats/${name}`, bytes = Deno.readFileSync(path), encoding = orError && "latin1";
    if (orError) await assertRefused(() => readGraph(bytes), InputError, orError);
    const { stdout } = await coterie(["info", path, "--json", ...encoding ? ["--encoding", encoding] : []], {
      cwd: ".",
    });
    const facts = info(await readGraph(bytes, { encoding }));
    assert.deepEqual([facts.nodes, facts.edges, JSON.parse(stdout)], [nodes, edges, facts]);
    if (!facts.reading.gzipped) assert.equal((await readGraph(await gzip(bytes), { encoding })).counts.edges, edges);
  });
}

Deno.test("the endpoint gives the library's verdict on every sample file", async () => {
  using handler = createHandler();
  for (const folder of ["formats", "cases"]) {
    for (const name of Object.keys(JSON.parse(Deno.readTextFileSync(`${FOLDER}/${folder}/expected.json`)))) {
      const body = Deno.readFileSync(`${FOLDER}/${folder}/${name}`);
      const response = await handler(new Request("http://localhost/v1/detect", { method: "POST", body }));
      const graph = await readGraph(body, { name: "graph" }).catch((error) => error);
      if (graph instanceof InputError) {
        const { detail, code } = await response.json();
        assert.deepEqual([detail, code], [spellError(graph, asParameter([])), graph.code]);
      } else {
        assert.ok(
          await response.text() === [...writeResult(await detect(graph), "json", { graph })].join(""),
          name,
        );
      }
    }
  }
});
