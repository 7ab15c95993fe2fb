import { detect, filterResult, readCover, readGraph, readResult, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";

const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\nlone lone\n"), plain = await detect(graph);
const NAME = '=Oak & "elm", <i>';
const named = { ...plain, communities: plain.communities.with(0, { ...plain.communities[0], name: NAME }) };
const written = (result, format) => [...writeResult(result, format, { graph })].join("");

Deno.test("a community's name is saved, read back and kept by a filter", async () => {
  const { result } = await readResult(written(named, "json"));
  assert.deepEqual(result, named);
  assert.equal(filterResult(result, { minSize: 2, partition: true }).communities[0].name, NAME);
});

Deno.test("csv has a guarded column of names only where there are any, and gives the same communities", async () => {
  const rows = written(plain, "csv").trimEnd().split("\n"), cell = `"'=Oak & ""elm"", <i>"`;
  assert.equal(rows[0], "node,community,strength,level");
  const expected = rows.map((row, at) => `${row},${at === 0 ? "name" : /^[abc],/.test(row) ? cell : ""}\n`);
  assert.equal(written(named, "csv"), expected.join(""));
  const [withNames, without] = await Promise.all([named, plain].map((result) => readCover(written(result, "csv"))));
  assert.deepEqual(withNames, without);
});

Deno.test("gexf and graphml give each member its community's name as text", async () => {
  for (const format of ["gexf", "graphml"]) {
    const text = written(named, format), { names, keys, values } = (await readGraph(text)).nodeProperties;
    for (const column of ["community_name", "level_1_name"]) {
      assert.deepEqual(values.filter((_, at) => names[keys[at]] === column), [NAME, NAME, NAME]);
    }
    assert.doesNotMatch(written(plain, format), /_name/);
    assert.deepEqual((await readCover(text)).communities, (await readCover(written(plain, format))).communities);
  }
});
