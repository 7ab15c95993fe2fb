import { readCover } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { coterie, inFolder, ROOT } from "../support/command.ts";
import { clique, gzip, memberSets, randomEdges, range, toLines } from "../support/graphs.ts";

const KITCHEN = `${ROOT}examples/kitchen.csv`, CUISINES = `${ROOT}examples/kitchen-cuisines.cmty`;
const CASES = JSON.parse(Deno.readTextFileSync(`${ROOT}tests/cases/expected.json`));

/** These are read without the row, and a note names its line. */
const NOTED = { "negative-weight.csv": { nodes: 6, edges: 7 }, "missing-target.csv": { nodes: 3, edges: 2 } };

for (const [name, expected] of Object.entries(CASES)) {
  Deno.test(`info on ${name}`, async () => {
    const { code, stdout, stderr } = await coterie(["info", `tests/cases/${name}`, "--json"]);
    const { nodes, edges, error, orError } = NOTED[name] ?? expected, refusal = error ?? orError;
    if (NOTED[name]) assert.ok(JSON.parse(stdout).reading.warnings[0].includes(expected.error));
    assert.equal(code, refusal ? 1 : 0);
    if (refusal) assert.ok(stderr.includes(name) && stderr.includes(refusal), stderr);
    else assert.deepEqual([JSON.parse(stdout).nodes, JSON.parse(stdout).edges], [nodes, edges]);
  });
}

Deno.test("the node that two cliques share is in both, and two components stay two whatever k", async () => {
  const found = async (...args) => memberSets(await readCover((await coterie(["detect", ...args])).stdout));
  const trees = (count) => ["elm", "oak"].map((tree) => range(count, 1).map((at) => tree + at));
  assert.deepEqual(await found("tests/cases/shared-node.txt"), trees(5).map((names) => ["bridge", ...names]));
  assert.deepEqual(await found("tests/cases/two-components.txt"), trees(4));
  assert.deepEqual(await found("tests/cases/two-components.txt", "-k", "20"), trees(4));
});

Deno.test("the summary tells what was read and found, and stays out of the result", async () => {
  const { code, stdout, stderr } = await coterie(["detect", KITCHEN]);
  assert.equal(code, 0);
  assert.match(stdout, /^node,community,strength,level\n([a-z ]+,[1-5],[\d.]+,1\n)+$/);
  for (
    const text of ["42 nodes and 180 edges", "Found 5 communities", "5 tight", "largest 10", "7 nodes (17%)", "cocoa"]
  ) {
    assert.ok(stderr.includes(text), `${stderr} lacks ${text}`);
  }
  assert.ok(!stderr.includes("\x1b"));
  assert.deepEqual(await coterie(["detect", "-", "-q"], { input: await gzip(Deno.readFileSync(KITCHEN)) }), {
    code,
    stdout,
    stderr: "",
  });
});

Deno.test("the summary says when a graph looks random, even if it is told to be quiet", async () => {
  const { stderr } = await coterie(["detect", "-", "--quiet"], { input: toLines(randomEdges(300, 1200, 1)) });
  assert.match(stderr, /^Note: This graph shows no more structure than a random one of the same degrees/);
});

Deno.test("an id cannot steer the terminal", async () => {
  const { stderr } = await coterie(["detect", "-"], { input: toLines(clique(["\x1b[2J", "b", "c"])) });
  assert.ok(stderr.includes("\\u001b[2J") && !stderr.includes("\x1b"));
});

Deno.test("the ending of -o picks the format, and evaluate reads each", () =>
  inFolder({}, async (cwd) => {
    for (
      const [name, start, ...more] of [
        ["a.csv", "node,"],
        ["a.JSON", "{"],
        ["a.cmty", "cocoa\t"],
        ["a.dat", "{", "--format=json"],
      ]
    ) {
      assert.equal((await coterie(["detect", KITCHEN, "-o", name, ...more], { cwd })).stdout, "");
      assert.ok(Deno.readTextFileSync(`${cwd}/${name}`).startsWith(start), name);
      const { f1, nmiLfk, nmiMax } = JSON.parse(
        (await coterie(["evaluate", name, CUISINES, "--json"], { cwd })).stdout,
      );
      assert.deepEqual([f1, nmiLfk, nmiMax], [1, 1, 1]);
    }
    assert.match((await coterie(["evaluate", "a.csv", "a.JSON"], { cwd })).stdout, /1\.0000 {2}best-match F1/);
  }));

Deno.test("info says how the file was read", async () => {
  const { stdout } = await coterie(["info", "-"], {
    input: "From;To;Year;Weight\na;b;2001;1,5\nb;a;2002;2\nc;c;2003;1\n",
  });
  for (
    const text of ["3 nodes and 1 weighted edge", "semicolon", '"Year" not used', "1 self-loop", "1 repeated edge"]
  ) {
    assert.ok(stdout.includes(text), `${stdout} lacks ${text}`);
  }
});

Deno.test("help shows examples, and each example's flags are the command's own", async () => {
  assert.match((await coterie(["--help"])).stdout, /coterie detect GRAPH[^]*Examples:/);
  assert.match((await coterie(["--version"])).stdout, /^coterie \d+\.\d+\.\d+\n$/);
  for (const command of ["detect", "info", "evaluate", "export"]) {
    const [options, examples] = (await coterie([command, "--help"])).stdout.split("Examples:");
    for (const flag of examples.match(/ --?[a-z-]+/g)) assert.ok(options.includes(flag), flag);
  }
});

Deno.test("the library runs from a URL, with no import map and no permission of its own", async () => {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    return new Response(Deno.readFileSync(ROOT + new URL(url).pathname), {
      headers: { "content-type": "text/typescript" },
    });
  });
  const host = `127.0.0.1:${server.addr.port}`;
  const program = `import { detect, readGraph } from "http://${host}/mod.ts";
    const text = Array.from({ length: 9000 }, (_, i) => "ab ac ad bc bd cd ".replace(/(.)(.) /g, \`"$1, \${i}","$2, \${i}"\\n\`));
    const graph = await readGraph(new Blob(text).stream().pipeThrough(new CompressionStream("gzip")));
    console.log(\`\${(await detect(graph, { level: "fine", threads: 2 })).communities.length}\`);`;
  await inFolder({ "program.ts": program }, async (cwd) => {
    const args = ["run", "-q", `--allow-import=${host}`, `--reload=http://${host}`, "program.ts"];
    const { stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd }).output();
    assert.equal(new TextDecoder().decode(stdout), "9000\n", new TextDecoder().decode(stderr));
  }).finally(() => server.shutdown());
});
