// These need Spark's programs on the path. Everything listens on 127.0.0.1.
import { toCell } from "../../core/table/spreadsheet_cells.ts";
import { grouped } from "../../core/text/wording.ts";
import { detect, evaluate, graphFromEdges } from "../../mod.ts";
import { startCluster } from "../../scripts/spark_cluster.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder, spark } from "../support/command.ts";
import { clique, range, toLines } from "../support/graphs.ts";
import { fitInShards, levelsIn } from "../support/shards.ts";
import { twoLevels } from "../support/two_levels.ts";

const ODD = "it's; -- ${HOME} $(touch x) `é` [1] %20";

function rowsIn(folder) {
  const parts = filesIn(folder).filter((name) => name !== "_SUCCESS");
  return parts.flatMap((name) => {
    const [header, ...rows] = Deno.readTextFileSync(`${folder}/${name}`).trimEnd().split("\n");
    assert.deepEqual([header, /^part-.*\.csv$/.test(name)], ["node,community,strength,level", true]);
    return rows;
  }).sort();
}

Deno.test("a cluster that loses an executor finds a single process's levels, in a folder with a subfolder", () => {
  const name = (node) => ["=sum", "007", "7", 'a,"b"', "żółw"][node] ?? `n${node}`;
  const planted = twoLevels(6, 10, 20, 16, 4, 2),
    [coarse, fine] = [planted.coarse, planted.fine].map((groups) => groups.map((group) => group.map(name)));
  const edges = [...planted.edges, ...planted.edges.slice(0, 50), [9000, 9000]].map((ends) => ends.map(name));
  const lines = edges.map((ends) => ends.map(toCell).join(";").replaceAll("'", ""));
  const first = ["Who called whom", "", "Target;Source", ...lines.slice(0, 5000)],
    second = ["Target;Source", ...lines.slice(5000)];
  first.splice(20, 0, "n1;n2;n3");
  second.splice(2000, 0, "lonely;");
  return inFolder({}, async (folder) => {
    await using cluster = await startCluster(folder);
    Deno.mkdirSync(`${folder}/${ODD}/in/${ODD}`, { recursive: true });
    Deno.writeTextFileSync(`${folder}/${ODD}/in/a.csv`, first.join("\r\n"));
    Deno.writeTextFileSync(`${folder}/${ODD}/in/${ODD}/a.csv`, second.join("\n"));
    Deno.writeTextFileSync(`${folder}/spark.conf`, `spark.master ${cluster.flags[1]}\n`);
    const job = spark([
      `${ODD}/in`,
      "-o",
      `${ODD}/groups`,
      "--shards=3",
      "--skip-malformed",
      "--properties-file=spark.conf",
    ], folder);
    const [wasKilled, { code, stderr }] = await Promise.all([cluster.killExecutor(10, job), job]);
    assert.deepEqual([code, wasKilled], [0, true], stderr);
    assert.match(stderr, /Skipped 1 malformed row.*a\.csv line 21: the row has 3 cells/s);
    assert.ok(stderr.includes(`1 entry lacks a node, at ${ODD}/a.csv line 2001.`), stderr);

    const graph = graphFromEdges([...edges, ["lonely", "lonely"]]), { counts } = graph;
    const { rows } = await fitInShards([...edges, ["lonely", "lonely"]], {
      shards: 3,
      shardSize: Math.ceil((first.length + second.length) / 3),
    });
    const expected = rows.map(([node, ...cells]) => [toCell(node), ...range(3).map((at) => cells[at])].join());
    assert.deepEqual(rowsIn(`${folder}/${ODD}/groups`), expected.sort());
    assert.ok(stderr.includes(`${grouped(counts.nodes)} nodes and ${grouped(counts.edges)} weighted edges`), stderr);

    const whole = await detect(graph), levels = levelsIn(rows), main = Number(/Level (\d) \(main\)/.exec(stderr)[1]);
    assert.deepEqual([levels.length, main], [2, whole.levels.find(({ main }) => main).level]);
    assert.ok(evaluate(levels[main - 1], coarse).ami > evaluate(whole, coarse).ami - 0.03);
    assert.ok(evaluate(levels[1], fine).f1 > evaluate(whole, fine).levels[1].f1 - 0.03);
    assert.deepEqual(filesIn(folder), [ODD, "spark.conf", "worker-0", "worker-1"]);
    assert.deepEqual(filesIn(`${folder}/${ODD}`), ["groups", "in"]);
  });
});

/**
 * Ids as floats, as pandas leaves them beside a gap. The weights are in the names of folders. Python is left at once,
 * since pyarrow's threads can crash it while it shuts down.
 */
const WRITE_PARQUET = `
import os, pandas
table = pandas.read_csv("edges.csv", names=["a'; b", "c\`d"])
table["when"] = pandas.to_datetime(1_700_000_000_123_456_789 + table.index * 7919 % 450 * 10**12, unit="ns")
table["weight"] = 2 + table.index % 2
table.to_parquet("table", partition_cols=["weight"], index=False, use_threads=False)
os._exit(0)
`;

Deno.test("Parquet is read by its content, with columns of any name, nanoseconds and partitions", () => {
  const groups = range(30).map((at) => range(6, 20_000_000 + 5 * at));
  const files = {
    "edges.csv": toLines([...groups.flatMap(clique), [groups[0][0], ""]], ","),
    "truth.cmty": toLines(groups),
  };
  return inFolder(files, async (folder) => {
    // Spark's own Python has pandas and pyarrow.
    assert.ok((await new Deno.Command("python3", { args: ["-c", WRITE_PARQUET], cwd: folder }).spawn().status).success);
    const { code, stderr } = await spark(["table", "-o", "groups", "--tight-only"], folder);
    assert.equal(code, 0, stderr);
    assert.match(
      stderr,
      /151 nodes and 450 weighted edges.*weights from "weight"; "when" not used.*1 entry lacks a node/s,
    );
    const { stdout } = await coterie(["evaluate", "groups", "truth.cmty", "--json"], { cwd: folder });
    assert.equal(JSON.parse(stdout).f1, 1);
  });
});

Deno.test("below a line of counts, a weight with a second decimal mark fails the job with its place, and leaves nothing", () => {
  const rows = range(3000).map((at) => [at + 1, at + 2, { 1200: "0,5", 2498: "0.5" }[at] ?? 2]);
  return inFolder({ "edges.txt": toLines([[3001, 3001, 3000], ...rows]) }, async (folder) => {
    const { code, stderr } = await spark(["edges.txt", "-o", "groups", "--shard-size=1000"], folder);
    assert.match(
      stderr,
      /^coterie: edges.txt line 2500: weight "0.5" is not a number with a decimal comma.*--skip-malformed.*\n$/,
    );
    assert.deepEqual([code, filesIn(folder)], [1, ["edges.txt"]]);
  });
});

Deno.test("on another file system, neither a file nor a folder is overwritten", () =>
  inFolder({ "edges.csv": "a,b\nb,c\nc,a\n" }, async (folder) => {
    Deno.mkdirSync(`${folder}/old/inner`, { recursive: true });
    Deno.writeTextFileSync(`${folder}/old/inner/_kept`, "x");
    const mount = `spark.hadoop.fs.viewfs.mounttable.default.link./data=file://${folder}`;
    for (const name of ["edges.csv", "old"]) {
      const { code, stderr } = await spark([
        "viewfs:///data/edges.csv",
        "-o",
        `viewfs:///data/${name}`,
        "--conf",
        mount,
      ], folder);
      assert.deepEqual([code, /What -o names exists/.test(stderr)], [1, true], stderr);
    }
    assert.deepEqual(
      [Deno.readTextFileSync(`${folder}/edges.csv`).length, filesIn(`${folder}/old/inner`)],
      [12, [
        "_kept",
      ]],
    );
  }));
