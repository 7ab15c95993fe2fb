// These need Spark's programs on the path. Everything listens on 127.0.0.1.
import { literal } from "../../cli/spark/sql.ts";
import { toCell } from "../../core/table/spreadsheet_cells.ts";
import { grouped } from "../../core/text/wording.ts";
import { generate } from "../../mod.ts";
import { startCluster } from "../../scripts/spark_cluster.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder, spark } from "../support/command.ts";
import { clique, range } from "../support/graphs.ts";
import { fitInShards } from "../support/shards.ts";

const ODD = "it's; -- ${HOME} $(touch x) `é` [1] %20";

function rowsIn(folder) {
  const parts = filesIn(folder).filter((name) => name !== "_SUCCESS");
  return parts.flatMap((name) => {
    const [header, ...rows] = Deno.readTextFileSync(`${folder}/${name}`).trimEnd().split("\n");
    assert.deepEqual([header, /^part-.*\.csv$/.test(name)], ["node,community,strength", true]);
    return rows;
  }).sort();
}

Deno.test("a cluster that loses an executor gives the result of the steps run in memory", () => {
  const name = (node) => ["=sum", "007", "7", 'a,"b"', "żółw"][node] ?? `n${node}`;
  const edges = [...generate({ nodes: 600, seed: 1 }).edges, [900, 900]].map((ends) => ends.map(name));
  const lines = [
    "Who called whom",
    "",
    "Target;Source",
    ...edges.map((ends) => ends.map(toCell).join(";").replaceAll("'", "")),
  ];
  lines.splice(2000, 0, "lonely;");
  lines.splice(20, 0, "n1;n2;n3");
  return inFolder({ [`${ODD}.csv`]: lines.join("\r\n") }, async (folder) => {
    await using cluster = await startCluster(folder);
    Deno.mkdirSync(`${folder}/${ODD}`);
    const job = spark(
      [`${ODD}.csv`, "-o", `${ODD}/groups`, "--shards=3", "--skip-malformed", ...cluster.flags],
      folder,
    );
    const [wasKilled, { code, stderr }] = await Promise.all([cluster.killExecutor(10, job), job]);
    assert.deepEqual([code, wasKilled], [0, true], stderr);
    assert.match(stderr, /Skipped 2 malformed rows.*line 21: the row has 3 cells.*line 2002: .*lonely/s);

    const { rows, counts } = await fitInShards(edges, { shards: 3 });
    const expected = rows.map(([node, community = "", strength = ""]) => `${toCell(node)},${community},${strength}`);
    assert.deepEqual(rowsIn(`${folder}/${ODD}/groups`), expected.sort());
    assert.ok(
      stderr.includes(`${counts.nodes} nodes and ${grouped(counts.edges)} edges`) &&
        stderr.includes(`Found ${counts.communities} communities`),
      stderr,
    );
    assert.deepEqual(filesIn(folder), [ODD, `${ODD}.csv`, "worker-0", "worker-1"]);
    assert.deepEqual(filesIn(`${folder}/${ODD}`), ["groups"]);
  });
});

Deno.test("Parquet is read by its content, with columns of any name", () => {
  const groups = range(30).map((at) => range(6, 5 * at)),
    rows = groups.flatMap(clique).map((ends) => `x,${ends},2.5\n`);
  return inFolder(
    { "edges.csv": rows.join(""), "truth.cmty": groups.map((group) => `${group.join("\t")}\n`).join("") },
    async (folder) => {
      const header = ["note", "a'; b", "c`d", "weight"];
      Deno.writeTextFileSync(`${folder}/edges.csv`, `${header}\n${rows.join("")}`);
      const view = `CREATE TEMPORARY VIEW t USING csv OPTIONS (path ${
        literal(`${folder}/edges.csv`)
      }, header true, inferSchema true)`;
      const args = ["--conf", "spark.sql.catalogImplementation=in-memory", "--conf", "spark.ui.enabled=false", "-e"];
      const sql = `${view}; INSERT OVERWRITE DIRECTORY ${literal(`${folder}/table`)} USING parquet SELECT * FROM t`;
      await new Deno.Command("spark-sql", { args: [...args, sql], cwd: folder, env: { SPARK_LOCAL_IP: "127.0.0.1" } })
        .output();

      const { code, stderr } = await spark(
        ["table", "-o", "groups", "--source", header[1], "--target", header[2]],
        folder,
      );
      assert.equal(code, 0, stderr);
      assert.match(stderr, /151 nodes and 450 weighted edges/);
      const { stdout } = await coterie(["evaluate", "groups", "truth.cmty", "--json"], { cwd: folder });
      assert.equal(JSON.parse(stdout).f1, 1);
    },
  );
});

Deno.test("a malformed row fails the job with its place and cause, and leaves nothing", () => {
  const rows = range(3000).map((at) => `${at} ${at + 1} ${at === 2499 ? "n/a" : 2}\n`);
  return inFolder({ "edges.txt": rows.join("") }, async (folder) => {
    const { code, stderr } = await spark(["edges.txt", "-o", "groups"], folder);
    assert.match(stderr, /^coterie: edges.txt line 2500: weight "n\/a" is not a number.*--skip-malformed.*\n$/);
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
    assert.deepEqual([Deno.readTextFileSync(`${folder}/edges.csv`).length, filesIn(`${folder}/old/inner`)], [12, [
      "_kept",
    ]]);
  }));
