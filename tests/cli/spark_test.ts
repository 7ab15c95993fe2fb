// What `coterie spark` does short of Spark itself, for which a script stands in.
import { literal, partitionKeys, shellWord } from "../../cli/spark/sql.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder, spark } from "../support/command.ts";
import { fc, forAll } from "../support/property.ts";

const EDGES = { "edges.csv": "a,b\nb,c\n" };

/** Runs the command with a `spark-sql` that is this shell script. */
function withScript(script, args, check) {
  return inFolder({ ...EDGES, "fake": `#!/bin/sh\n${script}\n` }, async (folder) => {
    Deno.chmodSync(`${folder}/fake`, 0o755);
    const { code, stderr } = await spark(["edges.csv", "-o", "groups", "--spark-sql", "./fake", ...args], folder);
    assert.deepEqual([code, filesIn(folder)], [1, ["edges.csv", "fake"]], stderr);
    check(stderr);
  });
}

const answering = (...lines) =>
  [...lines.map((line) => `head:${btoa(line)}`), `count:${btoa(lines.length)}`].map((answer) =>
    `echo coterie-answer:${answer}`
  ).join("\n");

Deno.test("without Spark, or the permission to start it, the command says how to get them", () =>
  inFolder(EDGES, async (folder) => {
    const args = ["edges.csv", "-o", "groups", "--spark-sql", "./nowhere"], missing = await spark(args, folder);
    assert.equal(missing.code, 1);
    assert.match(missing.stderr, /conda-forge pyspark/);
    assert.match((await coterie(["spark", ...args.slice(0, 3)], { cwd: folder })).stderr, /conda-forge pyspark/);
    assert.deepEqual(filesIn(folder), ["edges.csv"]);
  }));

Deno.test("bad usage is refused before Spark starts, and nothing is overwritten", () =>
  inFolder(EDGES, async (folder) => {
    Deno.mkdirSync(`${folder}/old`);
    for (
      const [code, line, cause] of [
        [2, "edges.csv -o old", "old exists"],
        [2, "edges.csv -o edges.csv", "edges.csv exists"],
        [2, "edges.csv", "-o DIR"],
        [2, "- -o new", "standard input"],
        [2, "edges.csv -o new --conf memory", "NAME=VALUE"],
        [2, "edges.csv -o new --shards 2 --shard-size 5000", "either"],
        [1, "absent.csv -o new", "absent.csv: no such file"],
        [1, "edges.csv -o nowhere/new", "in one that exists"],
      ]
    ) {
      const run = await spark([...line.split(" "), "--spark-sql", "./nowhere"], folder);
      assert.deepEqual([run.code, run.stderr.includes(cause)], [code, true], `${line}: ${run.stderr}`);
    }
    assert.deepEqual(filesIn(folder), ["edges.csv", "old"]);
  }));

Deno.test("Spark gets the user's master and settings, and its failure is told without a stack trace", () =>
  withScript(
    `printf '[SOME_ERROR] %s\\n\\tat org.apache.Class\\n' "$(echo "$*" | grep -o -e '--master [^ ]*' -e 'my.key=.* b')" | tr '\\n' ' ' | sed 's/\\t/\\n\\t/' >&2; exit 1`,
    ["--master", "yarn", "--conf", "my.key=$(a), b"],
    (stderr) => {
      assert.match(
        stderr,
        /^coterie: Spark failed: \[SOME_ERROR\] --master yarn my\.key=\$\(a\), b \nIts log is in \S+\.\n$/,
      );
      Deno.removeSync(/in (\S+)\.\n$/.exec(stderr)[1]);
    },
  ));

Deno.test("first lines that are no table of edges are refused with the cause", async () => {
  await withScript(answering("graph {", "a -- b"), [], (stderr) => assert.match(stderr, /edges\.csv: .*format DOT/));
  await withScript(answering("a\0,\0b\0"), [], (stderr) => assert.match(stderr, /not text in UTF-8/));
  await withScript(
    answering("from,to", "a,b", "c,"),
    [],
    (stderr) => assert.match(stderr, /edges\.csv line 3: .*missing/),
  );
  await withScript(answering(), [], (stderr) => assert.match(stderr, /no rows/));
});

Deno.test("a worker's refusal reaches the command as data, and is spelled with flags", async () => {
  const { WORKER } = await import("../../cli/spark/worker.generated.ts");
  const plan = {
    settings: { shards: 1, shardSize: 9 },
    layout: { head: ["from,to,weight", "a,b,1"], options: { weights: true } },
  };
  const files = { "worker.js": `globalThis.PLAN = ${JSON.stringify(plan)};${WORKER}`, "rows": "0 part.csv\tb,c,-1\n" };
  await inFolder(
    files,
    (folder) =>
      withScript(`${shellWord(Deno.execPath())} run -q ${folder}/worker.js read < ${folder}/rows`, [], (stderr) => {
        assert.match(stderr, /^coterie: part\.csv line 1: .*--no-weights.* With --skip-malformed/);
      }),
  );
});

Deno.test("any text stays text in SQL and in the shell", () =>
  forAll(fc.string({ unit: "grapheme" }).map((text) => `${text}'\\;$(x)\${y}`.replaceAll("\0", "")), async (text) => {
    const inner = literal(text).slice(1, -1);
    assert.match(inner, /^(?:[\w /.:]|\\u[\da-f]{4})*$/);
    assert.equal(JSON.parse(`"${inner}"`), text);
    const { stdout } = await new Deno.Command("sh", { args: ["-c", `printf %s ${shellWord(text)}`] }).output();
    assert.equal(new TextDecoder("utf-8", { ignoreBOM: true }).decode(stdout), text);
  }, 30));

Deno.test("shards get keys that Spark's hash sends to their own partitions", () => {
  // SELECT hash(0), hash(1), … in Spark.
  const hashes = JSON.parse(
    "[933211791,-559580957,1765031574,-1823081949,-397064898,1023896466,-331964951,1079293707," +
      "-132918897,-1731921111,-1401210078,944065163,-319098976,-1057351352,335551368,-1041903523]",
  );
  assert.deepEqual(partitionKeys(3).map((key) => (hashes[key] % 3 + 3) % 3), [0, 1, 2]);
});

Deno.test("a folder of parts is read as one file", () =>
  inFolder({
    "_SUCCESS": "",
    "part-0.csv": "node,community,strength\na,1,2\nb,1,2\n",
    "part-1.csv": "node,community,strength\nc,1,2\nd,,\n",
    "truth": "a\tb\tc\n",
  }, async (folder) => {
    assert.equal(JSON.parse((await coterie(["evaluate", ".", "truth", "--json"], { cwd: folder })).stdout).f1, 1);
  }));
