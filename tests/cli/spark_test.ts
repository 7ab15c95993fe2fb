// What `coterie spark` does short of Spark itself, for which a script stands in.
import { OutputFolder } from "../../cli/spark/places.ts";
import { readProperties } from "../../cli/spark/properties.ts";
import { literal, partitionKeys, shellWord } from "../../cli/spark/sql.ts";
import { assert } from "../support/assert.ts";
import { coterie, filesIn, inFolder, spark } from "../support/command.ts";
import { fc, forAll } from "../support/property.ts";

const EDGES = { "edges.csv": "a,b\nb,c\n" };

/** Runs the command with a `spark-sql` that is this shell script. */
function withScript(script, args, check, env) {
  return inFolder({ ...EDGES, "fake": `#!/bin/sh\n${script}\n` }, async (folder) => {
    Deno.chmodSync(`${folder}/fake`, 0o755);
    const { code, stderr } = await spark(["edges.csv", "-o", "groups", "--spark-sql", "./fake", ...args], folder, env);
    assert.deepEqual([code, filesIn(folder)], [1, ["edges.csv", "fake"]], stderr);
    check(stderr);
  });
}

/** A script whose worker refuses the job with this text, as the shell expands it. */
function echoing(text) {
  const refusal = `printf '{"code":"empty","phrase":["%s"]}' "${text}"`;
  return `echo coterie-refusal:$(${refusal} | base64 | tr -d '\\n') >&2; exit 1`;
}

function answering(...lines) {
  const file = "file:///edges.csv",
    files = lines.length > 0 ? [["files", JSON.stringify({ file, size: lines.length })]] : [];
  const answers = [...files, ["first", file], ...lines.map((line) => ["head", line])];
  return answers.map(([name, value]) => `echo coterie-answer:${name}:${btoa(value)}`).join("\n");
}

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
        [1, "edges.csv -o new --properties-file absent", "absent: "],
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

Deno.test("a file of settings names the master and replaces the defaults, and the options rank above it", () =>
  inFolder({ "spark.conf": "spark.master yarn\nspark.ui.enabled=true\n" }, async (folder) => {
    const script = echoing("$*"), file = ["--properties-file", `${folder}/spark.conf`];
    await withScript(script, file, (stderr) => {
      assert.match(stderr, /--master yarn /);
      assert.doesNotMatch(stderr, /spark\.ui\.enabled|127\.0\.0\.1/);
    });
    await withScript(
      script,
      [...file, "--conf", "spark.master=local[2]"],
      (stderr) => assert.match(stderr, /--master local\[2\] /),
    );
  }));

Deno.test("Java gets a larger stack, and after it the user's own options", async () => {
  const script = echoing("$* <$JDK_JAVA_OPTIONS>"), setting = "spark.executorEnv.JDK_JAVA_OPTIONS=";
  for (
    const [own, args, expected] of [
      ["", [], ["-Xss32m", "-Xss32m"]],
      ["-Xss64m -Da=$b", ["--conf", `${setting}-Dc=d`], ["-Xss32m -Xss64m -Da=$b", "-Xss32m -Dc=d"]],
    ]
  ) {
    const check = (stderr) => {
      // Of two settings with one name, Spark takes the last.
      const ofExecutors = stderr.split(setting).at(-1).split(" --conf")[0];
      assert.deepEqual([/<(.*)>/.exec(stderr)[1], ofExecutors], expected);
    };
    await withScript(script, args, check, { JDK_JAVA_OPTIONS: own });
  }
});

Deno.test("a column of Parquet that Spark cannot read is refused with a remedy", async () => {
  for (
    const cause of [
      "[PARQUET_TYPE_ILLEGAL] Illegal Parquet type: FIXED_LEN_BYTE_ARRAY (UUID). SQLSTATE: 42846",
      "[UNSUPPORTED_TIME_TYPE] The data type TIME is not supported. SQLSTATE: 0A000",
    ]
  ) {
    await withScript(`echo '[Stage 0:> (0 + 0) / 1]${cause}' >&2; exit 1`, ["--input-format", "parquet"], (stderr) => {
      assert.match(stderr, /^coterie: A column has a type that Spark cannot read, .* or with it as text\.\n$/);
    });
  }
});

Deno.test("settings are read as Java reads them", () => {
  const lines = [
    "# a=1 \\",
    "  b : two words ",
    "!c=3",
    "d\\",
    "   e=f\\",
    "  #g",
    "h\\ i\\:=\\u0041\\\\",
    "j",
    "k==l\r",
    "m\tn://o:1",
  ];
  return inFolder({ "spark.conf": lines.join("\n") }, (folder) => {
    const expected = { b: "two words", de: "f#g", "h i:": "A\\", j: "", k: "=l", m: "n://o:1" };
    assert.deepEqual(Object.fromEntries(readProperties(`${folder}/spark.conf`)), expected);
  });
});

Deno.test("a result of which some parts stayed on other disks is refused, and leaves nothing", () =>
  inFolder({}, async (folder) => {
    const commit = async (rows) => {
      using output = new OutputFolder(`${folder}/groups`);
      const parts = output.place.replace("file:", "");
      Deno.mkdirSync(parts);
      Deno.writeTextFileSync(`${parts}/part-0.csv`, 'node,community,strength,level\na,1,2,1\n"b\n""c",1,2,1\n');
      await output.commit(rows);
    };
    await assert.rejects(commit(3), /Only 2 of the result's 3 rows arrived/);
    assert.deepEqual(filesIn(folder), []);
    await commit(2);
    assert.deepEqual(filesIn(`${folder}/groups`), ["part-0.csv"]);
  }));

Deno.test("first lines that are no table of edges are refused with the cause", async () => {
  await withScript(answering("graph {", "a -- b"), [], (stderr) => assert.match(stderr, /edges\.csv: .*format DOT/));
  await withScript(answering("a\0,\0b\0"), [], (stderr) => assert.match(stderr, /not text in UTF-8/));
  await withScript(answering(), [], (stderr) => assert.match(stderr, /no rows/));
});

Deno.test("a worker's refusal reaches the command as data, and is spelled with flags", async () => {
  const { WORKER } = await import("../../cli/spark/worker.generated.ts");
  const plan = {
    settings: { shards: 1, shardSize: 9 },
    layout: { file: "first.csv", head: ["from,to,weight", "a,b,1"], options: { weights: true } },
  };
  const files = {
    "worker.js": `globalThis.PLAN = ${JSON.stringify(plan)};${WORKER}`,
    "rows": "0 part.csv\tb,c,many\n",
  };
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
