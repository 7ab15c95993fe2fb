import { assert } from "../support/assert.ts";
import { COMMAND, coterie, filesIn, finish, inFolder, start } from "../support/command.ts";
import { clique, gzip, range, toLines } from "../support/graphs.ts";

const big = toLines(range(20_000).flatMap((at) => clique(range(4, 4 * at))));
const FILES = {
  "good.txt": "a b\nb c\n",
  "big.txt": big,
  "empty.txt": "",
  "header.csv": "source,target\n",
  "short.txt": "a b\nb c\nd\n",
  "infinite.csv": "a,b,1\nb,c,1e999\n",
  "words.csv": "source,target,weight\na,b,1\nb,c,lots\n",
  "cut.gz": (await gzip(big)).slice(0, 100_000),
  "tabs.csv": 'from,to\n"a\tb",c\n',
  "old.csv": "precious",
};
const onUnix = { ignore: Deno.build.os === "windows" };

const FAILURES = [
  [1, "detect missing.txt -o old.csv", "missing.txt", "Check the name"],
  [1, "detect . -o old.csv", "directory"],
  [1, "detect empty.txt -o old.csv", "empty.txt", "empty"],
  [1, "detect header.csv -o new.csv", "header.csv", "no edges"],
  [1, "detect short.txt -o new.csv", "short.txt line 3", "delete the row"],
  [1, "detect infinite.csv -o old.csv", "infinite.csv line 2", "--no-weights"],
  [1, "detect words.csv -o old.csv", "words.csv line 3", '"lots"', "--weight"],
  [1, "detect cut.gz -o old.csv", "cut.gz", "cut off"],
  [1, "detect big.txt --max-memory 8 -o old.csv", "big.txt", "memory", "--max-memory"],
  [1, "detect tabs.csv --format cmty -o old.csv", "cmty"],
  [1, "detect good.txt -o nowhere/new.csv", "nowhere/new.csv", "folder that exists"],
  [1, "detect good.txt --level 9 -o old.csv", "good.txt", "no level 9", "Leave out --level"],
  [1, "evaluate good.txt missing.txt", "missing.txt"],
  [2, "detect good.txt --treads 2 -o new.csv", '"--treads"', "--help"],
  [2, "detect good.txt --thread 2", "Did you mean --threads?"],
  [2, "detect good.txt -k 0 -o new.csv", "-k must be a whole number of at least 1"],
  [2, "detect good.txt -k -3", "-k must be"],
  [2, "detect good.txt -k 2.5", "-k must be"],
  [2, "detect good.txt -k", "-k needs a value"],
  [2, "detect good.txt -o --quiet", "-o needs a value"],
  [2, "detect good.txt --level medium", "main, coarse, fine or a whole number of at least 1"],
  [2, "detect good.txt --level 0", "--level must be"],
  [2, "detect good.txt --partition=3", "--partition takes no value"],
  [2, "detect good.txt --method magic", "agm"],
  [2, "detect good.txt -o new.xlsx", "new.xlsx", "--format"],
  [2, "detect good.txt -o ./good.txt", "is the input"],
  [2, "detect good.txt old.csv", "one argument too many"],
  [2, "detect", "GRAPH is missing"],
  [2, "toString good.txt", "no command"],
];

Deno.test("each failure gets one line and its exit status, and begins or spoils no file", (test) =>
  inFolder(FILES, async (cwd) => {
    for (const [status, line, ...texts] of FAILURES) {
      await test.step(line, async () => {
        const { code, stdout, stderr } = await coterie(line.split(" "), { cwd });
        assert.deepEqual([code, stdout], [status, ""]);
        assert.match(stderr, /^coterie: (?!internal)[^\n]+\n$/);
        for (const text of texts) assert.ok(stderr.includes(text), `${stderr} lacks ${text}`);
        assert.deepEqual(filesIn(cwd), Object.keys(FILES).sort());
        for (const name of ["old.csv", "good.txt"]) assert.equal(Deno.readTextFileSync(`${cwd}/${name}`), FILES[name]);
      });
    }
  }));

Deno.test(
  "the input is not overwritten through a link or a redirect, and a file that is replaced keeps its mode",
  onUnix,
  () =>
    inFolder(FILES, async (cwd) => {
      Deno.linkSync(`${cwd}/good.txt`, `${cwd}/alias.csv`);
      assert.equal((await coterie(["detect", "good.txt", "-o", "alias.csv"], { cwd })).code, 2);
      const args = ["-c", 'exec "$@" < good.txt', "sh", ...COMMAND, "detect", "-", "-o", "good.txt"];
      assert.equal((await new Deno.Command("sh", { args, cwd }).output()).code, 2);
      Deno.chmodSync(`${cwd}/old.csv`, 0o660);
      assert.equal((await coterie(["detect", "good.txt", "-o", "old.csv"], { cwd })).code, 0);
      assert.equal(Deno.statSync(`${cwd}/old.csv`).mode & 0o777, 0o660);
    }),
);

Deno.test("a write that fails halfway leaves the old file", onUnix, () =>
  inFolder(FILES, async (cwd) => {
    const args = [
      "-c",
      'ulimit -f 200; exec "$@"',
      "sh",
      ...COMMAND,
      "detect",
      "big.txt",
      "-o",
      "old.csv",
    ];
    const { code, stderr } = await finish(
      new Deno.Command("sh", { args, cwd, stdout: "piped", stderr: "piped" }).spawn(),
    );
    assert.equal(code, 1);
    assert.match(stderr, /^coterie: old\.csv: .*Nothing was written/);
    assert.deepEqual([filesIn(cwd), Deno.readTextFileSync(`${cwd}/old.csv`)], [Object.keys(FILES).sort(), "precious"]);
  }));

Deno.test("Ctrl-C stops a run cleanly", onUnix, () =>
  inFolder(FILES, async (cwd) => {
    const child = start(["detect", "-", "-o", "old.csv"], { cwd }), input = child.stdin.getWriter();
    // More than a pipe holds, so the command is at work by the time that this is written.
    await input.write(new TextEncoder().encode(big));
    child.kill("SIGINT");
    assert.deepEqual(await finish(child), {
      code: 130,
      stdout: "",
      stderr: "coterie: stopped. No file was written.\n",
    });
    await input.abort();
    assert.deepEqual([filesIn(cwd), Deno.readTextFileSync(`${cwd}/old.csv`)], [Object.keys(FILES).sort(), "precious"]);
  }));

Deno.test("Ctrl-C is heard while the reader of the result is stalled", onUnix, () =>
  inFolder(FILES, async (cwd) => {
    const child = start(["detect", "big.txt"], { cwd, stdin: "null", stderr: "null" }),
      reader = child.stdout.getReader();
    await reader.read();
    child.kill("SIGINT");
    assert.equal((await child.status).code, 130);
    await reader.cancel();
  }));

Deno.test("a closed pipe ends the command quietly", () =>
  inFolder(FILES, async (cwd) => {
    const child = start(["detect", "big.txt"], { cwd, stdin: "null" });
    await child.stdout.cancel();
    assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
  }));

Deno.test(
  "a signal in the middle of writing leaves the old file, and no other",
  onUnix,
  () =>
    inFolder({ ...FILES, "old.gexf": "precious" }, async (cwd) => {
      const before = filesIn(cwd), child = start(["detect", "big.txt", "-o", "old.gexf"], { cwd, stdin: "null" });
      for await (const { kind, paths } of Deno.watchFs(cwd)) if (kind === "modify" && paths[0].endsWith(".tmp")) break;
      child.kill("SIGTERM");
      assert.equal((await finish(child)).code, 143);
      assert.deepEqual([filesIn(cwd), Deno.readTextFileSync(`${cwd}/old.gexf`)], [before, "precious"]);
    }),
);
