import { generate, motifs, predict, readCover, readGraph, testPrediction } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder, ROOT } from "../support/command.ts";
import { clique, toLines } from "../support/graphs.ts";

const KITCHEN = "examples/kitchen.csv", CUISINES = "examples/kitchen-cuisines.cmty";
const kitchen = await readGraph(Deno.readFileSync(ROOT + KITCHEN));
const jsonOf = async (...args) => JSON.parse((await coterie([...args, "--json"])).stdout);

Deno.test("generate writes the library's edges and truth, which detect and evaluate take as they are", () =>
  inFolder({}, async (cwd) => {
    const run = (line) => coterie(line.split(" "), { cwd }),
      { edges, truth } = generate({ edges: 5000, alpha: 2.5, seed: 4 });
    const { stderr } = await run("generate --edges 5e3 --alpha 2.5 --seed 4 -o edges.tsv --truth truth.cmty");
    assert.match(stderr, new RegExp(`${[...edges].length.toLocaleString("en")} edges and ${truth.length} communities`));
    assert.deepEqual(filesIn(cwd).map((name) => Deno.readTextFileSync(`${cwd}/${name}`)), [
      toLines([...edges]),
      toLines(truth),
    ]);
    await run("detect edges.tsv -o found.csv");
    assert.ok(JSON.parse((await run("evaluate found.csv truth.cmty --json")).stdout).f1 > 0.9);
  }));

Deno.test("generate writes neither file if one cannot be written, or if both are one", () =>
  inFolder({}, async (cwd) => {
    for (const [truth, code] of [["./edges.tsv", 2], ["nowhere/truth.cmty", 1]]) {
      assert.equal((await coterie(["generate", "-o", "edges.tsv", "--truth", truth], { cwd })).code, code);
    }
    assert.deepEqual(filesIn(cwd), []);
  }));

Deno.test("motifs prints the library's result, as JSON and as a table that marks estimates", async () => {
  const expected = await motifs(kitchen, { size: 4, communities: await readCover(Deno.readFileSync(ROOT + CUISINES)) });
  assert.deepEqual(await jsonOf("motifs", KITCHEN, "--size", "4", "--communities", CUISINES), expected);
  const { stdout } = await coterie(["motifs", KITCHEN, "--communities", CUISINES]);
  assert.match(
    stdout,
    new RegExp(`3 +${expected.cliques[3]} +42 .* ${expected.communities.insideChance[3].toFixed(3)}\n`),
  );
  const rough = await coterie(["motifs", KITCHEN, "--effort", "0"]);
  assert.match(rough.stdout, /3 +about .* ± .* at least 42/);
  assert.match(rough.stderr, /are estimates.*--effort/);
});

Deno.test("predict prints the library's lists and tests", async () => {
  const nodes = ["basil", "soy sauce"];
  assert.deepEqual(
    await jsonOf("predict", KITCHEN, "--size", "3", "--node", nodes[0], "--node", nodes[1]),
    await predict(kitchen, { size: 3, nodes }),
  );
  const test = await testPrediction(kitchen, { holdout: 0.2, method: "community-gan", epochs: 2 });
  assert.deepEqual(
    await jsonOf("predict", KITCHEN, "--holdout", "20%", "--method", "community-gan", "--epochs", "2"),
    test,
  );
  assert.match(
    (await coterie(["predict", KITCHEN, "--holdout", "0.1"])).stdout,
    /coterie predict\n.*\n.*common neighbours\n.*Adamic-Adar/,
  );
});

Deno.test("predict's CSV keeps ids as text, and can be scored again", () =>
  inFolder({ "g.tsv": toLines(clique(["=cmd", "a,b", "c", "d", "e"]).slice(1)) }, async (cwd) => {
    await coterie(["predict", "g.tsv", "-o", "links.csv"], { cwd });
    const written = Deno.readTextFileSync(`${cwd}/links.csv`);
    assert.match(written, /^node1,node2,score,missing_links\n'=cmd,"a,b",[\d.]+,1\n$/);
    assert.equal((await coterie(["predict", "g.tsv", "--sets", "links.csv"], { cwd })).stdout, written);
    assert.equal((await coterie(["predict", "g.tsv", "--sets", "links.csv", "-o", "links.csv"], { cwd })).code, 2);
  }));

Deno.test("detect tells what the game changed", async () => {
  const { stderr } = await coterie([
    "detect",
    KITCHEN,
    "--method",
    "community-gan",
    "--generator-rate",
    "1e-3",
    "--no-baseline",
    "--epochs",
    "10",
  ]);
  assert.match(stderr, /10 epochs on cliques of 3:\n.*real cliques: from [\d.]+% to [\d.]+%/);
});

for (
  const [args, code, message] of [
    ["detect - --method community-gan --motif-size 5", 1, /standard input: No clique of 5 nodes/],
    ["detect - --epochs 3", 2, /Add --method community-gan/],
    ["detect - --method community-gan --clip much", 2, /--clip must be a number/],
    ["predict - --holdout 0.99", 1, /nothing to fit/],
    ["predict - --holdout 10", 2, /from 0 to 1/],
    ["predict - --holdout 0.1 --top 3", 2, /either/],
    ["predict - --node z", 1, /"z" is not a node/],
    [`predict - --sets ${CUISINES}`, 1, /kitchen-cuisines.cmty line \d+: .* is not a node/],
    ["generate -o edges.tsv.gz", 2, /does not write. Use .tsv, .csv or .txt/],
    ["motifs - --size 7", 2, /from 2 to 6/],
  ]
) {
  Deno.test(`coterie ${args} is refused with its cause`, async () => {
    const run = await coterie(args.split(" "), { input: code === 1 ? "a b\nb c\nc a\nc d\n" : undefined });
    assert.deepEqual([run.code, run.stdout], [code, ""]);
    assert.match(run.stderr, message);
  });
}
