import { assess, filterResult, readCover, readGraph, readResult, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder, ROOT } from "../support/command.ts";
import { clique, memberSets, range } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";

const KITCHEN = Deno.readFileSync(`${ROOT}examples/kitchen.csv`);
const TEAMS =
  `graph [\n${
    range(10).map((id) => `node [ id ${id} label "P${id}" team "${id < 5 ? "red" : "blue"}" age ${20 + id} ]\n`).join(
      "",
    )
  }` +
  `${[...clique(range(5)), ...clique(range(5, 5))].map(([a, b]) => `edge [ source ${a} target ${b} ]\n`).join("")}]\n`;

function withFiles(work) {
  return inFolder(
    { "kitchen.csv": KITCHEN, "teams.txt": TEAMS },
    (cwd) => work((line) => coterie(line.split(" "), { cwd }), (name) => Deno.readTextFileSync(`${cwd}/${name}`), cwd),
  );
}

Deno.test("export gives what detect would have written, in every format, with no need of the graph's file", () =>
  withFiles(async (run, read, cwd) => {
    const formats = ["csv", "cmty", "json", "gexf", "graphml"];
    for (const format of formats) await run(`detect teams.txt -o found.${format}`);
    Deno.removeSync(`${cwd}/teams.txt`);
    for (const format of formats) {
      assert.equal((await run(`export found.json --format ${format}`)).stdout, read(`found.${format}`));
      assert.match(read(`found.${format}`), /P7/);
      assert.equal(JSON.parse((await run(`evaluate found.${format} found.csv --json`)).stdout).f1, 1);
    }
    assert.match(read("found.graphml"), /attr\.name="team"[^]*>blue</);
  }));

Deno.test("export filters as the library does, and says what it kept", () =>
  withFiles(async (run, read) => {
    await run("detect kitchen.csv -o found.json");
    const kept = filterResult((await readResult(read("found.json"))).result, { threshold: 6, minSize: 5 });
    const { stdout, stderr } = await run("export found.json --threshold 6 --min-size 5");
    assert.ok(kept.communities.length > 0 && kept.communities.length < 5);
    assert.equal(stdout, [...writeResult(kept)].join(""));
    assert.match(stderr, new RegExp(`5 communities.*\nKept ${kept.communities.length} communit`));
  }));

Deno.test("export keeps one level or a partition of it, in every format, and names the level", () =>
  withFiles(async (run, _, cwd) => {
    const { graph, result } = nestedGroups(),
      written = (kept, format) => [...writeResult(kept, format, { graph })].join("");
    Deno.writeTextFileSync(`${cwd}/nested.json`, written(result, "json"));
    const picks = [
      ["--level coarse", { level: "coarse" }, "cmty", "2 communities with 46 memberships in level 1,"],
      ["--level main", { level: "main" }, "graphml", "4 communities with 47 memberships in level 2 (main),"],
      ["--level 3", { level: 3 }, "gexf", "in level 3 (fine), and 5 of the nodes in none"],
      ["--partition", { partition: true }, "csv", "46 memberships in level 2 (main), and 0 of"],
      ["--level fine --partition", { level: "fine", partition: true }, "json", "41 memberships in level 3 (fine)"],
    ];
    for (const [flags, options, format, kept] of picks) {
      const { stdout, stderr } = await run(`export nested.json ${flags} --format ${format}`);
      assert.equal(stdout, written(filterResult(result, options), format));
      assert.match(stderr, /^Read nested\.json: 14 communities with 135 memberships in 3 levels/);
      assert.ok(stderr.split("\n")[1].includes(kept), stderr);
    }
    assert.deepEqual(await run("export nested.json --level 4"), {
      code: 1,
      stdout: "",
      stderr: "coterie: nested.json: There is no level 4 in this result, which has levels 1, 2 (main) and 3 (fine). " +
        "Give --level one of those numbers.\n",
    });
    assert.match((await run("export nested.json --level fine --min-size 7")).stderr, /No community.*--min-size/);
    await run("export nested.json --min-size 7 -o large.json");
    assert.match((await run("export large.json --level fine")).stderr, /No community is left\. Give another --level/);
  }));

Deno.test("export writes a result of format version 1 with the numbers that it had", async () => {
  const { stdout } = await coterie(["export", "tests/saved/version-1.json", "--level", "fine", "--partition"]);
  const rows = [
    "fir,1,2.811",
    "ash,1,2.697",
    "box,1,2.697",
    "elm,1,2.12",
    "oak,2,2.108",
    "pine,2,2.108",
    "yew,2,2.108",
  ];
  assert.equal(stdout, `node,community,strength,level\n${rows.map((row) => `${row},1\n`).join("")}lone,,,\n`);
});

Deno.test("a result that was saved without its graph needs that one again, and no export spoils a file", () =>
  withFiles(async (run, read, cwd) => {
    await run("detect kitchen.csv -o found.json --no-network");
    Deno.writeTextFileSync(`${cwd}/new.json`, read("found.json").replace('"formatVersion": 2', '"formatVersion": 3'));
    const failures = [
      ["found.json -o out.gexf", 1, /--graph/],
      ["found.json --graph teams.txt -o out.gexf", 1, /same graph/],
      ["new.json -o out.csv", 1, /newer/],
      ["found.json -o found.json", 2, /is the input/],
      ["kitchen.csv -o out.csv", 1, /not a saved result/],
    ];
    for (const [line, status, message] of failures) {
      const { code, stderr } = await run(`export ${line}`);
      assert.deepEqual([code, message.test(stderr)], [status, true], stderr);
    }
    assert.deepEqual(filesIn(cwd), ["found.json", "kitchen.csv", "new.json", "teams.txt"]);
    assert.equal(
      (await run("export found.json --graph kitchen.csv --format gexf")).stdout,
      (await run("detect kitchen.csv --format gexf")).stdout,
    );
  }));

Deno.test("with no truth, evaluate says how the communities fit the graph that is given or saved", () =>
  withFiles(async (run, read) => {
    for (const format of ["csv", "json"]) await run(`detect kitchen.csv -o found.${format}`);
    const expected = assess(await readCover(read("found.csv")), await readGraph(KITCHEN));
    for (const line of ["found.csv --graph kitchen.csv", "found.json"]) {
      assert.deepEqual(JSON.parse((await run(`evaluate ${line} --json`)).stdout), expected);
    }
    assert.match(
      (await run("evaluate found.json")).stdout,
      /Sizes.*\n.*Coverage: 100\.0%.*\n.*Overlap: 16\.7%.*\n.*Conductance.*\n.*modularity/,
    );
    assert.equal((await run("evaluate found.csv")).code, 2);
  }));

Deno.test("evaluate takes the truth from a graph's attribute, and says what it did with nodes that have none", () =>
  withFiles(async (run, _, cwd) => {
    await run("detect teams.txt -o found.csv");
    assert.equal(JSON.parse((await run("evaluate found.csv teams.txt --truth-column team --json")).stdout).acc, 1);
    assert.match((await run("evaluate found.csv teams.txt")).stderr, /"team".*--truth-column/);
    Deno.writeTextFileSync(`${cwd}/some.csv`, "node,side,town\nP0,a,x\nP1,a,y\nP8,b,x\nP9,b,y\n");
    assert.match(
      (await run("evaluate found.csv some.csv --truth-column side")).stdout,
      /no label for 6 nodes.*\n.*left out:\n +1\.0000/,
    );
  }));

Deno.test("a graph's own attributes are used only when they are named, and info says what was decided", () =>
  withFiles(async (run) => {
    const resultOf = async (flags) => JSON.parse((await run(`detect teams.txt --format json${flags}`)).stdout);
    assert.equal((await resultOf("")).attributes, undefined);
    for (const flags of [" --columns age", " --attributes teams.txt --columns age"]) {
      const result = await resultOf(flags);
      assert.deepEqual(
        [result.method, result.attributes.used, memberSets(result).length],
        ["block-model", {
          number: ["age"],
        }, 2],
      );
    }
    assert.match((await run("detect teams.txt --attributes teams.txt")).stderr, /--columns: it has "team", "age"/);
    assert.match((await run("info teams.txt")).stdout, /GML; written as undirected; nodes named by "label"/);
    assert.match((await run("detect teams.txt --no-labels")).stdout, /\n7,2,/);
  }));
