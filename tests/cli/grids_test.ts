import { assert } from "../support/assert.ts";
import { coterie, ROOT } from "../support/command.ts";
import { fixture } from "../support/grids.ts";

const run = (line, input) => coterie(line.split(" "), { cwd: `${ROOT}tests/grids`, input });

async function json(line, input) {
  const { code, stdout, stderr } = await run(line, input);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("workbooks and Parquet give the same result, from files and from standard input", async () => {
  const fit = "--method block-model -k 2 --format json";
  const { communities } = await json(`detect people-edges.parquet --attributes people-nodes.parquet ${fit}`);
  assert.deepEqual(communities.map(({ members }) => members.toSorted().join("")).sort(), ["abc", "def"]);
  const ways = [
    ["- --attributes people.xlsx", "people-edges.parquet"],
    ["- --sheet 3 --attribute-sheet nodes", "people.xlsx"],
    ["people.xlsx --attributes people.xlsx --columns age"],
  ];
  for (const [files, piped] of ways) {
    assert.deepEqual((await json(`detect ${files} ${fit}`, piped && fixture(piped))).communities, communities, files);
  }
});

Deno.test("evaluate and predict take a sheet for each file", async () => {
  assert.equal((await json("evaluate people-groups.parquet people.xlsx --truth-sheet 4 --json")).f1, 1);
  assert.ok(
    (await json("evaluate people.xlsx --found-sheet groups --graph people.xlsx --sheet 3 --json")).modularity > 0,
  );
  const { predictions } = await json("predict people.xlsx --sets people.xlsx --sets-sheet pairs --json");
  assert.deepEqual(predictions.map(({ nodes }) => nodes), [["a", "e"]]);
});

Deno.test("a message about a sheet names the option of its file", async () => {
  const cases = {
    "info people.xlsx --sheet 9": "--sheet",
    "detect people.xlsx --method block-model --attribute-sheet 9": "--attribute-sheet",
    "evaluate people.xlsx people.xlsx --found-sheet 9": "--found-sheet",
    "evaluate people.xlsx people-groups.parquet --truth-sheet 1": "--truth-sheet",
    "evaluate people.xlsx people.xlsx --sheet 4": "--truth-sheet",
    "predict people.xlsx --sets people.xlsx --sets-sheet 9": "--sets-sheet",
  };
  for (const [line, flag] of Object.entries(cases)) {
    const { code, stderr } = await run(line);
    assert.ok(code > 0 && stderr.includes(flag) && !stderr.includes("    at "), stderr);
  }
});
