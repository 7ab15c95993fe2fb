import { detect, readAttributes, readGraph, readResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { plantedBlocks, WORDS } from "../support/blocks.ts";
import { coterie, filesIn, inFolder, ROOT } from "../support/command.ts";
import { toLines } from "../support/graphs.ts";

const MARKET = `${ROOT}examples/market.csv`, TRADERS = `${ROOT}examples/market-traders.csv`;

Deno.test("detect --attributes gives the library's result, and passes on the table's and the method's options", async () => {
  const cases = [
    ["", {}, {}, {}],
    [
      "--directed --drop-columns staff --categories district -k 2",
      { directed: true },
      { dropColumns: ["staff"] },
      { k: 2 },
    ],
    [
      "--method gcdnmf --columns goods,staff --alpha 2 --beta 0.5 --start random --factor u --rounds 9",
      {},
      { columns: ["goods", "staff"] },
      { method: "gcdnmf", alpha: 2, beta: 0.5, start: "random", factor: "u", rounds: 9 },
    ],
  ];
  for (const [flags, ofGraph, ofTable, options] of cases) {
    const graph = await readGraph(Deno.readFileSync(MARKET), ofGraph);
    const attributes = await readAttributes(Deno.readFileSync(TRADERS), ofTable);
    const { stdout } = await coterie([
      "detect",
      MARKET,
      "--attributes",
      TRADERS,
      "--format",
      "json",
      ...flags.split(" ").filter(Boolean),
    ]);
    assert.deepEqual((await readResult(stdout)).result, await detect(graph, { attributes, ...options }));
  }
});

Deno.test("the summary says what each column was used as, how the communities relate, and what marks each", async () => {
  const input = `${Deno.readTextFileSync(TRADERS)}Far Farm\n`.replace(/^Aldermoor.*\n/m, "");
  const { stderr } = await coterie(["detect", MARKET, "--attributes", "-"], { input });
  for (
    const part of [
      /block-model/,
      /number.*staff/,
      /Structure: mixed/,
      /marked by .*district: valley \(×/,
      /1 +0\.00 +0\.\d\d +2\.\d\d/,
      /1 .*only in the graph/,
      /1 .*only in the table/,
    ]
  ) {
    assert.match(stderr, part);
  }
});

Deno.test("evaluate scores a found partition against a table of labels", async () => {
  const { edges, words } = await plantedBlocks({ ...WORDS, nodes: 100, signal: 0.9 });
  const labels = toLines([["node", "label"], ...edges.map(([node]) => [node, `class ${node % 4}`])]);
  await inFolder({ "edges.tsv": toLines(edges), "words.tsv": toLines(words), "labels.tsv": labels }, async (cwd) => {
    const run = (line) => coterie(line.split(" "), { cwd });
    await run("detect edges.tsv --attributes words.tsv -o found.csv");
    const { acc, nmi, pairwiseF1 } = JSON.parse((await run("evaluate found.csv labels.tsv --json")).stdout);
    assert.deepEqual([acc, nmi, pairwiseF1], [1, 1, 1]);
    assert.match((await run("evaluate found.csv labels.tsv")).stdout, /1\.0000 +accuracy/);
  });
});

Deno.test("bad attributes, and options that do not go together, end with a message and write nothing", () => {
  const files = {
    "g.csv": "a,b\nb,c\n",
    "t.csv": "id,age\na,1\nb,2\nc,3\n",
    "other.csv": "id,age\nx,1\ny,2\n",
    "inf.csv": "id,age\na,5\nb,Infinity\n",
  };
  return inFolder(files, async (cwd) => {
    const cases = [
      ["--attributes other.csv", 1, /other\.csv: No id .* matches/],
      ["--attributes inf.csv", 1, /inf\.csv line 3: .*infinite/],
      ["--attributes t.csv -k 4", 1, /k is 4, more than the 3 nodes/],
      ["--attributes absent.csv", 1, /absent\.csv/],
      ["--attributes t.csv --method agm", 2, /block-model/],
      ["--columns age", 1, /--attributes/],
      ["--drop-columns age", 2, /--attributes/],
    ];
    for (const [flags, expected, message] of cases) {
      const { code, stderr } = await coterie(`detect g.csv -o found.csv ${flags}`.split(" "), { cwd });
      assert.equal(code, expected, stderr);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /\n +at /);
    }
    assert.notEqual((await coterie("detect g.csv --attributes t.csv -o t.csv".split(" "), { cwd })).code, 0);
    assert.deepEqual(
      [filesIn(cwd), Deno.readTextFileSync(`${cwd}/t.csv`)],
      [Object.keys(files).sort(), files["t.csv"]],
    );
  });
});
