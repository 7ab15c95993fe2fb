import { readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder } from "../support/command.ts";
import { clique, range, toLines } from "../support/graphs.ts";

const IDS = range(36).map((node) => `n${node}`), teamOf = (node) => ["red", "blue", "green"][Math.floor(node / 12)];
const EDGES = [
  ...range(3).flatMap((team) => clique(IDS.slice(12 * team, 12 * team + 12))),
  ["n0", "n12"],
  ["n13", "n24"],
];
const FILES = {
  "edges.csv": toLines([["source", "target"], ...EDGES], ","),
  "nodes.csv": toLines([["id", "team", "age"], ...IDS.map((id, node) => [id, teamOf(node), 20 + node])], ","),
  "other.csv": toLines([["id", "shift"], ...IDS.map((id, node) => [id, node % 2 ? "day" : "night"])], ","),
  "strangers.csv": "id,team\nx,red\ny,red\nz,blue\n",
  "graph.dot": `graph {\n${IDS.map((id, node) => `${id} [team=${teamOf(node)}]\n`).join("")}${
    toLines(EDGES, " -- ")
  }}\n`,
};

const withFiles = (work) => inFolder(FILES, (cwd) => work((line) => coterie(line.split(" "), { cwd }), cwd));
const teamsIn = ({ stdout }) =>
  JSON.parse(stdout).communities.map(({ marks }) => marks.find(({ column }) => column === "team")?.value).sort();
const TEAMS = ["blue", "green", "red"];

Deno.test("detect and export say what marks each community, and write the table's columns", () =>
  withFiles(async (run, cwd) => {
    const line = /12 nodes {2}team: red \(12 of 12, against 12 of 36 in all; p = \d\.\de-\d+\)/;
    assert.match((await run("detect edges.csv --describe nodes.csv -o described.json")).stderr, line);
    await run("detect edges.csv -o plain.json");
    await run("detect edges.csv --no-network -o bare.json");
    assert.match((await run("export bare.json --describe nodes.csv")).stderr, line);
    const later = await run("export plain.json --describe nodes.csv --format json");
    assert.deepEqual(JSON.parse(later.stdout), JSON.parse(Deno.readTextFileSync(`${cwd}/described.json`)));
    assert.doesNotMatch(later.stderr, /Kept/);
    for (const format of ["gexf", "graphml"]) {
      const { stdout, stderr } = await run(`export described.json --format ${format}`);
      const { names, keys, values } = (await readGraph(stdout)).nodeProperties;
      assert.match(stderr, line);
      assert.equal(values.filter((value, at) => names[keys[at]] === "team" && value === "red").length, 12);
    }
    const weakened = JSON.parse(later.stdout);
    weakened.communities[0].strengths[11] = 0.5;
    Deno.writeTextFileSync(`${cwd}/weakened.json`, JSON.stringify(weakened));
    assert.match((await run("export weakened.json --threshold 1")).stderr, /lost members.*add --describe/);
    assert.match((await run("detect edges.csv --describe other.csv")).stderr, /Nothing stands out in any community/);
  }));

Deno.test("the options of a table go to the describing one, unless attributes are given too", () =>
  withFiles(async (run) => {
    const alone = JSON.parse((await run("detect edges.csv --describe nodes.csv --columns age --format json")).stdout);
    assert.deepEqual([alone.method, alone.description.used], ["agm", { number: ["age"] }]);
    const flags = "--attributes other.csv --columns shift --describe nodes.csv --describe-columns team --format json";
    const both = await run(`detect edges.csv ${flags}`), { method, network } = JSON.parse(both.stdout);
    assert.deepEqual([method, teamsIn(both)], ["block-model", TEAMS]);
    assert.deepEqual(network.nodeProperties.map(({ name }) => name), ["team"]);
  }));

Deno.test("a graph's own attributes can describe it", () =>
  withFiles(async (run) => {
    await run("detect graph.dot -o saved.json");
    const lines = [
      "detect graph.dot --describe graph.dot",
      "detect graph.dot --describe-columns team --no-network",
      "detect edges.csv --describe graph.dot",
      "export saved.json --describe-columns team",
    ];
    for (const line of lines) assert.deepEqual(teamsIn(await run(`${line} --format json`)), TEAMS, line);
  }));

Deno.test("a describing table that cannot be used is refused under the user's own options, and nothing is written", () =>
  withFiles(async (run, cwd) => {
    const cases = {
      "--describe strangers.csv": /strangers\.csv: No id in the table.*--describe-node-column/,
      "--describe nodes.csv --describe-columns tem": /--describe-columns/,
      "--describe nodes.csv --columns team --describe-columns age": /about the same table/,
      "--describe-categories age": /Add --describe\./,
      "--describe-columns team": /no attributes\. Give a table with --describe/,
    };
    for (const [flags, expected] of Object.entries(cases)) {
      const { code, stderr } = await run(`detect edges.csv ${flags} -o out.csv`);
      assert.match(stderr, expected);
      assert.ok(code > 0 && !filesIn(cwd).includes("out.csv"));
    }
  }));

Deno.test("the communities around some nodes are compared with all nodes", () =>
  withFiles(async (run) => {
    await run("detect edges.csv --no-network -o all.json");
    await run("detect edges.csv --around n5 -o around.json");
    await run("detect edges.csv --around n5 --no-network -o bare.json");
    for (const start of ["detect edges.csv --around n5", "export all.json --around n5", "export around.json"]) {
      assert.match(
        (await run(`${start} --describe nodes.csv`)).stderr,
        /team: red \(12 of 12, against 12 of 36/,
        start,
      );
    }
    assert.match((await run("export bare.json --describe nodes.csv")).stderr, /no others to compare.*Add --graph/);
  }));
